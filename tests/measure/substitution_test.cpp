#include "measure/sweep/substitution.hpp"

#include "measure/sweep/cases.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::measure;

namespace {

const ModelSource flat_model{"mine.torus", "size 6x6; start A = id; A = east(A)"};
const ModelSource solid_model{"solid.torus", "size 4x4x4; start A = id; A = up(A)"};

struct Substituted {
  std::vector<Experiment> experiments;
  std::string notes;

  Substituted(const std::vector<std::string>& texts, const Substitution& substitution) {
    for (const std::string& text : texts)
      experiments.push_back(parse_experiment(text, "e" + std::to_string(experiments.size()) + ".toml"));
    experiments =
        substituted(experiments, substitution, [&](const std::string& note) { notes += note + "\n"; });
  }

  const Presentation& presentation() const { return experiments.at(0).presentation; }

  std::vector<std::string> points() const {
    std::vector<std::string> lines;
    for (const Point& point : experiments.at(0).points)
      lines.push_back(point.model.name + " " + flags_of(point.settings));
    return lines;
  }
};

}  // namespace

TEST_CASE("ways of summarising are not compared on a model without a summary") {
  const std::vector<std::string> texts{"model = 'thesis'\n[[sweep]]\nsummary = ['tree', 'root']",
                                       "model = 'thesis'\n[[sweep]]\nsize = '8x4'"};
  CHECK_THAT(Substituted(texts, {.model = flat_model}).notes,
             has_text("e0 is left out, since it compares ways"));
  CHECK(Substituted(texts, {.model = ModelSource{"m.torus", "start A = id; A = A + mean(A)"}})
            .experiments.size() == 2);
}

TEST_CASE("a model replaces the experiment's, but no sweep's own") {
  const std::string only_its_own = "[[sweep]]\nmodel = 'heat'";
  const Substituted study({"model = 'thesis'\n[[sweep]]\nsize = '8x4'\n" + only_its_own, only_its_own},
                          {.model = flat_model});
  CHECK(study.experiments.size() == 1);
  CHECK(study.points() == std::vector<std::string>{"mine.torus --size 8x4", "heat "});
  CHECK_THAT(study.notes, has_text("keeps it: 'heat'") && has_text("e1 is left out"));
  CHECK_THROWS_WITH(Substituted({only_its_own}, {.model = flat_model}), has_text("particular models"));
}

TEST_CASE("an experiment that sets what the model lacks is left out, with the reason") {
  const std::string sets_work = "model = 'workload'\n[[sweep]]\nset.work = [1, 2]";
  CHECK_THAT(Substituted({sets_work, "model = 'heat'\n[[sweep]]"}, {.model = flat_model}).notes,
             has_text("e0 is left out, since mine.torus") && has_text("work"));
  CHECK_THROWS_WITH(Substituted({sets_work}, {.model = flat_model}), has_text("work"));
}

TEST_CASE("sizes and tiles take the model's dimensions, and figures and numbers follow") {
  const std::string text =
      "model = 'thesis'\n[[sweep]]\nsize = '100x100'\nblock = ['32x8', '16x16', 64]\n"
      "[[figure]]\ntitle = 'At 100x100'\n[[number]]\nname = 'N'\nonly = { size = '100x100', block = '32x8' }";
  const Substituted solid({text}, {.model = solid_model});
  CHECK(solid.points() == std::vector<std::string>{"solid.torus --block 8x8x4 --size 25x20x20",
                                                   "solid.torus --block 64 --size 25x20x20"});
  CHECK(solid.presentation().figures.at(0).title == "At 25x20x20");
  CHECK(
      may_pass(cases_of(solid.experiments[0].points, false)[0].row, solid.presentation().numbers.at(0).only));
  CHECK_THAT(solid.notes, has_text("size 100x100 is 25x20x20"));
  CHECK(Substituted({text}, {.model = ModelSource{"ring", "size 9; start A = x; A = east(A)"}})
            .points()
            .at(0) == "ring --block 256x1 --size 10000");
  CHECK(Substituted({"model = 'thesis'\n[[sweep]]\nsize = [64, '8x8']"}, {.model = flat_model}).points() ==
        std::vector<std::string>{"mine.torus --size 64", "mine.torus --size 8x8"});
}

TEST_CASE("a precision merges the points and figures that differed only in it") {
  const Substituted study(
      {"model = 'thesis'\n[[sweep]]\nprecision = ['f64', 'f32']\nsize = [8, 9]\n[[sweep]]\nsize = 9\n"
       "[[figure]]\ntitle = 'In f64'\nonly = { precision = 'f64' }\n"
       "[[figure]]\ntitle = 'In f32'\nonly = { precision = 'f32' }\n"
       "[[number]]\nname = 'Round'\nonly = { precision = 'f64', size = 8 }\n"
       "[[number]]\nname = 'Ratio'\nonly = { precision = 'f64', size = 8 }\nover = { precision = 'f32', size "
       "= 8 }"},
      {.precision = Precision::f32});
  CHECK(study.points() ==
        std::vector<std::string>{"thesis --precision f32 --size 8", "thesis --precision f32 --size 9"});
  REQUIRE(study.presentation().figures.size() == 1);
  CHECK(study.presentation().figures[0].title == "In f32");
  CHECK_THAT(study.notes, has_text("'Ratio'") && !has_text("'Round'"));
  CHECK(Substituted({"model = 'thesis'\n[[sweep]]\nbackend = ['cpu', 'cpu']"}, {.precision = Precision::f32})
            .points()
            .size() == 2);
}

TEST_CASE("every number of the shipped experiments finds its point with another model and precision") {
  std::string notes;
  const std::vector<Experiment> kept = substituted(find_experiments("all"), {solid_model, Precision::f32},
                                                   [&](const std::string& note) { notes += note + "\n"; });
  CHECK(kept.size() >= 10);
  CHECK_THAT(notes, !has_text("not measured") && !has_text("runs at none"));
}
