// Lets things come and go unnoticed at a distance from the players. It changes only the picture.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// On a `Transient`, from when it is made. Its meshes are drawn ever smaller over the last 40 m, or
/// over the last quarter if that is less. Under a parent, it is drawn as its root is.
struct Dwindling {
  float gone_at = 200.0F;  ///< Metres from the nearest player, seen from above.
};

/// The share of its size at which to draw it, in steps of a 32nd.
[[nodiscard]] float drawn_size(const Scene& scene, Entity whole);

/// Keeps the `drawn_size` of a renderer's meshes.
class DrawnSizes {
 public:
  /// Returns its size. It is followed only if it is a part of something that dwindles.
  float add(const Scene& scene, Entity part);
  void remove(Entity part);
  /// The parts whose sizes have changed. It measures each whole once a tick, however often called.
  [[nodiscard]] std::vector<std::pair<Entity, float>> take_changes(const Scene& scene);

 private:
  struct Whole {
    float size = 1.0F;
    std::vector<Entity> parts;
  };

  std::map<Entity, Whole> wholes_;
  std::map<Entity, Entity> whole_of_;
  std::optional<std::uint64_t> measured_at_;
};

}  // namespace sprawl
