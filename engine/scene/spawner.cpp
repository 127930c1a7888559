#include "scene/spawner.hpp"

#include "scene/scene.hpp"

namespace sprawl {

Result<Entity> spawn_transient(Scene& scene, const std::string& prefab, const Instantiation& how) {
  if (!scene.has_resource<Spawner>()) {
    return fail("prefab '{}': prefabs come from a world, and there is none", prefab);
  }
  const Result<const Prefab*> contents = scene.resource<Spawner>().prefab(prefab);
  SPRAWL_TRY(contents);
  Result<Entity> root = instantiate(scene, **contents, how);
  if (!root) {
    return fail("prefab '{}': {}", prefab, root.error().message);
  }
  scene.add(*root, Transient{prefab});
  return root;
}

Result<Entity> spawn_prefab(Scene& scene, const std::string& prefab, const Instantiation& how) {
  Result<Entity> root = spawn_transient(scene, prefab, how);
  SPRAWL_TRY(root);
  keep(scene, *root);
  return root;
}

void keep(Scene& scene, Entity root) {
  if (scene.has<Transient>(root)) {
    if (const std::string& prefab = scene.get<Transient>(root).prefab; !prefab.empty()) {
      scene.resource<Spawner>().remember(root, prefab);
    }
    scene.remove<Transient>(root);
  }
}

}  // namespace sprawl
