#include "model/isolated.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace sprawl {
namespace {

// The child's exit status says what it has written.
constexpr int wrote_result = 0;
constexpr int wrote_error = 3;

Result<Bytes> catching(const std::function<Result<Bytes>()>& work, const Allowance& allowance) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail("reading it takes more than {} GiB of memory", allowance.bytes >> 30U);
  } catch (const std::exception& failure) {
    return fail("it is damaged: {}", failure.what());
  }
}

[[noreturn]] void be_the_child(const std::function<Result<Bytes>()>& work,
                               const Allowance& allowance, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit time{allowance.seconds, allowance.seconds + 1};
  const rlimit no_dump{0, 0};
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // They map terabytes.
  const rlimit memory{allowance.bytes, allowance.bytes};
  setrlimit(RLIMIT_DATA, &memory);
#endif
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &no_dump);
  const Result<Bytes> result = catching(work, allowance);
  auto left = result ? std::span(*result) : std::as_bytes(std::span(result.error().message));
  while (!left.empty()) {
    const ssize_t written = write(output, left.data(), left.size());
    if (written < 0 && errno != EINTR) {
      _exit(1);
    }
    left = left.subspan(written < 0 ? 0 : written);
  }
  _exit(result ? wrote_result : wrote_error);
}

Bytes read_to_end(int input) {
  Bytes bytes;
  std::array<std::byte, 1U << 16U> block{};
  for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);) {
    got = read(input, block.data(), block.size());
    bytes.append_range(std::span(block).first(got < 0 ? 0 : got));
  }
  return bytes;
}

}  // namespace

Result<Bytes> run_isolated(const std::function<Result<Bytes>()>& work, const Allowance& allowance) {
  std::array<int, 2> ends{-1, -1};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  const int cause = errno;
  if (child == 0) {
    be_the_child(work, allowance, ends[1]);
  }
  close(ends[1]);
  Bytes bytes = child > 0 ? read_to_end(ends[0]) : Bytes();
  close(ends[0]);
  if (child < 0) {
    return fail("cannot start the reader: {}", std::strerror(cause));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFEXITED(status) && WEXITSTATUS(status) == wrote_result) {
    return bytes;
  }
  if (WIFEXITED(status) && WEXITSTATUS(status) == wrote_error) {
    return fail("{}", std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  }
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
    return fail("reading it takes more than {} s", allowance.seconds);
  }
  return fail("the reader stopped on it ({}); it is probably damaged",
              WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "no output");
}

}  // namespace sprawl
