// Keeps a live car behind each `Vehicle`, or a mere body behind a `Guided` one, and makes it anew
// when its components change.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "scene/records.hpp"
#include "scene/scene.hpp"
#include "vehicles/vehicle_plan.hpp"

namespace sprawl {

/// On a `Guided` vehicle, in place of a live car. Nothing is saved of it.
struct GuidedBody {
  BodyId body = BodyId::none;  ///< Kinematic.
  bool moving = false;
  Pose led;              ///< The entity's local pose, when the body last followed it.
  float lean = 0.0F;     ///< Radians, to the right.
  float steer = 0.0F;    ///< Likewise.
  float braking = 0.0F;  ///< Metres a second squared, smoothed.
  std::shared_ptr<const VehiclePlan> plan;
};

/// The entity's, or else the defaults.
template <class Component>
[[nodiscard]] Component part_of(const Scene& scene, Entity entity) {
  return scene.has<Component>(entity) ? scene.get<Component>(entity) : Component{};
}

/// A resource.
class Cars {
 public:
  struct Entry {
    Car car;
    Entity entity;
    VehiclePlan plan;
    float throttle = 0.0F;  ///< From 0 to 1, in the latest tick.
    bool hulk = false;      ///< A wreck that has lost its springs and tyres.
    bool awake = false;     ///< It is in `Cars::awake`.
  };

  explicit Cars(Scene& scene);
  ~Cars();

  /// Takes up all that has changed, in order of stable id. What play has done to a vehicle gives at
  /// worst a warning: it goes on with its prefab's wheels, or else with the car that it had, or
  /// else as its prefab is. A fault in the prefab of a player's vehicle is an error.
  [[nodiscard]] Result<> update(Scene& scene);
  [[nodiscard]] Result<VehiclePlan> plan(Scene& scene, Entity root) const;
  /// Null if the entity has none.
  [[nodiscard]] const Entry* find(const Scene& scene, Entity entity) const;
  [[nodiscard]] Entry* find(const Scene& scene, Entity entity);
  void rouse(const Scene& scene, Entry& entry);
  /// That of a live or a guided vehicle, or null.
  [[nodiscard]] const VehiclePlan* plan_of(const Scene& scene, Entity entity) const;

  /// The tree that a node was made as a part of, or null. Without it, the scene stands in for that.
  std::function<const TreeRecord*(Entity)> originals = [](Entity /*node*/) { return nullptr; };
  float reset_reach = 60.0F;  ///< Metres within which a reset looks for a lane.
  /// While this many are awake, only a player's vehicle makes a guided one real by hitting it.
  std::size_t most_awake = 64;
  std::map<StableId, Entry> live;
  std::map<StableId, Entry*> awake;  ///< Of `live`. The others cost nothing.
  std::set<StableId> boats;          ///< Likewise of `live`.

 private:
  class Keeper;
  entt::basic_storage<Entry*, Entity> by_entity_;  ///< Of `live`.
  std::unique_ptr<Keeper> keeper_;
};

/// Puts a vehicle's entity where its chassis is, relative to the scene's origin.
void mount_entity(Scene& scene, Entity entity, const VehiclePlan& plan, const BodyPose& chassis);

}  // namespace sprawl
