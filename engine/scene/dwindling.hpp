// Lets things come and go unnoticed at a distance from the players. It changes only the picture.
#pragma once

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// On a `Transient` root. Its meshes are drawn ever smaller over the last 40 m.
struct Dwindling {
  float gone_at = 200.0F;  ///< Metres from the nearest player, seen from above.
};

/// The share of its size at which to draw a part of that root, in steps of a 32nd.
[[nodiscard]] float drawn_size(const Scene& scene, Entity root);

}  // namespace sprawl
