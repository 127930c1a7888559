// Ends the process with a message if the processor cannot run the engine. That cannot wait for
// `main`: the static initialisers of the engine and of Jolt use AVX2 already.
#include <unistd.h>

#include <string_view>

namespace {

/// It runs before even the C library's initialiser, so it makes only system calls.
[[gnu::constructor]] void check_processor() {
  constexpr std::string_view message =
      "error: Sprawl needs a processor with AVX2, BMI2 and FMA (x86-64-v3), and this one lacks "
      "them.\nIn a virtual machine, pass the host's processor type through.\n";
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v3") == 0) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(1);
  }
}

}  // namespace
