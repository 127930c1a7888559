// A cooked world that is written from formulas, with no cooker.
#pragma once

#include <functional>

#include "support/scratch_folder.hpp"
#include "world/cooked_world.hpp"
#include "world/light_tile.hpp"
#include "world/tree_tile.hpp"
#include "world/tunnel_tile.hpp"

namespace sprawl {

inline float rugged_hills(DVec2 place) {
  return static_cast<float>(100.0 + 30.0 * std::sin(place.x / 90.0) * std::cos(place.y / 70.0) +
                            3.0 * std::sin(place.x / 11.0 + place.y / 17.0) +
                            0.4 * std::sin(place.x * 0.9) * std::sin(place.y * 1.3));
}

struct CacheRecipe {
  TileRange tiles;
  std::function<float(DVec2)> height = [](DVec2) { return 0.0F; };
  std::function<Cover(DVec2)> cover = [](DVec2) { return Cover::meadow; };
  /// The same in every sector, or tile.
  SectorLook look;
  Mesh outline;
  Mesh skyline;
  Mesh fixture;  ///< Of the one prefab, which is named "fixture".

  [[nodiscard]] TerrainPatch patch(PatchPlace place) const {
    TerrainPatch made;
    const DVec2 corner = place.first_sector().corner();
    const double spacing = terrain_spacing * (1 << place.level);
    for (int row = 0; row < patch_samples; ++row) {
      for (int column = 0; column < patch_samples; ++column) {
        const DVec2 point(corner.x + column * spacing, corner.y + row * spacing);
        made.heights[row * patch_samples + column] = height(point);
        made.cover[row * patch_samples + column] = cover(point);
      }
    }
    return made;
  }

  [[nodiscard]] std::shared_ptr<const CookedWorld> write(const ScratchFolder& folder) const {
    for (int tile = 0; tile < tiles.count(); ++tile) {
      PackWriter pack;
      for (int index = 0; index < sectors_per_tile; ++index) {
        const Sector sector = sector_in_tile(tiles.at(tile), index);
        pack.add(look_piece(sector), look);
        for (PatchPlace place{sector};
             place.level <= top_terrain_level && place.first_sector() == sector; ++place.level) {
          pack.add(terrain_piece(place), patch(place));
        }
      }
      pack.add(outlines_piece, TileOutlines{std::vector(sectors_per_tile, outline)});
      pack.add(skyline_piece, skyline);
      pack.add(lights_piece, LightTile{});
      pack.add(tunnels_piece, TunnelTile{});
      pack.add(near_trees_piece, TreeTile{});
      pack.add(far_trees_piece, TreeTile{});
      require(pack.write(tile_pack(folder.path(), tiles.at(tile)), 0).has_value(), "it is written");
    }
    PackWriter art;
    art.add(mesh_piece("fixture"), fixture);
    art.add(prefab_piece("fixture"), Prefab{.nodes = {{.mesh = "fixture"}}});
    require(art.write(art_pack(folder.path()), 0).has_value(), "it is written");
    const std::vector<TileSummary> summaries(tiles.count(), {.highest = 400.0F});
    return std::make_shared<CookedWorld>(folder.path(),
                                         WorldManifest{{.tiles = tiles}, summaries, {"fixture"}});
  }
};

}  // namespace sprawl
