// `sprawl-bench [NAME...] [--json]`: runs workloads beside their peers, and prints what each cost.
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

#include "workload.hpp"

namespace sprawl::bench {
namespace {

struct Options {
  std::vector<std::string> names;
  bool json = false;
  bool quick = false;
};

/// Prints a line for each trial, and adds them to `report`.
Result<> run(const Workload& workload, const Options& options, nlohmann::ordered_json& report) {
  std::FILE* table = options.json ? stderr : stdout;
  for (const Trial trial : {Trial{1, false}, Trial{2, false}, Trial{1, true}, Trial{2, true}}) {
    const bool judged = trial.threads == workload.judged_threads && !trial.tenth;
    if (trial.threads < workload.judged_threads || (options.quick && !judged)) {
      continue;
    }
    const Result<Costs> costs = workload.run(trial);
    if (!costs) {
      return fail("{}: {}", workload.name, costs.error().message);
    }
    const double ratio = costs->peer / costs->ours;
    const std::string verdict =
        judged
            ? fmt::format("{} {}", ratio >= workload.target ? "meets" : "MISSES", workload.target)
            : "";
    fmt::println(table, "{:<14}{:<6}{:>7}{:>11.4g}{:>11.4g} {:<6}{:<14}{:>9.{}f}  {:<12}{}",
                 workload.name, trial.tenth ? "tenth" : "full", trial.threads, costs->ours,
                 costs->peer, workload.unit, workload.peer, ratio, ratio < 100 ? 2 : 0, verdict,
                 costs->note);
    std::fflush(table);
    if (judged) {
      report["ratios"][std::string(workload.name)] = ratio;
    }
    report["trials"].push_back({{"name", workload.name},
                                {"size", trial.tenth ? 0.1 : 1.0},
                                {"threads", trial.threads},
                                {"unit", workload.unit},
                                {"ours", costs->ours},
                                {"peer", costs->peer},
                                {"ratio", ratio}});
  }
  return {};
}

int run_all(const Options& options) {
  fmt::println(options.json ? stderr : stdout, "{:<14}{:<6}{:>7}{:>11}{:>11} {:<6}{:<14}{:>9}",
               "workload", "size", "threads", "Sprawl", "peer", "unit", "peer is", "ratio");
  nlohmann::ordered_json report;
  for (const Workload& workload : workloads) {
    if (!options.names.empty() && !std::ranges::contains(options.names, workload.name)) {
      continue;
    }
    if (const Result<> ran = run(workload, options, report); !ran) {
      fmt::println(stderr, "error: {}", ran.error().message);
      return 1;
    }
  }
  if (options.json) {
    fmt::println("{}", report.dump());
  }
  return 0;
}

}  // namespace
}  // namespace sprawl::bench

int main(int count, char** arguments) {
  using namespace sprawl::bench;
  std::vector<std::string> known;
  known.reserve(workloads.size());
  for (const Workload& workload : workloads) {
    known.emplace_back(workload.name);
  }
  Options options;
  CLI::App app("Runs workloads through Sprawl and through a peer, and compares their costs.");
  app.add_option("names", options.names, "The workloads; all if none is named")
      ->check(CLI::IsMember(known));
  app.add_flag("--json", options.json, "Print one JSON object, and the table on standard error");
  app.add_flag("--quick", options.quick, "Run only the trial that each ratio is taken from");
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return run_all(options);
}
