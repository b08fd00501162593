#include "formats/table.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/range/adaptor/transformed.hpp>
#include <set>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "formats/csv/reader.hpp"
#include "formats/numbers.hpp"

namespace torus {
namespace {

// The apostrophe counts too, so that taking one off is never a mistake.
bool could_be_formula(std::string_view text) {
  constexpr std::string_view openers = "=+-@\t\r'";
  return !text.empty() && openers.find(text.front()) != std::string_view::npos && !parse_number(text);
}

std::string cell_for(const std::string& text) {
  const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string::npos || trimmed(text) != text ||
                      is_csv_comment(text) || text.starts_with("\uFEFF");
  const std::string cell = (could_be_formula(text) ? "'" : "") + boost::replace_all_copy(text, "\"", "\"\"");
  return quoted ? '"' + cell + '"' : cell;
}

std::vector<std::string> texts_of(const CsvRow& row) {
  std::vector<std::string> texts;
  for (const CsvCell& cell : row.cells) {
    std::string& text = texts.emplace_back(cell.text);
    if (cell.quoted) boost::replace_all(text, "\"\"", "\"");
    if (text.starts_with('\'') && could_be_formula(std::string_view(text).substr(1))) text.erase(0, 1);
  }
  return texts;
}

// The first separator that the header row has outside quotes.
char table_separator(std::string_view text) {
  for (std::string_view after = text; !after.empty(); text = after)
    if (const std::string_view line = trimmed(take_line(after)); !line.empty() && !is_csv_comment(line))
      break;
  bool quoted = false;
  for (const char c : text) {
    if (c == '"') quoted = !quoted;
    if (!quoted && c == '\n') break;
    if (!quoted && (c == ',' || c == ';' || c == '\t')) return c;
  }
  return ',';
}

// A spreadsheet that saves semicolons also saves decimal commas.
void restore_decimal_points(std::vector<std::string>& cells) {
  for (std::string& cell : cells)
    if (const std::string dotted = boost::replace_all_copy(cell, ",", "."); parse_number(dotted))
      cell = dotted;
}

}  // namespace

std::size_t Table::column(std::string_view column) const {
  const auto found = std::ranges::find(columns, column);
  if (found == columns.end()) reject("{} has no column '{}' in its header row", name, column);
  return found - columns.begin();
}

std::string csv_line(const std::vector<std::string>& cells) {
  if (cells.size() == 1 && cells[0].empty()) return "\"\"\n";  // or it would be a blank line
  return boost::join(cells | boost::adaptors::transformed(cell_for), ",") + '\n';
}

std::string to_csv(const Table& table) {
  std::string text = csv_line(table.columns);
  for (const auto& row : table.rows) text += csv_line(row);
  return text;
}

void write_table(const std::filesystem::path& path, const Table& table) { write_file(path, to_csv(table)); }

Table parse_table(std::string_view bytes, std::string_view name) {
  const std::string text = decode_text(bytes, name);
  const char separator = table_separator(text);
  CsvReader reader(text, separator, name);
  CsvRow row;
  if (!reader.read(row)) reject("{} is empty; a table starts with a header row", name);

  Table table{.columns = texts_of(row), .name = std::string(name)};
  std::set<std::string_view> seen;
  for (const std::string& column : table.columns)
    if (!column.empty() && !seen.insert(column).second)
      reject("{}, line {}: two columns are named '{}'", name, row.line, excerpt(column));
  while (reader.read(row)) {
    if (row.cells.size() != table.columns.size())
      reject("{}, line {}: {} cells, but the header row has {}", name, row.line, row.cells.size(),
             table.columns.size());
    table.rows.push_back(texts_of(row));
    if (separator == ';') restore_decimal_points(table.rows.back());
  }
  return table;
}

Table read_table(const std::filesystem::path& path) { return parse_table(read_file(path), path.string()); }

}  // namespace torus
