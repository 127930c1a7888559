// A light as the renderer holds it, whatever it comes from.
#pragma once

#include "effects/lights.hpp"
#include "scene/pose.hpp"

namespace sprawl {

struct Lamp {
  Vec3 position{};
  float radius = 0.0F;  ///< Metres. With none, it is only a glare.
  Vec3 direction{0.0F, -1.0F, 0.0F};
  float rim = -1.0F;   ///< The cosine at which its cone ends.
  float core = -1.0F;  ///< And that within which it is whole.
  Vec3 colour{};       ///< Linear, times its strength.
  float size = 1.0F;   ///< See `Light`.
  float dip = 1.0F;    ///< How many times narrower the cone is above its axis.
  float glare = 0.0F;  ///< Metres across.
  float flicker = 0.0F;
  float phase = 0.0F;   ///< Seconds, of the flicker.
  float by_day = 1.0F;  ///< The share that is left of it in daylight.
};

/// The bright spot that a lamp is to the eye. The twin of `Glare` in shaders/glare.vert.
struct Glare {
  Vec3 position{};
  float size = 0.0F;
  Vec3 direction{};
  float rim = -1.0F;
  Vec3 colour{};
  float by_day = 1.0F;
};

/// Up to `glares_a_batch`, relative to `offset`. The twin of `Batch` in shaders/glare.vert.
struct GlareBatch {
  std::uint64_t address = 0;
  Vec3 offset{};
  std::uint32_t count = 0;
};

inline constexpr std::uint32_t glares_a_batch = 64;

inline void add_batches(std::vector<GlareBatch>& batches, const GlareBatch& all) {
  for (std::uint32_t first = 0; first < all.count; first += glares_a_batch) {
    batches.push_back({all.address + first * sizeof(Glare), all.offset,
                       std::min(all.count - first, glares_a_batch)});
  }
}

[[nodiscard]] inline Vec3 linear_colour(Colour colour) {
  const Vec3 encoded = Vec3(colour.red, colour.green, colour.blue) / 255.0F;
  return glm::mix(encoded / 12.92F, glm::pow((encoded + 0.055F) / 1.055F, Vec3(2.4F)),
                  glm::greaterThan(encoded, Vec3(0.04045F)));
}

/// In its entity's space.
[[nodiscard]] inline Lamp lamp_of(const Light& light) {
  const float length = glm::length(light.direction);
  const bool spot = light.angle < 360.0F && length > 1e-6F;
  const float half = glm::radians(light.angle) / 2.0F;
  return {.position = light.offset,
          .radius = light.radius,
          .direction = spot ? light.direction / length : Vec3(0.0F, -1.0F, 0.0F),
          .rim = spot ? std::cos(half) : -1.0F,
          .core = spot ? std::cos(half * (1.0F - light.softness)) : -1.0F,
          .colour = linear_colour(light.colour) * light.strength,
          .size = light.size,
          .glare = light.glare,
          .flicker = light.flicker,
          .by_day = light.when == Light::When::night ? 0.0F : 1.0F};
}

/// A larger one lights its larger surroundings alike.
[[nodiscard]] inline Lamp placed(Lamp lamp, const Pose& pose) {
  lamp.position = pose.apply(lamp.position);
  lamp.direction = pose.rotation * lamp.direction;
  lamp.radius *= pose.scale;
  lamp.size *= pose.scale;
  lamp.glare *= pose.scale;
  lamp.colour *= pose.scale * pose.scale;
  return lamp;
}

[[nodiscard]] inline Glare glare_of(const Lamp& lamp) {
  return {lamp.position, lamp.glare, lamp.direction, lamp.rim, lamp.colour, lamp.by_day};
}

}  // namespace sprawl
