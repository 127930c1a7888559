// The light at an hour of the day, from sunlight scattered in a model of the atmosphere.
#pragma once

#include <array>

#include "core/math.hpp"
#include "effects/sky.hpp"

namespace sprawl {

inline constexpr int sky_table_side = 32;

/// Colours are linear and already exposed: white, matte paper under a light shows that colour.
struct Daylight {
  Vec3 to_sun{};
  Vec3 to_light{};  ///< The sun by day and the moon by night.
  Vec3 light{};
  /// What reaches faces that look up, down, towards the sun's side of the sky and away from it.
  std::array<Vec3, 4> ambient{};
  float night = 0.0F;  ///< From 0 to 1, as lamps and windows light up.
  /// A column is the sine of half the bearing from the sun, and a row is the square root of the
  /// sine of the elevation. Both run from 0 in the first to 1 in the last.
  std::array<Vec3, sky_table_side * sky_table_side> sky{};

  Sky weather;  ///< What it was worked out for.
  Vec3 to_moon{};
  Mat3 to_stars{1.0F};  ///< From the world's axes to those in which the stars stand still.
  /// The sun's light and the moon's above the weather: on the heaped clouds, and on the high ones.
  /// They keep the sun for a while after it has set on the ground.
  std::array<Vec3, 2> sun_on_clouds{};
  Vec3 moon_on_clouds{};
  float overcast = 0.0F;  ///< From 0 to 1, as the clouds close up and shadows fade.
};

[[nodiscard]] Daylight daylight_at(const Sky& sky);
[[nodiscard]] inline Daylight daylight_at(float hour) {
  return daylight_at(Sky{.hour = hour});
}

/// Moves the sun, the moon and the stars to that hour, and leaves the colours as they are.
void turn_heavens(Daylight& daylight, float hour);

/// White light from above +Z and a little +X, under a grey sky, to show a model's own colours.
[[nodiscard]] Daylight studio_light();

}  // namespace sprawl
