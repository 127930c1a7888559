#include "core/process.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

#include "core/log.hpp"

namespace sprawl {
namespace {

Path installation() {
  Dl_info library{};
  require(dladdr(reinterpret_cast<void*>(&installation), &library) != 0, "the library has a path");
  return std::filesystem::weakly_canonical(library.dli_fname).parent_path().parent_path();
}

/// A command line of `sprawl-tools` in the form that `exec` takes.
struct ToolsCommand {
  explicit ToolsCommand(const std::vector<std::string>& arguments) : words(arguments) {
    words.insert(words.begin(), (installation() / "bin" / "sprawl-tools").string());
    for (std::string& word : words) {
      pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
  }

  [[nodiscard]] Error failure(int code) const {
    return {fmt::format("{}: cannot start: {}", words[0], std::generic_category().message(code))};
  }

  std::vector<std::string> words;
  std::vector<char*> pointers;
};

/// Gives the tools `output` as their standard output, and calls `meanwhile` once they have started.
Result<int> run_tools_into(int output, const std::vector<std::string>& arguments,
                           const std::function<void()>& meanwhile) {
  const ToolsCommand command(arguments);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  pid_t child = 0;
  const int code =
      posix_spawn(&child, command.pointers[0], &actions, nullptr, command.pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  meanwhile();
  if (code != 0) {
    return std::unexpected(command.failure(code));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) {
      return std::unexpected(command.failure(errno));
    }
  }
  if (!WIFEXITED(status)) {
    return fail("{}: ended by signal {}", command.words[0], WTERMSIG(status));
  }
  return WEXITSTATUS(status);
}

}  // namespace

int run_program(const std::function<int()>& body) {
  try {
    const int status = body();
    if (std::fflush(stdout) == 0) {
      return status;
    }
    log_line(LogLevel::error,
             "standard output: cannot write: " + std::generic_category().message(errno));
  } catch (const std::bad_alloc&) {
    log_line(LogLevel::error, "out of memory");
  } catch (const std::exception& failure) {
    log_line(LogLevel::error, failure.what());
  }
  return 1;
}

Path resource_path(std::string_view name) {
  return installation() / "share" / "sprawl" / name;
}

Result<int> run_tools(const std::vector<std::string>& arguments) {
  return run_tools_into(STDERR_FILENO, arguments, [] {});
}

Result<std::string> read_tools(const std::vector<std::string>& arguments) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return std::unexpected(ToolsCommand(arguments).failure(errno));
  }
  std::string printed;
  const auto listen = [&] {
    close(ends[1]);
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(ends[0], buffer.data(), buffer.size())) > 0 ||
                           (size < 0 && errno == EINTR);) {
      printed.append(buffer.data(), size > 0 ? size : 0);
    }
    close(ends[0]);
  };
  SPRAWL_TRY(run_tools_into(ends[1], arguments, listen));
  return printed;
}

Error become_tools(const std::vector<std::string>& arguments) {
  const ToolsCommand command(arguments);
  execv(command.pointers[0], command.pointers.data());
  return command.failure(errno);
}

bool standard_error_is_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

}  // namespace sprawl
