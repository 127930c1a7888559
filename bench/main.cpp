// `sprawl-bench [NAME...] [--json]`: runs workloads beside their peers, and prints what each cost.
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "gpu.hpp"
#include "workload.hpp"

namespace sprawl::bench {
namespace {

struct Options {
  std::vector<std::string> names;
  std::vector<int> threads;  ///< With any, only the full size is run, on each of these.
  bool json = false;
  bool quick = false;
  bool gpu = false;

  [[nodiscard]] std::FILE* table() const { return json ? stderr : stdout; }
};

/// The table is Markdown, as docs/performance.md has it.
constexpr std::string_view row_format =
    "| {:<13} | {:<5} | {:>7} | {:>13} | {:>13} | {:<12} | {:>7} | {:<11} | {} |";

void print_heading(std::FILE* table) {
  fmt::println(table, row_format, "Workload", "Size", "Threads", "Sprawl", "Peer", "Peer is",
               "Ratio", "Target", "Note");
  fmt::println(table, row_format, "---", "---", "--:", "--:", "--:", "---", "--:", "---", "---");
}

bool is_judged(const Workload& workload, const Trial& trial) {
  return trial.threads == workload.judged_threads && !trial.tenth;
}

/// Three significant digits or more, and no exponent.
std::string figure(double value) {
  const int whole_digits = value > 0.0 ? static_cast<int>(std::floor(std::log10(value))) + 1 : 1;
  return fmt::format("{:.{}f}", value, std::max(0, 3 - whole_digits));
}

void print_row(std::FILE* table, const Workload& workload, const Trial& trial, const Costs& costs) {
  const auto cost = [&](double value) {
    return fmt::format("{} {}", figure(value), workload.unit);
  };
  const double ratio = costs.peer / costs.ours;
  const std::string verdict =
      fmt::format("{} {}", ratio >= workload.target ? "meets" : "MISSES", workload.target);
  fmt::println(table, row_format, workload.name, trial.tenth ? "tenth" : "full", trial.threads,
               cost(costs.ours), cost(costs.peer), workload.peer, figure(ratio),
               is_judged(workload, trial) ? verdict : "", costs.note);
  std::fflush(table);
}

std::vector<Trial> trials_of(const Workload& workload, const Options& options) {
  std::vector<Trial> trials;
  trials.reserve(options.threads.size());
  for (const int threads : options.threads) {
    trials.push_back({threads, false});
  }
  if (trials.empty()) {
    trials = {{1, false}, {2, false}, {1, true}, {2, true}};
    std::erase_if(trials, [&](const Trial& trial) {
      return trial.threads < workload.judged_threads ||
             (options.quick && !is_judged(workload, trial));
    });
  }
  return trials;
}

/// Prints a row for each trial, and adds them to `report`.
Result<> run(const Workload& workload, const Options& options, nlohmann::ordered_json& report) {
  for (const Trial trial : trials_of(workload, options)) {
    const Result<Costs> costs = workload.run(trial);
    SPRAWL_TRY(costs);
    print_row(options.table(), workload, trial, *costs);
    const double ratio = costs->peer / costs->ours;
    if (is_judged(workload, trial)) {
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

int run_gpu(const Options& options) {
  const Result<GpuFigures> figures = gpu_figures();
  if (!figures) {
    fmt::println(stderr, "error: {}", figures.error().message);
    return 1;
  }
  const double growth = figures->submit_million / figures->submit_ten_thousand;
  fmt::println(options.table(),
               "On {}, at 1920 x 1080 and minimal quality:\n"
               "A million lit cubes, {} of them in view, take {} ms; the target is 2.5.\n"
               "Submitting them takes {} ms, {} times as long as ten thousand; the target is 1.5.",
               figures->device, figures->cubes_drawn, figure(figures->million_cubes),
               figure(figures->submit_million), figure(growth));
  if (options.json) {
    const nlohmann::ordered_json report{{"device", figures->device},
                                        {"million_cubes_ms", figures->million_cubes},
                                        {"submit_ms", figures->submit_million},
                                        {"submit_growth", growth}};
    fmt::println("{}", report.dump());
  }
  return 0;
}

int run_all(const Options& options) {
  print_heading(options.table());
  nlohmann::ordered_json report{{"ratios", nlohmann::ordered_json::object()}};
  int status = 0;
  for (const Workload& workload : workloads) {
    if (!options.names.empty() && !std::ranges::contains(options.names, workload.name)) {
      continue;
    }
    if (const Result<> ran = run(workload, options, report); !ran) {
      fmt::println(stderr, "error: {}: {}", workload.name, ran.error().message);
      status = 1;
    }
  }
  if (options.json) {
    fmt::println("{}", report.dump());
  }
  return status;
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
  app.add_option("--threads", options.threads, "Run the full size on each of these, such as 1,4,16")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(1, 256))
      ->excludes("--quick");
  app.add_flag("--gpu", options.gpu, "Time frames on the GPU instead")->excludes("names");
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return options.gpu ? run_gpu(options) : run_all(options);
}
