#include "vehicles/cars.hpp"

#include <entt/signal/sigh.hpp>

#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>

#include "core/log.hpp"
#include "physics/body_trees.hpp"
#include "physics/chassis_outline.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/kinds.hpp"
#include "vehicles/original_plan.hpp"
#include "vehicles/wheel_poses.hpp"

namespace sprawl {
namespace {

bool is_driven(const Scene& scene, Entity entity) {
  return std::ranges::contains(scene.players().all(), entity, &Player::body);
}

/// A wreck loses its springs and tyres, which are most of what a vehicle costs, and slides on an
/// outline that reaches the ground.
bool should_be_hulk(const Scene& scene, Entity entity, const VehiclePlan& plan) {
  const ChassisLayout& layout = plan.settings.chassis.layout;
  return part_of<VehicleState>(scene, entity).engine == VehicleState::Engine::dead &&
         scene.has<Switch>(entity) && scene.get<Switch>(entity).state == "wrecked" &&
         layout.build != Build::boat && layout.shape.empty();
}

ChassisLayout as_hulk(ChassisLayout layout) {
  layout.radii = {};
  layout.clearance = 0.02F;
  return layout;
}

void pose_hulk(Scene& scene, Entity entity, const VehiclePlan& plan, const Chassis& chassis) {
  pose_wheels(scene, entity, plan, chassis.wheel_poses(), chassis.motion().wheel_angles);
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

/// Hears of changes, and takes them up.
class Cars::Keeper {
 public:
  Keeper(Cars& cars, Scene& scene);

  [[nodiscard]] Result<> update(Scene& scene);

 private:
  using Sizes = std::array<float, 18>;

  template <class... Components>
  void listen(Registry& registry);
  void note(const Registry& registry, Entity entity);
  void note_recast(const Registry& registry, Entity entity);
  void note_released(Registry& registry, Entity entity);
  void note_body_gone(const Registry& registry, Entity entity);
  [[nodiscard]] std::vector<Entity> take_stale(Scene& scene, std::vector<Entity> changed);
  void unmake(Scene& scene, Entity entity);
  void recast(Scene& scene);
  void lower_hulks(Scene& scene);
  [[nodiscard]] Result<> remake(Scene& scene, Entity entity);
  [[nodiscard]] Result<> make(Scene& scene, Entity entity, VehiclePlan plan);
  [[nodiscard]] CollisionShape shape_of(const ChassisLayout& layout);

  Cars& cars_;
  PhysicsWorld& physics_;
  std::mutex noting_;  ///< Systems that run side by side may edit different components.
  std::vector<Entity> changed_;
  std::vector<Entity> recast_;          ///< Their `Guided` or their state has changed.
  std::deque<Entity> stripped_;         ///< Hulks that still have a car's outline.
  std::map<Entity, BodyId> retired_;    ///< Of guided vehicles that are gone.
  std::map<Entity, StableId> claimed_;  ///< Those that it has given an `OwnBody`.
  std::set<Entity> shaped_by_colliders_;
  std::map<Sizes, CollisionShape> outlines_;
  std::set<std::string> warnings_;
  std::vector<entt::scoped_connection> connections_;
};

template <class... Components>
void Cars::Keeper::listen(Registry& registry) {
  const auto connect = [&](auto... sinks) {
    (connections_.emplace_back(sinks.template connect<&Keeper::note>(*this)), ...);
  };
  (connect(registry.on_construct<Components>(), registry.on_update<Components>(),
           registry.on_destroy<Components>()),
   ...);
}

Cars::Keeper::Keeper(Cars& cars, Scene& scene)
    : cars_(cars), physics_(scene.resource<PhysicsWorld>()) {
  Registry& registry = scene.registry();
  listen<Vehicle, HullSettings, EngineSettings, GearboxSettings, SuspensionSettings, TyreSettings,
         BrakeSettings, SteeringSettings, AssistSettings, Collider, Body, SwitchedOff, Reparented>(
      registry);
  connections_.emplace_back(registry.on_construct<Guided>().connect<&Keeper::note_recast>(*this));
  for (auto sink : {registry.on_construct<VehicleState>(), registry.on_update<VehicleState>(),
                    registry.on_destroy<VehicleState>()}) {
    connections_.emplace_back(sink.connect<&Keeper::note_recast>(*this));
  }
  connections_.emplace_back(registry.on_destroy<Guided>().connect<&Keeper::note_released>(*this));
  connections_.emplace_back(
      registry.on_destroy<GuidedBody>().connect<&Keeper::note_body_gone>(*this));
}

Cars::Cars(Scene& scene) : keeper_(std::make_unique<Keeper>(*this, scene)) {}

Cars::~Cars() = default;

void Cars::Keeper::note(const Registry& /*registry*/, Entity entity) {
  const std::scoped_lock lock(noting_);
  changed_.push_back(entity);
}

void Cars::Keeper::note_recast(const Registry& registry, Entity entity) {
  if (registry.all_of<Vehicle>(entity)) {
    const std::scoped_lock lock(noting_);
    recast_.push_back(entity);
  }
}

void Cars::Keeper::note_released(Registry& registry, Entity entity) {
  if (auto* vehicle = registry.try_get<Vehicle>(entity)) {
    vehicle->velocity = registry.get<Guided>(entity).velocity;
    vehicle->awake = true;
    note_recast(registry, entity);
  }
}

void Cars::Keeper::note_body_gone(const Registry& registry, Entity entity) {
  retired_[entity] = registry.get<GuidedBody>(entity).body;
}

const VehiclePlan* Cars::plan_of(const Scene& scene, Entity entity) const {
  if (scene.alive(entity) && scene.has<GuidedBody>(entity)) {
    return scene.get<GuidedBody>(entity).plan.get();
  }
  const Entry* entry = find(scene, entity);
  return entry != nullptr ? &entry->plan : nullptr;
}

const Cars::Entry* Cars::find(const Scene& scene, Entity entity) const {
  return by_entity_.contains(entity) && scene.alive(entity) ? by_entity_.get(entity) : nullptr;
}

Cars::Entry* Cars::find(const Scene& scene, Entity entity) {
  return by_entity_.contains(entity) && scene.alive(entity) ? by_entity_.get(entity) : nullptr;
}

void Cars::rouse(const Scene& scene, Entry& entry) {
  if (!std::exchange(entry.awake, true)) {
    awake.emplace(scene.id_of(entry.entity), &entry);
  }
}

Result<VehiclePlan> Cars::plan(Scene& scene, Entity root) const {
  std::vector<VehiclePlan::Wheel> old;
  if (const VehiclePlan* before = plan_of(scene, root)) {
    old = before->rollers;
    old.append_range(before->wheels);
  }
  std::map<StableId, Pose> made;
  if (const TreeRecord* original = originals(root)) {
    for (const EntityRecord& node : *original) {
      made[node.id] = node.pose;
    }
  }
  return plan_vehicle(scene, root, [&](Entity node) -> std::optional<Pose> {
    if (const auto wheel = std::ranges::find(old, node, &VehiclePlan::Wheel::node);
        wheel != old.end()) {
      return wheel->local;
    }
    const auto found = made.find(scene.id_of(node));
    return found == made.end() ? std::nullopt : std::optional(found->second);
  });
}

Result<> Cars::update(Scene& scene) {
  return keeper_->update(scene);
}

void Cars::Keeper::unmake(Scene& scene, Entity entity) {
  const StableId id = claimed_.at(entity);
  cars_.by_entity_.remove(entity);
  cars_.live.erase(id);
  cars_.awake.erase(id);
  cars_.boats.erase(id);
  shaped_by_colliders_.erase(entity);
  scene.remove<GuidedBody>(entity);
  if (const auto body = retired_.extract(entity)) {
    physics_.remove_body(body.mapped());
  }
}

std::vector<Entity> Cars::Keeper::take_stale(Scene& scene, std::vector<Entity> changed) {
  std::ranges::sort(changed);
  changed.erase(std::ranges::unique(changed).begin(), changed.end());
  std::vector<Entity> stale;
  for (const Entity entity : shaped_by_colliders_) {
    const VehiclePlan* plan = cars_.plan_of(scene, entity);
    if (plan != nullptr && std::ranges::any_of(plan->colliders, [&](Entity collider) {
          return std::ranges::binary_search(changed, collider);
        })) {
      stale.push_back(entity);
    }
  }
  std::multimap<StableId, Entity> gone;
  for (const Entity entity : changed) {
    if (scene.has<Vehicle>(entity)) {
      stale.push_back(entity);
    }
    if (claimed_.contains(entity) &&
        (!scene.has<Vehicle>(entity) || scene.has<SwitchedOff>(entity))) {
      gone.emplace(claimed_.at(entity), entity);
    }
  }
  for (const auto& [id, entity] : gone) {
    unmake(scene, entity);
    scene.remove<BodyExtent>(entity);
    if (!scene.has<Vehicle>(entity)) {
      claimed_.erase(entity);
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

Result<> Cars::Keeper::remake(Scene& scene, Entity entity) {
  const Result<> made = cars_.plan(scene, entity).and_then([&](VehiclePlan&& planned) {
    return make(scene, entity, std::move(planned));
  });
  if (made) {
    return {};
  }
  const TreeRecord* original = cars_.originals(entity);
  const StableId id = scene.id_of(entity);
  if (original != nullptr && std::ranges::contains(*original, id, &EntityRecord::id)) {
    Result<VehiclePlan> mended = plan_as_made(scene, entity, *original, Handling::present);
    if (!mended && cars_.plan_of(scene, entity) == nullptr) {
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
                cars_.plan_of(scene, entity) != nullptr ? "; it goes on without that change" : "");
  }
  return {};
}

CollisionShape Cars::Keeper::shape_of(const ChassisLayout& layout) {
  constexpr std::size_t most_outlines = 256;
  if (!layout.shape.empty()) {
    return layout.shape;
  }
  if (outlines_.size() >= most_outlines) {
    outlines_.clear();
  }
  const Vec3 numbers(layout.clearance, layout.wheelbase(), std::to_underlying(layout.build));
  const std::array key{numbers,           Vec3(layout.radii[0], layout.radii[2], 0.0F),
                       layout.bounds.min, layout.bounds.max,
                       layout.turret.min, layout.turret.max};
  CollisionShape& shape = outlines_[std::bit_cast<Sizes>(key)];
  return shape.empty() ? shape = outline_of(layout) : shape;
}

Result<> Cars::Keeper::make(Scene& scene, Entity entity, VehiclePlan plan) {
  SPRAWL_TRY(physics_.check_room(1));
  const Pose pose = compose(pose_within(scene, entity), plan.mount);
  if (!(glm::length(pose.position) < farthest_body)) {
    return fail("it is too far away");
  }
  const ChassisLayout& layout = plan.settings.chassis.layout;
  scene.add(entity, BodyExtent{{Kind::vehicle, plan.mount.apply(layout.bounds.centre()),
                                Vec3(glm::length(layout.bounds.size()) / 2.0F)}});
  unmake(scene, entity);
  if (!plan.colliders.empty()) {
    shaped_by_colliders_.insert(entity);
  }
  if (scene.has<Guided>(entity)) {
    const NewBody body{.shape = shape_of(layout),
                       .kind = BodyKind::kinematic,
                       .pose = {pose.position, pose.rotation},
                       .friction = 0.1F,
                       .layer = vehicle_layer,
                       .owner = std::to_underlying(entity)};
    scene.add(entity, GuidedBody{.body = physics_.add_bodies({&body, 1})->front(),
                                 .led = scene.transforms().local(entity),
                                 .plan = std::make_shared<const VehiclePlan>(std::move(plan))});
    return {};
  }
  CarSettings settings = plan.settings;
  const bool hulk = should_be_hulk(scene, entity, plan);
  if (hulk) {
    settings.chassis.layout = as_hulk(settings.chassis.layout);
  }
  settings.chassis.layout.shape = shape_of(settings.chassis.layout);
  Car car(physics_, std::move(settings), {physics_.to_world(pose.position), pose.forward()},
          std::to_underlying(entity));
  const Vehicle& vehicle = scene.get<Vehicle>(entity);
  car.resume(motion_of(vehicle, pose, is_driven(scene, entity)), vehicle.steering);
  if (hulk) {
    pose_hulk(scene, entity, plan, car.chassis());
  }
  const StableId id = scene.id_of(entity);
  if (layout.build == Build::boat) {
    cars_.boats.insert(id);
  }
  Entry& live =
      cars_.live.emplace(id, Entry{std::move(car), entity, std::move(plan)}).first->second;
  live.hulk = hulk;
  cars_.by_entity_.emplace(entity, &live);
  cars_.rouse(scene, live);  // Even one that sleeps must find out what it stands on.
  return {};
}

/// Between guided, real and hulk. Each keeps the plan that it has.
void Cars::Keeper::recast(Scene& scene) {
  std::vector<std::pair<StableId, Entity>> changed;
  for (const Entity entity : std::exchange(recast_, {})) {
    changed.emplace_back(scene.id_of(entity), entity);
  }
  std::ranges::sort(changed);
  changed.erase(std::ranges::unique(changed).begin(), changed.end());
  for (const auto& [id, entity] : changed) {
    Entry* live = cars_.find(scene, entity);
    const VehiclePlan* plan = live != nullptr ? &live->plan : cars_.plan_of(scene, entity);
    if (plan == nullptr) {
      continue;
    }
    const bool swaps = scene.has<Guided>(entity) != scene.has<GuidedBody>(entity);
    const bool hulk = live != nullptr && should_be_hulk(scene, entity, *plan);
    if (swaps || (live != nullptr && live->hulk && !hulk)) {
      std::ignore = make(scene, entity, *plan);  // With no room for it, it stays as it was.
    } else if (hulk && !live->hulk) {
      live->hulk = true;
      live->car.chassis().strip();
      cars_.rouse(scene, *live);
      stripped_.push_back(entity);
    }
  }
}

/// An outline on the ground is costly, so when many blow up together, most get theirs in the air.
void Cars::Keeper::lower_hulks(Scene& scene) {
  constexpr int most_a_tick = 100;
  for (int done = 0; done < most_a_tick && !stripped_.empty(); ++done, stripped_.pop_front()) {
    if (Entry* live = cars_.find(scene, stripped_.front()); live != nullptr && live->hulk) {
      live->car.chassis().set_outline(shape_of(as_hulk(live->plan.settings.chassis.layout)));
      pose_hulk(scene, live->entity, live->plan, live->car.chassis());
    }
  }
}

Result<> Cars::Keeper::update(Scene& scene) {
  const std::vector<Entity> stale = take_stale(scene, std::exchange(changed_, {}));
  Result<> drivers;
  for (const Entity entity : stale) {
    if (claimed_.emplace(entity, scene.id_of(entity)).second) {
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
  recast(scene);
  lower_hulks(scene);
  return drivers;
}

}  // namespace sprawl
