#include "client/aimed_view.hpp"

#include "characters/character.hpp"
#include "client/sightings.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

constexpr float farthest_target = 2000.0F;  ///< Metres.

/// World metres.
struct Stations {
  DVec3 pivot{};  ///< Of the boom.
  DVec3 sight{};
  DVec3 weapon{};
};

Vec3 size_of(const Scene& scene, Entity vehicle) {
  const VehiclePlan* plan = plan_of(scene, vehicle);
  return plan != nullptr ? plan->settings.chassis.layout.bounds.size() : Vec3(3.0F, 2.0F, 6.0F);
}

Stations stations_of(const Scene& scene, Entity body, float fraction, float lowered) {
  const auto above = [&](Entity node, float metres) {
    return scene.origin() + DVec3(scene.transforms().between_ticks(node, fraction).position) +
           DVec3(0.0, metres, 0.0);
  };
  if (scene.has<Character>(body)) {
    const Character& character = scene.get<Character>(body);
    const float height = character.height * scene.transforms().world(body).scale;
    const float afloat = character.stance == Footing::swimming ? 0.2F : 0.0F;
    return {above(body, height * (1.0F + afloat - 0.5F * lowered)), above(body, height * 0.94F),
            above(body, height * 0.8F)};
  }
  const Entity barrel = find_node(scene, body, scene.get<Turret>(body).barrel);
  const Entity gun = barrel != no_entity ? barrel : body;
  const float lift = barrel != no_entity ? 0.0F : size_of(scene, body).y;
  const Entity turret = find_node(scene, body, scene.get<Turret>(body).node);
  const DVec3 weapon = above(gun, lift);
  // Over the turret's axis, the sight keeps still while that turns.
  const DVec2 axis = from_above(above(turret != no_entity ? turret : body, 0.0F));
  return {above(body, size_of(scene, body).y + 2.6F), at_height(axis, weapon.y + 1.0), weapon};
}

}  // namespace

bool is_aimed(const Scene& scene, Entity body) {
  return scene.alive(body) && (scene.has<Character>(body) || scene.has<Turret>(body));
}

void AimedView::cut_to(const Scene& scene, Entity body, const Vec3& direction) {
  lowered_ = 0.0F;
  camera.adjust(scene.has<Character>(body) ? AimSettings()
                                           : AimSettings::for_vehicle(size_of(scene, body)));
  camera.look_along(direction);
  camera.cut_to(stations_of(scene, body, 1.0F, lowered_).pivot, std::to_underlying(body));
}

void AimedView::tick(const Scene& scene, Entity body, bool aiming) {
  const bool lies =
      scene.has<Character>(body) && scene.get<Character>(body).stance == Footing::down;
  lowered_ = glm::mix(lowered_, lies ? 1.0F : 0.0F, 0.04F);
  camera.tick(stations_of(scene, body, 1.0F, lowered_).pivot, aiming && !lies,
              scene.resource<PhysicsWorld>());
}

void AimedView::use_sight(const Scene& scene, Entity body, bool through_sight) {
  if (through_sight != through_sight_) {
    const DVec3 watched = target(scene, body);
    through_sight_ = through_sight;
    camera.look_along(watched - lookout(scene, body));
  }
}

Camera AimedView::view(const Scene& scene, Entity body, float fraction) const {
  constexpr float past_the_face = 0.25F;  // Metres.
  const Stations stations = stations_of(scene, body, fraction, lowered_);
  if (through_sight_) {
    return {stations.sight + DVec3(camera.direction() * past_the_face), camera.rotation()};
  }
  return camera.view(stations.pivot, fraction, scene.resource<PhysicsWorld>());
}

DVec3 AimedView::lookout(const Scene& scene, Entity body) const {
  const Stations stations = stations_of(scene, body, 1.0F, lowered_);
  return through_sight_ ? stations.sight
                        : camera.shoulder(stations.pivot, 1.0F, scene.resource<PhysicsWorld>());
}

DVec3 AimedView::target(const Scene& scene, Entity body) const {
  constexpr float nearest = 5.0F;  // Metres. Any nearer, and the aim would swing wildly.
  const auto& physics = scene.resource<PhysicsWorld>();
  const DVec3 start = lookout(scene, body);
  const BodyId own =
      scene.has<Character>(body) ? capsule_of(scene, body) : vehicle_body(scene, body);
  const std::optional<SurfaceHit> hit =
      physics.cast_ray(physics.to_local(start), camera.direction() * farthest_target,
                       {.water = true, .except = own});
  return start +
         DVec3(camera.direction() * (hit ? std::max(hit->distance, nearest) : farthest_target));
}

Vec3 AimedView::aim(const Scene& scene, Entity body) const {
  return glm::normalize(target(scene, body) - stations_of(scene, body, 1.0F, lowered_).weapon);
}

}  // namespace sprawl
