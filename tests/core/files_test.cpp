#include "core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>
#include <random>

#include "core/descriptor.hpp"
#include "core/growing_file.hpp"
#include "core/interrupt.hpp"
#include "support/catch.hpp"
#include "support/in_child.hpp"

using namespace torus;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t files_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

}  // namespace

TEST_CASE("a file is replaced only by commit") {
  const TemporaryFolder folder;
  write_file(folder / "a", "old");
  {
    AtomicFile abandoned(folder / "a");
    abandoned.write(std::string(100'000, 'x'));
    CHECK(read_file(folder / "a") == "old");
  }
  CHECK(read_file(folder / "a") == "old");
  write_file(folder / "a", std::string("n\0w", 3));
  CHECK(read_file(folder / "a") == std::string("n\0w", 3));
  require_writable(folder / "b");
  CHECK(files_in(folder.path()) == 1);
}

TEST_CASE("a new file follows the umask and a replaced one keeps its mode") {
  const TemporaryFolder folder;
  const mode_t before = ::umask(027);
  write_file(folder / "a", "1");
  ::umask(before);
  CHECK(fs::status(folder / "a").permissions() == fs::perms{0640});
  fs::permissions(folder / "a", fs::perms{0604});
  write_file(folder / "a", "2");
  CHECK(fs::status(folder / "a").permissions() == fs::perms{0604});
}

TEST_CASE("links are followed, even to a file that is still to be made") {
  const TemporaryFolder folder;
  fs::create_symlink("target", folder / "link");
  write_file(folder / "link", "through");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(read_file(folder / "target") == "through");
  fs::create_symlink("loop", folder / "loop");
  CHECK_THROWS_WITH(write_file(folder / "loop", ""), has_text("symbolic links"));
}

TEST_CASE("pipes and the shell's descriptors are written straight through") {
  const TemporaryFolder folder;
  REQUIRE(::mkfifo((folder / "pipe").c_str(), 0600) == 0);
  require_writable(folder / "pipe");
  const pid_t writer = test::start_child([&] { write_file(folder / "pipe", "piped"); });
  CHECK(read_file(folder / "pipe") == "piped");
  CHECK(test::status_of(writer) == 0);
  CHECK(fs::is_fifo(folder / "pipe"));

  write_file(folder / "log", "first ");
  const Descriptor appending(::open((folder / "log").c_str(), O_WRONLY | O_APPEND));
  write_file("/dev/fd/" + std::to_string(appending.get()), "second");
  CHECK(read_file(folder / "log") == "first second");
}

TEST_CASE("paths that cannot be used are rejected with the reason") {
  const TemporaryFolder folder;
  CHECK_THROWS_WITH(require_writable(folder / "missing/a"), has_text("does not exist"));
  CHECK_THROWS_WITH(require_writable(folder.path()), has_text("is a folder"));
  CHECK_THROWS_WITH(require_writable(""), has_text("empty name"));
  CHECK_THROWS_WITH(read_file(folder / "missing"), has_text("No such file"));
  CHECK_THROWS_WITH(read_file(folder.path()), has_text("is a folder"));
  write_file(folder / "long", std::string(3000, 'x'));
  CHECK_THROWS_WITH(read_file(folder / "long", 2048), has_text("limit of 2.0 KiB"));
  CHECK_THROWS_WITH(read_file("/dev/zero"), has_text("limit of 16.0 MiB"));
}

TEST_CASE("running out of room is reported and leaves the earlier file") {
  const TemporaryFolder folder;
  write_file(folder / "a", "old");
  const std::size_t length = GENERATE(2000, 1'000'000);  // fails in commit, or already in write
  const auto overfill = [&] {
    catch_interrupts();
    test::set_limit(RLIMIT_FSIZE, 1000);
    write_file(folder / "a", std::string(length, 'x'));
  };
  CHECK(test::status_in_child(overfill, "cannot write") == 1);
  CHECK(read_file(folder / "a") == "old");
  CHECK(files_in(folder.path()) == 1);
}

TEST_CASE("a growing file is whole after each publishing, and after one that fails") {
  const TemporaryFolder folder;
  write_file(folder / "a", "old");
  GrowingFile file(folder / "a", "end");
  file.write("1");
  CHECK(file.earlier_content() == "old");
  file.publish();
  CHECK(read_file(folder / "a") == "1end");
  file.write("2");
  CHECK(read_file(folder / "a") == "1end");
  file.publish();
  const auto overfill = [&] {
    catch_interrupts();
    test::set_limit(RLIMIT_FSIZE, 1000);
    file.write(std::string(2000, 'x'));
    file.publish();
  };
  CHECK(test::status_in_child(overfill, "intact") == 1);
  CHECK(read_file(folder / "a") == "12end");
}

TEST_CASE("a growing file has one writer, under any of its names") {
  const TemporaryFolder folder;
  fs::create_symlink("a", folder / "link");
  {
    GrowingFile first(folder / "a");
    CHECK_THROWS_WITH(GrowingFile(folder / "a"), has_text("another run is writing"));
    first.publish();
    CHECK_THROWS_WITH(GrowingFile(folder / "link"), has_text("another run is writing"));
    CHECK_NOTHROW(GrowingFile(folder / "b"));
    write_file(folder / "a", "someone else's");
    first.write("1");
    CHECK_THROWS_WITH(first.publish(), has_text("changed by another program"));
  }
  CHECK(GrowingFile(folder / "a").earlier_content() == "someone else's");
  CHECK(files_in(folder.path()) == 2);
}

TEST_CASE("a hundred kills at random moments never leave half a file") {
  const TemporaryFolder folder;
  constexpr std::size_t piece = 10'000, pieces = 20;
  write_file(folder / "a", std::string(piece * pieces, 'a'));
  std::mt19937 random(1);
  for (int kill = 0; kill < 100; ++kill) {
    const pid_t writer = test::start_child([&] {
      for (int version = kill;; ++version) {
        AtomicFile file(folder / "a");
        for (std::size_t i = 0; i < pieces; ++i)
          file.write(std::string(piece, static_cast<char>('b' + version % 20)));
        file.commit();
      }
    });
    ::usleep(random() % 10'000);
    ::kill(writer, SIGKILL);
    REQUIRE(test::status_of(writer) == 128 + SIGKILL);
    const std::string left = read_file(folder / "a");
    REQUIRE(left.size() == piece * pieces);
    REQUIRE(left.find_first_not_of(left[0]) == std::string::npos);
  }
  for (const auto& file : fs::directory_iterator(folder.path()))
    CHECK((file.path().filename() == "a" || file.path().extension() == ".partial"));
}

TEST_CASE("a temporary folder is private and goes with its contents") {
  fs::path path;
  {
    const TemporaryFolder folder;
    path = folder.path();
    write_file(folder / "a", "1");
    CHECK(fs::status(path).permissions() == fs::perms::owner_all);
  }
  CHECK_FALSE(fs::exists(path));
}
