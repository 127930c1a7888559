// Shows what a simulation holds but does not draw, and hides the things of its sector lists.
#pragma once

#include "render/renderer.hpp"

namespace sprawl {

class Simulation;

enum class DebugLines : std::uint8_t {
  bounds,     ///< Of the things in the sector lists, in a colour for each list.
  axes,       ///< Of every entity: X red, Y green and Z blue.
  shapes,     ///< Of bodies and triggers.
  sectors,    ///< Their edges, as a fence.
  occlusion,  ///< The baked viewing cells, and the horizon of the one that holds the eye.
};
inline constexpr std::array<std::string_view, 5> debug_line_names{"bounds", "axes", "shapes",
                                                                  "sectors", "occlusion"};
/// By `Kind`.
inline constexpr std::array<std::string_view, kind_count> sector_list_names{
    "buildings", "objects", "vehicles", "pedestrians", "dummies"};

struct DebugChoices {
  std::uint32_t lines = 0;  ///< One bit for each of `DebugLines`.
  Kinds hidden;
  float reach = 120.0F;  ///< Metres from the eye within which things get lines.

  [[nodiscard]] bool shows(DebugLines which) const {
    return (lines >> std::to_underlying(which) & 1U) != 0;
  }
};

[[nodiscard]] std::vector<DebugLine> debug_lines(const Simulation& simulation, const DVec3& eye,
                                                 const DebugChoices& choices);

/// For `DebugLines::occlusion`. It reads the disk.
[[nodiscard]] std::vector<DebugLine> occlusion_lines(const CookedWorld& world, const DVec3& eye);

/// The drawn entities of those lists. One that is in none, and under none, counts as an object.
[[nodiscard]] std::vector<Entity> drawn_entities_of(const Scene& scene, Kinds kinds);

}  // namespace sprawl
