#include "navigation/sight.hpp"

#include "navigation/bodies.hpp"
#include "physics/body_trees.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

using navigation::Hindrance;

constexpr float opaque_mass = 20.0F;  ///< Kilograms. Nothing hides behind a lighter body.
constexpr Vec3 upward{0.0F, 1.0F, 0.0F};

/// One who sees or is seen. Positions are relative to the scene's origin.
struct Figure {
  Entity carrier = no_entity;
  Sight sight;
  Vec3 facing{};
  Vec3 middle{};
  Vec3 eye{};
};

Figure figure_of(Scene& scene, Entity entity) {
  constexpr float turret_height = 0.7F;  // Metres.
  const Entity carrier = navigation::carrier_of(scene, entity);
  const Pose pose = pose_within(scene, entity);
  Figure figure{carrier, {}, pose.rotation * Vec3(0.0F, 0.0F, -1.0F), pose.position, pose.position};
  for (const Entity owner : {carrier, entity}) {
    figure.sight = scene.has<Sight>(owner) ? scene.get<Sight>(owner) : figure.sight;
  }
  Vec3 foot = pose.position;
  float height = 0.2F;  // Keeps what has no body clear of the ground that it lies on.
  if (const auto body = navigation::traveller_of(scene, carrier, false)) {
    const bool has_turret = body->build.gait == navigation::Build::Gait::tracks;
    foot = body->position - scene.origin();
    height = 0.92F * body->build.height + (has_turret ? turret_height : 0.0F);
    figure.facing = entity == carrier ? body->facing() : figure.facing;
  }
  figure.middle = foot + upward * (height / 2.0F);
  figure.eye = foot + upward * (figure.sight.eye_height > 0.0F ? figure.sight.eye_height : height);
  return figure;
}

bool sees(const Scene& scene, const Figure& watcher, const Vec3& point, Entity seen, float range) {
  constexpr float skin = 0.05F;  // Metres, so that a point on a surface is seen.
  const Vec3 way = point - watcher.eye;
  const float distance = glm::length(way);
  if (distance <= skin) {
    return true;
  }
  const float ahead = glm::dot(navigation::heading_of(watcher.facing), navigation::heading_of(way));
  const float aside = glm::degrees(std::acos(std::clamp(ahead, -1.0F, 1.0F)));
  const auto hides = [&](const Blocker& blocker) {
    const Hindrance hindrance = navigation::hindrance_of(scene, blocker, opaque_mass);
    if (hindrance == Hindrance::thing || hindrance == Hindrance::traffic) {
      const Entity carrier = navigation::carrier_of(scene, Entity{blocker.owner});
      return carrier != watcher.carrier && carrier != seen;
    }
    return hindrance == Hindrance::map;
  };
  return distance <= range && aside <= watcher.sight.field_of_view / 2.0F + 0.01F &&
         !line_is_blocked(scene.resource<PhysicsWorld>(), watcher.eye,
                          point + upward * skin - way * (skin / distance), hides);
}

}  // namespace

bool can_see(Scene& scene, Entity watcher, const DVec3& point) {
  const Figure figure = figure_of(scene, watcher);
  return sees(scene, figure, point - scene.origin(), no_entity, figure.sight.range);
}

bool can_see(Scene& scene, Entity watcher, Entity target) {
  const Figure figure = figure_of(scene, watcher);
  const Figure seen = figure_of(scene, target);
  const float range = figure.sight.range * (1.0F - seen.sight.camouflage);
  return sees(scene, figure, seen.eye, seen.carrier, range) ||
         sees(scene, figure, seen.middle, seen.carrier, range);
}

void add_sight(Scene& scene) {
  scene.register_component(
      SchemaOf<Sight>("sprawl.sight")
          .field("range", &Sight::range, {.unit = "m", .min = 0, .max = 10'000})
          .field("field_of_view", &Sight::field_of_view, {.unit = "degrees", .min = 0, .max = 360})
          .field("eye_height", &Sight::eye_height, {.unit = "m", .min = 0, .max = 100})
          .field("camouflage", &Sight::camouflage, {.min = 0, .max = 1}));
}

}  // namespace sprawl
