// Running out of room for files.
#include <map>

#include "cli/user.hpp"
#include "formats/table.hpp"

namespace torus::test {
namespace {

// Moves the working folder's files onto a small file system, fills that up but for $ROOM bytes, runs the
// program there, and moves the files back. The mount is private to the script, and ends with it.
constexpr const char* on_full_disk = R"(
home=$PWD
mount -t tmpfs -o size=1m tmpfs "$DISK" && cp -a . "$DISK" && cd "$DISK" || exit 99
head -c "$ROOM" /dev/zero >room
head -c 2000000 /dev/zero >ballast 2>/dev/null && exit 99
rm room
"$@"
status=$?
rm ballast && find "$home" -mindepth 1 -delete && cp -a . "$home" && exit $status
exit 99
)";

class UserWithFullDisk : public User {
 public:
  void leave_room(int bytes) {
    process.environment = {"DISK=" + mount_point_.path().string(), "ROOM=" + std::to_string(bytes)};
    wrapper = {"unshare", "--map-root-user", "--mount", "sh", "-c", on_full_disk, "sh"};
  }
  void free_the_disk() { wrapper = {}; }

  // Otherwise the test is marked as skipped.
  bool can_mount() {
    leave_room(0);
    const bool can = find_program("unshare") && type({"--version"}).status == 0;
    if (!can) skip_part("a small tmpfs cannot be mounted here with `unshare`");
    free_the_disk();
    return can;
  }

 private:
  TemporaryFolder mount_point_;
};

std::map<std::string, std::string> files_below(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    if (entry.is_regular_file()) files[entry.path()] = read_file(entry.path());
  return files;
}

TEST_CASE("a full disk fails each kind of output, and leaves the folder as it was") {
  UserWithFullDisk user;
  if (!user.can_mount()) return;
  const std::vector<Words> outputs{{"--save", "A=a.csv"}, {"--save", "A=a.npy"},
                                   {"--save", "A=a.png"}, {"--save", "A=a.gif", "--every", "100"},
                                   {"--record", "r.csv"}, {"--checkpoint", "c"}};
  for (const Words& output : outputs) user.succeed(run_text(noisy) + output);
  const auto earlier = files_below(user.path(""));
  user.leave_room(GENERATE(0, 4096));
  for (const Words& output : outputs)
    user.fail(run_text(noisy) + output + Words{"--size", "80x80", "--rounds", "250"}, 1, "the disk is full");
  CHECK((files_below(user.path("")) == earlier));
}

TEST_CASE("a run that fills the disk goes on from its last checkpoint") {
  UserWithFullDisk user;
  if (!user.can_mount()) return;
  const Words run = run_text(noisy) + Words{"--rounds", "1000", "--every", "2"};
  const Words outputs{"--checkpoint", "c", "--record", "r.csv", "--save", "A=a.gif"};
  user.leave_room(40'000);
  user.fail(run + outputs, 1, "the disk is full");
  user.free_the_disk();
  CHECK(user.digest(Words{"run", "--resume", "c", "--backend", "reference", "--every", "2"} + outputs) ==
        user.digest(run + Words{"--record", "whole.csv", "--save", "A=whole.gif"}));
  CHECK((user.read("r.csv") == user.read("whole.csv")));
  CHECK((user.read("a.gif") == user.read("whole.gif")));
}

TEST_CASE("a study resumes, wherever a full disk stops it") {
  UserWithFullDisk user;
  if (!user.can_mount()) return;
  for (const char* name : {"first.toml", "second.toml"})
    user.write(name, "model = 'yardstick'\n[[sweep]]\nbackend = 'reference'\nsize = ['4x4', '7x3']\n");
  const auto study = [](const char* file) { return Words{"study", file, "--quick", "-o", "out"}; };
  user.succeed(study("first.toml"));
  const auto first = files_below(user.path("out/first"));

  constexpr int page = 4096;
  int room = 0;
  for (;; room += page) {
    CAPTURE(room);
    user.leave_room(room);
    const ProcessResult cramped = user.type(study("second.toml"));
    INFO(cramped.out << cramped.err);
    if (cramped.status != 0) {
      REQUIRE_THAT(cramped.err, has_text("No space left"));
      CHECK_FALSE(user.has("out/second/manifest.json"));
      user.free_the_disk();
      user.succeed(study("second.toml"));
    }
    const Table summary = read_table(user.path("out/second/summary.csv"));
    REQUIRE(summary.rows.size() == 2);
    for (const auto& row : summary.rows) CHECK(row[summary.column("status")] == "ok");
    if (cramped.status == 0) break;
    std::filesystem::remove_all(user.path("out/second"));
  }
  CHECK(room > 2 * page);
  CHECK((files_below(user.path("out/first")) == first));
}

TEST_CASE("an overwrite that fills the disk keeps the old measurements") {
  UserWithFullDisk user;
  if (!user.can_mount()) return;
  const Words bench{"bench", "yardstick", "--backend",   "reference", "--size",
                    "4x4",   "--quick",   "--overwrite", "-o",        "out"};
  user.succeed(bench);
  const std::string samples = user.read("out/samples.csv");
  for (int room = 0;; room += 4096) {
    std::filesystem::remove_all(user.path("out/.unfinished"));
    user.leave_room(room);
    const ProcessResult cramped = user.type(bench);
    if (cramped.status == 0) break;
    REQUIRE_THAT(cramped.err, has_text("No space left"));
    CHECK(user.has("out/manifest.json"));
    CHECK(user.read("out/samples.csv") == samples);
  }
  CHECK(user.read("out/samples.csv") != samples);
}

TEST_CASE("a report has whole figures or fails, however full the temporary disk is") {
  UserWithFullDisk user;
  if (!user.can_mount()) return;
  if (!find_program("gnuplot")) return skip_part("gnuplot is not installed");
  const TemporaryFolder roomy, cramped;
  const Words report{"report", std::filesystem::absolute("tests/data/results-v1").string(), "-o"};
  user.succeed(report + Words{roomy.path()});
  int room = 0;
  for (;; room += 4096) {
    user.leave_room(room);
    user.wrapper.insert(user.wrapper.end(), {"sh", "-c", "TMPDIR=$DISK exec \"$@\"", "sh"});
    const ProcessResult result = user.type(report + Words{cramped.path()});
    if (result.status == 0) break;
    REQUIRE_THAT(result.err, has_text("full"));
    CHECK(std::filesystem::is_empty(cramped.path()));
  }
  CHECK(room > 0);
  for (const char* name : {"figures/bench.pdf", "figures/bench.svg"})
    CHECK((read_file(cramped / name) == read_file(roomy / name)));
}

TEST_CASE("a limit on file sizes fails the run and keeps the earlier file") {
  User user;
  user.in_shell("ulimit -f 1");
  user.write("out.csv", "earlier");
  const Words run = run_text(noisy) + Words{"--rounds", "500"};
  user.fail(run + Words{"--save", "A=out.csv"}, 1, "out.csv");
  user.fail(run + Words{"--record", "out.csv"}, 1, "out.csv");
  user.fail(run + Words{"--checkpoint", "out.csv"}, 1, "out.csv");
  CHECK(user.read("out.csv") == "earlier");

  user.fail(run + Words{"--size", "1", "--checkpoint", "c", "--record", "r.csv", "--every", "1"}, 1,
            "before is intact");
  CHECK(user.read("r.csv").ends_with('\n'));

  user.in_shell("exec >/dev/full");
  user.fail(run, 1, "standard output");
}

}  // namespace
}  // namespace torus::test
