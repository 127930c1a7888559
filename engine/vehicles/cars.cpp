#include "vehicles/cars.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/scene.hpp"
#include "vehicles/original_plan.hpp"

namespace sprawl {
namespace {

bool is_driven(const Scene& scene, Entity entity) {
  return std::ranges::contains(scene.players().all(), entity, &Player::body);
}

ChassisMotion motion_of(const Vehicle& vehicle, const Pose& chassis, bool driven) {
  ChassisMotion motion{{chassis.position, glm::normalize(chassis.rotation)},
                       {vehicle.velocity, vehicle.spin},
                       vehicle.gear,
                       vehicle.rpm};
  std::copy_n(vehicle.wheel_angles.begin(),
              std::min(vehicle.wheel_angles.size(), motion.wheel_angles.size()),
              motion.wheel_angles.begin());
  motion.awake = driven || vehicle.awake || vehicle.velocity != Vec3() || vehicle.spin != Vec3();
  return motion;
}

}  // namespace

void mount_entity(Scene& scene, Entity entity, const VehiclePlan& plan, const BodyPose& chassis) {
  const Pose pose = compose({chassis.position, chassis.rotation}, inverse(plan.mount));
  move_entity(scene, entity, {pose.position, pose.rotation});
}

template <class... Components>
void Cars::listen(Scene& scene) {
  const auto connect = [&](auto... sinks) {
    (connections_.emplace_back(sinks.template connect<&Cars::note>(*this)), ...);
  };
  Registry& registry = scene.registry();
  (connect(registry.on_construct<Components>(), registry.on_update<Components>(),
           registry.on_destroy<Components>()),
   ...);
}

Cars::Cars(Scene& scene) {
  listen<Vehicle, HullSettings, EngineSettings, GearboxSettings, SuspensionSettings, TyreSettings,
         BrakeSettings, SteeringSettings, AssistSettings, Collider, Body, SwitchedOff, Reparented>(
      scene);
}

void Cars::note(const Registry& /*registry*/, Entity entity) {
  const std::scoped_lock lock(noting_);
  changed_.push_back(entity);
}

const Cars::Entry* Cars::find(const Scene& scene, Entity entity) const {
  const auto found = live.find(scene.id_of(entity));
  return found != live.end() && found->second.entity == entity ? &found->second : nullptr;
}

Result<VehiclePlan> Cars::plan(Scene& scene, Entity root) const {
  const Entry* old = find(scene, root);
  std::map<StableId, Pose> made;
  if (const TreeRecord* original = originals(root)) {
    for (const EntityRecord& node : *original) {
      made[node.id] = node.pose;
    }
  }
  return plan_vehicle(scene, root, [&](Entity node) -> std::optional<Pose> {
    for (std::size_t wheel = 0; old != nullptr && wheel < wheel_count; ++wheel) {
      if (old->plan.wheels[wheel].node == node) {
        return old->plan.wheels[wheel].local;
      }
    }
    const auto found = made.find(scene.id_of(node));
    return found == made.end() ? std::nullopt : std::optional(found->second);
  });
}

std::vector<Entity> Cars::take_stale(Scene& scene) {
  std::vector<Entity> changed = std::exchange(changed_, {});
  std::ranges::sort(changed);
  std::vector<Entity> stale;
  for (const auto& [id, entry] : live) {
    if (std::ranges::any_of(entry.plan.colliders, [&](Entity collider) {
          return std::ranges::binary_search(changed, collider);
        })) {
      stale.push_back(entry.entity);
    }
  }
  for (const Entity entity : changed) {
    if (scene.has<Vehicle>(entity)) {
      stale.push_back(entity);
    } else if (claimed_.erase(entity) > 0) {
      scene.remove<OwnBody>(entity);
    }
  }
  for (const Entity entity : changed) {
    const Entity owner = scene.has<Collider>(entity) ? body_owner(scene, entity) : no_entity;
    if (scene.has<HullSettings>(owner) &&
        scene.get<HullSettings>(owner).shape == HullSettings::Shape::colliders) {
      stale.push_back(owner);
    }
  }
  std::erase_if(stale, [&](Entity entity) { return !scene.has<Vehicle>(entity); });
  std::ranges::sort(stale, {}, [&](Entity entity) { return scene.id_of(entity); });
  stale.erase(std::ranges::unique(stale).begin(), stale.end());
  return stale;
}

Result<> Cars::remake(Scene& scene, Entity entity) {
  const Result<> made = plan(scene, entity).and_then([&](VehiclePlan&& planned) {
    return make(scene, entity, std::move(planned));
  });
  if (made) {
    return {};
  }
  const TreeRecord* original = originals(entity);
  const StableId id = scene.id_of(entity);
  if (original != nullptr && std::ranges::contains(*original, id, &EntityRecord::id)) {
    Result<VehiclePlan> mended = plan_as_made(scene, entity, *original, Handling::present);
    if (!mended && find(scene, entity) == nullptr) {
      mended = plan_as_made(scene, entity, *original, Handling::original);
      if (!mended && is_driven(scene, entity) && made_as_vehicle(*original, id)) {
        return made;
      }
    }
    if (mended) {
      std::ignore = make(scene, entity, std::move(*mended));  // The first fault is the one to tell.
    }
  }
  if (warnings_.insert(fmt::format("{} {}", id, made.error().message)).second) {
    log_warning("the vehicle {}: {}{}", describe_entity(scene, entity), made.error().message,
                find(scene, entity) != nullptr ? "; it goes on without that change" : "");
  }
  return {};
}

Result<> Cars::make(Scene& scene, Entity entity, VehiclePlan plan) {
  auto& physics = scene.resource<PhysicsWorld>();
  SPRAWL_TRY(physics.check_room(1));
  const Pose pose = compose(pose_within(scene, entity), plan.mount);
  if (!(glm::length(pose.position) < farthest_body)) {
    return fail("it is too far away");
  }
  const Box bounds = plan.settings.chassis.layout.bounds;
  scene.add(entity, BodyExtent{{Kind::vehicle, plan.mount.apply(bounds.centre()),
                                Vec3(glm::length(bounds.size()) / 2.0F)}});
  live.erase(scene.id_of(entity));
  Car car(physics, plan.settings, {physics.to_world(pose.position), pose.forward()},
          std::to_underlying(entity));
  const Vehicle& vehicle = scene.get<Vehicle>(entity);
  car.resume(motion_of(vehicle, pose, is_driven(scene, entity)), vehicle.steering);
  live.emplace(scene.id_of(entity), Entry{std::move(car), entity, std::move(plan)});
  return {};
}

Result<> Cars::update(Scene& scene) {
  if (changed_.empty()) {
    return {};
  }
  const std::vector<Entity> stale = take_stale(scene);
  std::erase_if(live, [&](const auto& entry) {
    const Entity entity = entry.second.entity;
    const bool gone =
        !scene.alive(entity) || !scene.has<Vehicle>(entity) || scene.has<SwitchedOff>(entity);
    if (gone) {
      scene.remove<BodyExtent>(entity);
    }
    return gone;
  });
  Result<> drivers;
  for (const Entity entity : stale) {
    if (claimed_.insert(entity).second) {
      scene.remove<BodyExtent>(entity);  // It may have been an ordinary body.
      scene.add<OwnBody>(entity);
    }
  }
  for (const Entity entity : stale) {
    if (const Result<> made = scene.has<SwitchedOff>(entity) ? Result<>() : remake(scene, entity);
        !made) {
      drivers = fail("the vehicle {}: {}", describe_entity(scene, entity), made.error().message);
    }
  }
  return drivers;
}

}  // namespace sprawl
