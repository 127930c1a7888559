#include "scene/schedule.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <optional>
#include <utility>

#include "core/jobs.hpp"
#include "core/profile.hpp"

namespace sprawl {
namespace {

/// About what it takes to wake a worker. A wave that can gain less than this runs on one thread.
constexpr double worthwhile_seconds = 30e-6;

/// What one system writes and the other uses.
std::optional<std::string_view> contested(const std::vector<Access>& first,
                                          const std::vector<Access>& second) {
  for (const Access& one : first) {
    for (const Access& other : second) {
      const bool overlap = one.type == other.type || one.type.empty() || other.type.empty();
      if (overlap && (one.writes || other.writes)) {
        return one.type.empty() || other.type.empty() ? "the whole scene" : one.type;
      }
    }
  }
  return std::nullopt;
}

/// Adds every pair that follows from the others.
void close_transitively(std::vector<std::vector<bool>>& precedes) {
  for (std::size_t middle = 0; middle < precedes.size(); ++middle) {
    for (std::vector<bool>& first : precedes) {
      for (std::size_t last = 0; first[middle] && last < precedes.size(); ++last) {
        first[last] = first[last] || precedes[middle][last];
      }
    }
  }
}

}  // namespace

void Schedule::add(SystemOrder order, std::vector<Access> accesses, std::function<void()> run) {
  times_.push_back({order.name, order.phase});
  systems_.push_back({std::move(order), std::move(accesses), std::move(run)});
  planned_ = false;
}

void Schedule::add_closer(std::string name, Phase phase, std::function<void()> run) {
  closers_[std::to_underlying(phase)].push_back(systems_.size());
  add({std::move(name), phase}, {}, std::move(run));
}

void Schedule::keep_only(std::span<const std::string_view> names) {
  for (System& system : systems_) {
    if (!std::ranges::contains(names, system.order.name)) {
      system.run = [] {};
    }
  }
}

Result<> Schedule::plan() {
  const Result<Precedence> precedes = precedence();
  SPRAWL_TRY(precedes);
  SPRAWL_TRY(check_conflicts(*precedes));

  // Each wave takes the systems whose predecessors are all in earlier waves.
  waves_ = {};
  std::vector<std::size_t> waiting(systems_.size());
  std::ranges::iota(waiting, 0);
  std::erase_if(waiting, [&](std::size_t system) {
    return std::ranges::contains(closers_[std::to_underlying(times_[system].phase)], system);
  });
  while (!waiting.empty()) {
    Wave wave;
    for (const std::size_t system : waiting) {
      const auto is_earlier = [&](std::size_t other) { return (*precedes)[other][system]; };
      if (std::ranges::none_of(waiting, is_earlier)) {
        wave.push_back(system);
      }
    }
    std::erase_if(waiting, [&](std::size_t system) { return std::ranges::contains(wave, system); });
    waves_[std::to_underlying(systems_[wave.front()].order.phase)].push_back(std::move(wave));
  }
  planned_ = true;
  return {};
}

Result<Schedule::Precedence> Schedule::precedence() const {
  const std::size_t count = systems_.size();
  const auto named = [&](const std::string& name) -> std::size_t {
    return std::ranges::find(times_, name, &SystemTime::name) - times_.begin();
  };
  Precedence precedes(count, std::vector<bool>(count));
  for (std::size_t system = 0; system < count; ++system) {
    const SystemOrder& order = systems_[system].order;
    if (named(order.name) != system) {
      return fail("two systems are named '{}'", order.name);
    }
    for (const auto* names : {&order.after, &order.before}) {
      for (const std::string& name : *names) {
        const std::size_t other = named(name);
        if (other == count) {
          return fail("the system '{}' is ordered by '{}', which is unknown", order.name, name);
        }
        const auto [first, second] =
            names == &order.after ? std::pair(other, system) : std::pair(system, other);
        if (times_[first].phase > times_[second].phase) {
          return fail("the system '{}' cannot run before '{}', whose phase is earlier",
                      times_[first].name, times_[second].name);
        }
        precedes[first][second] = true;
      }
    }
    for (std::size_t other = 0; other < count; ++other) {
      if (order.phase < systems_[other].order.phase) {
        precedes[system][other] = true;
      }
    }
  }
  close_transitively(precedes);
  for (std::size_t system = 0; system < count; ++system) {
    if (precedes[system][system]) {
      return fail("the system '{}' is in a loop: it would have to run before itself",
                  times_[system].name);
    }
  }
  return precedes;
}

Result<> Schedule::check_conflicts(const Precedence& precedes) const {
  for (std::size_t first = 0; first < systems_.size(); ++first) {
    for (std::size_t second = first + 1; second < systems_.size(); ++second) {
      if (precedes[first][second] || precedes[second][first]) {
        continue;
      }
      if (const auto type = contested(systems_[first].accesses, systems_[second].accesses)) {
        return fail("the systems '{}' and '{}' conflict over {}; put one after the other",
                    systems_[first].order.name, systems_[second].order.name, *type);
      }
    }
  }
  return {};
}

void Schedule::run(Phase phase, Jobs& jobs) {
  require(planned_, "a schedule is planned before it runs");
  for (const Wave& wave : waves_[std::to_underlying(phase)]) {
    double total = 0.0;
    double longest = 0.0;
    for (const std::size_t system : wave) {
      total += times_[system].seconds;
      longest = std::max(longest, times_[system].seconds);
    }
    const bool never_timed = total == 0.0;
    if (never_timed || total - longest > worthwhile_seconds) {
      jobs.for_each(wave.size(), [&](std::size_t index) { run_system(wave[index]); });
    } else {
      for (const std::size_t system : wave) {
        run_system(system);
      }
    }
  }
}

void Schedule::close(Phase phase) {
  for (const std::size_t system : closers_[std::to_underlying(phase)]) {
    run_system(system);
  }
}

void Schedule::run_system(std::size_t system) {
  SPRAWL_ZONE(systems_[system].order.name.c_str());
  const auto start = std::chrono::steady_clock::now();
  systems_[system].run();
  times_[system].seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace sprawl
