// Changes to a cooked prefab's tree of nodes. A node is given by its index.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "assets/mesh.hpp"
#include "assets/prefab.hpp"
#include "core/error.hpp"
#include "scene/pose.hpp"

namespace sprawl {

[[nodiscard]] Pose pose_of(const PrefabNode& node);
void set_pose(PrefabNode& node, const Pose& pose);
/// Of every node, in the space that the root is placed in.
[[nodiscard]] std::vector<Pose> placed_poses(const Prefab& prefab);

/// For each node, whether it is `top` or lies under it.
[[nodiscard]] std::vector<bool> subtree_of(const Prefab& prefab, std::size_t top);

/// The one node under `top` with that name, or at the end of a path of names such as "cab/door".
[[nodiscard]] Result<std::size_t> find_under(const Prefab& prefab, std::size_t top,
                                             std::string_view name);

void graft(Prefab& prefab, std::size_t parent, Prefab branch);
/// With all under it. Earlier nodes keep their indices.
void prune(Prefab& prefab, std::size_t node);

/// Adds the component, or sets the fields that it gives on the one that is there.
void merge(PrefabNode& node, const PrefabComponent& component);
void tint_subtree(Prefab& prefab, std::size_t top, Colour tint);

/// Null if the node lacks the component, or leaves the field at its default.
[[nodiscard]] const PrefabField* find_field(const PrefabNode& node, std::string_view component,
                                            std::string_view field);

}  // namespace sprawl
