#include "report/report.hpp"

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/process.hpp"

namespace torus::report {
namespace {

// Blanks keep the file's table of offsets true.
void blank_pdf_entry(std::string& pdf, std::string_view key) {
  const std::size_t from = pdf.rfind(key), to = pdf.find(')', from);
  if (to != std::string::npos) pdf.replace(from, to + 1 - from, to + 1 - from, ' ');
}

// Gives gnuplot's complaint, if it has one.
std::string draw_chart(Chart& chart, const std::filesystem::path& gnuplot) {
  const TemporaryFolder folder;
  write_file(folder / (chart.name + ".gp"), chart.script);
  write_file(folder / (chart.name + ".dat"), chart.data);
  const ProcessResult result =
      run_process({gnuplot.string(), "--default-settings", chart.name + ".gp"},
                  {.folder = folder.path(),
                   .environment = {"LC_ALL=C.UTF-8", "SOURCE_DATE_EPOCH=0", "TZ=UTC"},
                   .timeout_seconds = 60});
  if (result.status != 0)
    return fmt::format("gnuplot could not draw {}: {}", chart.name, trimmed(result.err));
  chart.svg = read_file(folder / (chart.name + ".svg"));
  chart.pdf = read_file(folder / (chart.name + ".pdf"));
  blank_pdf_entry(chart.pdf, "/CreationDate (");
  return "";
}

bool holds_other_text(const std::filesystem::path& file, const std::string& text) {
  return std::filesystem::exists(file) && read_file(file) != text;
}

void write_chart(const Chart& chart, const std::filesystem::path& folder) {
  const auto file = [&](const char* extension) { return folder / (chart.name + extension); };
  // A picture of other data must not stay for a thesis to include.
  const bool outdated = holds_other_text(file(".dat"), chart.data);
  for (const auto& [extension, picture] : {std::pair{".svg", &chart.svg}, {".pdf", &chart.pdf}}) {
    if (!picture->empty()) {
      write_file(file(extension), *picture);
    } else if (outdated) {
      std::filesystem::remove(file(extension));
    }
  }
  write_file(file(".gp"), chart.script);
  write_file(file(".dat"), chart.data);
}

}  // namespace

Outcome write_report(const std::vector<measure::Results>& all, const std::filesystem::path& folder,
                     const std::string& gnuplot) {
  for (const char* part : {"figures", "tables"}) {
    std::error_code error;
    std::filesystem::create_directories(folder / part, error);
    if (error)
      reject("cannot write in {}: {}; choose another folder with -o", folder.string(), error.message());
  }
  Outcome outcome;
  Document document = compose(all, outcome.warnings);
  const std::optional<std::filesystem::path> program = find_program(gnuplot);
  if (!program) {
    outcome.warnings.emplace_back(
        "no figure was drawn, since gnuplot is missing. Install it (`sudo apt install gnuplot-nox`) and run "
        "this again");
  }
  std::string complaint;
  for (Section& section : document.sections) {
    for (Chart& chart : section.charts) {
      if (program && complaint.empty()) complaint = draw_chart(chart, *program);
      write_chart(chart, folder / "figures");
      outcome.figures += chart.pdf.empty() ? 0 : 1;
    }
    for (const Tabular& table : section.tables)
      write_file(folder / "tables" / (table.name + ".tex"), latex_table(table));
    outcome.tables += static_cast<int>(section.tables.size());
  }
  write_file(folder / "macros.tex", latex_macros(document));
  write_file(folder / "chapter.tex", latex_chapter(document));
  write_file(folder / "index.html", html_page(document));
  if (!complaint.empty())
    fail("{}\nThe tables are written. Figures need gnuplot 5.2 or later with its pdfcairo terminal.",
         complaint);
  return outcome;
}

}  // namespace torus::report
