#include "effects/sky.hpp"

#include <algorithm>
#include <cmath>

#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

Entity first_sky(const Scene& scene) {
  const auto rank = [&](Entity entity) {
    return std::pair(-scene.get<Sky>(entity).priority, scene.id_of(entity));
  };
  Entity first = no_entity;
  for (const Entity entity : scene.registry().view<const Sky>(entt::exclude<SwitchedOff>)) {
    first = first == no_entity || rank(entity) < rank(first) ? entity : first;
  }
  return first;
}

float hour_after(float seconds, float hour, float day_minutes) {
  return day_minutes > 0.0F
             ? std::fmod(hour + seconds * 24.0F / std::max(60.0F * day_minutes, 1.0F), 24.0F)
             : hour;
}

void pass_time(Scene& scene) {
  if (const Entity first = first_sky(scene); first != no_entity) {
    Sky& sky = scene.registry().get<Sky>(first);
    sky.hour = hour_after_tick(sky.hour, sky.day_minutes, scene.clock().ticks);
  }
}

}  // namespace

const Sky* find_sky(const Scene& scene) {
  const Entity first = first_sky(scene);
  return first != no_entity ? &scene.get<Sky>(first) : nullptr;
}

float hour_after_tick(float hour, float day_minutes, std::uint64_t tick) {
  return (tick + 1) % ticks_per_second == 0 ? hour_after(1.0F, hour, day_minutes) : hour;
}

float smooth_hour(const Scene& scene, float hour, float day_minutes, float tick_fraction) {
  const float ticks = static_cast<float>(scene.clock().ticks % ticks_per_second) + tick_fraction;
  return hour_after(ticks / ticks_per_second, hour, day_minutes);
}

void add_sky(Scene& scene) {
  const auto range = [](double min, double max, const char* unit = "") {
    return FieldRules{.unit = unit, .min = min, .max = max};
  };
  scene.register_component(SchemaOf<Sky>("sprawl.sky")
                               .field("hour", &Sky::hour, range(0, 24, "h"))
                               .field("day_minutes", &Sky::day_minutes, range(0, 1440, "min"))
                               .field("cloud_cover", &Sky::cloud_cover, range(0, 1))
                               .field("cloud_shadows", &Sky::cloud_shadows, range(0, 1))
                               .field("haze", &Sky::haze, range(0, 50))
                               .field("latitude", &Sky::latitude, range(-90, 90, "degrees"))
                               .field("day_of_year", &Sky::day_of_year, range(1, 366))
                               .field("exposure", &Sky::exposure, range(-4, 4, "stops"))
                               .field("priority", &Sky::priority, range(-1000, 1000)));
  scene.schedule().add_closer("sky", Phase::input, [&scene] { pass_time(scene); });
}

}  // namespace sprawl
