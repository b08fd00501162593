#include "report/report.hpp"

#include <map>

#include "core/files.hpp"
#include "core/process.hpp"
#include "measure/analysis/analysis.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace torus;
using namespace torus::report;

namespace {

const std::string stored_bench = "tests/data/results-v1";
const std::filesystem::path stored_study = "tests/data/results-v1-shards";

std::map<std::string, std::string> files_under(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

bool skipped_without(const std::string& program) {
  if (find_program(program)) return false;
  test::skip_part(program + " is not installed");
  return true;
}

// Every place where a user's words end up holds `words`.
measure::Results worded(const std::string& words) {
  measure::Results results = measure::load_results(stored_bench);
  results.manifest.experiment = "../" + words;
  results.manifest.presentation = {
      words,
      words,
      {"label", "sweep", "ns_per_round"},
      {{.title = words, .x = "sweep", .series = "label"},
       {.kind = measure::FigureKind::lines, .x = "nodes", .series = "label", .x_label = words}},
      {{"Words", "label", {{"point", {"1"}}}}}};
  results.manifest.presentation.findings = {{.about = words, .among = "label", .for_each = "sweep"}};
  results.manifest.presentation.causes = {{words, words, words}};
  results.manifest.presentation.question += " " + std::string(150, 'W');
  results.manifest.models = {
      {words, "# " + words + "\n# \\end{verbatim}\\undefined\n# " + std::string(300, 'W')}};
  for (measure::Row& point : results.points) point.label = point.sweep = point.optimised = words;
  return results;
}

}  // namespace

TEST_CASE("text is escaped for each language") {
  CHECK(latex_text("a_b 5% & #1 \\x {$}") == "a\\_b 5\\% \\& \\#1 \\textbackslash{}x \\{\\$\\}");
  CHECK(latex_text("--size 8×8\n\né 語") == "-{}-size 8$\\times$8  é (U+8A9E)");
  CHECK(html_text("<b a=\"1\">&") == "&#60;b a=&#34;1&#34;&#62;&#38;");
  CHECK(gnuplot_string("it's\n`x`") == "'it''s `x`'");
  CHECK(slug("../My 2nd_try!") == "my-2nd-try");
}

TEST_CASE("without gnuplot the tables still come out") {
  const TemporaryFolder folder;
  const ProcessResult result =
      run_process({test::torus_program(), "report", stored_bench, "-o", folder.path()},
                  {.environment = {"PATH=" + folder.path().string()}});
  CHECK(result.status == 0);
  CHECK_THAT(result.err, has_text("apt install gnuplot"));
  const auto files = files_under(folder.path());
  CHECK_THAT(files.at("tables/bench.tex"),
             has_text("\\toprule") && has_text("reference") && !has_text("shuffle"));
  CHECK_THAT(files.at("tables/platform.tex"), has_text("every time is a CPU's"));
  CHECK_THAT(files.at("chapter.tex"), !has_text("\\includegraphics"));
  CHECK_THAT(files.at("index.html"), has_text("skipped (shuffle") && has_text("The CPU used 1 of its"));
}

TEST_CASE("a picture that cannot be drawn again stays only while its data does") {
  if (skipped_without("gnuplot")) return;
  measure::Results results = measure::load_results(stored_bench);
  const TemporaryFolder folder;
  const auto picture_survives = [&] {
    write_report({results}, folder.path(), "no such program");
    return std::filesystem::exists(folder / "figures/bench.pdf");
  };
  write_report({results}, folder.path());
  CHECK(picture_survives());
  results.points.back().ns_per_round = 12345.6;
  CHECK_FALSE(picture_survives());
}

TEST_CASE("a report replaces only what it wrote and nobody edited") {
  const TemporaryFolder folder;
  std::vector<std::string> warnings;
  const std::vector<measure::Results> all = measure::gather_results({stored_study}, warnings);
  const std::string name =
      GENERATE("chapter.tex", "macros.tex", "index.html", "tables/work.tex", "figures/work.gp");
  bool can_tell_an_edit = true;
  SECTION("the user's own folder") {
    create_directory(folder / "tables");
    create_directory(folder / "figures");
  }
  SECTION("a report of this version") { write_report(all, folder.path(), "no such program"); }
  SECTION("a report without a list") {
    copy(stored_study / "report", folder.path(), std::filesystem::copy_options::recursive);
    can_tell_an_edit = name != "macros.tex" && name != "figures/work.gp";
  }
  write_file(folder / name, (exists(folder / name) ? read_file(folder / name) : "") + "% mine\n");
  const auto before = files_under(folder.path());
  if (!can_tell_an_edit) {
    write_report(all, folder.path(), "no such program");
    CHECK(read_file(folder / "before-refresh" / name) == before.at(name));
    return;
  }
  CHECK_THROWS_WITH(write_report(all, folder.path(), "no such program"), has_text(name));
  CHECK((files_under(folder.path()) == before));
}

TEST_CASE("a report without a list is refreshed, with a copy of what cannot be vouched for") {
  const TemporaryFolder folder, fresh;
  copy(stored_study / "report", folder.path(), std::filesystem::copy_options::recursive);
  std::vector<std::string> warnings;
  std::vector<measure::Results> all = measure::gather_results({stored_study}, warnings);
  const bool measured_anew = GENERATE(false, true);
  if (measured_anew) all.at(0).points.at(0).ns_per_round = 12345.6;
  write_report(all, folder.path(), "no such program");
  write_report(all, fresh.path(), "no such program");
  const auto files = files_under(folder.path());
  for (const auto& [name, content] : files_under(fresh.path()))
    CHECK((name.starts_with('.') || files.at(name) == content));
  CHECK(files.contains("figures/work.pdf") == !measured_anew);
  CHECK(files.contains("before-refresh/macros.tex") == measured_anew);
  CHECK_FALSE(files.contains("before-refresh/chapter.tex"));
}

TEST_CASE("a report names what was optimised, and what differs unswept") {
  measure::Results results = measure::load_results(stored_bench);
  measure::Row point = results.points.back();
  point.optimised = "worked out once: a_b < 1";
  results.points = {point, point};
  results.points[0].block = "32x8";
  results.points[1].block = "128x2";
  measure::rank_points(results);
  const TemporaryFolder folder;
  write_report({results}, folder.path(), "no such program");
  CHECK_THAT(read_file(folder / "tables/bench.tex"), has_text("1 & block 128x2 &"));
  CHECK_THAT(read_file(folder / "chapter.tex"),
             has_text("once: a\\_b \\textless{} 1") && has_text("was not swept"));
  CHECK_THAT(read_file(folder / "index.html"), has_text("once: a_b &#60; 1") && has_text("block 32x8"));
}

TEST_CASE("a folder without measurements is rejected") {
  const TemporaryFolder folder;
  const ProcessResult result = run_process({test::torus_program(), "report", folder.path()});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, has_text("no finished measurements"));
}

TEST_CASE("numbers become macros, also where their point is missing") {
  measure::Results results = measure::load_results(stored_bench);
  measure::Row& row = results.points.back();
  row.ns_per_round = 12345.6;
  const measure::Filter last{{"point", {text_in(row, "point")}}};
  results.manifest.presentation.numbers = {{.name = "Last", .only = last},
                                           {.name = "Ratio", .only = last, .over = last},
                                           {.name = "Shuffle", .only = {{"backend", {"shuffle"}}}},
                                           {.name = "Last", .only = last}};
  const TemporaryFolder folder;
  const Outcome outcome = write_report({results}, folder.path(), "no such program");
  CHECK_THAT(read_file(folder / "macros.tex"), has_text("{\\TorusLast}{12,346}") &&
                                                   has_text("{\\TorusRatio}{1.00}") &&
                                                   has_text("{\\TorusShuffle}{(not measured)}"));
  CHECK_THAT(outcome.warnings.at(0), has_text("'Last' is left out"));
}

TEST_CASE("a plain bench folder gives the same bytes each time") {
  if (skipped_without("gnuplot")) return;
  const TemporaryFolder first, second;
  for (const TemporaryFolder* folder : {&first, &second}) {
    REQUIRE(run_process({test::torus_program(), "report", stored_bench, "-o", folder->path()}).status == 0);
  }
  const auto files = files_under(first.path());
  CHECK((files == files_under(second.path())));
  CHECK(files.at("figures/bench.pdf").starts_with("%PDF"));
  CHECK(files.at("figures/bench.pdf").find("CreationDate") == std::string::npos);
  CHECK_THAT(files.at("index.html"), has_text("data:image/svg+xml") && !has_text("src=\"figures"));

  std::filesystem::remove(first / "figures/bench.svg");
  REQUIRE(run_process({"gnuplot", "bench.gp"}, {.folder = first / "figures"}).status == 0);
  CHECK_THAT(read_file(first / "figures/bench.svg"), has_text(">reference"));
}

TEST_CASE("a listing spells a pasted formula as the language would") {
  CHECK(latex_verbatim("A = B²³ × C⁻¹ − π", 80) == "A = B^23 * C^-1 - pi\n");
}

TEST_CASE("a user's words stay text in figures, the page and the chapter") {
  if (skipped_without("gnuplot")) return;
  const std::string words =
      GENERATE("[a_b] 5%d & #1 \\input{x} $^~ é λ 語 \\", "it's \"`echo $((6*7))`\" @m <i>\n'; exit");
  const TemporaryFolder folder;
  CHECK(write_report({worded(words)}, folder / "report").figures == 2);
  for (const auto& [name, content] : files_under(folder.path())) {
    INFO(name);
    CHECK(name.starts_with("report/"));
    if (name.ends_with(".svg") || name.ends_with(".html")) CHECK(content.find("<i>") == std::string::npos);
    if (name.ends_with(".svg"))
      CHECK((content.find("a_b] 5%d") != std::string::npos ||
             content.find("`echo $((6*7))`") != std::string::npos));
  }
  if (skipped_without("pdflatex") || skipped_without("kpsewhich")) return;
  if (run_process({"kpsewhich", "booktabs.sty"}).status != 0) return test::skip_part("LaTeX has no booktabs");
  write_file(
      folder / "thesis.tex",
      R"(\documentclass{report}\usepackage{booktabs,graphicx}\def\TorusFolder{report/}\begin{document})"
      R"(\chapter{Mine}\input{report/body}\appendix\input{report/appendix}\end{document})");
  for (const std::filesystem::path& file : {folder / "report" / "chapter.tex", folder / "thesis.tex"}) {
    const ProcessResult latex = run_process(
        {"pdflatex", "-halt-on-error", "-no-shell-escape", file.filename()}, {.folder = file.parent_path()});
    INFO(latex.out);
    CHECK(latex.status == 0);
    CHECK_THAT(latex.out, !has_text("Overfull"));
  }
}
