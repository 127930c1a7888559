// What is drawn of a prefab that stands in the map as scenery, and never becomes an entity.
#pragma once

#include <optional>

#include "assets/mesh.hpp"
#include "assets/prefab.hpp"
#include "core/error.hpp"
#include "effects/trees.hpp"
#include "render/quality.hpp"
#include "scene/pose.hpp"

namespace sprawl {

struct PrefabPart {
  std::string mesh;
  Pose pose;                 ///< Relative to the prefab's origin.
  Colour tint;               ///< White leaves it to the placement.
  std::optional<Tree> tree;  ///< That of the prefab's root.
};

/// The meshes that a new entity of it would show from close by.
[[nodiscard]] Result<std::vector<PrefabPart>> parts_of(Prefab prefab, Quality quality);

}  // namespace sprawl
