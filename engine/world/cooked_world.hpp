// Reads a world's cache, and has `sprawl-tools` cook whatever is missing, stale or damaged.
#pragma once

#include <memory>
#include <mutex>

#include "assets/art_source.hpp"
#include "assets/pack.hpp"
#include "world/cache_layout.hpp"
#include "world/sector_pieces.hpp"

namespace sprawl {

struct ContentLayer;

/// Any thread may read. Every call goes to the disk, so keep what is needed again. Sectors and
/// tiles must lie within `info().tiles`.
class CookedWorld : public ArtSource {
 public:
  [[nodiscard]] static Result<std::shared_ptr<const CookedWorld>> open(const Path& folder);

  CookedWorld(Path folder, WorldManifest manifest)
      : folder_(std::move(folder)), manifest_(std::move(manifest)) {}

  /// This world with a game's prefabs, models and entities, which come before its own.
  [[nodiscard]] std::shared_ptr<const CookedWorld> under(ContentLayer layer) const;

  [[nodiscard]] const ContentLayer* layer() const { return layer_.get(); }
  [[nodiscard]] const WorldInfo& info() const { return manifest_.info; }
  [[nodiscard]] const WorldManifest& manifest() const { return manifest_; }
  [[nodiscard]] bool contains(Sector sector) const {
    return info().tiles.contains(tile_of(sector));
  }

  [[nodiscard]] Result<TerrainPatch> terrain(PatchPlace place) const;
  [[nodiscard]] Result<SectorSolids> solids(Sector sector) const;
  [[nodiscard]] Result<SectorLook> look(Sector sector) const;
  [[nodiscard]] Result<SectorEntities> entities(Sector sector) const;
  [[nodiscard]] Result<LaneTile> lanes(Tile tile) const;
  [[nodiscard]] Result<TileOutlines> outlines(Tile tile) const;
  /// A whole tile as one merged block for the far distance, relative to the tile's corner.
  [[nodiscard]] Result<Mesh> skyline(Tile tile) const;
  /// Any other piece of a tile's pack.
  template <class Piece>
  [[nodiscard]] Result<Piece> tile_piece(Tile tile, std::string_view name) const {
    const Result<Bytes> bytes = tile_bytes(tile, name);
    SPRAWL_TRY(bytes);
    if (std::optional<Piece> piece = from_bytes<Piece>(*bytes)) {
      return std::move(*piece);
    }
    return fail("tile {}, {}: the piece '{}' has the wrong size", tile.x, tile.z, name);
  }
  [[nodiscard]] Result<Mesh> mesh(std::string_view name) const override;
  [[nodiscard]] Result<Prefab> prefab(std::string_view name) const override;
  [[nodiscard]] Result<Texture> texture(std::string_view name) const override;
  [[nodiscard]] Result<Rig> rig(std::string_view name) const override;

 private:
  enum class Owner { world, game };

  [[nodiscard]] Result<Bytes> tile_bytes(Tile tile, std::string_view name) const;
  template <class Piece>
  [[nodiscard]] Result<Piece> read(const Path& pack, std::string_view name,
                                   Owner owner = Owner::world) const;
  template <class Piece>
  [[nodiscard]] Result<Piece> read_art(std::string_view name, std::string_view piece) const;

  Path folder_;
  WorldManifest manifest_;
  std::shared_ptr<const ContentLayer> layer_;                   ///< May be null.
  std::vector<Sector> own_sectors_ = manifest_.entity_sectors;  ///< Without the layer's.
  mutable std::mutex repairing_;
};

}  // namespace sprawl
