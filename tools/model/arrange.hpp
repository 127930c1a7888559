// Arranges a model's nodes and parts as a prefab and its meshes, in one of two ways.
#pragma once

#include <optional>
#include <span>

#include "assets/prefab.hpp"
#include "core/error.hpp"
#include "model/source_model.hpp"

namespace sprawl {

struct Arrangement {
  std::string name;
  Prefab prefab;
  std::vector<Mesh> meshes;  ///< Not yet finished. Each is named by `mesh_name`.
  std::optional<Rig> rig;

  [[nodiscard]] std::string mesh_name(std::size_t index) const;

  /// Merges placed parts into as few meshes as their materials allow, and returns their names.
  std::vector<std::string> add_meshes(std::vector<SourcePart> parts,
                                      std::span<const SourceMaterial> materials);
  /// The first goes on the node, and the others on unnamed children.
  void hang(std::span<const std::string> names, std::size_t node);
};

/// Keeps the tree and its names. A node's stretch and mirror go into its meshes, and so does its
/// scale unless the mesh is already there at another size.
[[nodiscard]] Arrangement arrange_nodes(const SourceModel& model, std::string name);

/// Makes every node a joint. Those with meshes also become children of the root.
[[nodiscard]] Result<Arrangement> arrange_rig(const SourceModel& model, std::string name);

}  // namespace sprawl
