#include <set>

#include "core/files.hpp"
#include "core/resources.hpp"
#include "measure/sweep/cases.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::measure;

namespace {

std::vector<std::string> described(const std::vector<Point>& points) {
  std::vector<std::string> lines;
  lines.reserve(points.size());
  for (const Point& point : points) lines.push_back(point.label + " | " + flags_of(point.settings));
  return lines;
}

std::vector<Point> typed_points(const Settings& settings) {
  return points_of({{"", find_model("workload"), axes_from(settings)}});
}

const std::string two_sweeps =
    "title = \"Größe\"\nmodel = \"workload\"\n[options]\nsize = \"8x4\"\n"
    "[[sweep]]\nset.work = [1, 2]\nbackend = \"cpu\"\n"
    "[[sweep]]\nname = \"wide\"\nsize = 64\nbackend = [\"shuffle\", \"shared\"]\n";

}  // namespace

TEST_CASE("lists span a sweep, and commas inside brackets are no separators") {
  CHECK(described(typed_points({{"set", "A=uniform(0, 1),0.5"}, {"size", "8"}, {"backend", "cpu,shared"}})) ==
        std::vector<std::string>{"cpu A=uniform(0, 1) | --backend cpu --set A=uniform(0, 1) --size 8",
                                 "shared A=uniform(0, 1) | --backend shared --set A=uniform(0, 1) --size 8",
                                 "cpu A=0.5 | --backend cpu --set A=0.5 --size 8",
                                 "shared A=0.5 | --backend shared --set A=0.5 --size 8"});
}

TEST_CASE("a point listed twice is measured twice") {
  const std::vector<BenchmarkCase> cases = cases_of(typed_points({{"backend", "cpu,cpu"}}), false);
  CHECK(cases[0].key != cases[1].key);
  CHECK(cases[1].point.label == "cpu #2");
}

TEST_CASE("a slip in a list is rejected before anything runs") {
  CHECK_THROWS_WITH(typed_points({{"backend", "cpu,shufle"}}), has_text("shuffle"));
  CHECK_THROWS_WITH(typed_points({{"size", "8,,16"}}), has_text("lacks a value"));
  CHECK_THROWS_WITH(typed_points({{"size", "8,wide"}}), has_text("--size"));
  CHECK_THROWS_WITH(cases_of(typed_points({{"set", "wrok=1,2"}}), false), has_text("wrok"));
  const std::string ten = "1,2,3,4,5,6,7,8,9,10";
  CHECK_THROWS_WITH(
      typed_points({{"size", ten}, {"seed", ten}, {"copies", ten}, {"halo", ten}, {"threads", "1,2"}}),
      has_text("20000 points, and the limit is 10000"));
}

TEST_CASE("a round's work counts repeats, and not what never changes") {
  const Workload work = workload_of(
      compile_model(
          {"work", "start A = 1\nstart C = id + 1\nB = A + 1/C\nrepeat 10 { B = sqrt(B) }\nA = B - sum(B)"}),
      false);
  CHECK(work.operations == 12);
  CHECK(work.slow_operations == 10);
  CHECK(work.summaries == 1);
  CHECK(work.bytes == 24);
}

TEST_CASE("as written, a round's work includes what never changes") {
  const Experiment experiment = parse_experiment(
      "equation = 'start A = 1; start C = id + 1; A = A + 1/C'\n[sweep]\nas-written = [false, true]",
      "e.toml");
  const std::vector<BenchmarkCase> cases = cases_of(experiment.points, false);
  CHECK(fill_in("{operations} {slow_operations}", cases.at(0).row) == "1 0");
  CHECK(fill_in("{operations} {slow_operations}", cases.at(1).row) == "2 1");
}

TEST_CASE("every shipped experiment states its findings, and follows one that exists") {
  const std::vector<Experiment> all = find_experiments("all");
  for (const Experiment& experiment : all) {
    INFO(experiment.name);
    const std::string& after = experiment.presentation.after;
    CHECK_FALSE(experiment.presentation.findings.empty());
    CHECK((after.empty() || std::ranges::count(all, after, &Experiment::name) == 1));
  }
}

TEST_CASE("shards keep experiments whole, and are balanced") {
  std::vector<int> loads(8);
  for (const std::vector<int>& shards : deal_to_shards(find_experiments("all"), 8)) {
    CHECK(std::set(shards.begin(), shards.end()).size() == 1);
    loads.at(shards.front() - 1) += static_cast<int>(shards.size());
  }
  CHECK(*std::max_element(loads.begin(), loads.end()) < 1.5 * *std::min_element(loads.begin(), loads.end()));
}

TEST_CASE("an experiment too large for one shard is parted between jobs, but never within a ratio") {
  const Experiment experiment = parse_experiment(
      "model = 'yardstick'\n[sweep]\nsize = [8, 9, 10, 11]\nbackend = ['shuffle', "
      "'shared']\n[[number]]\nname = 'R'\n"
      "only = { size = 8, backend = 'shared', cache = 'L2' }\nover = { size = 11, backend = 'shuffle' }",
      "e.toml");
  CHECK(deal_to_shards({experiment}, 3).at(0) == std::vector{1, 1, 2, 2, 3, 3, 1, 1});
}

TEST_CASE("an experiment reads the same however it was saved") {
  const std::vector<std::string> expected{"cpu work=1 | --backend cpu --set work=1 --size 8x4",
                                          "cpu work=2 | --backend cpu --set work=2 --size 8x4",
                                          "wide: shuffle | --backend shuffle --size 64",
                                          "wide: shared | --backend shared --size 64"};
  std::string windows = "\xEF\xBB\xBF", utf16 = "\xFF\xFE";
  for (const char c : two_sweeps) windows += c == '\n' ? " \t\r\n\r\n" : std::string(1, c);
  for (const char16_t c : u"title = \"Größe\"" + std::u16string(two_sweeps.begin() + 17, two_sweeps.end())) {
    utf16 += {static_cast<char>(c), '\0'};
  }
  for (const std::string& bytes : {two_sweeps, windows, utf16}) {
    const Experiment experiment = parse_experiment(bytes, "Mine.TOML");
    CHECK(experiment.name == "Mine");
    CHECK(experiment.presentation.title == "Größe");
    CHECK(described(experiment.points) == expected);
  }
}

TEST_CASE("a fault in an experiment is named with its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"titel = 'x'", "e.toml:1: unknown key 'titel'; did you mean 'title'?"},
      {"model = 'thesis'\n[[sweep]]\nbakend = 'cpu'",
       "e.toml:3: unknown key 'bakend'; did you mean 'backend'?"},
      {"model = 'thesis'\nsize = 8", "e.toml:2: size belongs under"},
      {"model = 'thesis'\n[[sweep]]\n\nsync = ['grid', 'gird']", "e.toml:4: "},
      {"model = ['thesis', 'heat']", "e.toml:1: model takes a text"},
      {"model = 'thesis'\n[[sweep]]\nsize = []", "e.toml:3: the list for size lacks a value"},
      {"model = 'thesis'\n[[sweep]]\nsize = 8x8", "e.toml:3: "},
      {"model = 'thesis'\n[[sweep]]\n[[figure]]\nx = 'node'",
       "e.toml:4: unknown column 'node'; did you mean 'nodes'?"},
      {"model = 'thesis'\n[[sweep]]\n[[number]]\nname = 'a1'", "e.toml:4: a number's name"},
      {"model = 'thesis'\n[[sweep]]\n[[finding]]\nkind = 'trend'", "e.toml:3: a trend or a lead runs along"},
      {"model = 'thesis'\n[[sweep]]\n[[finding]]\nfor-each = '{sise}'", "e.toml:4: unknown column 'sise'"},
      {"model = 'thesis'\n[[sweep]]\n[[explanation]]\ntext = 'So.'", "e.toml:3: an explanation needs"},
      {"model = 'thesis'", "nothing is measured"},
      {"[[sweep]]\nsize = 8", "there is no model"},
      {"version = 2", "version 2 of the format"},
  }));
  CHECK_THROWS_WITH(parse_experiment(text, "e.toml"), has_text(message) && !has_text(": e.toml:"));
}

TEST_CASE("a model is looked for beside its experiment") {
  const TemporaryFolder folder;
  write_file(folder / "mine.torus", "A = 7\n");
  write_file(folder / "e.toml", "model = 'mine.torus'\n[sweep]\nbackend = 'cpu'\n");
  CHECK(find_experiments(folder / "e.toml").at(0).points.at(0).model.text == "A = 7\n");
}

TEST_CASE("a policy file is looked for beside its experiment, and is measured anew once edited") {
  const std::string option = GENERATE("backend", "sync", "summary");
  const TemporaryFolder folder;
  write_file(folder / "e.toml", "model = 'thesis'\n[sweep]\n" + option + " = 'mine.cuh'\n");
  CHECK_THROWS_WITH(find_experiments(folder / "e.toml"), has_text("e.toml:3") && has_text("mine.cuh"));
  const std::string shipped(resources().at(option == "backend" ? "kernels/tuned/transport/shared.cuh"
                                           : option == "sync"  ? "kernels/tuned/sync/grid.cuh"
                                                               : "kernels/tuned/summary/tree.cuh"));
  write_file(folder / "mine.cuh", shipped + "// first\n");
  const std::vector<Point> points = find_experiments(folder / "e.toml").at(0).points;
  CHECK(setting_of(points.at(0).settings, option) == folder / "mine.cuh");
  const std::string key = cases_of(points, false).at(0).key;
  write_file(folder / "mine.cuh", shipped + "// second\n");
  CHECK(cases_of(points, false).at(0).key != key);
}

TEST_CASE("an experiment loads a named column of a file beside it") {
  const TemporaryFolder folder;
  write_file(folder / "d.csv", "P,Q\n1,2\n3,4\n5,6\n");
  write_file(folder / "e.toml",
             "equation = 'A = east(A)'\n[sweep]\nheader = 'yes'\nload.A = ['d.csv:P', 'd.csv:Q']\n");
  const std::vector<BenchmarkCase> cases = cases_of(find_experiments(folder / "e.toml").at(0).points, false);
  CHECK(cases.at(0).row.nodes == 3);
  CHECK(text_in(cases.at(0).row, "header") == "yes");
  CHECK(cases.at(1).row.ok());
  CHECK(cases.at(0).key != cases.at(1).key);
}

TEST_CASE("every point of the shipped experiments compiles, and has a label of its own") {
  const std::vector<Experiment> all = find_experiments("all");
  CHECK(all.size() >= 14);
  CHECK(find_experiments("headline").at(0).name == all.front().name);
  CHECK_THROWS_WITH(find_experiments("haedline"), has_text("headline"));
  CHECK_THROWS_WITH(find_experiments("mine.torus"), has_text("torus bench mine.torus"));
  for (const Experiment& experiment : all) {
    std::set<std::string> labels;
    for (const BenchmarkCase& bench : cases_of(experiment.points, false)) {
      INFO(experiment.name << ": " << bench.point.label);
      CHECK(bench.row.ok());
      CHECK(labels.insert(bench.point.label).second);
    }
  }
}
