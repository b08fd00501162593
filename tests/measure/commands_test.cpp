// bench, study and compare as users run them, on the CPU.
#include <random>

#include "core/files.hpp"
#include "core/process.hpp"
#include "measure/analysis/analysis.hpp"
#include "measure/workers/timing.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace torus;
using namespace torus::measure;

namespace {

struct Workplace {
  TemporaryFolder folder;

  Workplace() {
    write_file(folder / "a.toml",
               "model = 'thesis'\n[[sweep]]\nbackend = 'reference'\nsize = ['4x4', '6x5', '9']\n");
    write_file(folder / "b.toml",
               "model = 'yardstick'\n[[sweep]]\nbackend = 'reference'\nsize = ['4x4', '7x3']\n");
  }

  ProcessResult torus(std::vector<std::string> words, double kill_after = 0) const {
    words.insert(words.begin(), test::torus_program());
    return run_process(
        words, {folder.path(), {"CUDA_VISIBLE_DEVICES=", "TMPDIR=" + folder.path().string()}, kill_after});
  }

  std::vector<Results> gather(const std::string& name) const {
    std::vector<std::string> warnings;
    return gather_results({folder / name}, warnings);
  }
};

}  // namespace

TEST_CASE("without a GPU, bench skips its rows and times the CPU") {
  const Workplace here;
  const std::vector<std::string> command{"bench", "thesis", "--size", "8x8", "--repeats", "6", "-o", "out"};
  const ProcessResult result = here.torus(command);
  INFO(result.err);
  REQUIRE(result.status == 0);
  CHECK_THAT(result.out, has_text("CPU") && has_text("skipped (shuffle; shared; global)"));

  const Results results = load_results(here.folder / "out");
  REQUIRE(results.points.size() == 5);
  CHECK_FALSE(text_in(results.points[0], "reason").empty());
  const Row& cpu = results.points[3];
  CHECK(text_in(cpu, "verified_against") == "reference");
  CHECK(text_in(cpu, "digest") == text_in(results.points[4], "digest"));
  CHECK(number_in(cpu, "ci_low") <= number_in(cpu, "ns_per_round"));
  CHECK_THAT(here.torus({"run", "thesis", "--size", "8x8", "--backend", "reference", "--rounds",
                         text_in(cpu, "verified_rounds")})
                 .out,
             has_text(text_in(cpu, "digest")));
  CHECK_THAT(results.manifest.models.at(0).text, has_text("B^2 + 1/C"));
  CHECK(results.manifest.command == "torus bench thesis --size 8x8 --repeats 6 -o out");

  const std::string samples = read_file(here.folder / "out/samples.csv");
  CHECK(here.torus(command).status == 2);
  CHECK(read_file(here.folder / "out/samples.csv") == samples);
}

TEST_CASE("bench says by its exit status what went wrong") {
  const auto [words, status, message] = GENERATE(table<std::vector<std::string>, int, std::string>({
      {{"thesis", "--backend", "shuffle"}, 3, "skipped"},
      {{"thesis", "--emulate"}, 3, "never timed"},
      {{"-e", "size 2; start B = 15.38; B = B^2", "--backend", "reference"}, 1, "failed"},
      {{"-e", "size 2; start B = 1; B = 1.5 * B", "--backend", "reference", "--rounds", "4000"},
       1,
       "not finite"},
      {{"thesis", "--backend", "reference", "-o", "a.toml/out"}, 2, "cannot write"},
      {{"thesis", "--within", "0"}, 2, "positive number"},
  }));
  std::vector<std::string> command = words;
  command.insert(command.begin(), "bench");
  const ProcessResult result = Workplace().torus(command);
  CHECK(result.status == status);
  CHECK_THAT(result.out + result.err, has_text(message));
}

TEST_CASE("bench sweeps as-written, and every verdict owns up to too few repeats") {
  const Workplace here;
  const ProcessResult bench = here.torus({"bench", "thesis", "--size", "4x4", "--backend", "reference",
                                          "--both", "as-written", "--quick", "--json", "-o", "out"});
  CHECK_THAT(bench.out, has_text("\"as_written\": true") && has_text("\"as_written\": false") &&
                            has_text("too few repeats"));
  CHECK_THAT(here.torus({"compare", "out", "out"}).out, has_text("too few repeats to tell: it needs 5"));
  CHECK_THAT(here.torus({"compare", "out", "out", "--json"}).out, has_text("\"repeats_needed\": 5"));
  CHECK_THAT(here.torus({"study", "b.toml", "--quick", "-o", "study"}).out, has_text("too few repeats"));
}

TEST_CASE("bench and its report say what was moved out of the timed round") {
  const Workplace here;
  const ProcessResult bench = here.torus({"bench", "thesis", "--size", "4x4", "--backend", "cpu", "--both",
                                          "as-written", "--quick", "-o", "out"});
  const Results results = load_results(here.folder / "out");
  CHECK(results.points.at(1).optimised.empty());
  REQUIRE(here.torus({"report", "out"}).status == 0);
  const std::string note = "Optimised (" + results.points[0].label + "): worked out once: 1/C";
  CHECK_THAT(bench.out, has_text(note));
  CHECK_THAT(read_file(here.folder / "out/report/index.html"), has_text(note));
  CHECK_THAT(read_file(here.folder / "out/report/chapter.tex"), has_text(note));
}

TEST_CASE("without a GPU, --overwrite keeps a GPU's measurements") {
  const Workplace here;
  std::filesystem::create_directory(here.folder / "out");
  std::filesystem::copy("thesis-data/03-transports", here.folder / "out/03-transports");
  const std::string summary = read_file(here.folder / "out/03-transports/summary.csv");
  const ProcessResult result = here.torus(GENERATE(
      values<std::vector<std::string>>({{"study", "transports", "--overwrite", "-o", "out"},
                                        {"bench", "thesis", "--overwrite", "-o", "out/03-transports"}})));
  CHECK(result.status == 3);
  CHECK_THAT(result.err, has_text("NVIDIA H200") && has_text("another folder"));
  CHECK(read_file(here.folder / "out/03-transports/summary.csv") == summary);
  CHECK_FALSE(std::filesystem::exists(here.folder / "out/.unfinished"));
}

TEST_CASE("skipped rows do not replace tables that have lost their manifest") {
  const Workplace here;
  std::filesystem::copy("thesis-data/03-transports", here.folder / "out");
  remove(here.folder / "out/manifest.json");
  CHECK(here.torus({"bench", "thesis", "--overwrite", "-o", "out"}).status == 3);
  CHECK((read_file(here.folder / "out/summary.csv") == read_file("thesis-data/03-transports/summary.csv")));
}

TEST_CASE("a hint can be pasted into a shell") {
  const Workplace here;
  const std::string hint = "`torus report 'it'\\''s $mine'`";
  CHECK_THAT(here.torus({"study", "b.toml", "--quick", "-o", "it's $mine"}).err, has_text(hint));
  CHECK_THAT(
      here.torus({"bench", "-e", "size 2; A = x", "--backend", "reference", "--quick", "-o", "it's $mine"})
          .err,
      has_text(hint));
  CHECK_THAT(here.torus({"study", "my model.torus"}).err, has_text("`torus bench 'my model.torus'`"));
  CHECK(command_on("report", "-out") == "torus report ./-out");
}

TEST_CASE("shards together hold each point once") {
  const Workplace here;
  CHECK_THAT(here.torus({"study", "a.toml", "b.toml", "--dry-run", "-o", "out"}).out,
             has_text("5 points in all"));
  CHECK_FALSE(std::filesystem::exists(here.folder / "out"));
  for (const char* shard : {"3/3", "1/3", "2/3"}) {
    REQUIRE(here.torus({"study", "a.toml", "b.toml", "--quick", "--shard", shard, "-o", "out"}).status == 0);
  }
  std::vector<std::string> sizes;
  for (const Results& results : here.gather("out")) {
    for (const Row& point : results.points) sizes.push_back(text_in(point, "size"));
  }
  CHECK(sizes == std::vector<std::string>{"4x4", "6x5", "9", "4x4", "7x3"});
  CHECK(fill_in("also_differs", here.gather("out").at(0).points.at(0)).starts_with("shard "));
  CHECK(fill_in("also_differs", here.gather("out").at(1).points.at(0)).empty());
  CHECK(here.torus({"study", "a.toml", "--shard", "4/3", "-o", "out"}).status == 2);

  const auto path = here.folder / "out/a.shard-2-of-3/manifest.json";
  Manifest manifest = read_manifest(path);
  manifest.machine.cpu = "another";
  write_manifest(path, manifest);
  CHECK_THROWS_WITH(here.gather("out"), has_text("different machines"));
}

TEST_CASE("a study of one's own model resumes only as that, and gives a report") {
  const Workplace here;
  write_file(here.folder / "mine.torus", "start A = uniform(); A = frac(3 * east(A))");
  write_file(here.folder / "b.toml",
             read_file(here.folder / "b.toml") +
                 "[[number]]\nname = 'N'\nonly = { size = '4x4', precision = 'f64' }");
  const auto study_in = [&](const char* precision) {
    return here.torus(
        {"study", "b.toml", "--model", "mine.torus", "--precision", precision, "--quick", "-o", "out"});
  };
  REQUIRE(study_in("f32").status == 0);
  CHECK(fill_in("{model} {precision}", here.gather("out").at(0).points.at(0)) == "mine.torus f32");
  CHECK_THAT(study_in("f32").err, has_text("already measured"));
  CHECK_THAT(study_in("f64").err, has_text("--precision f32") && has_text("--overwrite"));
  CHECK(here.torus({"study", "b.toml", "--precision", "f32", "--quick", "-o", "out"}).status == 2);
  REQUIRE(here.torus({"report", "out"}).status == 0);
  CHECK_THAT(read_file(here.folder / "out/report/macros.tex"),
             has_text("TorusN}") && !has_text("{(not measured)}"));
}

TEST_CASE("a worker whose study is already gone does nothing") {
  const ProcessResult result = Workplace().torus({"bench", "--serve", "no-such-batch.json", "--parent", "0"});
  CHECK(result.status == 1);
  CHECK(result.err.empty());
}

TEST_CASE("a study survives a hundred kills") {
  const Workplace here;
  const auto study_into = [&](const std::string& name, double kill_after) {
    return here.torus({"study", "a.toml", "b.toml", "--quick", "--repeats", "2", "-o", name}, kill_after)
        .status;
  };
  const Stopwatch stopwatch;
  REQUIRE(study_into("unbroken", 0) == 0);
  std::uniform_real_distribution<> moment(0.001, 0.5 * stopwatch.seconds());
  std::mt19937 random(1);

  std::map<std::filesystem::path, std::string> finished;
  int folder = 0;
  for (int kills = 0; kills < 100;) {
    const std::string name = "out" + std::to_string(folder);
    const int status = study_into(name, moment(random));
    for (const char* experiment : {"a", "b"}) {
      const auto stored = here.folder / name / experiment;
      if (!std::filesystem::exists(stored / "manifest.json")) continue;
      for (const Row& point : load_results(stored).points) CHECK(point.times().size() == 2);
      const std::string samples = read_file(stored / "samples.csv");
      CHECK(finished.try_emplace(stored, samples).first->second == samples);
    }
    REQUIRE((status == 0 || status == 137));
    ++(status == 0 ? folder : kills);
  }
  CHECK(study_into("out" + std::to_string(folder), 0) == 0);
  CHECK(here.gather("out" + std::to_string(folder)).size() == 2);
}

TEST_CASE("stored results of version 1 stay readable, and a newer version is refused by name") {
  const Workplace here;
  for (const char* name : {"old", "slow"}) {
    std::filesystem::copy("tests/data/results-v1", here.folder / name,
                          std::filesystem::copy_options::recursive);
  }
  Results results = load_results(here.folder / "old");
  REQUIRE(results.points.back().ok());
  CHECK(median(results.points.back().times()) == Approx(*number_in(results.points.back(), "ns_per_round")));
  CHECK_THAT(here.torus({"compare", "old", "slow"}).out,
             has_text("indistinguishable") && !has_text("different"));

  for (auto& [repeat, runs] : results.points.back().runs.at(Part::whole)) {
    for (TimedRun& run : runs) run.seconds *= 10;
  }
  store_results(here.folder / "slow", results);
  CHECK_THAT(here.torus({"compare", "old", "slow"}).out, has_text("different: second is slower"));

  write_file(here.folder / "slow/manifest.json", "{\"format_version\": 3}");
  const ProcessResult newer = here.torus({"compare", "old", "slow"});
  CHECK(newer.status == 2);
  CHECK_THAT(newer.err, has_text("format version 3"));
}

TEST_CASE("the shards of a version-1 study merge, with all their columns") {
  std::vector<std::string> warnings;
  const Results results = gather_results({"tests/data/results-v1-shards"}, warnings).at(0);
  CHECK(warnings.empty());
  std::vector<std::string> rows;
  for (const Row& point : results.points) {
    rows.push_back(fill_in("{set.k} {status} {also_differs}", point));
    CHECK(number_in(point, "record.top") > 0);
    CHECK(median(point.times()) == Approx(*number_in(point, "ns_per_round")));
  }
  CHECK(rows == std::vector<std::string>{"1 ok shard 1", "2 ok shard 2", "4 ok shard 1", "8 ok shard 2"});
}
