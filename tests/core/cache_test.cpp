#include "core/cache.hpp"

#include <chrono>
#include <cstdlib>
#include <vector>

#include "core/checksum.hpp"
#include "core/files.hpp"
#include "support/catch.hpp"
#include "support/in_child.hpp"

using namespace torus;
namespace fs = std::filesystem;

namespace {

struct FreshCache {
  TemporaryFolder parent;
  fs::path folder = parent / "deep/cache";

  FreshCache() { ::setenv("TORUS_CACHE", folder.c_str(), 1); }
  fs::path entry(std::string_view key) const { return folder / (fingerprint(key) + ".torus-cache"); }
};

}  // namespace

TEST_CASE("checksums and fingerprints") {
  CHECK(checksum("123456789") == 0xCBF43926);
  CHECK(checksum("6789", checksum({}, checksum("12345"))) == 0xCBF43926);
  CHECK(fingerprint("a").size() == 32);
  CHECK(fingerprint("a") != fingerprint("b"));
}

TEST_CASE_METHOD(FreshCache, "the cache gives back what was stored, and is private") {
  CHECK_FALSE(cache_find("key"));
  cache_store("key", std::string("co\0de", 5));
  CHECK(cache_find("key") == std::string("co\0de", 5));
  CHECK_FALSE(cache_find("key2"));
  CHECK(fs::status(folder).permissions() == fs::perms{0700});
  CHECK(fs::status(entry("key")).permissions() == fs::perms{0600});
}

TEST_CASE_METHOD(FreshCache, "any damage to an entry is a miss, and storing mends it") {
  cache_store("key", "content");
  const std::string whole = read_file(entry("key"));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 1;
    write_file(entry("key"), changed);
    CHECK_FALSE(cache_find("key"));
    write_file(entry("key"), whole.substr(0, at));
    CHECK_FALSE(cache_find("key"));
  }
  cache_store("key", "content");
  CHECK(cache_find("key") == "content");
}

TEST_CASE_METHOD(FreshCache, "an entry under another key's name is a miss") {
  cache_store("one", "content");
  fs::copy_file(entry("one"), entry("two"));
  CHECK_FALSE(cache_find("two"));
}

TEST_CASE_METHOD(FreshCache, "a cache that others can write is neither read nor written") {
  cache_store("key", "content");
  fs::permissions(folder, fs::perms{0777});
  CHECK_FALSE(cache_find("key"));
  cache_store("other", "content");
  CHECK_FALSE(fs::exists(entry("other")));
}

TEST_CASE_METHOD(FreshCache, "a cache that cannot be written only misses") {
  cache_store("key", "content");
  fs::permissions(folder, fs::perms{0500});
  CHECK_NOTHROW(cache_store("other", "content"));
  CHECK(cache_find("key") == "content");
  fs::permissions(folder, fs::perms{0700});

  fs::remove_all(folder);
  write_file(folder, "a file where the folder should be");
  CHECK_NOTHROW(cache_store("key", "content"));
  CHECK_FALSE(cache_find("key"));
}

TEST_CASE_METHOD(FreshCache, "eviction takes the least recently used entries and nothing else") {
  const std::string content(1000, 'x');
  int age = 10;
  for (const char* key : {"a", "b", "c"}) {
    cache_store(key, content);
    fs::last_write_time(entry(key), fs::file_time_type::clock::now() - std::chrono::hours(--age));
  }
  write_file(folder / "notes.txt", std::string(10'000, 'x'));
  CHECK(cache_find("a"));
  cache_store("d", content, 3500);
  CHECK_FALSE(cache_find("b"));
  for (const char* key : {"a", "c", "d"}) CHECK(cache_find(key));
  CHECK(fs::exists(folder / "notes.txt"));
}

TEST_CASE_METHOD(FreshCache, "eight runs that store, find and evict at once see only right content") {
  const auto content_of = [](int key) { return std::string(5000, static_cast<char>('a' + key)); };
  std::vector<pid_t> runs(8);
  for (pid_t& run : runs)
    run = test::start_child([&] {
      for (int i = 0; i < 30; ++i) {
        cache_store(std::to_string(i % 5), content_of(i % 5), 16'000);
        const auto found = cache_find(std::to_string(i % 3));
        if (found && *found != content_of(i % 3)) std::_Exit(1);
      }
    });
  for (const pid_t run : runs) CHECK(test::status_of(run) == 0);
  CHECK_FALSE(fs::is_empty(folder));
}
