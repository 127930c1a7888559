// The fixed shapes of one area of a world at a time, for tools that ask what is where.
#pragma once

#include <map>
#include <memory>

#include "physics/physics_world.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// It has the map, and the static colliders of placed entities as they are at the start of a game.
/// Surveys are independent, so each thread may have its own.
class Survey {
 public:
  explicit Survey(std::shared_ptr<const CookedWorld> world);
  ~Survey();

  /// Loads all that can reach into `area`, drops the rest, and moves the origin to its middle.
  /// Sectors that are already there are kept, and those outside the world are left out.
  [[nodiscard]] Result<> cover(const Rect& area);

  /// Ask this for rays, sweeps and overlaps, with `to_local` and `to_world` for positions.
  [[nodiscard]] const PhysicsWorld& physics() const { return physics_; }

 private:
  [[nodiscard]] Result<> add_sector(Sector sector);

  std::shared_ptr<const CookedWorld> world_;
  std::optional<PrefabSolids> prefabs_;
  Jobs jobs_{1};
  std::unique_ptr<Scene> scene_;
  PhysicsWorld& physics_;
  std::map<Sector, std::vector<Entity>> placed_;
};

}  // namespace sprawl
