#include "support/known_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "backends/backends.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "engine/simulation.hpp"
#include "numerics/bits.hpp"
#include "support/model_run.hpp"

namespace torus::test {
namespace {

std::string fnv1a64(const std::vector<double>& values, Precision precision) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const double value : values) {
    const math::u64 bits =
        precision == Precision::f32 ? math::bits_of(static_cast<float>(value)) : math::bits_of(value);
    for (std::size_t k = 0; k < bytes_of(precision); ++k)
      hash = (hash ^ (bits >> 8 * k & 255)) * 0x100000001b3;
  }
  return fmt::format("{:016x}", hash);
}

// The error that ends a run of 1,000 rounds.
std::string failure_of(const std::string& model, const Choices& choices) {
  const Job job = job_of(model);
  try {
    Simulation simulation(job, make_engine(job, choices));
    simulation.advance_to(1000);
    simulation.observe({.records = true, .surveys = true});
  } catch (const Error& error) {
    return error.what();
  }
  return "no failure";
}

}  // namespace

std::string wrong_golden_rows(const Choices& choices,
                              const std::function<bool(const std::string&, Precision)>& wanted) {
  std::ifstream file("tests/data/thesis_golden.csv");
  std::string line, wrong;
  std::getline(file, line);
  std::optional<ModelRun> run;
  int checked = 0;
  while (std::getline(file, line)) {
    std::replace(line.begin(), line.end(), ',', ' ');
    std::string type, size, first, last, hash;
    std::uint64_t round = 0;
    std::istringstream(line) >> type >> size >> round >> first >> last >> hash;
    const Precision precision = type == "f32" ? Precision::f32 : Precision::f64;
    if (!wanted(size, precision)) continue;
    if (round == 1)
      run.emplace(
          job_of(find_model("thesis").text, {.size = parse_size(size, "size"), .precision = precision}),
          make_engine, choices);
    if (fnv1a64(run.value().at(round).field("A"), precision) != hash) wrong += line + "\n";
    ++checked;
  }
  return checked > 0 ? wrong : "no row was checked";
}

std::string wrong_edge_cases(const Choices& choices) {
  std::string wrong;
  const auto expect = [&](const std::string& what, double got, double right) {
    if (got != right) wrong += fmt::format("{} is {}, not {}\n", what, got, right);
  };
  // Each operator has an operand that is not constant, or the compiler would fold it.
  ModelRun operators(job_of("start B = 15.38 + 0*x; start C = 0.459988; two = 2 + 0*round\n"
                            "record a = max(B^2 + 1/C); record b = max(-two^2); record c = max(two^-2); "
                            "record d = max(two^3^two)\n"
                            "record e = max(-1/two); record f = max(x == 50 ? x/width : 0); record g = max(x "
                            "== 0 ? (x-1) % 100 : 0)\n"
                            "record h = sum(id)"),
                     make_engine, choices);
  operators.at(1);
  for (const auto& [record, right] : std::vector<std::pair<std::string, double>>{{"a", 238.7183697557328},
                                                                                 {"b", -4},
                                                                                 {"c", 0.25},
                                                                                 {"d", 512},
                                                                                 {"e", -0.5},
                                                                                 {"f", 0.5},
                                                                                 {"g", 99},
                                                                                 {"h", 49'995'000}})
    expect("record " + record, operators.record(record), right);
  expect("sum(id) in f32",
         ModelRun(job_of("precision f32; record h = sum(id)"), make_engine, choices).at(1).record("h"),
         49'995'000);

  ModelRun pair(job_of("size 2x1; start A = 3 + 2*x; A = east(A) + 10*west(A) + 100*north(A) + 1000*south(A) "
                       "+ 10000*sum(A)"),
                make_engine, choices);
  pair.at(2);
  expect("node 0 of 2x1", pair.engine().state().fields.at(0).values[0], 83'355);

  ModelRun shift(job_of("size 5x7; start A = id; A = west(A)"), make_engine, choices);
  expect("node 0 after one shift", shift.at(1).field("A")[0], 4);
  expect("node 33 after five shifts", shift.at(5).field("A")[33], 33);

  const std::string overflow = "size 8x4; start B = 15.38; start C = 0.459988; B = B^2 + 1/C";
  for (const auto& [model, round] : std::vector<std::pair<std::string, std::string>>{
           {overflow, "round 9"},
           {overflow + "; precision f32", "round 6"},
           {"size 8x4; start A = 1; B = 1 / (round - 77 - id); A = 1 / (1 + B^2)", "round 77"}}) {
    const std::string failure = failure_of(model, choices);
    for (const std::string& part : {round, std::string(" B "), std::string("node 0")})
      if (failure.find(part) == std::string::npos)
        wrong += fmt::format("'{}' does not name {}\n", failure, part);
  }
  return wrong;
}

}  // namespace torus::test
