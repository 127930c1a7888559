#include "render/prefab_parts.hpp"

#include "scene/cases.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"

namespace sprawl {

// A scene of its own judges the switches, the levels and the tints, so that the rules are in one
// place.
Result<std::vector<PrefabPart>> parts_of(Prefab prefab, Quality quality) {
  Jobs jobs(1);
  Scene scene(jobs);
  set_quality_tier(scene, tier_of(quality));
  add_trees(scene);
  drop_unknown_components(prefab, scene);
  const Result<Entity> root = instantiate(scene, prefab);
  SPRAWL_TRY(root);
  const auto tree = scene.has<Tree>(*root) ? std::optional(scene.get<Tree>(*root)) : std::nullopt;
  const RenderChanges shown = take_render_changes(scene);
  std::vector<PrefabPart> parts;
  parts.reserve(shown.added.size());
  for (const auto& [entity, render] : shown.added) {
    parts.push_back({render.mesh, scene.transforms().world(entity), render.tint, tree});
  }
  return parts;
}

}  // namespace sprawl
