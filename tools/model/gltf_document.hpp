// Checks a glTF or GLB file, and rewrites it so that Assimp loses nothing of it.
//
// Assimp ties bones and tracks to nodes by name, which glTF lets be absent or repeated, so each
// node's number is put before its name. It takes quantised numbers for floats, so they are widened.
// It drops the interpolation and the sign of morph weights, so clips are taken out and read here.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "model/file_finder.hpp"
#include "model/source_model.hpp"

namespace sprawl {

struct GltfClip {
  std::string name;
  /// Each with its node's number. A morph weight's `target` counts from that node's first.
  std::vector<std::pair<std::uint32_t, Track>> tracks;
};

struct GltfDocument {
  Bytes glb;  ///< With all its buffers inside.
  std::uint32_t skin_joints = 0;
  std::vector<std::optional<JointPose>> poses;  ///< By node; none for one that has a matrix.
  std::vector<GltfClip> clips;
  std::vector<SourceFile> buffers;
  std::vector<std::string> warnings;
};

/// Throws if the JSON has a value of the wrong type.
[[nodiscard]] Result<GltfDocument> prepare_gltf(const Bytes& file, FileFinder& finder);

}  // namespace sprawl
