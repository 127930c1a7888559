#include "physics/triggers.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/log.hpp"
#include "physics/body_trees.hpp"
#include "physics/physics_world.hpp"
#include "scene/cases.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

/// What was last made of a trigger.
struct Volume {
  Entity entity = no_entity;
  CollisionShape shape;
  std::optional<std::tuple<ShapeKind, Vec3, Vec3, float>> made_from;
};

/// By stable id, which orders the events.
using Volumes = std::map<StableId, Volume>;

std::vector<StableId> ids_in(const std::string& text) {
  std::vector<StableId> ids;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next < end; ++next) {
    StableId id = 0;
    next = std::from_chars(next, end, id).ptr;
    if (id != 0) {
      ids.push_back(id);
    }
  }
  return ids;
}

bool is_noticed(const Scene& scene, Trigger::Notices notices, Entity body) {
  switch (notices) {
    case Trigger::Notices::vehicles:
      return scene.has<OwnBody>(body);
    case Trigger::Notices::players:
      return std::ranges::contains(scene.players().all(), body, &Player::body);
    default:
      return true;
  }
}

void reshape(Scene& scene, Volume& volume, float scale) {
  const Trigger& trigger = scene.get<Trigger>(volume.entity);
  const std::tuple wanted{trigger.shape, trigger.size, trigger.centre, scale};
  if (volume.made_from == wanted) {
    return;
  }
  volume.made_from = wanted;
  volume.shape = trigger_shape(scene.resource<ShapeLibrary>(), trigger, scale);
  if (volume.shape.empty()) {
    log_warning("the trigger {} is too small or too large once scaled, and notices nothing",
                describe_entity(scene, volume.entity));
    return;
  }
  const Vec3 half_size(glm::length(volume.shape.bounds().size()) / 2.0F);
  scene.add(volume.entity, TriggerExtent{{Kind::dummy, trigger.centre, half_size}});
}

std::vector<StableId> occupants(Scene& scene, const PhysicsWorld& physics, Volume& volume) {
  const Pose pose = pose_within(scene, volume.entity);
  reshape(scene, volume, pose.scale);
  std::vector<StableId> ids;
  if (volume.shape.empty() || scene.has<SwitchedOff>(volume.entity)) {
    return ids;
  }
  const Trigger::Notices notices = scene.get<Trigger>(volume.entity).notices;
  for (const std::uint64_t owner :
       physics.moving_within(volume.shape, {pose.position, pose.rotation})) {
    const Entity body{owner};
    if (scene.alive(body) && body != body_owner(scene, volume.entity) &&
        is_noticed(scene, notices, body)) {
      ids.push_back(scene.id_of(body));
    }
  }
  std::ranges::sort(ids);
  return ids;
}

void watch_triggers(const Matches<Trigger>& matches, Scene& scene, const PhysicsWorld& physics,
                    Volumes& volumes, Events<TriggerEvent>& events) {
  if (!matches.left.empty()) {
    for (const auto& [entity, trigger] : matches.left) {
      scene.remove<TriggerExtent>(entity);
    }
    std::erase_if(volumes, [&](const auto& entry) {
      return !scene.alive(entry.second.entity) || !scene.has<Trigger>(entry.second.entity);
    });
  }
  for (const Entity entity : matches.entered) {
    volumes[scene.id_of(entity)] = {entity};
  }
  for (auto& [id, volume] : volumes) {
    const std::vector<StableId> now = occupants(scene, physics, volume);
    std::string& inside = scene.registry().get<Trigger>(volume.entity).inside;
    const std::vector<StableId> before = ids_in(inside);
    if (now == before) {
      continue;
    }
    for (const StableId other : before) {
      if (!std::ranges::binary_search(now, other)) {
        events.push({volume.entity, scene.find(other), false, other});
      }
    }
    inside.clear();
    for (const StableId other : now) {
      inside += std::to_string(other) + ' ';
      if (!std::ranges::contains(before, other)) {
        events.push({volume.entity, scene.find(other), true, other});
      }
    }
  }
}

}  // namespace

CollisionShape trigger_shape(ShapeLibrary& shapes, const Trigger& trigger, float scale) {
  const ShapePart part{trigger.shape, trigger.size, {}, scale, {trigger.centre * scale}};
  return shapes.shape_of({&part, 1}).value_or(CollisionShape());
}

void add_triggers(Scene& scene) {
  scene.register_component(
      SchemaOf<Trigger>("trigger")
          .field("shape", &Trigger::shape, {.choices = {"box", "sphere", "capsule"}})
          .field("size", &Trigger::size, {.unit = "m", .min = 0.001, .max = 1e4})
          .field("centre", &Trigger::centre, {.unit = "m", .min = -1e4, .max = 1e4})
          .field("notices", &Trigger::notices, {.choices = {"bodies", "vehicles", "players"}})
          .field("inside", &Trigger::inside));
  scene.add_resource<Volumes>();
  add_system(scene, {.name = "triggers", .phase = Phase::physics, .after = {"physics"}},
             watch_triggers);
}

}  // namespace sprawl
