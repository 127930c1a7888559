// What a workload is. To add one, write a function in a file of its own, declare it here and list
// it in `workloads`.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace sprawl::bench {

struct Trial {
  int threads = 1;
  bool tenth = false;  ///< Of the full size.

  [[nodiscard]] std::size_t size(std::size_t full) const { return tenth ? full / 10 : full; }
};

/// What each side cost, in the workload's unit.
struct Costs {
  double ours = 0.0;
  double peer = 0.0;
  std::string note;  ///< Anything else worth showing.
};

struct Workload {
  std::string_view name;
  std::string_view peer;
  std::string_view unit;
  double target;       ///< For the peer's cost divided by ours.
  int judged_threads;  ///< The full-size trial on this many gives the headline ratio.
  /// Fails if the two sides' answers differ.
  Result<Costs> (*run)(const Trial& trial);
};

Result<Costs> move_all_ogre(const Trial& trial);
Result<Costs> move_all_entt(const Trial& trial);
Result<Costs> move_few(const Trial& trial);
Result<Costs> idle(const Trial& trial);
Result<Costs> node_memory(const Trial& trial);
Result<Costs> cull(const Trial& trial);
Result<Costs> query(const Trial& trial);
Result<Costs> bodies(const Trial& trial);
Result<Costs> streaming(const Trial& trial);
Result<Costs> explode_all(const Trial& trial);
Result<Costs> population(const Trial& trial);
Result<Costs> replication(const Trial& trial);
Result<Costs> idle_scripts(const Trial& trial);
Result<Costs> numpy_system(const Trial& trial);

inline constexpr std::array workloads{
    Workload{"move-all-ogre", "OGRE-Next", "ms", 5, 1, move_all_ogre},
    Workload{"move-all-entt", "EnTT sweep", "ms", 2.5, 1, move_all_entt},
    Workload{"move-few", "EnTT tags", "ms", 3, 1, move_few},
    Workload{"idle", "OGRE-Next", "ms", 1000, 1, idle},
    Workload{"node-memory", "OGRE-Next", "bytes", 4, 1, node_memory},
    Workload{"cull", "OGRE-Next", "ms", 20, 1, cull},
    Workload{"query", "linked lists", "ms", 4, 1, query},
    Workload{"bodies", "raw Jolt", "ms", 0.9, 1, bodies},
    Workload{"streaming", "yardstick", "ms", 0.7, 2, streaming},
    Workload{"explode-all", "raw Jolt", "ms", 2, 2, explode_all},
    Workload{"population", "yardstick", "ms", 0.33, 2, population},
    Workload{"replication", "yardstick", "ms", 0.07, 2, replication},
    Workload{"idle-scripts", "no scripts", "ms", 0.9, 1, idle_scripts},
    Workload{"numpy-system", "Python loop", "ms", 20, 1, numpy_system},
};

}  // namespace sprawl::bench
