// What stands in for a tree or a piece of street furniture that has been broken.
#pragma once

#include <entt/signal/sigh.hpp>

#include <map>
#include <set>
#include <vector>

#include "core/hash.hpp"
#include "scene/entity.hpp"
#include "world/grid.hpp"

namespace sprawl {

class Scene;

/// While its entity is in the scene, that placement of its sector is neither solid nor drawn. So
/// the damage sleeps and is saved like any entity, and destroying the entity mends it.
struct Stump {
  StableId placement = 0;
  std::pair<Sector, StableId> entered;  ///< How `Stumps` knows it.
};

/// Falls over about its foot. Removed when it has landed.
struct Toppling {
  Vec3 axis{1.0F, 0.0F, 0.0F};
  float angle = 0.0F;       ///< Radians, so far.
  float last_angle = 0.0F;  ///< Radians, up to which its way is known to be clear.
  float rate = 0.0F;        ///< Radians a second.
  float height = 1.0F;      ///< Metres.
};

/// A resource.
class Stumps {
 public:
  explicit Stumps(Scene& scene);

  /// Takes the changes to the physics world.
  void apply();
  [[nodiscard]] bool has(Sector sector, StableId placement) const;
  /// Each sector's placements that are gone, in ascending order.
  [[nodiscard]] const std::map<Sector, std::vector<StableId>>& gone() const { return gone_; }

 private:
  void enter(Entity entity);
  void leave(Entity entity);

  Scene& scene_;
  std::map<Sector, std::vector<StableId>> gone_;
  std::set<Sector> changed_;
  std::vector<entt::scoped_connection> connections_;
};

/// Has a root fall towards `push` until it meets the ground or a wall. `push` is the speed of its
/// top, in metres a second.
void topple(Scene& scene, Entity entity, float height, const Vec3& push);

void add_stumps(Scene& scene);

}  // namespace sprawl
