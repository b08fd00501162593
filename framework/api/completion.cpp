#include "api/completion.hpp"

#include <algorithm>
#include <chrono>
#include <list>
#include <utility>

#include "api/output_checks.hpp"
#include "api/record_log.hpp"
#include "core/fail.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "formats/animation.hpp"
#include "formats/field_files.hpp"

namespace torus {
namespace {

bool is_animation(const std::string& path) { return format_for_saving(path) == FileFormat::gif; }

std::string most_telling_field(const Program& program) {
  if (program.fields.empty()) reject("the model has no field to show");
  const auto carried = std::find_if(program.fields.rbegin(), program.fields.rend(),
                                    [](const FieldInfo& f) { return f.carried; });
  return carried != program.fields.rend() ? carried->name : program.fields.back().name;
}

class Completion {
 public:
  Completion(Course& course, const Outputs& outputs)
      : course_(course),
        outputs_(outputs),
        first_round_(course.round()),
        last_round_(course.program().rounds),
        stride_(outputs.every > 0        ? outputs.every
                : outputs.record.empty() ? 0
                                         : 1) {
    for (const std::string& note : course.take_notes())
      if (outputs.on_note) outputs.on_note(note);
    require_sound(outputs, course);
    for (const std::string& name : outputs.keep) want_field(name, at_end_);
    for (const auto& [name, path] : outputs.save) {
      want_field(name, at_end_);
      if (is_animation(path)) add_film(name, path);
    }
    if (outputs.on_frame) {
      const std::string name = outputs.watch.empty() ? most_telling_field(course.program()) : outputs.watch;
      watched_ = want_field(name, at_end_);
      if (outputs.every > 0) want_field(name, on_the_way_);
    }
    if (!outputs.record.empty()) log_.emplace(outputs.record, course);
    on_the_way_.records = log_.has_value();
  }

  Result run() {
    std::optional<WorkToSave> to_save;
    if (log_ || !films_.empty() || !outputs_.checkpoint.empty()) to_save.emplace();
    try {
      const std::vector<std::string> notes = course_.simulation().describe().notes;
      if (outputs_.on_note) std::for_each(notes.begin(), notes.end(), outputs_.on_note);
      run_rounds();
      return finish();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::interrupted) throw;
      throw Error(error.kind(), wind_up());
    }
  }

 private:
  struct Film {
    Film(int index, const std::string& path) : field(index), animation(path) {}
    int field;
    Animation animation;
  };

  int want_field(const std::string& name, Question& question) {
    const int index = course_.field_index(name);
    if (last_round_ == 0 && !course_.program().fields[index].started) {
      reject("{} has no start value, so it has none after 0 rounds", name);
    }
    if (std::count(question.fields.begin(), question.fields.end(), index) == 0)
      question.fields.push_back(index);
    return index;
  }

  void add_film(const std::string& name, const std::string& path) {
    Animation& animation = films_.emplace_back(want_field(name, on_the_way_), path).animation;
    // The checkpoint of round 0 may have been written before any frame, so the file may be another run's.
    if (const std::uint64_t round = course_.resumed_in().value_or(0); round > 0)
      animation.keep_frames_up_to(round, last_round_, course_.program().size, course_.program().copies);
  }

  void run_rounds() {
    Simulation& simulation = course_.simulation();
    while (simulation.round() < last_round_ && !simulation.finished()) {
      const std::uint64_t round = simulation.round();
      if (stride_ > 0 && round % stride_ == 0) {
        call_in();
        if (simulation.finished()) return;
      }
      const std::uint64_t next =
          stride_ > 0 ? std::min(last_round_, round - round % stride_ + stride_) : last_round_;
      simulation.advance_to(next, [this] { return is_tick_due(); });
      if (is_tick_due()) tick();
    }
  }

  bool is_tick_due() const { return std::chrono::steady_clock::now() >= next_tick_; }

  void tick() {
    Simulation& simulation = course_.simulation();
    if (watched_ && outputs_.every == 0) show(simulation.observe({.fields = {*watched_}}));
    if (outputs_.on_progress) outputs_.on_progress(simulation.round(), last_round_);
    next_tick_ = std::chrono::steady_clock::now() + tick_interval;
  }

  // Records are figures after a round, so round 0 gives only the first frame.
  void call_in() {
    Simulation& simulation = course_.simulation();
    const bool at_start = simulation.round() == 0;
    const Question question{.records = on_the_way_.records && !at_start, .fields = on_the_way_.fields};
    if (question.records || !question.fields.empty()) {
      const Observation seen = simulation.observe(question);
      if (question.records) log_->add(simulation, seen);
      add_frames(seen);
    }
    if (!at_start && outputs_.every > 0 && !outputs_.checkpoint.empty()) secure_progress();
  }

  void add_frames(const Observation& seen) {
    for (Film& film : films_) {
      if (seen.fields.contains(film.field))
        film.animation.add_frame(course_.round(), seen.fields.at(film.field));
    }
    show(seen);
  }

  void show(const Observation& seen) {
    if (!watched_ || !seen.fields.contains(*watched_)) return;
    const std::uint64_t round = course_.round();
    if (std::exchange(shown_round_, round) != round)
      outputs_.on_frame(round, course_.program().fields[*watched_].name, seen.fields.at(*watched_));
  }

  // Rows and frames come before their checkpoint: a resumed run can drop those that it finds too many, but
  // cannot make up for missing ones.
  void secure_progress() {
    if (log_) log_->publish();
    for (Film& film : films_) film.animation.publish();
    save_checkpoint();
  }

  void close_rows_and_frames() {
    if (log_) log_->close();
    for (Film& film : films_) {
      film.animation.close();
      if (outputs_.on_note) outputs_.on_note(film.animation.scale_note());
    }
  }

  void save_checkpoint() {
    if (!outputs_.checkpoint.empty()) course_.save_checkpoint(outputs_.checkpoint);
  }

  // After Ctrl-C. Gives what to tell the user.
  std::string wind_up() {
    const std::string& checkpoint = outputs_.checkpoint;
    const std::uint64_t round = course_.round();
    // A run that was still compiling has nothing that is worth an earlier file. Round 1 is only a preview.
    if (round <= std::max<std::uint64_t>(first_round_, 1) &&
        (checkpoint.empty() || std::filesystem::exists(checkpoint)))
      return "interrupted before a round was done; earlier files are as they were";
    if (round > first_round_) close_rows_and_frames();
    save_checkpoint();
    std::string place = fmt::format("interrupted in round {} of {}", round, last_round_);
    if (checkpoint.empty()) return place;
    return fmt::format(
        "{}. To go on: torus run --resume {}\nAdd the options for what comes out again; rows and frames are "
        "then continued.",
        place, shell_quoted(checkpoint));
  }

  Result finish() {
    const Observation seen = course_.simulation().observe(at_end_);
    if (log_) log_->add(course_.simulation(), seen);
    add_frames(seen);
    close_rows_and_frames();
    save_checkpoint();
    for (const auto& [name, path] : outputs_.save) {
      if (!is_animation(path)) save_field(path, seen.fields.at(course_.field_index(name)));
    }
    Result result = course_.result_from(seen);
    for (const std::string& name : outputs_.keep)
      result.fields[name] = seen.fields.at(course_.field_index(name));
    return result;
  }

  static constexpr std::chrono::milliseconds tick_interval{80};  // just under a chunk of rounds

  Course& course_;
  const Outputs& outputs_;
  std::uint64_t first_round_, last_round_;
  std::uint64_t stride_;  // rounds between calls to the outputs; 0: none
  Question on_the_way_, at_end_{.records = true, .surveys = true};
  std::optional<RecordLog> log_;
  std::list<Film> films_;
  std::optional<int> watched_;
  std::optional<std::uint64_t> shown_round_;
  std::chrono::steady_clock::time_point next_tick_ = std::chrono::steady_clock::now() + tick_interval;
};

}  // namespace

Result complete_course(Course& course, const Outputs& outputs) {
  std::optional<PipeSignalHold> hold;
  if (outlasts_a_closed_pipe(outputs)) hold.emplace();
  return Completion(course, outputs).run();
}

}  // namespace torus
