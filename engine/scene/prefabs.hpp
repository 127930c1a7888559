// Makes entities from a cooked prefab.
#pragma once

#include <string>
#include <string_view>

#include "assets/mesh.hpp"
#include "assets/prefab.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "scene/entity.hpp"
#include "scene/pose.hpp"

namespace sprawl {

class Scene;

/// What the prefab calls the node.
struct NodeName {
  std::string text;
};

struct Instantiation {
  Pose pose;                  ///< The prefab's root is placed relative to this.
  Colour tint;                ///< Of every mesh.
  StableId id = 0;            ///< The root's, from which the others derive. Zero takes a new one.
  Entity parent = no_entity;  ///< What `pose` is relative to.
};

/// Returns the root. Components are made through their schemas; an error names the node, the
/// component and the cause, and leaves no entity behind.
[[nodiscard]] Result<Entity> instantiate(Scene& scene, const Prefab& prefab,
                                         const Instantiation& how = {});

/// The ids that `instantiate` gives the nodes, if the first one's is `root`. The prefab must pass
/// `check_nodes`.
[[nodiscard]] std::vector<StableId> node_ids(const Prefab& prefab, StableId root);

/// What `instantiate` refuses of a prefab's tree and poses, whatever its components.
[[nodiscard]] Result<> check_nodes(const Prefab& prefab);

/// Lets a scene that only shows the prefab make it, without its bodies and the like.
void drop_unknown_components(Prefab& prefab, const Scene& scene);

/// The shallowest node of that name at or under `root`, or `no_entity`.
[[nodiscard]] Entity find_node(const Scene& scene, Entity root, std::string_view name);

}  // namespace sprawl
