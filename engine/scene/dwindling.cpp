#include "scene/dwindling.hpp"

#include <algorithm>

#include "scene/hierarchy.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl {

float drawn_size(const Scene& scene, Entity whole) {
  constexpr float widest_band = 40.0F;  // Metres.
  constexpr float steps = 32.0F;
  constexpr float least = 1e-3F;  // A pose has a scale above zero.
  const Entity root = scene.alive(whole) ? root_of(scene, whole) : no_entity;
  if (root == no_entity || !scene.registry().all_of<Dwindling, Transient>(root)) {
    return 1.0F;
  }
  const float gone_at = scene.get<Dwindling>(root).gone_at;
  const DVec3 position = scene.world_position(root);
  float inside = 0.0F;
  for (const Player& player : scene.players().all()) {
    inside = std::max(inside, gone_at - glm::length(Vec2(from_above(position - player.focus))));
  }
  const float size = inside / std::min(widest_band, gone_at / 4.0F);
  return std::clamp(std::floor(size * steps) / steps, least, 1.0F);
}

float DrawnSizes::add(const Scene& scene, Entity part) {
  Entity whole = part;
  while (whole != no_entity && !scene.has<Dwindling>(whole)) {
    whole = scene.transforms().parent(whole);
  }
  if (whole == no_entity) {
    return 1.0F;
  }
  const auto [entry, is_new] = wholes_.try_emplace(whole);
  if (is_new) {
    entry->second.size = drawn_size(scene, whole);
  }
  entry->second.parts.push_back(part);
  whole_of_[part] = whole;
  return entry->second.size;
}

void DrawnSizes::remove(Entity part) {
  if (const auto link = whole_of_.extract(part)) {
    std::vector<Entity>& parts = wholes_.at(link.mapped()).parts;
    std::erase(parts, part);
    if (parts.empty()) {
      wholes_.erase(link.mapped());
    }
  }
}

std::vector<std::pair<Entity, float>> DrawnSizes::take_changes(const Scene& scene) {
  std::vector<std::pair<Entity, float>> changes;
  if (std::exchange(measured_at_, scene.clock().ticks) == scene.clock().ticks) {
    return changes;
  }
  for (auto& [entity, whole] : wholes_) {
    if (const float size = drawn_size(scene, entity); std::exchange(whole.size, size) != size) {
      for (const Entity part : whole.parts) {
        changes.emplace_back(part, size);
      }
    }
  }
  return changes;
}

}  // namespace sprawl
