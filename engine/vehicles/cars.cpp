#include "vehicles/cars.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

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
         BrakeSettings, SteeringSettings, AssistSettings, Collider, SwitchedOff>(scene);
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
  return plan_vehicle(scene, root, [&](Entity node) -> std::optional<Pose> {
    for (std::size_t wheel = 0; old != nullptr && wheel < wheel_count; ++wheel) {
      if (old->plan.wheels[wheel].node == node) {
        return old->plan.wheels[wheel].local;
      }
    }
    return prefab_poses(node);
  });
}

std::vector<Entity> Cars::take_stale(Scene& scene) {
  std::vector<Entity> stale;
  for (const Entity entity : std::exchange(changed_, {})) {
    if (!scene.alive(entity)) {
      continue;
    }
    if (scene.has<Vehicle>(entity)) {
      stale.push_back(entity);
    } else if (find(scene, entity) != nullptr) {
      scene.remove<OwnBody>(entity);
    } else if (const Entry* owner = find(scene, body_owner(scene, entity));
               owner != nullptr && !owner->plan.settings.chassis.layout.shape.empty() &&
               scene.has<Vehicle>(owner->entity)) {
      stale.push_back(owner->entity);
    }
  }
  std::ranges::sort(stale, {}, [&](Entity entity) { return scene.id_of(entity); });
  stale.erase(std::ranges::unique(stale).begin(), stale.end());
  return stale;
}

Result<> Cars::make(Scene& scene, Entity entity) {
  if (!scene.has<OwnBody>(entity)) {
    scene.add<OwnBody>(entity);
  }
  // A saved pose has the scale of its day, which would hide an edit of the prefab's.
  if (const std::optional<Pose> made = prefab_poses(entity)) {
    Pose local = scene.transforms().local(entity);
    if (std::exchange(local.scale, made->scale) != made->scale) {
      scene.transforms().set_local(entity, local);
    }
  }
  Result<VehiclePlan> planned = plan(scene, entity);
  SPRAWL_TRY(planned);
  auto& physics = scene.resource<PhysicsWorld>();
  SPRAWL_TRY(physics.check_room(1));
  const Pose pose = compose(pose_within(scene, entity), planned->mount);
  if (!(glm::length(pose.position) < farthest_body)) {
    return fail("it is too far away");
  }
  const Box bounds = planned->settings.chassis.layout.bounds;
  scene.add(entity, BodyExtent{{Kind::vehicle, planned->mount.apply(bounds.centre()),
                                Vec3(glm::length(bounds.size()) / 2.0F)}});
  live.erase(scene.id_of(entity));
  Car car(physics, planned->settings, {physics.to_world(pose.position), pose.forward()},
          std::to_underlying(entity));
  const Vehicle& vehicle = scene.get<Vehicle>(entity);
  car.resume(motion_of(vehicle, pose, is_driven(scene, entity)), vehicle.steering);
  live.emplace(scene.id_of(entity), Entry{std::move(car), entity, std::move(*planned)});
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
    const Result<> made = scene.has<SwitchedOff>(entity) ? Result<>() : make(scene, entity);
    if (!made && is_driven(scene, entity)) {
      drivers = fail("the vehicle {}: {}", describe_entity(scene, entity), made.error().message);
    } else if (!made) {
      log_warning("the vehicle {}: {}", describe_entity(scene, entity), made.error().message);
    }
  }
  return drivers;
}

}  // namespace sprawl
