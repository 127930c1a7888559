#include "scene/hierarchy.hpp"

#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {

Result<> reparent(Scene& scene, Entity entity, Entity parent) {
  Transforms& transforms = scene.transforms();
  if (transforms.parent(entity) == parent) {
    return {};
  }
  Pose local = transforms.between_ticks(entity, 1.0F);
  if (parent != no_entity) {
    local = compose(inverse(transforms.between_ticks(parent, 1.0F)), local);
  }
  if (!is_sound(local)) {
    return fail("the entity and its new parent differ too much in scale or place");
  }
  SPRAWL_TRY(transforms.set_parent(entity, parent));
  review_cases(scene, entity);
  for (const Entity moved : transforms.subtree(entity)) {
    scene.add<Reparented>(moved);
    scene.remove<Reparented>(moved);
  }
  return {};
}

bool lies_under(const Scene& scene, Entity entity, Entity top) {
  while (entity != top && entity != no_entity) {
    entity = scene.transforms().parent(entity);
  }
  return entity != no_entity;
}

bool holds_player(const Scene& scene, Entity entity) {
  const bool is_alone = !scene.transforms().has_children(entity);
  return std::ranges::any_of(scene.players().all(), [&](const Player& player) {
    return player.body == entity ||
           (!is_alone && scene.alive(player.body) && lies_under(scene, player.body, entity));
  });
}

Entity root_of(const Scene& scene, Entity entity) {
  while (scene.transforms().parent(entity) != no_entity) {
    entity = scene.transforms().parent(entity);
  }
  return entity;
}

}  // namespace sprawl
