#include <bit>
#include <cmath>
#include <random>

#include "fields.hpp"
#include "formats/field_files.hpp"
#include "formats/field_formats.hpp"
#include "formats/numbers.hpp"
#include "formats/table.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::test;

namespace {

std::string text_from(void (*write)(const Field&, const ByteSink&), const Field& field) {
  std::string text;
  write(field, [&](std::string_view piece) { text += piece; });
  return text;
}

Field fitted_csv(const char* text, const Size& size) {
  return fit_field({"a.csv", parse_field_csv(text, "a.csv")}, size, 1, Precision::f64);
}

}  // namespace

TEST_CASE("a field is the same however its CSV was saved") {
  const char* text = GENERATE(values<const char*>({
      "1.5,-2,3\n4,5.25,6e2\n",
      "\xEF\xBB\xBF\r\n1.5, -2, 3  \r\n\r\n4,\t5.25,+600",
      "1.5;-2;3\n4;5.25;600\n",
      "sep=;\n1,5;-2;3\n4;5,25;6,0E+02\n",
      "1,5\t-2\t3\n4\t5,25\t600\n",
      "  1.5   -2    3 \n\t4  5.25\t600\n",
      "1,5 -2 3\n4 5,25 600\n",
      "1.5|-2|3\n4|5.25|600\n",
      "# it's \"quoted\n1.5,-2,3\n// more\n4,5.25,600\n% end\n",
      "1.5,-2,3 # top\n4,5.25,600 # bottom; last\n",
      "\"1.5\",\"-2\",\"3\"\n\"4\",\"5.25\",\"600\"\n",
      "\"1,5\",-2,3\n4,\"5,25\",600\n",
      "1.5,\u22122,3\n4,5.25,600\n",
      "a,b,c\n1.5,-2,3\n4,5.25,600\n",
      "Heat; run 5,,\nT,300\n,,\n\"a\nb\",b,c\n1.5,-2,3,\n4,5.25,600,\n,,\n",
      "Run 5 results\n1.5 -2 3\n4 5.25 600\n",
      "2024 results\n1.5,-2,3\n4,5.25,600\n",
      ",1.5,-2,3\n,4,5.25,600\n",
      ",0,1,2\n0,1.5,-2,3\n1,4,5.25,600\n",
      "\t0\t1\t2\n0\t1.5\t-2\t3\n1\t4\t5.25\t600\n",
      "     0     1    2\n0  1.5    -2    3\n1    4  5.25  600\n",
      "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,-2,3\n\"2\",4,5.25,600\n",
      ",a,b,c\ntop,1.5,-2,3\nbottom,4,5.25,600\n",
      "y,0,1,2\n0,1.5,-2,3\n1,4,5.25,600\n",
      "Unnamed: 0,a,b,c\n0,1.5,-2,3\n1,4,5.25,600\n",
      "0,1,2\n1.5,-2.0,3.0\n4.0,5.25,600.0\n",
  }));
  CAPTURE(text);
  const Array array = parse_field_csv(text, "a.csv");
  CHECK(array.shape == Shape{2, 3});
  CHECK(array.values == Values{1.5, -2, 3, 4, 5.25, 600});
}

TEST_CASE("a ragged or ambiguous CSV is rejected with its line and the cause") {
  const auto [text, message] = GENERATE(table<const char*, const char*>({
      {"", "a.csv holds no numbers"},
      {"a,b\n", "line 1, column 1: 'a' is not a number"},
      {"1,2,3\n\n4,5\n", "line 3: 2 values, but line 1 has 3"},
      {"1;2;3\n7\n", "line 2: 1 values"},
      {"1,2,3\n4,,6\n", "line 2, column 2: the cell is empty"},
      {"1\t2\t3\n4\t\t6\n", "line 2, column 2: the cell is empty"},
      {"a,b,c\n1,2,\n3,4,\n", "line 2: the column 'c' is empty"},
      {",1,2\n3,4,5\n", "line 1: the first cell is empty"},
      {"1,2x,3\n4,5,6\n", "line 1, column 2: '2x' is not a number"},
      {"x,5,3\n4,5,6\n", "line 1, column 1"},
      {"1.5x\n2\n3\n", "line 1, column 1"},
      {"1,2\n#N/A,4\n5,6\n", "line 2, column 1: '#N/A'"},
      {"1,2\n3,4\ntotal,6\n", "line 3, column 1"},
      {"1,2\n3,1e999\n", "line 2, column 2"},
      {"1,2\n\"3,4\n", "line 2: a quote is opened"},
      {"1,5;2\n3.5;4\n", "use one decimal mark"},
      {"\"1,234\",5\n6,7\n", "line 1: '1,234' is ambiguous"},
      {"998;999\n1.000;1.001\n", "line 2: '1.000' is ambiguous"},
      {",0,1\n0,5,6\n7,8,9\n", "line 3: the first column looks like an index"},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(parse_field_csv(text, "a.csv"), has_text(message));
}

TEST_CASE("numbers that only count are data unless the size says otherwise") {
  CHECK(parse_field_csv("0,1,2\n1,2,3\n", "a.csv").values == Values{0, 1, 2, 1, 2, 3});
  CHECK(parse_field_csv("0,1\n0.5,1.5\n", "a.csv").shape == Shape{2, 2});
  const Size size{{2, 2, 1}, 2};
  CHECK(fitted_csv("0,1\n0.5,1.5\n7,8\n", size).values == Values{0.5, 1.5, 7, 8});
  CHECK(fitted_csv("0,0.5,1.5\n1,7,8\n", size).values == Values{0.5, 1.5, 7, 8});
  CHECK_THROWS_WITH(fitted_csv("0,1\n2,3\n4,5\n", size), has_text("header=False"));
}

TEST_CASE("numbers are short and read back exactly") {
  CHECK(format_number(0.1F, Precision::f32) == "0.1");
  CHECK(format_number(0.1F) == "0.10000000149011612");
  CHECK(format_number(49'995'000) == "49995000");
  CHECK(format_number(-0.0) == "-0");
  CHECK(format_number(-std::nan("")) == "nan");
  CHECK(parse_number("5e-324") == std::bit_cast<double>(std::uint64_t{1}));

  const auto reads_back = [](float value) {
    return static_cast<float>(*parse_number(format_number(value, Precision::f32))) == value;
  };
  CHECK(reads_back(7.038531e-26F));  // its shortest digits change on their way through a double
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const auto wide = std::bit_cast<double>(random());
    const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    REQUIRE((std::isnan(wide) || parse_number(format_number(wide)) == wide));
    REQUIRE((std::isnan(narrow) || reads_back(narrow)));
  }
}

TEST_CASE("a field is written a line per row, and its nonzero nodes as a table") {
  CHECK(text_from(write_field_csv, counting_field({{3, 2, 1}, 2})) == "1,2,3\n4,5,6\n");
  CHECK(text_from(write_nonzero_nodes, {{{2, 2, 1}, 2}, 1, Precision::f64, {0, 0.5, -0.0, 1}}) ==
        "id,x,y,value\n1,1,0,0.5\n3,1,1,1\n");
  CHECK(text_from(write_nonzero_nodes, {{{2, 1, 1}, 1}, 2, Precision::f64, {0, 0, 0, 7}}) ==
        "copy,id,x,value\n1,1,1,7\n");
}

TEST_CASE("a table's text stays text and comes back unchanged") {
  CHECK(csv_line({"=1+1", "-2.5", "--sync grid", "a,\"b\""}) == "'=1+1,-2.5,'--sync grid,\"a,\"\"b\"\"\"\n");
  Table table{.columns = {"\uFEFFnot a byte order mark"}};
  for (const char* text :
       {"", " padded ", "two\nlines", "# no comment", "'quoted'", "'=x", "@home", "a;b", "1,5", "\""})
    table.rows.push_back({text});
  const Table back = parse_table(to_csv(table), "t.csv");
  CHECK(back.columns == table.columns);
  CHECK(back.rows == table.rows);
}

TEST_CASE("a table survives a spreadsheet, and a broken one is rejected") {
  const Table table = parse_table("\xEF\xBB\xBFname;ns\r\na, b;1,5\r\n", "t.csv");
  CHECK(table.rows.at(0) == std::vector<std::string>{"a, b", "1.5"});
  CHECK(table.column("ns") == 1);
  CHECK_THROWS_WITH(table.column("size"), has_text("t.csv has no column 'size'"));
  CHECK_THROWS_WITH(parse_table("a,b\n\"1\n\",2\n3\n", "t.csv"), has_text("line 4: 1 cells"));
  CHECK_THROWS_WITH(parse_table("a,a\n", "t.csv"), has_text("two columns"));
  CHECK_THROWS_WITH(parse_table("\n", "t.csv"), has_text("is empty"));
}
