// Keeps a live car behind each `Vehicle`, and makes it anew when its components change.
#pragma once

#include <entt/signal/sigh.hpp>

#include <map>
#include <mutex>
#include <set>

#include "scene/records.hpp"
#include "scene/scene.hpp"
#include "vehicles/vehicle_plan.hpp"

namespace sprawl {

/// A resource.
class Cars {
 public:
  struct Entry {
    Car car;
    Entity entity;
    VehiclePlan plan;
  };

  explicit Cars(Scene& scene);

  /// Takes up all that has changed, in order of stable id. What play has done to a vehicle gives at
  /// worst a warning: it goes on with its prefab's wheels, or else with the car that it had, or
  /// else as its prefab is. A fault in the prefab of a player's vehicle is an error.
  [[nodiscard]] Result<> update(Scene& scene);
  [[nodiscard]] Result<VehiclePlan> plan(Scene& scene, Entity root) const;
  /// Null if the entity has none.
  [[nodiscard]] const Entry* find(const Scene& scene, Entity entity) const;

  /// The tree that a node was made as a part of, or null. Without it, the scene stands in for that.
  std::function<const TreeRecord*(Entity)> originals = [](Entity /*node*/) { return nullptr; };
  float reset_reach = 60.0F;  ///< Metres within which a reset looks for a lane.
  std::map<StableId, Entry> live;

 private:
  template <class... Components>
  void listen(Scene& scene);
  void note(const Registry& registry, Entity entity);
  [[nodiscard]] std::vector<Entity> take_stale(Scene& scene);
  [[nodiscard]] Result<> remake(Scene& scene, Entity entity);
  [[nodiscard]] Result<> make(Scene& scene, Entity entity, VehiclePlan plan);

  std::mutex noting_;  ///< Systems that run side by side may edit different components.
  std::vector<Entity> changed_;
  std::set<Entity> claimed_;  ///< Those that it has given an `OwnBody`.
  std::set<std::string> warnings_;
  std::vector<entt::scoped_connection> connections_;
};

/// Puts a vehicle's entity where its chassis is, relative to the scene's origin.
void mount_entity(Scene& scene, Entity entity, const VehiclePlan& plan, const BodyPose& chassis);

}  // namespace sprawl
