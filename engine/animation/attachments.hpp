// Entities that follow a joint. They are part of the simulation, so they move in every tick,
// wherever the camera is.
#pragma once

#include <string>

#include "core/math.hpp"

namespace sprawl {

class Scene;

/// Sets the entity's position and rotation from a joint of the nearest `Animator` above it. The
/// entity keeps its own scale. Change it through `Scene::edit`.
struct Attachment {
  std::string joint;
  Vec3 position{};  ///< Along the joint's axes, in the units of the animator's entity.
  Quat rotation = no_rotation;
};

// `add_animation` and `reload_rigs` call these.

void add_attachments(Scene& scene);
void wake_attachments(Scene& scene);

}  // namespace sprawl
