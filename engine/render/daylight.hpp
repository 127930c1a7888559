// The light at an hour of the day, from sunlight scattered in a model of the atmosphere.
#pragma once

#include <array>

#include "core/math.hpp"

namespace sprawl {

struct DaylightSettings {
  float latitude = 0.72F;                   ///< Radians north.
  float declination = 0.22F;                ///< Radians that the sun is north of the equator.
  Vec3 ground_albedo{0.40F, 0.36F, 0.30F};  ///< Stands for sunlit walls too, so it is light.
  float bounce_share = 0.22F;       ///< Of the light from the ground, that walls send down again.
  float sky_strength = 1.9F;        ///< Above 1 it makes up for the bounces that are not traced.
  float fill_strength = 1.35F;      ///< Above 1 it lightens shadows, as a photographer would.
  float ambient_saturation = 0.5F;  ///< Below 1 it keeps shadows from turning deep blue.
  float day_brightness = 1.36F;     ///< What paper shows that is turned halfway to the sun.
  float night_brightness = 0.15F;   ///< Of the exposed picture, against the day's.
};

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
};

[[nodiscard]] Daylight daylight_at(float hour, const DaylightSettings& settings = {});

/// White light from above +Z and a little +X, under a grey sky, to show a model's own colours.
[[nodiscard]] Daylight studio_light();

}  // namespace sprawl
