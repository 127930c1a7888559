#include "render/tree_springs.hpp"

#include <bit>
#include <utility>

#include "scene/scene.hpp"

namespace sprawl {

std::uint32_t TreeSprings::bits_of(const Tree& tree, const Pose& part, Owner owner) {
  const Pose root = inverse(part);
  const TreeSpring spring{root.position, root.up() * root.scale, tree};
  auto& places = places_[owner];
  const auto key = std::bit_cast<Numbers>(spring);
  if (const auto found = places.find(key); found != places.end()) {
    return found->second << first_spring_bit;
  }
  const std::uint32_t place = 2 * places.size() + 1 + owner;
  if (place > spring_bits >> first_spring_bit) {
    return 0;
  }
  table_.resize(std::max<std::size_t>(table_.size(), place + 1));
  table_[place] = spring;
  places[key] = place;
  return place << first_spring_bit;
}

std::uint32_t TreeSprings::bits_of(const Scene& scene, Entity entity) {
  Pose part;
  for (Entity above = entity; above != no_entity; above = scene.transforms().parent(above)) {
    if (scene.has<Tree>(above)) {
      return bits_of(scene.get<Tree>(above), part, entities);
    }
    part = compose(scene.transforms().local(above), part);
  }
  return 0;
}

std::map<Entity, std::uint32_t> TreeSprings::take_changes(
    Scene& scene, std::span<const RenderChanges::Shown> added) {
  std::map<Entity, std::uint32_t> changed;
  if (std::exchange(version_, tree_version(scene)) != tree_version(scene)) {
    places_[entities].clear();
    std::vector<Entity> touched = std::exchange(sprung_, {});
    for (const Entity tree : scene.registry().view<Tree>()) {
      sprung_.append_range(scene.transforms().subtree(tree));
    }
    touched.append_range(sprung_);
    for (const Entity entity : touched) {
      if (scene.alive(entity) && scene.has<Render>(entity)) {
        changed[entity] = bits_of(scene, entity);
      }
    }
  }
  for (const RenderChanges::Shown& shown : sprung_.empty() ? added.first(0) : added) {
    if (const std::uint32_t bits = bits_of(scene, shown.entity); bits != 0) {
      changed[shown.entity] = bits;
    }
  }
  return changed;
}

}  // namespace sprawl
