// Measures a vehicle's model, and joins that with its handling. The wheels show which way is
// forward and up, so a model may face any way, and have its origin anywhere.
#pragma once

#include <functional>
#include <optional>

#include "scene/pose.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {

struct VehiclePlan {
  struct Wheel {
    Entity node = no_entity;
    Pose local;       ///< At rest.
    Pose in_chassis;  ///< Likewise.
  };

  CarSettings settings;
  Pose mount;  ///< Of the chassis in the entity's space. Its scale undoes the entity's.
  std::array<Wheel, wheel_count> wheels;
  std::vector<Entity> colliders;  ///< That make up its shape, if they do.
  std::vector<Wheel> rollers;     ///< A tank's wheels, which only spin. It has no `wheels`.
};

/// The local pose that a node was made with, if that is known. A wheel has moved since.
using RestPoses = std::function<std::optional<Pose>(Entity node)>;

/// Leaves the scene as it was. An error names the component, the field and the cause.
[[nodiscard]] Result<VehiclePlan> plan_vehicle(Scene& scene, Entity root, const RestPoses& rest);

}  // namespace sprawl
