// Tells clients who is playing.
#pragma once

#include "scene/scene.hpp"

namespace sprawl {

/// "sprawl.presence", on the entity with a player's behaviours, in a scene that is shared.
struct Presence {
  std::int32_t number = 0;  ///< The `PlayerId` on the server.
  std::string name;
  std::string team;
  // `update_presences` keeps these.
  StableId body = 0;
  bool frozen = false;
  bool autopilot = false;
};

/// Registers the component, unless the scene has it.
void add_presences(Scene& scene);
void update_presences(Scene& scene);

}  // namespace sprawl
