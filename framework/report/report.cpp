#include "report/report.hpp"

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/generated_folder.hpp"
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
  // gnuplot does not notice a full disk.
  const auto picture = [&](const char* extension, std::string_view ending) {
    const std::filesystem::path path = folder / (chart.name + extension);
    std::string bytes = exists(path) ? read_file(path) : "";
    if (!trimmed(bytes).ends_with(ending)) {
      fail(
          "nothing was written, since gnuplot's {} is cut short. The disk of {} may be full: "
          "free some space, or set TMPDIR to another folder",
          path.filename().string(), folder.path().parent_path().string());
    }
    return bytes;
  };
  chart.svg = picture(".svg", "</svg>");
  chart.pdf = picture(".pdf", "%%EOF");
  blank_pdf_entry(chart.pdf, "/CreationDate (");
  return "";
}

GeneratedFolder::Files files_of(const Document& document) {
  GeneratedFolder::Files files{{"macros.tex", latex_macros(document)},
                               {"chapter.tex", latex_chapter(document)},
                               {"body.tex", latex_part(document, false)},
                               {"appendix.tex", latex_part(document, true)},
                               {"index.html", html_page(document)}};
  for (const Section& section : document.sections) {
    for (const Tabular& table : section.tables) files["tables/" + table.name + ".tex"] = latex_table(table);
    if (!section.findings.empty()) files["findings/" + section.name + ".tex"] = latex_findings(section);
    for (const CodeListing& listing : section.listings) {
      if (!listing.file.empty()) files["listings/" + listing.file] = listing.text;
    }
    for (const Chart& chart : section.charts) {
      const std::string stem = "figures/" + chart.name;
      files.insert({{stem + ".gp", chart.script}, {stem + ".dat", chart.data}});
      if (!chart.pdf.empty()) files.insert({{stem + ".svg", chart.svg}, {stem + ".pdf", chart.pdf}});
    }
  }
  return files;
}

// A picture that was not drawn again stays while its data does. One of other data must not, for a thesis to
// include.
void keep_current_pictures(GeneratedFolder::Files& files, const std::filesystem::path& folder,
                           const GeneratedFolder& target) {
  for (const auto& [name, data] : GeneratedFolder::Files(files)) {
    if (!name.ends_with(".dat") || !is_regular_file(folder / name) || read_file(folder / name) != data)
      continue;
    for (const char* extension : {".svg", ".pdf"}) {
      const std::string picture = std::filesystem::path(name).replace_extension(extension);
      if (target.is_ours(picture)) files.try_emplace(picture, read_file(folder / picture));
    }
  }
}

void replace_report(const Document& document, const std::filesystem::path& folder,
                    std::vector<std::string>& warnings) {
  GeneratedFolder target(folder);
  const UnlistedReport old = target.has_list() ? UnlistedReport{} : examine_unlisted_report(folder, document);
  for (const auto& names : {old.unedited, old.in_doubt}) {
    for (const std::string& name : names) target.adopt(name);
  }
  GeneratedFolder::Files files = files_of(document);
  keep_current_pictures(files, folder, target);
  target.require_room_for(files);

  const std::filesystem::path copies = folder / "before-refresh";
  bool copied = false;
  for (const std::string& name : old.in_doubt) {
    const std::string content = read_file(folder / name);
    if (files.contains(name) && files.at(name) == content) continue;
    create_directories((copies / name).parent_path());
    write_file(copies / name, content);
    copied = true;
  }
  target.replace_with(files);
  if (copied) {
    warnings.push_back(
        fmt::format("an earlier torus wrote this report, and nothing tells whether some of its files were "
                    "edited since. {} has a copy of each; delete it if you edited none",
                    copies.string()));
  }
}

}  // namespace

Outcome write_report(const std::vector<measure::Results>& all, const std::filesystem::path& folder,
                     const std::string& gnuplot) {
  std::error_code error;
  create_directories(folder, error);
  if (error)
    reject("cannot write in {}: {}; choose another folder with -o", folder.string(), error.message());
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
      outcome.figures += chart.pdf.empty() ? 0 : 1;
    }
    outcome.tables += static_cast<int>(section.tables.size());
  }
  replace_report(document, folder, outcome.warnings);
  if (!complaint.empty())
    fail("{}\nThe tables are written. Figures need gnuplot 5.2 or later with its pdfcairo terminal.",
         complaint);
  return outcome;
}

}  // namespace torus::report
