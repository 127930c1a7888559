#include "cluster/errands.hpp"

#include "characters/character.hpp"
#include "combat/breakables.hpp"
#include "combat/explosions.hpp"
#include "combat/victims.hpp"
#include "physics/body_components.hpp"
#include "physics/body_systems.hpp"
#include "scene/hierarchy.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {

void run_errand(Scene& scene, const Errand& errand) {
  using Kind = Errand::Kind;
  const Entity entity = scene.find(errand.entity);
  if (leave_to_owner(scene, entity, errand)) {
    return;
  }
  if (errand.kind == Kind::damage) {
    damage(scene, entity, errand.amount, Harm{errand.cause}, errand.owner);
  } else if (errand.kind == Kind::push && scene.has<Vehicle>(entity)) {
    push_vehicle(scene, entity, errand.push, errand.spin);
  } else if (errand.kind == Kind::push) {
    const Vec3 centre = scene.transforms().world(entity).position;
    shove(scene, {entity, body_of(scene, entity), centre, centre}, errand.push);
  } else if (errand.kind == Kind::fell) {
    knock_down(scene, entity, errand.push);
  } else if (errand.kind == Kind::light && scene.has<Explosive>(entity)) {
    light(scene, entity, errand.owner, errand.amount);
  } else if (errand.kind == Kind::shatter) {
    shatter(scene, entity, errand.push);
  } else if (errand.kind == Kind::board) {
    scene.remove<Guided>(entity);
    keep(scene, root_of(scene, entity));
  }
}

void make_foreign(Scene& scene, Entity root) {
  constexpr std::array actors{"action",           "updatable",       "sprawl.journey",
                              "sprawl.generator", "sprawl.toppling", "sprawl.shattered"};
  std::vector<Registry::common_type*> storages;
  for (const char* name : actors) {
    if (const ComponentType* type = scene.component_type(name)) {
      storages.push_back(type->storage);
    }
  }
  for (const Entity node : scene.transforms().subtree(root)) {
    for (Registry::common_type* storage : storages) {
      storage->remove(node);
    }
    if (scene.has<Foreign>(node)) {
      continue;
    }
    scene.add<Foreign>(node);
    if (scene.has<Body>(node)) {  // It is made anew, to follow its entity.
      scene.add(node, Body(scene.get<Body>(node)));
    }
    if (scene.registry().any_of<Vehicle, Character>(node) && !scene.has<Guided>(node)) {
      scene.add<Guided>(node);
    }
  }
}

}  // namespace sprawl
