#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "core/files.hpp"
#include "core/process.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace torus;

TEST_CASE("a terminal is told of a slow compilation, also by a command that shows no progress") {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (terminal < 0 || unlockpt(terminal) != 0) return test::skip_part("no pseudo-terminal can be opened");
  const TemporaryFolder folder;
  write_file(folder / "compiler", "#!/bin/sh\ncase \"$*\" in *-shared*) sleep $PAUSE; exit 1 ;; esac\n");
  permissions(folder / "compiler", std::filesystem::perms::owner_all);
  const auto shown_after = [&](const std::string& seconds) {
    run_process({"sh", "-c", R"(exec "$0" verify yardstick --size 8x8 --backend cpu 2>"$1")",
                 test::torus_program(), ptsname(terminal)},
                {.environment = {"PAUSE=" + seconds, "TORUS_CXX=" + (folder / "compiler").string()}});
    std::string shown;
    for (char each = 0; read(terminal, &each, 1) == 1;) shown += each;
    return shown;
  };
  CHECK_THAT(shown_after("0"), has_text("failed") && !has_text("still compiling"));
  CHECK_THAT(shown_after("3"), has_text("still compiling"));
  close(terminal);
}
