#include "made_up.hpp"
#include "report/charts.hpp"
#include "report/report.hpp"
#include "report/tables.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::report;
using test::results_of;
using test::row_taking;

namespace {

Document composed(const std::vector<measure::Results>& all) {
  std::vector<std::string> warnings;
  return compose(all, warnings);
}

}  // namespace

TEST_CASE("a table's times have one unit if one fits, and macros keep their nanoseconds") {
  const auto table_of = [](double first, double second) {
    return latex_table(
        result_tables(
            results_of({row_taking("a", first), row_taking("b", second)}, {.table = {"ns_per_round"}}), "t")
            .at(0));
  };
  CHECK_THAT(table_of(48, 2356), has_text("ns/round") && has_text("2,356 &"));
  CHECK_THAT(table_of(2e6, 3e8), has_text("ms/round") && has_text("2.00 & 1.99--2.01"));
  CHECK_THAT(table_of(48, 3e6), has_text("48.0 ns &") && has_text("3.00 ms & 2.99--3.01"));
  CHECK_THAT(latex_macros(composed({results_of({row_taking("a", 3e6)})})), has_text("{3,000,000}"));
}

TEST_CASE("a table too wide for the page has letters, and their key, for what also differs") {
  const auto table_of = [](std::size_t label_length) {
    std::vector rows{row_taking(std::string(label_length, 'x'), 10), row_taking("b", 20)};
    rows[0].block = "32x8";
    rows[1].block = "16x16";
    return latex_table(result_tables(results_of(rows), "t").at(0));
  };
  CHECK_THAT(table_of(5), has_text("& block 16x16 &"));
  CHECK_THAT(table_of(90), has_text("2 & b & b &") && has_text("a: block 32x8; b: block 16x16"));
}

TEST_CASE("axes have units that fit, and a bar that would flatten the others is cut") {
  const auto chart_of = [](double last, const measure::Figure& figure = {}) {
    return charts_of(results_of({row_taking("a", 2e6), row_taking("b", 2e6), row_taking("cpu", last)},
                                {.figures = {figure}}),
                     "c")
        .at(0);
  };
  CHECK_THAT(chart_of(6e6).script, has_text("Time per round (ms)") && has_text("'6.00'"));
  CHECK_THAT(chart_of(6e6).caption, !has_text("cut short"));
  CHECK_THAT(chart_of(8e7).caption, has_text("cut short"));
  CHECK_THAT(chart_of(8e7).script, has_text("'80.0'") && has_text("xrange [0:3.1"));
  CHECK_THAT(chart_of(8e7, {.log = measure::LogAxes::y}).script,
             has_text("'10 ms' 1e+07") && has_text("'80.0 ms'"));
}

TEST_CASE("the first figure exists wherever anything was measured") {
  const measure::Figure of_the_gpu{.only = {{"backend", {"shuffle"}}}};
  const std::vector<Chart> charts =
      charts_of(results_of({row_taking("cpu", 10)}, {.figures = {of_the_gpu, of_the_gpu}}), "c");
  REQUIRE(charts.size() == 1);
  CHECK(charts[0].name == "c");
}

TEST_CASE("threads and ranks share an axis") {
  Row row = row_taking("cpu", 10);
  row.threads = 3;
  CHECK(number_in(row, "total_threads") == 3);
  row.ranks = "2x4";
  CHECK(number_in(row, "total_threads") == 24);
}

TEST_CASE("experiments follow the one that they name, if it is there") {
  std::vector<measure::Results> all;
  for (const auto& [name, after] :
       {std::pair{"a", "gone"}, {"b", "e"}, {"c", "d"}, {"d", "c"}, {"e", "a"}, {"f", ""}})
    all.emplace_back(results_of({row_taking("cpu", 10)}, {.after = after})).manifest.experiment = name;
  CHECK(names_in(composed(all).sections) ==
        measure::Names{"platform", "a", "e", "b", "f", "c", "d", "threats--validity", "appendix--kernels"});
}

TEST_CASE("an explanation says where it was found, and whether that is here") {
  measure::Results results =
      results_of({row_taking("shuffle", 10)}, {.causes = {{"Two halves.", "H200", "a profiler"}}});
  CHECK_THAT(html_page(composed({results})), has_text("found on H200 with a profiler") &&
                                                 has_text("Two halves.") && has_text("not from that card"));
  results.points[0].device = "H200";
  CHECK_THAT(html_page(composed({results})), !has_text("not from that card"));
}

TEST_CASE("the appendix prints the stored kernels, or else the model's") {
  measure::Results results = results_of({row_taking("cpu", 10)});
  results.manifest.models = {{"mine", "start A = id; A = east(A)"}};
  CHECK_THAT(latex_chapter(composed({results})),
             has_text("A = east(A)") && has_text("__shfl_sync") && has_text("--backend global"));
  results.manifest.plain_kernels = {{"shuffle", "a < b"}, {"shared", "", "no room"}};
  CHECK_THAT(html_page(composed({results})), has_text("<pre>a &#60; b</pre>") &&
                                                 has_text("none for shared: no room") &&
                                                 !has_text("__shfl_sync"));
}
