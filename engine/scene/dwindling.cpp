#include "scene/dwindling.hpp"

#include <algorithm>

#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl {

float drawn_size(const Scene& scene, Entity root) {
  constexpr float band = 40.0F;  // Metres.
  constexpr float steps = 32.0F;
  constexpr float least = 1e-3F;  // A pose has a scale above zero.
  if (!scene.alive(root) || !scene.registry().all_of<Dwindling, Transient>(root)) {
    return 1.0F;
  }
  float size = 0.0F;
  for (const Player& player : scene.players().all()) {
    const double distance = glm::length(from_above(scene.world_position(root) - player.focus));
    size =
        std::max(size, (scene.get<Dwindling>(root).gone_at - static_cast<float>(distance)) / band);
  }
  return std::clamp(std::floor(size * steps) / steps, least, 1.0F);
}

}  // namespace sprawl
