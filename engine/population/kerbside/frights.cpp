#include "population/kerbside/frights.hpp"

#include <algorithm>

#include "combat/combat.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"

namespace sprawl::kerbside {
namespace {

struct FrightSettings {
  float speed = 4.0F;    ///< Metres a second, of a vehicle that comes at someone,
  float seconds = 1.4F;  ///< and is so soon there,
  float width = 1.5F;    ///< within these metres of its line,
  float height = 3.0F;   ///< and these of its level.
};
constexpr FrightSettings settings;

void heed_vehicle(const DVec3& position, const Vec2& velocity, std::span<Pedestrian> people) {
  const float speed = glm::length(velocity);
  for (Pedestrian& person : people) {
    const Vec3 offset(person.foot - position);
    const float seconds = glm::dot(from_above(offset), velocity) / (speed * speed);
    if (seconds > 0.0F && seconds < settings.seconds && std::abs(offset.y) < settings.height &&
        std::abs(cross(velocity, from_above(offset))) < settings.width * speed) {
      frighten(person, position);
    }
  }
}

}  // namespace

void heed_dangers(Scene& scene, std::uint64_t& seen, std::span<Pedestrian> people) {
  for (const Danger& danger : scene.events<Danger>().read(seen)) {
    for (Pedestrian& person : people) {
      if (glm::distance(person.foot, danger.position) < danger.radius) {
        frighten(person, danger.position);
      }
    }
  }
}

void heed_vehicles(const Scene& scene, std::span<Pedestrian> people) {
  std::vector<std::pair<StableId, Entity>> fast;
  for (const auto [entity, vehicle] :
       scene.registry().view<const Vehicle>(entt::exclude<Guided>).each()) {
    if (glm::length(from_above(vehicle.velocity)) > settings.speed) {
      fast.emplace_back(scene.id_of(entity), entity);
    }
  }
  std::ranges::sort(fast);
  for (const auto& [id, vehicle] : fast) {
    heed_vehicle(scene.world_position(vehicle), from_above(scene.get<Vehicle>(vehicle).velocity),
                 people);
  }
}

}  // namespace sprawl::kerbside
