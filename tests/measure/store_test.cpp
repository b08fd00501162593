#include <regex>
#include <sstream>

#include "core/files.hpp"
#include "formats/table.hpp"
#include "measure/study/study.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::measure;

namespace {

const std::filesystem::path old_shard = "tests/data/results-v1-shards/work.shard-1-of-2";

std::string pasted(const std::string& name, const std::string& text) {
  return "\n// ======== " + name + " ========\n" + text + "// ======== end of " + name + " ========\n";
}

// Its lines of code, with each #include followed as a compiler would.
std::string code_in(const std::filesystem::path& file) {
  std::string code;
  std::istringstream lines(read_file(file));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("#include")) {
      code += code_in(file.parent_path() / line.substr(10, line.size() - 11));
    } else if (!line.starts_with("//")) {
      code += line;
    }
  }
  return code;
}

}  // namespace

TEST_CASE("kernels share each header's one file, and keep their own where builds differ") {
  const TemporaryFolder study;
  const std::string base = pasted("kernels/base.cuh", "base;\n");
  const auto mine = [](const std::string& nested) {
    return pasted("user/mine.cuh", "// Mine.\n\n" + nested + "mine;\n");
  };
  const auto stored = [&](const std::string& experiment, const std::string& text) {
    store_kernel(text, study / experiment / "kernels/k.cu", study / "headers");
    return code_in(study / experiment / "kernels/k.cu");
  };
  const auto headers = [&] {
    return std::distance(std::filesystem::directory_iterator(study / "headers"), {});
  };
  CHECK(stored("a", "a;\n" + base + mine("")) == "a;base;mine;");
  CHECK(stored("b", "b;\n" + mine(base)) == "b;base;mine;");
  CHECK(headers() == 2);
  CHECK(stored("c", "c;\n" + mine(pasted("kernels/base.cuh", "newer;\n"))) == "c;newer;mine;");
  CHECK(headers() == 3);
  CHECK(code_in(study / "b/kernels/k.cu") == "b;base;mine;");
  CHECK(stored("d", pasted("user/late.cuh", "first;\n" + base + "// ======== a title ========\nlast;\n")) ==
        "first;base;last;");
}

TEST_CASE("every cell of an old folder, and a column from a later release, survive reading and writing") {
  const TemporaryFolder folder;
  std::filesystem::copy(old_shard, folder.path());
  Table before = read_table(folder / "summary.csv");
  before.columns.emplace_back("joules");
  for (auto& cells : before.rows) cells.emplace_back("0.1250");
  write_table(folder / "summary.csv", before);

  store_results(folder.path(), load_results(folder.path()));
  const Table after = read_table(folder / "summary.csv");
  for (const std::string& column : before.columns)
    CHECK(after.rows.at(1)[after.column(column)] == before.rows.at(1)[before.column(column)]);
  CHECK(read_file(folder / "samples.csv") == read_file(old_shard / "samples.csv"));
}

TEST_CASE("a cell that does not fit its column is named") {
  const TemporaryFolder folder;
  std::filesystem::copy(old_shard, folder.path());
  Table summary = read_table(folder / "summary.csv");
  const std::string column = GENERATE("status", "nodes", "ci_low");
  summary.rows.at(1)[summary.column(column)] = "many";
  write_table(folder / "summary.csv", summary);
  CHECK_THROWS_WITH(load_results(folder.path()),
                    has_text("summary.csv is damaged in row 3") && has_text(column));
}

TEST_CASE("a table that is cut anywhere is noticed") {
  const TemporaryFolder folder;
  std::filesystem::copy(old_shard, folder.path());
  const int version = GENERATE(1, 2);
  if (version == 2) store_results(folder.path(), load_results(folder.path()));
  const std::string name = GENERATE("summary.csv", "samples.csv");
  const std::string whole = read_file(folder / name);
  for (std::size_t length = 0; length < whole.size(); ++length) {
    const bool near_line_end =
        whole.substr(std::max<std::size_t>(length, 1) - 1, 3).find('\n') != std::string::npos;
    // A slow round's repeat has one run too, so version 1 cannot tell that from a cut one.
    const bool leaves_one_run = version == 1 && name == "samples.csv" && length > 0 &&
                                whole[length - 1] == '\n' &&
                                std::ranges::count(whole.substr(length), '\n') == 2;
    if (!near_line_end || leaves_one_run) continue;
    CAPTURE(version, length);
    write_file(folder / name, whole.substr(0, length));
    CHECK_THROWS_WITH(load_results(folder.path()), has_text(name + " is damaged or cut short"));
  }
}

TEST_CASE("a study of version 1 is known again by its definition") {
  const Manifest stored = read_manifest("tests/data/results-v1/manifest.json");
  const std::vector<Axis> axes = axes_from({{"backend", "shuffle,reference"}, {"size", "8x8"}});
  const Study study{.experiments = {{"bench", points_of({{"", stored.models.at(0), axes}})}},
                    .method = stored.method};
  CHECK(shares_of(study, stored.machine).at(0).manifest.definition == stored.definition);
}

TEST_CASE("each folder of measure/ uses only those before it") {
  const std::vector<std::string> order{"statistics", "store", "sweep", "workers", "analysis", "study"};
  const std::regex include("#include \"measure/(\\w+)/");
  for (const auto& entry : std::filesystem::recursive_directory_iterator("framework/measure")) {
    if (entry.is_directory()) continue;
    INFO(entry.path());
    const auto own = std::ranges::find(order, entry.path().parent_path().filename().string());
    REQUIRE(own != order.end());
    const std::string text = read_file(entry.path());
    for (std::sregex_iterator used(text.begin(), text.end(), include), end; used != end; ++used)
      CHECK(std::ranges::find(order, used->str(1)) <= own);
  }
}
