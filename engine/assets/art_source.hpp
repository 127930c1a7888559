// Where meshes, prefabs, textures and rigs come from, by name: a world, a lone asset, or a test.
#pragma once

#include <string_view>

#include "assets/mesh.hpp"
#include "assets/prefab.hpp"
#include "assets/rig.hpp"
#include "assets/texture.hpp"
#include "core/error.hpp"

namespace sprawl {

/// Any thread may read. A call may go to the disk, so keep what is needed again.
///
/// A model is named by its path from the source's folder, such as "models/fox.glb". That is the
/// name of its prefab and of its rig; its meshes and textures add "#" and a number. No other name
/// has a full stop.
class ArtSource {
 public:
  virtual ~ArtSource() = default;

  [[nodiscard]] virtual Result<Mesh> mesh(std::string_view name) const = 0;
  [[nodiscard]] virtual Result<Prefab> prefab(std::string_view name) const = 0;
  [[nodiscard]] virtual Result<Texture> texture(std::string_view name) const = 0;
  [[nodiscard]] virtual Result<Rig> rig(std::string_view name) const = 0;
};

}  // namespace sprawl
