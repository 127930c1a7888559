#include "animation/animator.hpp"

#include "scene/scene.hpp"

namespace sprawl {

Entity animator_of(const Scene& scene, Entity entity) {
  while (entity != no_entity && !scene.has<Animator>(entity)) {
    entity = scene.transforms().parent(entity);
  }
  return entity;
}

}  // namespace sprawl
