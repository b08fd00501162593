#include <random>

#include "api/torus.hpp"
#include "core/files.hpp"
#include "support/catch.hpp"
#include "support/random_model.hpp"

namespace torus {

TEST_CASE("any model, stopped anywhere, resumes to the bits of an unbroken run") {
  const std::uint64_t seed = GENERATE(range(1, 61));
  std::mt19937_64 random(seed);
  std::string text = test::random_model(seed);
  if (seed % 2 == 0 && text.find("until") == std::string::npos)
    text += "\nuntil round >= " + std::to_string(random() % 9) + " + 2 * copy";
  const Options how{{"backend", "reference"}, {"rounds", "14"}};
  Model model{"random", text, how};
  model.options.emplace_back("copies", std::to_string(1 + random() % 3));
  INFO("seed " << seed << "\n" << text);
  const Result unbroken = Run(model).complete();

  const TemporaryFolder folder;
  const std::string file = folder / "checkpoint";
  Run run(model);
  for (int stop = 0; stop < 3; ++stop) {
    run.advance(random() % 5);
    run.save_checkpoint(file);
    run = Run::resume(file, how);
  }
  CHECK(run.complete({.checkpoint = file}).digest == unbroken.digest);
  const Result again = Run::resume(file, how).complete();
  CHECK(again.digest == unbroken.digest);
  CHECK(again.rounds == unbroken.rounds);
  CHECK(again.stopped_in == unbroken.stopped_in);
}

TEST_CASE("a checkpoint of format 1 opens although `until` ended its run early") {
  const Options how{{"backend", "reference"}};
  Model model = load_model("average", how);
  model.options.emplace_back("size", "10x10");
  const Result unbroken = Run(model).complete();
  const Result resumed = Run::resume("tests/data/version_1_ended_early.checkpoint", how).complete();
  CHECK(resumed.rounds == unbroken.rounds);
  CHECK(resumed.digest == unbroken.digest);
}

}  // namespace torus
