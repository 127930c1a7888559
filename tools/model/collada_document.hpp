// Rewrites a Collada file so that Assimp loses nothing of it.
//
// Assimp refuses a file that has a morph controller, and overlooks most tracks of morph weights. So
// both are taken out and read here, and each target is put in the scene as a plain mesh.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/rig.hpp"
#include "core/files.hpp"

namespace sprawl {

/// The node that is added to hold morph targets, and is no part of the model.
inline constexpr std::string_view collada_targets_node = "sprawl-morph-targets";

struct ColladaMorph {
  std::string node;                  ///< By Assimp's name.
  std::vector<std::string> targets;  ///< Nodes whose meshes match that one's.
  bool relative = false;             ///< They hold offsets rather than positions.
};

struct ColladaMorphTrack {
  std::string clip;  ///< Empty if the file lists no clips.
  std::string node;  ///< By Assimp's name.
  Track track;       ///< Its `target` counts from the node's first.
};

struct ColladaDocument {
  std::string text;                     ///< Empty if the file will do as it is.
  std::vector<std::string> clip_names;  ///< Of the clips that still move something, in order.
  std::vector<ColladaMorph> morphs;
  std::vector<ColladaMorphTrack> morph_tracks;
};

/// Empty for a damaged file, which Assimp then reports.
[[nodiscard]] ColladaDocument prepare_collada(const Path& file);

}  // namespace sprawl
