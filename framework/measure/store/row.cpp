#include "measure/store/row.hpp"

#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <cmath>
#include <set>
#include <variant>

#include "core/fail.hpp"
#include "formats/numbers.hpp"

namespace torus::measure {
namespace {

template <class... Cell>
using MemberOfRow = std::variant<Cell Row::*...>;

struct Column {
  std::string_view name;
  MemberOfRow<std::string, Count, Quantity, bool, Status, std::optional<StopReason>, std::optional<Processor>,
              std::optional<Precision>, std::optional<Math>, std::optional<Style>>
      member;
};

// clang-format off
#define COLUMN(name) Column{#name, &Row::name}
constexpr Column columns_in_order[] = {
    COLUMN(point), COLUMN(label), COLUMN(backend), COLUMN(sync), COLUMN(size), COLUMN(status), COLUMN(reason),
    COLUMN(ns_per_round), COLUMN(ci_low), COLUMN(ci_high), COLUMN(confidence), COLUMN(repeats),
    COLUMN(stopped_by), COLUMN(rank), COLUMN(node_updates_per_second), COLUMN(bytes_per_second),
    COLUMN(launch_ns), COLUMN(compile_seconds), COLUMN(setup_seconds), COLUMN(copy_seconds),
    COLUMN(clock_mhz), COLUMN(discarded_runs), COLUMN(compute_ns), COLUMN(compute_low), COLUMN(compute_high),
    COLUMN(waiting_ns), COLUMN(waiting_low), COLUMN(waiting_high), COLUMN(transport_ns),
    COLUMN(transport_low), COLUMN(transport_high), COLUMN(summary_ns), COLUMN(summary_low),
    COLUMN(summary_high), COLUMN(remainder_ns), COLUMN(sweep), COLUMN(model), COLUMN(options),
    COLUMN(backend_asked), COLUMN(flags), COLUMN(ran_on), COLUMN(device), COLUMN(notes), COLUMN(nodes),
    COLUMN(dimensions), COLUMN(copies), COLUMN(precision), COLUMN(math), COLUMN(seed), COLUMN(summary),
    COLUMN(cache), COLUMN(block), COLUMN(nodes_per_thread), COLUMN(nodes_in_thread), COLUMN(halo),
    COLUMN(skeleton), COLUMN(threads), COLUMN(blocks), COLUMN(threads_per_block), COLUMN(surplus_threads),
    COLUMN(tiles_per_block), COLUMN(exchanges), COLUMN(links_register), COLUMN(links_shuffle),
    COLUMN(links_shared), COLUMN(links_global), COLUMN(links_wrapping), COLUMN(hop_steps),
    COLUMN(hop_messages), COLUMN(registers), COLUMN(shared_bytes), COLUMN(local_bytes), COLUMN(occupancy),
    COLUMN(memory_bytes), COLUMN(operations), COLUMN(slow_operations), COLUMN(summaries),
    COLUMN(bytes_per_round), COLUMN(verified_against), COLUMN(verified_rounds), COLUMN(verdict),
    COLUMN(digest), COLUMN(kernel), COLUMN(also_differs), COLUMN(repeats_needed), COLUMN(style),
    COLUMN(as_written), COLUMN(optimised), COLUMN(header), COLUMN(index), COLUMN(decimal),
    COLUMN(route_hops), COLUMN(link_load_max), COLUMN(link_load_mean), COLUMN(predicted_ns),
    COLUMN(link_latency), COLUMN(link_bandwidth), COLUMN(network_notes), COLUMN(ranks),
    COLUMN(network_ns), COLUMN(network_low), COLUMN(network_high)};
#undef COLUMN
// clang-format on

const Column* find_column(const std::string& name) {
  const Column* column = std::ranges::find(columns_in_order, std::string_view(name), &Column::name);
  return column == std::end(columns_in_order) ? nullptr : column;
}

// Six significant digits are beyond what any timing here can vouch for.
std::string cell_text(double value) { return std::isfinite(value) ? fmt::format("{:.6g}", value) : ""; }
std::string cell_text(std::uint64_t count) { return std::to_string(count); }
std::string cell_text(bool truth) { return truth ? "true" : "false"; }
std::string cell_text(const std::string& text) { return text; }
std::string cell_text(auto value) { return name_of(value); }
template <class Cell>
std::string cell_text(const std::optional<Cell>& cell) {
  return cell ? cell_text(*cell) : "";
}

template <class Cell>
void parse_cell(Cell& cell, const std::string& text, const std::string& column) {
  if constexpr (std::is_enum_v<Cell>) {
    cell = value_named<Cell>(text, column);
  } else if constexpr (std::is_same_v<Cell, std::string>) {
    cell = text;
  } else if constexpr (std::is_same_v<Cell, bool>) {
    cell = lower_case(text) == "true";  // a spreadsheet saves it in capitals
  } else if constexpr (std::is_same_v<Cell, std::uint64_t>) {
    cell = parse_count(text, column, 0, std::numeric_limits<Cell>::max());
  } else if constexpr (std::is_same_v<Cell, double>) {
    cell = parse_number(text).value_or(NAN);
    if (!std::isfinite(cell)) reject("{} takes a number, not '{}'", column, excerpt(text));
  } else {
    cell.reset();
    if (!text.empty()) parse_cell(cell.emplace(), text, column);
  }
}

}  // namespace

Names breakdown_parts(const Rows& rows) {
  Names parts{"compute", "waiting", "transport", "summary", "network", "remainder"};
  if (std::ranges::none_of(rows, [](const Row* row) { return row->network_ns.has_value(); }))
    std::erase(parts, "network");
  return parts;
}

std::vector<std::string> summary_columns(const std::vector<Row>& rows) {
  std::vector<std::string> columns = names_in(columns_in_order);
  std::set<std::string> further;
  for (const Row& row : rows) {
    for (const auto& [column, cell] : row.further) further.insert(column);
  }
  columns.insert(columns.end(), further.begin(), further.end());
  return columns;
}

std::optional<ColumnType> type_of_column(const std::string& column) {
  const Column* known = find_column(column);
  if (known == nullptr) return std::nullopt;
  if (std::holds_alternative<Count Row::*>(known->member)) return ColumnType::count;
  if (std::holds_alternative<Quantity Row::*>(known->member)) return ColumnType::quantity;
  return std::holds_alternative<bool Row::*>(known->member) ? ColumnType::truth : ColumnType::text;
}

std::int64_t Row::rank_count() const { return ranks.empty() ? 1 : parse_size(ranks, "ranks").volume(); }

std::string text_in(const Row& row, const std::string& column) {
  if (column == total_threads_column && row.ok() && row.threads)
    return cell_text(*row.threads * row.rank_count());
  const Column* known = find_column(column);
  if (known == nullptr) return row.further.contains(column) ? row.further.at(column) : "";
  return std::visit([&](auto member) { return cell_text(row.*member); }, known->member);
}

Quantity number_in(const Row& row, const std::string& column) {
  const Quantity value = parse_number(text_in(row, column));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

void set_cell(Row& row, const std::string& column, const std::string& text) {
  if (const Column* known = find_column(column)) {
    std::visit([&](auto member) { parse_cell(row.*member, text, column); }, known->member);
  } else {
    row.further[column] = text;
  }
}

std::string fill_in(std::string_view pattern, const Row& row, CellText cell) {
  if (pattern.find('{') == std::string_view::npos) return cell(row, std::string(pattern));
  std::string text;
  for (const std::string& column : columns_in(pattern)) {
    const std::size_t open = std::min(pattern.find('{'), pattern.size());
    text.append(pattern.substr(0, open)).append(cell(row, column));
    pattern.remove_prefix(std::min(open + column.size() + 2, pattern.size()));
  }
  // An empty last cell takes its separator with it.
  text.append(pattern);
  return text.substr(0, text.find_last_not_of(", ") + 1);
}

std::vector<std::string> columns_in(std::string_view pattern) {
  std::size_t open = pattern.find('{');
  if (open == std::string_view::npos) return {std::string(pattern)};
  std::vector<std::string> columns;
  for (; open != std::string_view::npos; open = pattern.find('{', open + 1)) {
    columns.emplace_back(pattern.substr(open + 1, pattern.find('}', open) - open - 1));
  }
  return columns;
}

}  // namespace torus::measure
