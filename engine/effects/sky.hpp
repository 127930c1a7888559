// The time of day and the state of the sky, as a game sets them.
#pragma once

#include <cstdint>

namespace sprawl {

class Scene;

/// Of several in a scene, the one with the lowest id counts.
struct Sky {
  float hour = 15.5F;          ///< Solar time, from 0 to 24.
  float day_minutes = 0.0F;    ///< In which `hour` goes round. Zero holds it.
  float cloud_cover = 0.35F;   ///< From 0, a clear sky, to 1, an overcast one.
  float cloud_shadows = 0.7F;  ///< The share of direct light that a cloud takes from the ground.
  float haze = 1.0F;           ///< Multiplies the dust in the air.
  float latitude = 41.0F;      ///< Degrees north.
  float day_of_year = 114.0F;  ///< From 1, the first of January.
  float exposure = 0.0F;       ///< Stops by which pictures are made brighter.
  std::int32_t priority = 0;   ///< Of several skies, the highest counts.

  bool operator==(const Sky&) const = default;
};

/// The one that counts, or null.
[[nodiscard]] const Sky* find_sky(const Scene& scene);

/// What `hour` is after the tick of that number. It moves once a second, since a float would lose a
/// tick's share of a long day.
[[nodiscard]] float hour_after_tick(float hour, float day_minutes, std::uint64_t tick);

/// The same clock as it would read if it moved smoothly, `tick_fraction` into the scene's next
/// tick.
[[nodiscard]] float smooth_hour(const Scene& scene, float hour, float day_minutes,
                                float tick_fraction);

void add_sky(Scene& scene);

}  // namespace sprawl
