#include "core/text.hpp"

#include <limits>

#include "support/catch.hpp"

using namespace torus;
using namespace std::string_literals;

TEST_CASE("text is the same in every encoding and with every line end") {
  const std::string bytes =
      GENERATE("a\n×\n"s, "\xEF\xBB\xBF"s + "a\r\n×\r\n", "a\r×\r"s, "\xFF\xFE"s + "a\0\r\0\n\0\xD7\0\n\0"s,
               "\xFE\xFF\0a\0\n\0\xD7\0\n"s, "a\0\n\0\xD7\0\n\0"s, "\0a\0\n\0\xD7\0\n"s);
  CHECK(decode_text(bytes, "file") == "a\n×\n");
}

TEST_CASE("bytes that are not text never vanish") {
  CHECK(decode_text("", "file").empty());
  CHECK(decode_text("\uFEFF\uFEFF1", "file") == "1");
  CHECK(decode_text("\xFF\xFE\x3D\xD8\x00\xDE"s, "file") == "\U0001F600");
  CHECK(decode_text("2\xD7"s + "3\xE9\n4", "file") == "2\uFFFD3\uFFFD\n4");
  CHECK_THROWS_WITH(decode_text("abc\0def"s, "file"), has_text("file is not a text file"));
  CHECK_THROWS_WITH(decode_text("\xFF\xFEx", "file"), has_text("half a character"));
}

TEST_CASE("counts are exact, also with an exponent") {
  constexpr auto most = std::numeric_limits<std::uint64_t>::max();
  CHECK(parse_count("1e6", "--n", 0, most) == 1'000'000);
  CHECK(parse_count(" 2.5E+3 ", "--n", 0, most) == 2500);
  CHECK(parse_count("1.000000e+06", "--n", 0, most) == 1'000'000);
  CHECK(parse_count("10.0", "--n", 0, most) == 10);
  CHECK(parse_count("18446744073709551615", "--n", 0, most) == most);
  for (const char* bad : {"", "-1", "1.5", "1.000", "1,000", "1e", "e3", "1e-3", "ten", "0x10", "nan"})
    CHECK_THROWS_WITH(parse_count(bad, "--n", 0, most), has_text("is not a whole number"));
  for (const char* large : {"18446744073709551616", "1e20", "1e99999999999999999999"})
    CHECK_THROWS_WITH(parse_count(large, "--n", 0, most), has_text("past the limit"));
  CHECK_THROWS_WITH(parse_count("0", "--n", 1, 5), has_text("--n: 0 is too small"));
}

TEST_CASE("sizes are read as people type them") {
  for (const char* text : {"100x50", "100X50", "100×50", "100*50", " 100 x 50 ", "1e2x50"})
    CHECK(parse_size(text, "--size") == Size{{100, 50, 1}, 2});
  CHECK(parse_size("7", "--size") == Size{{7, 1, 1}, 1});
  CHECK(parse_size("25x20x2", "--size") == Size{{25, 20, 2}, 3});
  for (const char* bad : {"", "100x", "x100", "1x2x3x4", "100,100", "-3x3"})
    CHECK_THROWS_WITH(parse_size(bad, "--size"), has_text("is not a size"));
  CHECK_THROWS_WITH(parse_size("0x3", "--size"), has_text("too small"));
  CHECK_THROWS_WITH(parse_size("4294967296x4294967296", "--size"), has_text("past the limit"));
}

TEST_CASE("a misspelt word gets the closest known one") {
  const std::vector<std::string> known{"shuffle", "shared", "global", "C"};
  CHECK(closest_word("shufle", known) == "shuffle");
  CHECK(closest_word("golbal", known) == "global");
  CHECK(closest_word("c", known) == "C");
  CHECK_FALSE(closest_word("q", known));
  CHECK_FALSE(closest_word("texture", known));
  CHECK_NOTHROW(require_one_of("shared", known, "--backend"));
  CHECK_THROWS_WITH(require_one_of("shard", known, "--backend"),
                    has_text("did you mean 'shared'") && has_text("shuffle, shared, global"));
}

TEST_CASE("a word is quoted for the shell only where it must be") {
  CHECK(shell_quoted("results/a-1.csv") == "results/a-1.csv");
  CHECK(shell_quoted("") == "''");
  CHECK(shell_quoted("Bob's $run; *") == "'Bob'\\''s $run; *'");
}

TEST_CASE("figures and users' text in messages") {
  CHECK(format_bytes(512) == "512 B");
  CHECK(format_bytes(3 << 29) == "1.5 GiB");
  CHECK(format_bytes((1 << 20) - 1) == "1.0 MiB");
  CHECK(excerpt("a\x1b[2Jb") == "a [2Jb");
  CHECK(excerpt(std::string(1000, 'x')).size() < 60);
}
