// What a model's pack says of the model as a whole, and of the files that it was cooked from.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// The file that makes a folder an asset. It is also the name of a lone asset's prefab and rig.
inline constexpr std::string_view asset_file = "asset.xml";
inline constexpr std::string_view model_summary_piece = "summary";

struct ModelSummary {
  std::uint64_t triangles = 0;  ///< At full detail, over all nodes.
  Box bounds;                   ///< At rest, in the root's space.
  std::uint32_t joints = 0;     ///< Of its skins. Its rig also has the other nodes.
  std::uint32_t materials = 0;
  std::uint32_t textures = 0;
  std::vector<std::string> clips;
  std::vector<std::string> warnings;
  /// Relative to the folder that its name starts from. Some may be textures that were missing.
  std::vector<std::string> files;
  std::uint64_t fingerprint = 0;  ///< The `files_fingerprint` of those.

  void members(this auto& self, auto& visit) {
    visit(self.triangles, self.bounds, self.joints, self.materials, self.textures, self.clips,
          self.warnings, self.files, self.fingerprint);
  }
};

}  // namespace sprawl
