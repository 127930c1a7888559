// Ground and walls for physics tests, made from formulas instead of a cooked world.
#pragma once

#include <functional>

#include "physics/physics_world.hpp"

namespace sprawl {

/// The height at a place in world metres.
using Relief = std::function<float(DVec2)>;

inline float level_ground(DVec2 /*place*/) {
  return 0.0F;
}

inline TerrainPatch patch_of(Sector sector, const Relief& relief) {
  TerrainPatch patch;
  for (int sample = 0; sample < patch_samples * patch_samples; ++sample) {
    const DVec2 cells(sample % patch_samples, sample / patch_samples);
    patch.heights[sample] = relief(sector.corner() + cells * double{terrain_spacing});
  }
  return patch;
}

/// A parallelogram that faces the way of `first` x `second`.
inline CollisionMesh sheet(Hit kind, Vec3 corner, Vec3 first, Vec3 second) {
  return {
      kind, {corner, corner + first, corner + first + second, corner + second}, {0, 1, 2, 0, 2, 3}};
}

inline SectorShapes shapes_of(Sector sector, const Relief& relief,
                              const SectorSolids& solids = {}) {
  return SectorShapes::build(sector, patch_of(sector, relief), solids, {}).value();
}

}  // namespace sprawl
