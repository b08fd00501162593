#include "report/findings.hpp"

#include "made_up.hpp"
#include "report/conditions.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::report;
using measure::FindingKind;
using test::row_taking;

namespace {

std::string said_of(std::vector<Row> rows, const measure::Finding& finding = {}) {
  return findings_of(test::results_of(std::move(rows), {.findings = {finding}})).at(0);
}

Row broken_down(double compute, double waiting, double transport, double whole) {
  Row row = row_taking("shared", whole);
  row.runs[measure::Part::compute] = test::runs_around(compute);
  row.runs[measure::Part::compute_and_waiting] = test::runs_around(compute + waiting);
  row.runs[measure::Part::compute_and_transport] = test::runs_around(compute + transport);
  measure::add_breakdown(row);
  return row;
}

}  // namespace

TEST_CASE("a comparison names the fastest, and gives each time and factor its interval") {
  CHECK(said_of({row_taking("shuffle", 2000), row_taking("shared", 1000), row_taking("cpu", 3e6)}) ==
        "Here, shared is fastest, at 1,000 ns (997–1,003); shuffle takes 2.00 times as long (1.99–2.01) and "
        "cpu 3,000 (2,981–3,019).");
  CHECK_THAT(said_of({row_taking("shuffle", 1005), row_taking("shared", 1000), row_taking("global", 1500)}),
             has_text("shuffle could not be told from it; global takes 1.50") && !has_text("fastest"));
}

TEST_CASE("a finding claims no difference that the test of differences does not support") {
  const FindingKind kind = GENERATE(FindingKind::compare, FindingKind::lead, FindingKind::trend);
  const measure::Finding finding{.kind = kind, .along = kind == FindingKind::compare ? "" : "nodes"};
  const auto said = [&](double factor, double doubt, int repeats, int other_rows = 0) {
    std::vector<Row> rows{row_taking("a", 1000, 1, doubt, repeats),
                          row_taking("b", 1000 * factor, kind == FindingKind::trend ? 2 : 1, doubt, repeats)};
    rows.insert(rows.end(), other_rows, row_taking("other", 5000));
    measure::Finding narrowed = finding;
    narrowed.only = {{"backend", {"a", "b"}}};
    return said_of(rows, narrowed);
  };
  const auto times = has_text("times as"), leads = has_text("leads");
  CHECK_THAT(said(1.5, 0.005, 6), times || leads);
  CHECK_THAT(said(1.015, 0.001, 12), !times && !leads && has_text("shown"));  // too small a gap
  CHECK_THAT(said(1.1, 0.3, 12), !times && !leads && has_text("shown"));      // intervals that overlap
  CHECK_THAT(said(10, 0.005, 3), !times && !leads && has_text("too few repeats"));
  CHECK_THAT(said(10, 0.005, 6, 20), !times && !leads && has_text("too few repeats"));  // for so many rows
}

TEST_CASE("cases that come out alike are said once, and others apart") {
  const std::vector rows{row_taking("a", 100, 1), row_taking("b", 200, 1), row_taking("a", 100, 2),
                         row_taking("b", 50, 2),  row_taking("a", 100, 3), row_taking("b", 300, 3)};
  CHECK_THAT(said_of(rows, {.about = "At rest", .for_each = "{nodes} nodes", .names = {{"a", "the first"}}}),
             has_text("At rest, for 1 nodes, the first is fastest") &&
                 has_text("The same holds for 3 nodes, with a factor of 3.00. For 2 nodes, b is fastest"));
  CHECK_THAT(said_of({rows[0], rows[1], rows[2]}, {.for_each = "{nodes} nodes"}),
             !has_text("2 nodes"));  // it has no rival
}

TEST_CASE("a finding owns up to pooled, confounded and missing rows") {
  std::vector rows{row_taking("a", 100), row_taking("b", 200)};
  CHECK_THAT(said_of(rows), !has_text("fastest counts") && !has_text("not swept") && !has_text("leaves out"));
  rows[0].block = "32x8";
  rows[1].block = "16x16";
  rows.push_back(row_taking("b", 400));
  rows.push_back({.backend_asked = "c", .status = measure::Status::skipped});
  CHECK_THAT(said_of(rows), has_text("b takes 2.00") && has_text("fastest counts") && has_text("not swept") &&
                                has_text("leaves out 1 skipped point"));
  CHECK_THAT(said_of({rows[0], rows[3]}), has_text("only a has a time"));
  CHECK_THAT(said_of({rows[3]}), has_text("no point has a time"));
}

TEST_CASE("a lead is followed along its axis, and a trend finds a dip") {
  std::vector<Row> rows;
  for (const auto& [nodes, cpu, gpu] :
       {std::tuple{10, 100, 1000}, {100, 800, 800}, {1000, 4000, 400}, {10000, 100000, 2000}}) {
    rows.push_back(row_taking("cpu", cpu, nodes));
    rows.push_back(row_taking("gpu", gpu, nodes));
  }
  CHECK_THAT(said_of(rows, {.kind = FindingKind::lead, .along = "{nodes} nodes"}),
             has_text("cpu leads at 10 nodes, by a factor of 10.0") &&
                 has_text("no lead over all others could be shown at 100 nodes") &&
                 has_text("gpu leads from 1,000 nodes, by a factor of 10.0") &&
                 has_text("to 10,000 nodes, by 50.0") && !has_text("peak"));
  std::vector<Row> longer = rows;
  longer.insert(longer.end(), {row_taking("cpu", 200000, 100000), row_taking("gpu", 10000, 100000)});
  CHECK_THAT(said_of(longer, {.kind = FindingKind::lead, .along = "{nodes} nodes"}),
             has_text("with a peak of 50.0"));
  const auto trend_of = [&](const std::string& backend) {
    return said_of(rows, {.kind = FindingKind::trend, .along = "nodes", .only = {{"backend", {backend}}}});
  };
  CHECK_THAT(trend_of("gpu"),
             has_text("2.00 times as long") && has_text("down to 400 ns (399–401) at nodes = 1,000"));
  CHECK_THAT(trend_of("cpu"), has_text("100 µs") && !has_text("down to"));
}

TEST_CASE("a breakdown names its largest part only if one stands out, and explains its remainder") {
  const measure::Finding parts{.kind = FindingKind::parts};
  CHECK_THAT(said_of({broken_down(100, 600, 100, 1000)}, parts),
             has_text("is waiting, at 60%") && has_text("200 ns more appears"));
  CHECK_THAT(said_of({broken_down(100, 600, 598, 1000)}, parts),
             has_text("none could be shown") && has_text("overlap by 298 ns"));
  const Row overlapping = broken_down(100, 600, 598, 1000), adding = broken_down(100, 600, 100, 1000);
  CHECK_THAT(explain_parts({&overlapping}, {"remainder"}), has_text("negative where parts overlap"));
  CHECK_THAT(explain_parts({&adding}, {"waiting", "remainder"}), !has_text("negative"));
  const Row noisy = broken_down(100, -20, 100, 1000);
  CHECK_THAT(explain_parts({&noisy}, {"waiting"}), has_text("A part is negative") && !has_text("remainder"));
  Row unsure = noisy;
  unsure.waiting_low = -50;
  unsure.waiting_high = 10;
  CHECK_THAT(explain_parts({&unsure}, {"waiting"}), has_text("cannot be told from zero"));
  CHECK_THAT(explain_parts({&unsure, &adding}, {"waiting"}), !has_text("from zero"));
}

TEST_CASE("backends agree only where their digests do") {
  std::vector rows{row_taking("a", 100), row_taking("b", 200)};
  rows[0].digest = rows[1].digest = "12";
  CHECK_THAT(said_of(rows, {.kind = FindingKind::agree}), has_text("a and b reach the same state"));
  rows[1].digest = "34";
  CHECK_THAT(said_of(rows, {.kind = FindingKind::agree}), has_text("12 for a; 34 for b"));
}

TEST_CASE("a finding keeps tori of different sizes apart, unasked") {
  std::vector rows{row_taking("a", 100), row_taking("b", 200), row_taking("a", 9000), row_taking("b", 3000)};
  for (std::size_t k = 0; k < rows.size(); ++k) {
    rows[k].size = rows[k].digest = k < 2 ? "8x8" : "64x64";
    rows[k].nodes = k < 2 ? 64 : 4096;
  }
  CHECK_THAT(said_of(rows), has_text("For 8x8, a is fastest") && has_text("For 64x64, b is fastest"));
  CHECK_THAT(said_of(rows, {.kind = FindingKind::agree}), !has_text("differ"));
  CHECK_THAT(said_of(rows, {.kind = FindingKind::lead, .along = "size"}),
             has_text("a leads at 64 nodes") && has_text(" over b"));
}

TEST_CASE("without a finding that has rows, the first figure's comparison is made") {
  const std::vector rows{row_taking("a", 100, 1), row_taking("b", 200, 1)};
  const measure::Finding idle{.only = {{"backend", {"c"}}}};
  CHECK_THAT(said_of(rows, idle), has_text("a is fastest"));
  CHECK_THAT(
      findings_of(test::results_of(rows, {.figures = {{.kind = measure::FigureKind::lines, .x = "nodes"}}}))
          .at(0),
      has_text("a leads at nodes = 1"));
}

TEST_CASE("what was held fixed is read from the rows") {
  std::vector rows{row_taking("a", 100), row_taking("b", 200)};
  rows[0].options = "--backend a";
  rows[0].size = rows[1].size = "8x8";
  rows[0].sync = "grid";
  rows[0].block = "32x8";
  rows[1].block = "16x16";
  const std::vector<Passage> passages = conditions_of(test::results_of(rows));
  CHECK_THAT(passages.at(0).text,
             has_text("size 8x8") && has_text("that have them, also sync grid") && !has_text("block"));
  CHECK(passages.at(1).text == "backend (a, b).");
  CHECK(passages.at(2).text == "block (32x8, 16x16).");
}
