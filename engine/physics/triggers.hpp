// Volumes that tell when a moving body enters or leaves them, through `TriggerEvent`.
#pragma once

#include <set>
#include <string>

#include "physics/collision_shapes.hpp"
#include "scene/trigger_event.hpp"
#include "world/grid.hpp"

namespace sprawl {

class Scene;

/// It follows its entity, and holds nothing while that is switched off. A body that falls asleep
/// inside it stays inside.
struct Trigger {
  enum class Notices : std::uint8_t { bodies, vehicles, players };

  ShapeKind shape = ShapeKind::box;  ///< A box, a sphere or a capsule.
  Vec3 size{1.0F};                   ///< As in `ShapePart`.
  Vec3 centre{};
  Notices notices = Notices::bodies;  ///< `bodies` are all that are not static, vehicles too.
  /// The stable ids of what it holds, ascending, with a space after each. Since these are saved,
  /// nothing enters a second time when a game is loaded.
  std::string inside;
};

/// A resource: sectors whose entities are part way into or out of the scene. Their triggers wait.
struct UnsettledSectors {
  std::set<Sector> sectors;
};

/// Registers the component and the system "triggers". `add_physics` calls it.
void add_triggers(Scene& scene);

/// Empty if its size is out of range.
[[nodiscard]] CollisionShape trigger_shape(ShapeLibrary& shapes, const Trigger& trigger,
                                           float scale);

}  // namespace sprawl
