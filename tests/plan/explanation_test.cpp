#include "plan/explanation.hpp"

#include "plan/planner.hpp"
#include "support/catch.hpp"
#include "support/model_run.hpp"

using namespace torus;

namespace {

using Texts = std::vector<std::string>;

Explanation explained(const std::string& text, const PlanOptions& options = {}) {
  const Program program = test::job_of(text).program;
  return explain(program, plan_run(program, options).round);
}

const std::string wasteful =
    "start B = uniform(); start C = uniform(1, 2)\n"
    "T = sin(B)  # overwritten unread\n"
    "T = B²  +  1/C\n"
    "flag = T > 3\n"
    "B = frac(T + east(T) +  # goes on\n  x % 2)\n"
    "record total = sum(T)";

}  // namespace

TEST_CASE("an explanation says what is moved and dropped, in the user's words") {
  const Explanation round = explained(wasteful);
  CHECK(round.once == Texts{"1/C"});
  CHECK(round.each_round == Texts{"T = B^2 + once_1", "B = frac(T + east(T) + x % 2)"});
  CHECK(round.dropped == Texts{"T = sin(B)", "flag = T > 3", "record total = sum(T)"});
  CHECK(round.movable == Texts{"x % 2"});
  CHECK(round.exchanges == 1);
  CHECK(round.summaries == 0);
  CHECK_THAT(round.in_short(), has_text("worked out once: 1/C") && has_text("not worked out: T = sin(B)"));
}

TEST_CASE("as written, every step is in every round") {
  const Explanation round = explained(wasteful, {.as_written = true, .asked = {.records = true}});
  CHECK(round.each_round == Texts{"T = sin(B)", "T = B^2 + 1/C", "flag = T > 3",
                                  "B = frac(T + east(T) + x % 2)", "record total = sum(T)"});
  CHECK(round.in_short().empty());
  CHECK(round.summaries == 1);
}

TEST_CASE("an explanation covers constants, repeats, shorthands and steps that are only checked") {
  CHECK(explained("start B = 1; start C = 3; B = B + 1/C").once == Texts{"1/C"});
  CHECK(explained("start B = 1; start C = id; K = sqrt(C); B = B * (K + 1)").once ==
        Texts{"K + 1", "K = sqrt(C)"});
  CHECK(explained("start B = 1; start C = id; B = B + neighbours(C)").once == Texts{"neighbours(C)"});
  CHECK(explained("start B = 1; start C = id; repeat 3 { B += exp(-C) }").each_round ==
        Texts{"repeat 3 { B += once_1 }"});
  const Explanation checked = explained("start B = 1; D = sin(B); B = B + 1");
  CHECK(checked.only_checked == Texts{"D"});
  CHECK(checked.each_round.size() == 2);
  CHECK(explained("start B = 1; D = sin(B); B = B + 1", {.check_finite = false}).dropped ==
        Texts{"D = sin(B)"});
}
