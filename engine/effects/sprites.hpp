// What a frame shows of the particles: sprites from the farthest to the nearest, and lights.
#pragma once

#include <cstdint>
#include <vector>

#include "core/math.hpp"
#include "effects/lights.hpp"

namespace sprawl {

class Particles;

/// The twin of `Sprite` in render/shaders/particle.vert.
struct ParticleSprite {
  Vec3 position{};      ///< From the eye.
  float size = 0.0F;    ///< Metres across.
  Vec3 axis{};          ///< Of unit length: along it, or its normal if it lies flat.
  float length = 0.0F;  ///< Metres.
  Vec3 outward{};
  float turn = 0.0F;  ///< Radians.
  Vec3 colour{};
  float opacity = 0.0F;
  float heat = 0.0F;
  float glow = 0.0F;
  float erosion = 0.0F;
  float cover = 0.0F;
  float softness = 0.0F;  ///< Metres.
  float seed = 0.0F;
  float churn = 0.0F;
  std::uint16_t shape = 0;
  std::uint16_t facing = 0;
};

/// A ball of smoke that dims the sun. The twin of `Caster` in render/shaders/smoke_shadow.vert.
struct ParticleCaster {
  Vec3 position{};  ///< From the eye.
  float size = 0.0F;
  float opacity = 0.0F;
};

/// The light of a fire or a blast.
struct Flash {
  Vec3 position{};  ///< From the eye.
  float radius = 0.0F;
  Vec3 colour{};
};

struct ParticleView {
  DVec3 eye{};  ///< World metres.
  Quat rotation = no_rotation;
  Vec2 half_extent{1.0F};  ///< Half the picture's width and height, one metre ahead.
  float tick_fraction = 1.0F;
  /// How many times over the sprites may cover the picture. Beyond, some of the large ones are left
  /// out, and the others are denser.
  float overdraw = 40.0F;
  float shadow_distance = 200.0F;  ///< Metres within which particles cast shadows.
};

struct ParticlePicture {
  std::vector<ParticleSprite> sprites;
  std::vector<ParticleCaster> casters;  ///< In view or not.
  std::vector<Flash> flashes;           ///< That may light what is in view.
  std::vector<PlacedDecal> marks;       ///< In view or not. `picture_of` leaves them to its caller.
};

[[nodiscard]] ParticlePicture picture_of(const Particles& particles, const ParticleView& view);

}  // namespace sprawl
