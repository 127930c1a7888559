// Where cooked data lies under a world's `.cache` folder, which the cooker and the runtime share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "scene/user_components.hpp"
#include "world/terrain.hpp"
#include "world/world_info.hpp"

namespace sprawl {

/// Written last, so that it stands for a whole cache. Its pack's key is the `source_fingerprint`.
struct WorldManifest {
  WorldInfo info;
  std::vector<TileSummary> tiles;  ///< In the order of `info.tiles`.
  std::vector<std::string> prefabs;
  std::vector<Sector> entity_sectors;  ///< Those with placed entities, in ascending order.
  std::vector<ComponentDeclaration> components;  ///< The world's own.

  void members(this auto& self, auto& visit) {
    visit(self.info, self.tiles, self.prefabs, self.entity_sectors, self.components);
  }
};

/// A hash of the names, sizes and times of the source files: cheap enough for every start. When it
/// changes, the cooker compares contents.
[[nodiscard]] std::uint64_t source_fingerprint(const Path& world);

[[nodiscard]] Path manifest_pack(const Path& world);
inline constexpr std::string_view manifest_piece = "manifest";

/// A model has a pack of its own. All other art shares one, which is what no `name` gives.
[[nodiscard]] Path art_pack(const Path& world, std::string_view name = {});
[[nodiscard]] std::string mesh_piece(std::string_view name);
[[nodiscard]] std::string prefab_piece(std::string_view name);
[[nodiscard]] std::string texture_piece(std::string_view name);
[[nodiscard]] std::string rig_piece(std::string_view name);

[[nodiscard]] Path entities_pack(const Path& world, Sector sector);
inline constexpr std::string_view entities_piece = "entities";

[[nodiscard]] Path tile_pack(const Path& world, Tile tile);
[[nodiscard]] std::string terrain_piece(PatchPlace place);
[[nodiscard]] std::string solids_piece(Sector sector);
[[nodiscard]] std::string look_piece(Sector sector);
inline constexpr std::string_view lanes_piece = "lanes";
inline constexpr std::string_view outlines_piece = "outlines";
inline constexpr std::string_view skyline_piece = "skyline";
inline constexpr std::string_view summary_piece = "summary";

}  // namespace sprawl
