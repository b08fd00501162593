#include "measure/sweep/presentation_keys.hpp"

namespace torus::measure {
namespace {

void require_column(const TomlSection& section, const std::string& key, const std::string& column) {
  if (column.starts_with("set.") || column.starts_with("load.") || column.starts_with("record.")) return;
  Names known = summary_columns();
  known.emplace_back(total_threads_column);
  section.at(key, [&] { TomlSection::require_known("column", column, known); });
}

std::string pattern_in(const TomlSection& section, const std::string& key, const std::string& otherwise) {
  std::string pattern = section.text(key, otherwise);
  if (pattern.empty() && otherwise.empty()) return pattern;
  for (const std::string& column : columns_in(pattern)) require_column(section, key, column);
  return pattern;
}

Filter filter_in(const TomlSection& section, const std::string& key) {
  Filter filter;
  for (const TomlSection& columns : section.sections(key)) {
    for (const std::string& column : columns.keys()) {
      if (column != "set") {
        require_column(columns, column, column);
        filter[column] = columns.list(column);
        continue;
      }
      for (const TomlSection& params : columns.sections(column)) {
        for (const std::string& name : params.keys()) filter["set." + name] = params.list(name);
      }
    }
  }
  return filter;
}

Figure figure_in(const TomlSection& section) {
  section.allow_only(
      {"kind", "title", "x", "y", "series", "x-label", "log", "only", "roofline", "crossovers"});
  const Figure usual;
  const std::string kind = section.text("kind", name_of(usual.kind)), log = section.text("log");
  if (section.has("log")) section.at("log", [&] { require_one_of(log, {"x", "y", "xy"}, "log"); });
  Figure figure{section.at("kind", [&] { return value_named<FigureKind>(kind, "kind"); }),
                section.text("title"),
                pattern_in(section, "x", usual.x),
                section.text("y", usual.y),
                pattern_in(section, "series", usual.series),
                section.text("x-label"),
                value_named<LogAxes>(log, "log"),
                filter_in(section, "only"),
                section.truth("roofline"),
                section.truth("crossovers")};
  require_column(section, "y", figure.y);
  return figure;
}

Number number_from(const TomlSection& section) {
  section.allow_only({"name", "column", "only", "over"});
  Number number{section.text("name"), section.text("column", Number{}.column), filter_in(section, "only"),
                filter_in(section, "over")};
  require_column(section, "column", number.column);
  if (!is_macro_name(number.name))
    section.complain("name", "a number's name becomes a LaTeX macro, so it is all letters");
  return number;
}

Finding finding_in(const TomlSection& section) {
  const Finding usual;
  const auto kind = section.at(
      "kind", [&] { return value_named<FindingKind>(section.text("kind", name_of(usual.kind)), "kind"); });
  section.allow_only({"kind", "about", "among", "along", "for-each", "only", "names"});
  if (section.has("along") != (kind == FindingKind::trend || kind == FindingKind::lead))
    section.complain(
        "along", "a trend or a lead runs along a column, as in along = \"nodes\", and no other kind does");
  if (section.has("among") && (kind == FindingKind::trend || kind == FindingKind::parts))
    section.complain("among", "this kind has no rivals; for-each parts its rows");
  Finding finding{kind,
                  section.text("about"),
                  pattern_in(section, "among", usual.among),
                  pattern_in(section, "along", ""),
                  pattern_in(section, "for-each", ""),
                  filter_in(section, "only")};
  for (const TomlSection& names : section.sections("names")) {
    for (const std::string& name : names.keys()) finding.names[name] = names.text(name);
  }
  return finding;
}

Cause cause_in(const TomlSection& section) {
  section.allow_only({"text", "card", "tool"});
  for (const char* key : {"text", "card", "tool"}) {
    if (trimmed(section.text(key)).empty())
      section.complain(key,
                       "an explanation needs its text, and the card and the tool that it was found with");
  }
  return {std::string(trimmed(section.text("text"))), section.text("card"), section.text("tool")};
}

}  // namespace

Presentation presentation_in(const TomlSection& top, const std::string& name, Names other_keys) {
  other_keys.insert(other_keys.end(),
                    {"title", "question", "table", "figure", "number", "finding", "explanation", "after"});
  top.allow_only(other_keys);
  Presentation presentation{top.text("title", name), std::string(trimmed(top.text("question"))),
                            top.list("table")};
  for (const std::string& column : presentation.table) require_column(top, "table", column);
  for (const TomlSection& section : top.sections("figure"))
    presentation.figures.push_back(figure_in(section));
  for (const TomlSection& section : top.sections("number"))
    presentation.numbers.push_back(number_from(section));
  for (const TomlSection& section : top.sections("finding"))
    presentation.findings.push_back(finding_in(section));
  for (const TomlSection& section : top.sections("explanation"))
    presentation.causes.push_back(cause_in(section));
  presentation.after = top.text("after");
  return presentation;
}

}  // namespace torus::measure
