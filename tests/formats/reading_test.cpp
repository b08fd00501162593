// Files that could be misread give their right values, or a message; and every load says what it read.
#include <fmt/format.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "fields.hpp"
#include "formats/field_files.hpp"
#include "formats/field_formats.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::test;

namespace {

// As --load B=... does it, for a model that has that size or none.
struct Loaded {
  Field field;
  std::string account;

  explicit Loaded(const FieldData& data, const std::optional<Size>& size = {}) {
    const Size torus = size ? *size : size_given_by(data).value_or(Size{{100, 100, 1}, 2});
    field = fit_field(data, torus, 1, Precision::f64, &account);
  }
  std::string size() const { return to_string(field.size); }
};

Loaded csv(const std::string& text, Reading reading = {}, const std::optional<Size>& size = {}) {
  reading.field = "B";
  return Loaded({"a.csv", parse_field_csv(text, "a.csv", reading)}, size);
}

std::string lines(int count, const std::string& after_number) {
  std::string text;
  for (int line = 0; line < count; ++line) text += std::to_string(line) + after_number + "\n";
  return text;
}

}  // namespace

TEST_CASE("a load says what it took for a title, a header, an index and a comment") {
  CHECK(csv("5,7.5\n9,8\n").account == "2x2 values");
  CHECK(csv("Run 5\n,a,b\n# top\n0,5,7 # warm\n1,9,8\n,,\n").account ==
        "2x2 values; title on line 1 ('Run 5'); header on line 2 ('a b'); index in the first column; comment "
        "on "
        "line 3 ('# top'); passed over the empty cells on line 6; comment after the values on line 4 ('# "
        "warm')");
  CHECK(csv("#a\n#b\n#c\n#d\n#e\n7\n").account ==
        "1 values; comment on lines 1 ('#a'), 2 ('#b'), 3 ('#c') and 2 more");
  CHECK_THROWS_WITH(csv("a,b\n5,7\n9,8\n", {}, Size{{3, 3, 1}, 2}), has_text("header on line 1"));
}

TEST_CASE("the column with the field's name has a row per node") {
  const Loaded loaded = csv("B,C\n" + lines(10'000, ",0.46"));
  CHECK(loaded.size() == "100x100");
  CHECK(loaded.field.values[9'999] == 9'999);
  CHECK(loaded.account ==
        "10000 values, laid on the 100x100 torus in the order of ids; column 'B' of the header on line 1; "
        "left out 'C'");

  const char* text = GENERATE(values<const char*>({
      "C,B\n9,1.5\n9,2\n9,3\n9,4\n",
      "Run 5\nT,300\nplace,B,note\nNew York,1.5,\n,2,late\nRome,3,#N/A\nOslo,4,x y\n",
      "when;B\n2024-01-01 10:00;1,5\n2024-01-02 10:00;2\n2024-01-03 10:00;3\n2024-01-04 10:00;4\n",
      ",B,C\n0,1.5,9\n1,2,9\n2,3,9\n3,4,9\n",
      "\"C\" \"B\"\n\"1\" 9 1.5\n\"2\" 9 2\n\"3\" 9 3\n\"4\" 9 4\n",
      "# B,C\n1.5,9\n2,9\n3,9\n4,9\n",
      "B\tC\ntesla\tkelvin\n1.5\t9\n2\t9\n3\t9\n4\t9\n",
  }));
  CAPTURE(text);
  CHECK(csv(text, {}, Size{{2, 2, 1}, 2}).field.values == Values{1.5, 2, 3, 4});
}

TEST_CASE("another column can be named, and a faulty one is rejected") {
  CHECK(csv("B,C\n1,2\n3,4\n", {.part = "C"}).field.values == Values{2, 4});
  CHECK(csv("0,1\n5,6\n7,8\n", {.part = "1"}).field.values == Values{6, 8});
  CHECK_THROWS_WITH(csv("B,heat\n1,2\n", {.part = "haet"}), has_text("did you mean 'heat'"));
  CHECK_THROWS_WITH(csv("1,2\n3,4\n", {.part = "C"}), has_text("no header that names a column 'C'"));
  CHECK_THROWS_WITH(csv("B,B\n1,2\n"), has_text("two columns are named 'B'"));
  CHECK_THROWS_WITH(csv("B,C\n1,2\n,4\n"), has_text("line 3, column 1: the cell is empty"));
  CHECK_THROWS_WITH(csv("B,C\n1,2\n3,4,5\n"), has_text("line 3: 3 cells"));
  CHECK_THROWS_WITH(csv("B,C\n1,2\n,\n3,4\n"), has_text("line 3: every cell is empty"));
}

TEST_CASE("what may be amiss in a table is pointed out") {
  CHECK_THROWS_WITH(csv("B\nabout 1.5\n2\n"), has_text("line 2, column 1: 'about 1.5'"));
  CHECK_THAT(csv("place,B\nHall,1\nRoof,2\nTotal,3\n").account, has_text("may be a total on line 4"));
  CHECK_THAT(csv("b,c\n" + lines(100, ",7")).account, has_text("2x100") && has_text("a.csv:NAME loads one"));
  CHECK_THROWS_WITH(csv("place,b\nHall,1\nRoof,2\n"),
                    has_text("text in every row") && has_text("a.csv:NAME"));
}

TEST_CASE("a grid whose header holds the field's name still fills a torus of its size") {
  CHECK(csv("A,B,C\n1,2,3\n4,5,6\n", {}, Size{{3, 2, 1}, 2}).field.values == Values{1, 2, 3, 4, 5, 6});
  CHECK(csv("\"Title\"\n\"1\",\"2\"\n\"3\",\"4\"\n").size() == "2x2");
  CHECK(csv("B,300\n1,2,3\n4,5,6\n").size() == "3x2");
}

TEST_CASE("FILE:NAME is split after the file's extension") {
  const auto split = [](const char* text) {
    return split_source(text).path + " | " + split_source(text).part;
  };
  CHECK(split("data.csv:B") == "data.csv | B");
  CHECK(split("10:30/a.NPZ:t: 0.5") == "10:30/a.NPZ | t: 0.5");
  CHECK(split("/dev/stdin:B") == "/dev/stdin | B");
  CHECK(split("a.csv:copy.csv") == "a.csv:copy.csv | ");
}

TEST_CASE("labels as R and pandas write them are no data") {
  const char* text = GENERATE("\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 3 4",
                              "\"V1\",\"V2\"\n\"top\",1,2\n\"low\",3,4", ",0.0,0.5\n0.0,1,2\n0.5,3,4");
  CAPTURE(text);
  CHECK(csv(text).size() == "2x2");
  CHECK(csv(text).field.values == Values{1, 2, 3, 4});
  CHECK_THAT(csv(text).account, has_text("header on line 1") && has_text("index in the first column"));
}

TEST_CASE("numbers that may be labels are pointed out, and the user decides") {
  const char* numbered = "0,1,2\n1.5,2.5,3.5\n4.5,5.5,6.5";
  CHECK_THAT(csv(numbered).account, has_text("3x3") && has_text("--header yes"));
  CHECK(csv(numbered, {.header = true}).size() == "3x2");
  CHECK(csv(numbered, {.header = false}).account == "3x3 values");
  CHECK_THAT(csv(numbered, {}, Size{{3, 2, 1}, 2}).account, has_text("header in the first row"));
  CHECK_THROWS_WITH(csv(numbered, {.header = false}, Size{{3, 2, 1}, 2}), has_text("holds 3x3"));
  CHECK(csv("0,1,2\n0,1,2\n").account == "3x2 values");
  CHECK(csv("0,1,2\n1.0,2.0,3.0\n", {.header = false}).size() == "3x2");

  const Values grid{1, 2, 3, 4};
  CHECK(csv("Title\n10,20\n1,2\n3,4", {.header = true}).field.values == grid);
  CHECK(csv("a,b\n1,2\n3,4", {.header = true}).field.values == grid);
  CHECK(csv("top,1,2\nlow,3,4", {.index = true}).field.values == grid);
  CHECK(csv("V1 V2\n7 1 2\n9 3 4", {.header = true, .index = true}).field.values == grid);
  CHECK(csv(",10,20\n0.5,1,2\n0.7,3,4", {.header = true, .index = true}).field.values == grid);
  CHECK(csv("id,a\n1,2\n3,4", {.index = false}).field.values == grid);
  CHECK_THROWS_WITH(csv(",10,20\n0.5,1,2\n0.7,3,4"), has_text("--header yes --index yes"));
  CHECK_THROWS_WITH(csv("a,b\n1,2\n", {.header = false}), has_text("'a' is not a number"));
  CHECK_THROWS_WITH(csv("1\n2\n", {.index = true}), has_text("no column beside its index"));
  CHECK_THROWS_WITH(csv("1,2\n", {.header = true}), has_text("no row below its header"));
}

TEST_CASE("the user may say which mark is the decimal one") {
  CHECK_THAT(csv("1,5\n2,25\n3,125").account, has_text("2x3 values") && has_text("--decimal comma"));
  CHECK(csv("1,5\n2,25\n3,125", {.decimal_mark = ','}).field.values == Values{1.5, 2.25, 3.125});
  CHECK(csv("\"1,234\",5\n", {.decimal_mark = ','}).field.values == Values{1.234, 5});
  CHECK(csv("\"1,234\",5\n", {.decimal_mark = '.'}).field.values == Values{1234, 5});
  CHECK(csv("999;1.000\n", {.decimal_mark = '.'}).field.values == Values{999, 1});
  CHECK(csv("999;-1.234.567,5\n", {.decimal_mark = ','}).field.values == Values{999, -1234567.5});
  for (const char* ungrouped : {"1.5;2", "1.2345;2", "0.125;2", "1.234.5;2", "1,5.000;2"})
    CHECK_THROWS_WITH(csv(ungrouped, {.decimal_mark = ','}), has_text("not a number with --decimal comma"));
}

TEST_CASE("Fortran's exponents and typographic minus signs are read") {
  CHECK(csv(" 1.5D+00 2.5D-01").field.values == Values{1.5, 0.25});
  for (const char* dash : {"\u2212", "\u2013", "\u2010", "\uFF0D"})
    CHECK(csv(fmt::format("{0}1,{0}2\n3,4", dash)).field.values == Values{-1, -2, 3, 4});
  CHECK(csv("\uFF11\uFF0E\uFF15\n2").field.values == Values{1.5, 2});
  CHECK(csv("\u00A01\n2").field.values == Values{1, 2});
}

TEST_CASE("a row of empty cells never vanishes") {
  for (const char* text : {"1,2,3\n,,\n7,8,9", "1\n\"\"\n3", "1\t2\n\t\n3\t4"})
    CHECK_THROWS_WITH(csv(text), has_text("line 2: every cell is empty"));
  CHECK_THAT(csv("1\n\n3").account, has_text("blank on line 2"));
  CHECK_THAT(csv("1\n3\n\"\"\n").account, has_text("empty cells on line 3"));
}

TEST_CASE("a spreadsheet's error value is no comment and no title, in any language") {
  const std::string error = GENERATE("#SPILL!", "#WERT!", "#NV", "#N/D", "#¡VALOR!", "#¿NOMBRE?", "#ЗНАЧ!",
                                     "#Н/Д", "Err:502", "Fehler:502");
  CAPTURE(error);
  for (const char* text : {"{0},2\n3,4\n5,6", "{0}\n3\n5", "{0} 2\n3 4", "{0},,\n3,4,5", "1,{0}\n3,{0}"})
    CHECK_THROWS_WITH(csv(fmt::format(fmt::runtime(text), error)), has_text("line 1, column"));
  CHECK_THROWS_WITH(csv("1;2\n#####;4\n"), has_text("line 2, column 1"));
  CHECK_THROWS_WITH(csv("1;2\n#OTHER;4\n"), has_text("line 2, column 1"));
}

TEST_CASE("comments in capitals stay comments") {
  for (const std::string comment : {"#DATA", "#X,Y", "#SIZE 2 2", "#NOTE! warm, 5 K", "#####", "#1,2",
                                    "#T=300K, 5", "#A/B TEST", "# N/A"})
    CHECK_THAT(csv(comment + "\n5,7\n9,8").account, has_text("2x2 values; comment on line 1"));
}

TEST_CASE("a lone column says what it makes of the torus") {
  const std::string column = lines(10'000, "");
  CHECK_THAT(csv(column).account, has_text("1x10000") && has_text("--size 100x100"));
  CHECK(csv(column, {}, Size{{100, 100, 1}, 2}).field.values[101] == 101);
}

TEST_CASE("a matrix that is not listed row by row is rejected") {
  const auto octave = [](const std::string& type) {
    return "# name: A\n# type: " + type + "\n# rows: 3\n1\n1\n1\n";
  };
  for (const char* type : {"diagonal matrix", "sparse matrix", "permutation matrix", "double_range"})
    CHECK_THROWS_WITH(csv(octave(type)), has_text("line 2") && has_text("full(A)"));
  CHECK(csv(octave("matrix")).size() == "1x3");
  CHECK_THROWS_WITH(csv(octave("matrix") + octave("matrix")), has_text("line 7: a second variable"));
  CHECK_THROWS_WITH(csv("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n"),
                    has_text("row by row"));
}

TEST_CASE("a pattern opens as in Golly, with a word on what is odd") {
  const auto [text, remark] = GENERATE(table<const char*, const char*>({
      {"x = 3, y = 1\n3o", "does not end with '!'"},
      {"x = 0, y = 0\n3o!", "the cells gave the size"},
      {"x = 3, y = 1, rule = B36/S23\n3o!", "rule B36/S23 is not applied"},
  }));
  const Loaded loaded({"a.rle", parse_rle(text, "a.rle")}, Size{{5, 1, 1}, 2});
  CHECK(loaded.field.values == Values{0, 1, 1, 1, 0});
  CHECK_THAT(loaded.account, has_text("a pattern of 3x1") && has_text(remark));
  CHECK(Loaded(load_field("tests/data/glider.rle")).account == "a pattern of 3x3, centred");
}

// NumPy 1.24 saved B = [[1, 2, 3], [4, 5, 6]] and C = B / 2 in these.
TEST_CASE("an npz gives the array with the field's name, or the one that is named") {
  const std::string path = GENERATE("tests/data/stored.npz", "tests/data/deflated.npz");
  const Loaded own(load_field(path, {"B"}));
  CHECK(own.field.values == Values{1, 2, 3, 4, 5, 6});
  CHECK(own.account == "3x2 values; array 'B'; left out 'C'");
  CHECK(Loaded(load_field(path, {"B", "C"})).field.values == Values{0.5, 1, 1.5, 2, 2.5, 3});
  CHECK_THROWS_WITH(load_field(path, {"u"}), has_text("arrays 'B', 'C'") && has_text("u=" + path + ":B"));
  CHECK_THROWS_WITH(load_field(path, {"B", "c"}), has_text("did you mean 'C'"));
  CHECK_THROWS_WITH(load_field("tests/data/f8.npy", {"B", "C"}), has_text("leave out ':C'"));
}

TEST_CASE("a damaged npz is rejected, or gives the right values") {
  const std::string whole = read_file(GENERATE("tests/data/stored.npz", "tests/data/deflated.npz"));
  CHECK_THROWS_WITH(parse_npz(whole.substr(0, whole.size() / 2), "a.npz"), has_text("cut short"));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 4;
    try {
      const Values values = parse_npz(changed, "a.npz", {"B"}).values;
      REQUIRE(values == Values{1, 2, 3, 4, 5, 6});
    } catch (const Error& error) {
      REQUIRE_THAT(error.what(), has_text("a.npz"));
    }
  }
}
