// Keeps a live car behind each `Vehicle`, and makes it anew when its components change.
#pragma once

#include <entt/signal/sigh.hpp>

#include <map>
#include <mutex>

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

  /// Takes up all that has changed, in order of stable id. A vehicle with bad data keeps the car
  /// that it had, if any; that is an error for a player's, and otherwise a warning.
  [[nodiscard]] Result<> update(Scene& scene);
  [[nodiscard]] Result<VehiclePlan> plan(Scene& scene, Entity root) const;
  /// Null if the entity has none.
  [[nodiscard]] const Entry* find(const Scene& scene, Entity entity) const;

  /// The local pose that a prefab gave a node. Without it, the scene's stands in for that.
  RestPoses prefab_poses = [](Entity /*node*/) { return std::nullopt; };
  float reset_reach = 60.0F;  ///< Metres within which a reset looks for a lane.
  std::map<StableId, Entry> live;

 private:
  template <class... Components>
  void listen(Scene& scene);
  void note(const Registry& registry, Entity entity);
  [[nodiscard]] std::vector<Entity> take_stale(Scene& scene);
  [[nodiscard]] Result<> make(Scene& scene, Entity entity);

  std::mutex noting_;  ///< Systems that run side by side may edit different components.
  std::vector<Entity> changed_;
  std::vector<entt::scoped_connection> connections_;
};

/// Puts a vehicle's entity where its chassis is, relative to the scene's origin.
void mount_entity(Scene& scene, Entity entity, const VehiclePlan& plan, const BodyPose& chassis);

}  // namespace sprawl
