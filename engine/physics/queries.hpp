// What rays, sweeps and overlap tests ask of a physics world, and what they find.
#pragma once

#include <cstdint>
#include <functional>

#include "core/math.hpp"
#include "world/sector_pieces.hpp"

namespace sprawl {

/// Bodies that are added and removed in the same order get the same ids in every run.
enum class BodyId : std::uint32_t { none = 0xFFFF'FFFF };

enum class BodyKind : std::uint8_t { fixed, kinematic, dynamic };

/// Each body is in one layer, and may ignore any. The map is in none, so nothing ignores it.
inline constexpr int collision_layer_count = 32;
inline constexpr int vehicle_layer = 1;

struct BodyPose {
  Vec3 position{};
  Quat rotation = no_rotation;
};

/// What a query may meet, besides everything that is fixed and solid.
struct HitFilter {
  bool water = false;
  bool moving = true;  ///< Bodies that can move, even asleep; reported as `Hit::object`.
  BodyId except = BodyId::none;
  const std::function<bool(std::uint64_t owner)>* only = nullptr;  ///< Null admits every owner.
};

struct SurfaceHit {
  Hit kind = Hit::terrain;
  Vec3 position{};
  Vec3 normal{};          ///< Away from the surface, on the side from which it was met.
  float distance = 0.0F;  ///< Metres travelled; for an overlap, its depth.
  BodyId body = BodyId::none;
};

}  // namespace sprawl
