#include "support/conformance.hpp"

#include <fmt/ranges.h>

#include <cstdlib>
#include <random>

#include "backends/backends.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "engine/simulation.hpp"
#include "engine/verification.hpp"
#include "language/model.hpp"
#include "layout/layout.hpp"
#include "support/random_model.hpp"
#include "support/ways.hpp"

namespace torus::test {
namespace {

// All chaotic, so that one wrong read changes everything.
const std::string one_way = "start A = uniform(); A = frac(3.7 * east(A) + A)";
const std::string diagonal = "start A = uniform(); A = frac(3.7 * A[1,1] + 2.3 * A[-2,1] + A[0,-1])";
const std::string two_exchanges =
    "start A = uniform(); start B = uniform(); start K = uniform(1, 2)\n"
    "T = frac(K * neighbours(A) + uniform()); A = frac(3 * moore(T) + B); B = frac(2 * B + west(B) + round / "
    "7)";
const std::string summaries =
    "start A = uniform(); T = frac(3 * west(A) + max(A) - min(A)); A = frac(5 * T + sum(T) + count(T > "
    "0.5))\n"
    "record h = histogram(A, 0, 1, 5); record spread = mean((A - mean(A))^2)";
const std::string stopping =
    "start A = uniform(); A = frac(3 * A + east(A) + round / 8); until round > 3 + 2 * copy";

int from_environment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text ? static_cast<int>(parse_count(text, name, 0, 1'000'000)) : otherwise;
}

Case random_case(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto pick = [&](const std::vector<std::string>& list) { return list[random() % list.size()]; };
  const bool has_halo = random() % 4 == 0;
  Case result{random_model(seed, {.summaries = !has_halo,
                                  .most_offset = has_halo ? 1 : 8,
                                  .far_reads = !has_halo,
                                  .exchanging_repeats = !has_halo})};
  result.precision = compile_model({"random", result.model}).precision;
  result.rounds = 2 + random() % 10;
  result.copies = random() % 4 == 0 ? 3 : 1;
  result.may_refuse = true;
  if (random() % 6 == 0) {
    result.choices = {.backend = "cpu", .threads = static_cast<int>(1 + random() % 3)};
    return result;
  }
  result.choices.backend = pick(gathering);
  if (seed % 4 == 0) {
    result.choices = plain(
        way(result.choices.backend, pick({"grid", "launch"}), pick({"", "32", "7x5", "16x4", "4x4x2"})));
    result.choices.as_written = random() % 3 == 0;
    result.choices.schedule_seed = seed;
    return result;
  }
  result.choices.as_written = seed % 8 == 1;
  result.choices.sync = pick(sync_names());
  result.choices.block = shape(pick({"", "", "32", "64", "96", "7x5", "16x4", "32x2", "4x4x2"}));
  result.choices.nodes_per_thread = shape(pick({"", "", "", "2", "4", "3x1", "2x2"}));
  if (has_halo) {
    const bool streams = random() % 3 == 0;
    result.choices = streams ? way(result.choices.backend, pick({"grid", "launch", "graph"}),
                                   pick({"32x1", "40x1"}), pick({"1x1", "2x1"}), 2)
                             : way(result.choices.backend,
                                   pick({"grid", "launch", "graph", "mailbox", "cluster"}), "", "", 2);
  } else {
    result.choices.summary = pick({"tree", "tree", "atomic", "hops", "two-way", "root", "doubling"});
    // A ring takes as many hops as it has nodes.
    if (find_summary(*result.choices.summary).totals == Totals::per_node)
      result.size = pick({"37", "9x7", "5x4x3"});
  }
  result.choices.schedule_seed = seed;
  return result;
}

// A line for each round, as a run with --record would have it.
std::string rows_of(const Job& job, const Choices& choices, std::uint64_t rounds) {
  std::string rows;
  Simulation simulation(job, make_engine(job, choices));
  simulation.run_to(rounds, {}, [&](const Progress& progress, const Observation& seen) {
    rows += fmt::format("{} {} {}\n", progress.round, progress.stopped_in, seen.records);
  });
  return rows + digest(simulation.step({.records = true, .surveys = true}));
}

// Empty if it passes, and nothing if it is rightly refused.
std::optional<std::string> outcome_of(const Case& each, Where where) {
  try {
    const Job job = each.job();
    Choices choices = each.choices;
    choices.emulate = where == Where::emulator && choices.backend != "cpu";
    if (each.checks_every_record) {
      const std::string rows = rows_of(job, choices, each.rounds);
      return rows == rows_of(job, {.backend = "reference"}, each.rounds) ? "" : "other records:\n" + rows;
    }
    const std::unique_ptr<Engine> engine = make_engine(job, choices);
    const Verdict verdict =
        Verifier(job, make_engine(job, {.backend = "reference"}), each.rounds).check(*engine);
    return verdict.passed ? "" : verdict.detail;
  } catch (const Error& error) {
    if (each.may_refuse && error.kind() == Error::Kind::impossible) return std::nullopt;
    return error.what();
  }
}

}  // namespace

Job Case::job() const {
  const bool is_text = model.find('=') != std::string::npos;
  return {compile_model(is_text ? ModelSource{"-e", model} : find_model(model),
                        {.size = shape(size), .precision = precision, .copies = copies})};
}

std::string Case::name() const {
  return fmt::format("'{}' {}{} --precision {} --copies {} --rounds {} --schedule-seed {}", model,
                     size.empty() ? "" : "--size " + size + " ", flags_for(choices), to_string(precision),
                     copies, rounds, choices.schedule_seed);
}

std::vector<Case> policy_cases(Where where) {
  std::vector<Case> cases;
  const std::vector<std::string> syncs = sync_names(), kinds = summary_names();
  for (std::size_t backend = 0; backend < gathering.size(); ++backend)
    for (std::size_t sync = 0; sync < syncs.size(); ++sync)
      for (std::size_t summary = 0; summary < kinds.size(); ++summary)
        if (where == Where::gpu || (sync + summary) % gathering.size() == backend)
          cases.push_back(
              {"thesis", "19x11",
               with_summary(way(gathering[backend], syncs[sync], syncs[sync] == "local" ? "" : "8x8"),
                            kinds[summary])});
  for (const std::string& backend : gathering)
    for (const std::string& model : {one_way, diagonal})
      cases.push_back({model, "40x9", way(backend, "mailbox", "8x4"), 60});
  for (const char* sync : {"grid", "launch", "graph"})
    cases.push_back({"convolution", "21x17", way("scatter", sync)});
  cases.push_back({two_exchanges, "21x5", way("shared", "graph"), 131});
  cases.push_back({"thesis", "19x11", with_summary(way("shuffle", "graph", "64"), "atomic"), 131});
  return cases;
}

std::vector<Case> placement_cases(Where where) {
  std::vector<Case> cases;
  std::size_t turn = 0;
  const auto backend = [&] { return gathering[turn++ % gathering.size()]; };
  for (const char* size : {"1x1", "2x1", "2x2", "1x7", "33x3", "97x103", "65", "5x3x7"}) {
    cases.push_back({"thesis", size, way(backend(), "grid"), 4});
    cases.push_back({"thesis", size, {.backend = "cpu", .threads = static_cast<int>(1 + turn % 3)}, 4});
  }
  for (const char* sync : {"grid", "launch"})
    cases.push_back({"thesis", "1x1", with_summary(way(backend(), sync), "hops"), 3});
  cases.push_back({"thesis", "256x39", way("shuffle", "grid", "256"), 3, 1, Precision::f32});
  for (const std::string& sync : sync_names()) {
    cases.push_back({two_exchanges, "13x11", way(backend(), sync, sync == "local" ? "" : "3x2", "2x3")});
    cases.push_back(
        {summaries, "12x10", way(backend(), sync, sync == "local" ? "" : "32", "2x2"), 5, 3, Precision::f32});
    cases.push_back({stopping, "8x4", way(backend(), sync), 9, 11});
  }
  cases.push_back({"yardstick", "100x100", way("shuffle", "local"), 3});
  Choices through_l2 = way("global", "local");
  through_l2.cache = Cache::l2;
  cases.push_back({"thesis", "8x4", through_l2, 5, 19});
  // More blocks than a GPU holds: they take tiles, or whole copies, in turn.
  cases.push_back({"thesis", "100x90", way("shared", "launch", "2x1", "1x1"), 2});
  if (where == Where::gpu) cases.push_back({"thesis", "700x650", way("shared", "grid", "2x1"), 2});
  cases.push_back({summaries, "3x2", way("shuffle", "grid"), 2, 4300});
  // Tiles so many and so thin that blocks climb columns of them, and keep planes in registers.
  const std::string planes =
      "start A = uniform(); u8 L; start L = id\n"
      "A = frac(A[0,0,2] + 2*A[0,0,1] + 3*A[0,0,-1] + 5*A[0,0,-2] + 7*A[1,0,1] + east(A) + L[0,0,-1]/7)\n"
      "L = L[0,0,1] + L[-1,0,0] + 3*L[0,0,-1]\n";
  cases.push_back({planes, "7x5x401", way("shuffle", "launch", "2x2x1", "2x1x1"), 2});
  cases.push_back({planes + "boundary z 0", "7x3x601", way("global", "launch", "2x2x1", "1x1x2"), 2});
  // More blocks than a block's threads can poll at once.
  cases.push_back({"thesis", "25x12", way("shared", "mailbox", "2x2"), 3});
  cases.push_back({"thesis", "12x6", with_summary(way("shuffle", "mailbox", "3x2", "2x2"), "hops"), 3});
  for (const std::string& model : {summaries, stopping, two_exchanges})
    cases.push_back({model, "50x45", {.backend = "cpu", .threads = 2}, 9, 3});
  return cases;
}

std::vector<Case> halo_cases(Where where) {
  std::vector<Case> cases;
  std::size_t turn = 0;
  for (const char* sync : {"mailbox", "grid", "cluster", "launch", "graph"}) {
    const std::string& backend = gathering[turn++ % gathering.size()];
    cases.push_back({diagonal, "37x23", way(backend, sync, "16x4", "2x4", 3), 32});
    cases.push_back({two_exchanges, "20x18", way("shuffle", sync, "", "", 2), 7, 2, Precision::f32});
  }
  // Tiles one row high stream.
  for (const std::string& backend : gathering) {
    cases.push_back({diagonal, "70x23", way(backend, "launch", "32x1", "2x1", 3), 11});
    cases.push_back({two_exchanges, "50x9", way(backend, "grid", "40x1", "1x1", 2), 7, 2, Precision::f32});
  }
  cases.push_back({"yardstick", where == Where::gpu ? "130x1100" : "130x60",
                   way("shuffle", "graph", "32x1", "4x1", 4), 10});
  cases.push_back({"heat3d", "20x14x9", way("shuffle", "launch", "8x4x1", "2x3x1", 2), 5});
  cases.push_back({"start A = uniform(); A = frac(3 * A + north(A) + y / 7); until round > 3 + 2 * copy",
                   "9x40", way("shared", "launch", "32x1", "1x1", 3), 9, 3});
  // Values that repeat, and so must be sent in another form.
  cases.push_back({"life", "40x30", way("shuffle", "mailbox", "16x8", "1x2", 2), 40});
  cases.push_back({one_way, "300", way("shuffle", "mailbox", "64", "", 5), 64});
  cases.push_back({"heat3d", "12x10x9", way("shared", "launch", "", "", 2), 5});
  cases.push_back({stopping, "40x6", way("shuffle", "launch", "16x2", "", 3), 9, 3});
  cases.push_back({diagonal, "150x90", way("shuffle", "grid", "10x5", "1x1", 2), 5});
  return cases;
}

std::vector<Case> plain_cases() {
  // Names that C++, CUDA's headers or the kernel itself have taken.
  const std::string awkward_names =
      "start int = uniform(); start me = id; start EOF = 2 + x; start east_int = y; start __f = 1\n"
      "side = frac(3 * east(int) + east_int / EOF); for = me; me = int; int = frac(side + for / 7 + "
      "max(side) + __f)";
  const std::string loops =
      "start A = uniform(); start B = uniform(); start K = uniform(1, 2); param n = 2 + copy\n"
      "T = north(A); repeat n { U = A; A = B; B = frac(3 * U + T / K); repeat 2 { B = frac(B + uniform()) } "
      "}\n"
      "A = frac(A + west(B) + (id % 3 == 0 || !(B < 0.5 && bit(x, 1)) ? -U : sin(K)))";
  std::vector<Case> cases;
  for (const std::string& backend : gathering)
    for (const char* sync : {"grid", "launch"})
      cases.push_back({"thesis", "19x11", plain(way(backend, sync, "8x8"))});
  std::size_t turn = 0;
  for (const char* sync : {"grid", "launch"}) {
    const auto next = [&](const char* block = "") {
      return plain(way(gathering[turn++ % gathering.size()], sync, block));
    };
    cases.push_back({"thesis", "65", next("8x2x2"), 4, 1, Precision::f32});
    cases.push_back({"thesis", "5x3x7", next("3x2x2"), 4});
    cases.push_back({diagonal, "2x9", next()});
    cases.push_back({two_exchanges, "13x11", next("7x5")});
    cases.push_back({summaries, "12x10", next("32"), 5, 3, Precision::f32});
    cases.push_back({stopping, "8x4", next(), 9, 5});
    cases.push_back({awkward_names, "9x5", next()});
    cases.push_back({loops, "9x5", next(), 4, 2});
    cases.push_back({loops, "9x5", as_written(next()), 4, 2});
  }
  cases.push_back({"circuit", "300", plain(way("shuffle", "grid")), 1});
  for (const Choices& choices :
       {way("shuffle", "mailbox"), way("shared", "graph", "", "", 2), Choices{.backend = "cpu"}})
    cases.push_back({loops, "20x9", as_written(choices), 5, 2, Precision::f32});
  return cases;
}

std::vector<Case> recording_cases() {
  const std::string recorded = two_exchanges + "; record m = mean(A); record far = max(T + east(B))";
  std::vector<Case> cases;
  for (const std::string& sync : sync_names())
    cases.push_back({recorded, "13x11", way(gathering[cases.size() % gathering.size()], sync), 40, 2});
  cases.push_back({recorded, "40x21", way("shuffle", "mailbox", "", "", 2), 40});
  cases.push_back({recorded, "9x5", with_summary(way("shared", "grid"), "hops"), 9});
  cases.push_back({recorded, "9x5", plain(way("shared", "grid")), 9});
  cases.push_back({summaries, "12x10", way("shuffle", "grid"), 9, 3, Precision::f32});
  for (const Choices& choices : {way("global", "grid"), Choices{.backend = "cpu"}})
    cases.push_back({stopping + "; record s = sum(A)", "8x4", choices, 30, 5});
  for (Case& each : cases) each.checks_every_record = true;
  return cases;
}

std::vector<Case> own_policy_cases() {
  const auto file = [](const char* folder, const std::string& name) {
    return fmt::format("framework/kernels/tuned/{}/{}.cuh", folder, name);
  };
  std::vector<Case> cases;
  for (const std::string& sync : sync_names()) {
    const Choices choices = way(file("transport", gathering[cases.size() % gathering.size()]),
                                file("sync", sync), sync == "local" ? "" : "8x8");
    cases.push_back(
        {"thesis", "19x11",
         with_summary(choices, file("summary", summary_names()[cases.size() % summary_names().size()]))});
  }
  cases.push_back({"convolution", "21x17", way(file("transport", "scatter"), "grid")});
  cases.push_back({"thesis", "40x30", way("shared", example_sync)});
  cases.push_back({diagonal, "37x23", way("shuffle", example_sync, "16x4", "2x4", 3), 32});
  return cases;
}

std::vector<Case> shipped_model_cases() {
  std::vector<Case> cases;
  for (const std::string& model : shipped_models()) {
    const int dimensions = compile_model(find_model(model)).size.dimensions;
    const std::string size = dimensions == 1 ? "301" : dimensions == 2 ? "40x26" : "10x9x8";
    cases.push_back(
        {model, size, {.backend = cases.size() % 4 == 3 ? "auto" : gathering[cases.size() % 4]}, 5});
  }
  return cases;
}

std::vector<Case> random_cases(int count) {
  std::vector<Case> cases(from_environment("TORUS_RANDOM_MODELS", count));
  std::uint64_t seed = from_environment("TORUS_FIRST_SEED", 1);
  for (Case& each : cases) each = random_case(seed++);
  return cases;
}

std::string failures_in(const std::vector<Case>& cases, Where where) {
  std::vector<std::optional<std::string>> outcomes(cases.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t k = 0; k < cases.size(); ++k) outcomes[k] = outcome_of(cases[k], where);

  std::string failures;
  std::size_t ran = 0;
  for (std::size_t k = 0; k < cases.size(); ++k) {
    ran += outcomes[k].has_value();
    if (!outcomes[k].value_or("").empty())
      failures += fmt::format("{}\n    {}\n", cases[k].name(), *outcomes[k]);
  }
  fmt::print("{} of {} cases ran; the others were refused\n", ran, cases.size());
  return 2 * ran > cases.size() ? failures : failures + "most cases were refused\n";
}

}  // namespace torus::test
