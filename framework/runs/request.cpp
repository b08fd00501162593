#include "runs/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "backends/backends.hpp"
#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/field_files.hpp"

namespace torus {
namespace {

// The settings as read, before any file is opened.
struct Wanted {
  Task task;
  std::optional<std::uint64_t> rounds;
  std::map<std::string, DataSource> files;  // by field
  Reading reading;
};

// An option's value as typed.
struct Typed {
  std::string text, option;

  std::uint64_t count(std::uint64_t least,
                      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const {
    return parse_count(text, option, least, most);
  }
  int small_count(int least, int most) const { return static_cast<int>(count(least, most)); }
  Size size() const { return parse_size(text, option); }
  std::string word(const std::vector<std::string>& known) const {
    require_one_of(text, known, option);
    return text;
  }
  bool yes() const { return text == "true" || (text != "false" && word({"yes", "no"}) == "yes"); }
  bool truth() const { return word({"true", "false"}) == "true"; }
};

struct OptionRule {
  Option option;
  void (*apply)(Wanted&, const Typed&);
};

void forget_start_of(Wanted& draft, const std::string& name) {
  std::erase_if(draft.task.overrides.set, [&](const auto& assignment) { return assignment.first == name; });
  draft.files.erase(name);
}

void apply_set(Wanted& draft, const Typed& value) {
  auto assignment = split_assignment(value.text, value.option);
  forget_start_of(draft, assignment.first);
  draft.task.overrides.set.push_back(std::move(assignment));
}

void apply_load(Wanted& draft, const Typed& value) {
  const auto [name, path] = split_assignment(value.text, value.option);
  forget_start_of(draft, name);
  draft.files[name] = split_source(path);
}

const std::vector<OptionRule>& what_rules() {
  static const std::vector<OptionRule> rules{
      {{"size", "WxH", "Nodes along each side: W (a ring), WxH or WxHxD"},
       [](Wanted& d, const Typed& v) { d.task.overrides.size = v.size(); }},
      {{"precision", "TYPE", "f32 or f64"},
       [](Wanted& d, const Typed& v) { d.task.overrides.precision = parse_precision(v.text, v.option); }},
      {{"rounds", "N", "How many rounds, such as 1000 or 1e6; 0 gives the start values"},
       [](Wanted& d, const Typed& v) { d.rounds = v.count(0, limits::rounds); }},
      {{"seed", "N", "For uniform() and normal(); 0 by default"},
       [](Wanted& d, const Typed& v) { d.task.job.seed = v.count(0); }},
      {{"copies", "N", "Independent tori side by side; a param may depend on `copy`"},
       [](Wanted& d, const Typed& v) { d.task.overrides.copies = v.small_count(1, limits::copies); }},
      {{"set", "NAME=EXPR", "Replace a param or a start value, or give a field one"}, apply_set},
      {{"load", "NAME=FILE",
        "Start values from .csv, .npy, .npz, .png or .rle; also the size, if nothing else gives it. A column "
        "or an array called NAME is taken; FILE:OTHER picks another"},
       apply_load},
      {{"header", "yes|no", "Whether a loaded CSV's first row holds labels"},
       [](Wanted& d, const Typed& v) { d.reading.header = v.yes(); }},
      {{"index", "yes|no", "Whether a loaded CSV's first column holds labels"},
       [](Wanted& d, const Typed& v) { d.reading.index = v.yes(); }},
      {{"decimal", "point|comma", "The decimal mark of a loaded CSV that can be read both ways"},
       [](Wanted& d, const Typed& v) {
         d.reading.decimal_mark = v.word({"point", "comma"}) == "comma" ? ',' : '.';
       }},
      {{"math", "MODE",
        "strict (default): the same bits everywhere. native: fused operations, the platform's functions and "
        "plain sums"},
       [](Wanted& d, const Typed& v) {
         d.task.job.math = v.word({"strict", "native"}) == "native" ? Math::native : Math::strict;
       }},
      {{"allow-nonfinite", "", "Go on when a value is infinite or not a number"},
       [](Wanted& d, const Typed& v) { d.task.job.allow_nonfinite = v.truth(); }},
  };
  return rules;
}

// Bash completion reads the names from between the braces.
std::string help_with_names(const std::vector<std::string>& names, std::string_view help) {
  return fmt::format("{{{}}}: {}", fmt::join(names, ", "), help);
}

// The backends check the names of backends and policies, and the limits of the machine.
const std::vector<OptionRule>& how_rules() {
  constexpr int plenty = 4096;
  static const std::vector<OptionRule> rules{
      {{"backend", "NAME",
        help_with_names(backend_names(),
                        "how values travel on a GPU, or what runs on the CPU. auto is the fastest here. "
                        "FILE.cuh is your own")},
       [](Wanted& d, const Typed& v) { d.task.choices.backend = v.text; }},
      {{"sync", "NAME",
        help_with_names(sync_names(),
                        "how nodes wait. The first is the default, and FILE.cuh is your own. auto finds the "
                        "backend's fastest sync, halo and tiles")},
       [](Wanted& d, const Typed& v) { d.task.choices.sync = v.text; }},
      {{"summary", "NAME",
        help_with_names(
            summary_names(),
            "how the whole torus is summarised. The first is the default, and FILE.cuh is your own")},
       [](Wanted& d, const Typed& v) { d.task.choices.summary = v.text; }},
      {{"cache", "LEVEL", "Which cache may serve reads of global memory: l1 or l2"},
       [](Wanted& d, const Typed& v) {
         d.task.choices.cache =
             Typed{lower_case(v.text), v.option}.word({"l1", "l2"}) == "l1" ? Cache::l1 : Cache::l2;
       }},
      {{"block", "WxH", "A block's threads as a tile, or N for the best tile of N threads"},
       [](Wanted& d, const Typed& v) { d.task.choices.block = v.size(); }},
      {{"nodes-per-thread", "WxH", "N or WxH; raised by itself when the blocks would not all be resident"},
       [](Wanted& d, const Typed& v) { d.task.choices.nodes_per_thread = v.size(); }},
      {{"halo", "K", "Blocks exchange every K rounds and recompute a halo K deep"},
       [](Wanted& d, const Typed& v) { d.task.choices.halo = v.small_count(1, plenty); }},
      {{"ranks", "WxH",
        "Under mpirun, cut the torus over the job's processes: into WxH parts, into N, or auto for all. "
        "--halo K then sends every K rounds"},
       [](Wanted& d, const Typed& v) { d.task.choices.ranks = v.text == "auto" ? every_rank : v.size(); }},
      {{"style", "NAME",
        help_with_names({"tuned", "plain"},
                        "the fast kernel (default), or the one that a textbook would print")},
       [](Wanted& d, const Typed& v) {
         d.task.choices.style = v.word({"tuned", "plain"}) == "plain" ? Style::plain : Style::tuned;
       }},
      {{"as-written", "",
        "Work out every step in every round: move nothing out of the rounds, and drop nothing"},
       [](Wanted& d, const Typed& v) { d.task.choices.as_written = v.truth(); }},
      {{"emulate", "", "Run the GPU kernel's own source on the CPU; for correctness, never for timing"},
       [](Wanted& d, const Typed& v) { d.task.choices.emulate = v.truth(); }},
      {{"schedule-seed", "N", "The emulator's random order of threads"},
       [](Wanted& d, const Typed& v) { d.task.choices.schedule_seed = v.count(0); }},
      {{"device", "N", "Which GPU, as `torus devices` numbers them"},
       [](Wanted& d, const Typed& v) { d.task.choices.device = v.small_count(0, plenty); }},
      {{"threads", "N", "How many CPU threads"},
       [](Wanted& d, const Typed& v) { d.task.choices.threads = v.small_count(1, plenty); }},
  };
  return rules;
}

std::vector<Option> options_of(const std::vector<OptionRule>& rules) {
  std::vector<Option> options;
  options.reserve(rules.size());
  for (const OptionRule& rule : rules) options.push_back(rule.option);
  return options;
}

Wanted read_settings(const Settings& settings) {
  require_known_options(settings, {what_options(), how_options()});
  Wanted draft;
  for (const auto& [name, text] : settings)
    for (const auto* rules : {&what_rules(), &how_rules()})
      for (const OptionRule& rule : *rules)
        if (rule.option.name == name) rule.apply(draft, {text, "--" + name});
  return draft;
}

int index_of_loaded(const Program& program, const std::string& name) {
  const auto found = std::find_if(program.fields.begin(), program.fields.end(),
                                  [&](const FieldInfo& field) { return field.name == name; });
  if (found == program.fields.end()) reject("the model has no field '{}' to load", excerpt(name));
  return static_cast<int>(found - program.fields.begin());
}

}  // namespace

const std::vector<Option>& what_options() {
  static const std::vector<Option> options = options_of(what_rules());
  return options;
}

const std::vector<Option>& how_options() {
  static const std::vector<Option> options = options_of(how_rules());
  return options;
}

bool has_option(const std::vector<Option>& options, std::string_view name) {
  return std::any_of(options.begin(), options.end(),
                     [&](const Option& option) { return option.name == name; });
}

Task resolve(const Request& request) {
  Wanted draft = read_settings(request.settings);
  auto& [job, choices, overrides] = draft.task;
  draft.reading.in_pieces = request.loads_in_pieces;
  std::map<std::string, FieldData> starts;
  for (const auto& [name, field] : request.data) {
    forget_start_of(draft, name);
    starts[name] = field_data(*field, name);
    if (!overrides.fallback_size) overrides.fallback_size = field->size;
  }
  for (const auto& [name, source] : draft.files) {
    draft.reading.field = name;
    draft.reading.part = source.part;
    const FieldData& data = starts[name] = load_field(source.path, draft.reading);
    if (!overrides.fallback_size) overrides.fallback_size = size_given_by(data, overrides.copies);
  }
  for (const auto& [name, data] : starts) overrides.loaded.push_back(name);

  Program& program = job.program = compile_model(request.model, overrides, request.on_note);
  choices.expected_rounds = program.rounds = draft.rounds.value_or(program.rounds);
  for (auto& [name, data] : starts) {
    std::string account;
    const int field = index_of_loaded(program, name);
    job.loaded[field] =
        std::make_shared<Field>(fit_field(std::move(data), program.size, program.copies, program.precision,
                                          &account, program.fields[field].type));
    if (request.on_note && draft.files.contains(name))
      request.on_note(fmt::format("read {} from {}: {}", name, draft.files.at(name).path, account));
  }
  return std::move(draft.task);
}

std::vector<std::string> files_read_by(const Request& request) {
  std::vector<std::string> paths{request.model.name};
  for (const auto& [name, source] : read_settings(request.settings).files) paths.push_back(source.path);
  return paths;
}

Choices resolve_choices(const Settings& settings) {
  Settings how = settings;
  std::erase_if(how, [](const auto& setting) { return has_option(what_options(), setting.first); });
  return read_settings(how).task.choices;
}

Settings run_settings_in(Settings settings) {
  std::erase_if(settings, [](const auto& setting) {
    return !has_option(what_options(), setting.first) && !has_option(how_options(), setting.first);
  });
  return settings;
}

std::optional<std::string> value_of(const Settings& settings, std::string_view option) {
  for (auto setting = settings.rbegin(); setting != settings.rend(); ++setting)
    if (setting->first == option) return setting->second;
  return std::nullopt;
}

void require_known_options(const Settings& settings, std::initializer_list<std::vector<Option>> tables) {
  std::vector<std::string> known;
  for (const std::vector<Option>& table : tables)
    for (const Option& option : table) known.push_back(option.name);
  for (const auto& [name, text] : settings) {
    if (std::ranges::count(known, name) > 0) continue;
    const auto likely = closest_word(name, known);
    reject("there is no option '{}'{}", excerpt(name),
           likely ? fmt::format("; did you mean '{}'?", *likely) : "");
  }
}

std::pair<std::string, std::string> split_assignment(std::string_view text, std::string_view what) {
  const std::size_t equals = std::min(text.find('='), text.size());
  const std::string_view name = trimmed(text.substr(0, equals));
  const std::string_view value = trimmed(text.substr(std::min(equals + 1, text.size())));
  if (name.empty() || value.empty()) reject("{} takes NAME=VALUE, but was given '{}'", what, excerpt(text));
  return {std::string(name), std::string(value)};
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : text) {
    depth += (c == '(' || c == '[') - (c == ')' || c == ']');
    if (c == ',' && depth == 0) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  for (std::string& item : items) item = std::string(trimmed(item));
  return items;
}

}  // namespace torus
