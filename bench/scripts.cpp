// Runs the workloads of scripts.py in the engine's own Python.
#include <cstdio>

#include "workload.hpp"

namespace sprawl::bench {
namespace {

Result<Costs> run_script(std::string_view name, std::size_t count, int threads) {
  const std::string command = fmt::format("{} {} {} {}", RUN_SCRIPTS, name, count, threads);
  std::FILE* output = popen(command.c_str(), "r");  // NOLINT: the build fixes the command.
  if (output == nullptr) {
    return fail("cannot start {}", command);
  }
  Costs costs;
  const int found = std::fscanf(output, "[%lf, %lf]", &costs.ours, &costs.peer);  // NOLINT
  if (pclose(output) != 0 || found != 2) {
    return fail("scripts.py failed");
  }
  return costs;
}

}  // namespace

Result<Costs> idle_scripts(const Trial& trial) {
  return run_script("idle-scripts", trial.size(10'000), trial.threads);
}

Result<Costs> numpy_system(const Trial& trial) {
  return run_script("numpy-system", trial.size(100'000), trial.threads);
}

}  // namespace sprawl::bench
