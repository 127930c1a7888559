// Brings a cooked world's static occlusion up to date.
#pragma once

#include <cstdint>

#include "core/files.hpp"
#include "core/jobs.hpp"

namespace sprawl {

struct BakeReport {
  std::uint64_t baked_sectors = 0;
  std::uint64_t kept_sectors = 0;  ///< Nothing that they depend on has changed.
  std::uint64_t cells = 0;         ///< With a horizon, in the whole world.
  std::uint64_t bytes = 0;         ///< On the disk.
};

/// The world's cache must be current. The result is the same at any thread count.
[[nodiscard]] Result<BakeReport> bake_world(const Path& folder, Jobs& jobs);

}  // namespace sprawl
