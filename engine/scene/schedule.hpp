// The order in which systems run, and which of them may run at once.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace sprawl {

class Jobs;

/// A tick runs these in order. Deferred commands take effect at the end of each.
enum class Phase : std::uint8_t {
  input,      ///< Decide the players' inputs, and what is active.
  control,    ///< Turn inputs into forces and intents.
  physics,    ///< Step the bodies.
  update,     ///< React to the step, and set poses.
  transform,  ///< World poses are recomputed, by the system "transforms".
  late,       ///< Use the world poses.
};
inline constexpr std::size_t phase_count = 6;

struct SystemOrder {
  std::string name;
  Phase phase = Phase::update;
  std::vector<std::string> after;  ///< Names of systems.
  std::vector<std::string> before;
};

/// A component type or a resource that a system uses.
struct Access {
  std::string_view type;  ///< Its name. Empty stands for the whole scene.
  bool writes = false;
};

struct SystemTime {
  std::string name;
  Phase phase = Phase::update;
  double seconds = 0.0;  ///< In the latest tick.
};

class Schedule {
 public:
  void add(SystemOrder order, std::vector<Access> accesses, std::function<void()> run);
  /// A closer runs alone, after its phase's systems and commands and after the closers added before
  /// it. It may do anything to the scene, and needs no order.
  void add_closer(std::string name, Phase phase, std::function<void()> run);

  /// Has all other systems and closers do nothing from now on. They keep their places in the order.
  void keep_only(std::span<const std::string_view> names);

  /// Refuses a repeated or unknown name, a loop, and two systems of one phase that have no order
  /// although one writes what the other uses.
  [[nodiscard]] Result<> plan();
  [[nodiscard]] bool planned() const { return planned_; }

  void run(Phase phase, Jobs& jobs);
  void close(Phase phase);

  /// In the order added.
  [[nodiscard]] std::span<const SystemTime> times() const { return times_; }

 private:
  struct System {
    SystemOrder order;
    std::vector<Access> accesses;
    std::function<void()> run;
  };
  using Wave = std::vector<std::size_t>;  ///< Systems that may run at once.
  using Precedence = std::vector<std::vector<bool>>;

  [[nodiscard]] Result<Precedence> precedence() const;
  [[nodiscard]] Result<> check_conflicts(const Precedence& precedes) const;
  void run_system(std::size_t system);

  std::vector<System> systems_;
  std::vector<SystemTime> times_;
  std::array<std::vector<Wave>, phase_count> waves_;
  std::array<std::vector<std::size_t>, phase_count> closers_;
  bool planned_ = false;
};

}  // namespace sprawl
