#include "world/cooked_world.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/process.hpp"
#include "world/cache_inputs.hpp"
#include "world/content_layer.hpp"
#include "world/seal.hpp"

namespace sprawl {
namespace {

template <class Piece>
Result<Piece> read_piece(const Path& pack, std::string_view name) {
  return Pack::open(pack).and_then([&](const Pack& opened) { return opened.read<Piece>(name); });
}

template <>
Result<Bytes> read_piece(const Path& pack, std::string_view name) {
  return Pack::open(pack).and_then([&](const Pack& opened) { return opened.read_bytes(name); });
}

Result<> cook(const Path& folder) {
  const Result<int> status = run_tools({"cook", std::filesystem::absolute(folder).string()});
  SPRAWL_TRY(status);
  if (*status != 0) {
    return fail("{}: the world could not be cooked", folder.string());
  }
  return {};
}

/// Leaves them in ascending order, each once.
template <class Item>
void unite(std::vector<Item>& items, const std::vector<Item>& more) {
  items.append_range(more);
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace

Result<std::shared_ptr<const CookedWorld>> CookedWorld::open(const Path& folder) {
  if (std::error_code error; std::filesystem::is_regular_file(folder, error)) {
    return fail("{}: not a world, which is a folder; `sprawl import map` makes one from a map",
                folder.string());
  }
  if (std::error_code error; !std::filesystem::exists(folder / "world.xml", error)) {
    return fail("{}: not a world, since it has no world.xml", folder.string());
  }
  if (!cache_is_current(folder)) {
    SPRAWL_TRY(cook(folder));
  }
  Result<WorldManifest> manifest = read_piece<WorldManifest>(manifest_pack(folder), manifest_piece);
  if (!manifest && seal_of(folder)) {
    return std::unexpected(damaged_package(manifest.error()));
  }
  SPRAWL_TRY(manifest);
  return std::make_shared<const CookedWorld>(folder, std::move(*manifest));
}

std::shared_ptr<const CookedWorld> CookedWorld::under(ContentLayer layer) const {
  auto world = std::make_shared<CookedWorld>(folder_, manifest_);
  unite(world->manifest_.prefabs, layer.manifest.prefabs);
  unite(world->manifest_.entity_sectors, layer.manifest.entity_sectors);
  world->manifest_.components.append_range(layer.manifest.components);
  world->layer_ = std::make_shared<const ContentLayer>(std::move(layer));
  return world;
}

template <class Piece>
Result<Piece> CookedWorld::read(const Path& pack, std::string_view name, Owner owner) const {
  if (Result<Piece> piece = read_piece<Piece>(pack, name)) {
    return piece;
  }
  const std::scoped_lock lock(repairing_);
  Result<Piece> piece = read_piece<Piece>(pack, name);  // Another thread may have repaired it.
  if (piece || Pack::open(pack).and_then(&Pack::verify)) {
    return piece;  // Cooking a sound pack again would not change it.
  }
  if (seal_of(folder_)) {
    return std::unexpected(damaged_package(piece.error()));
  }
  log_warning("{}; cooking it again", piece.error().message);
  SPRAWL_TRY(owner == Owner::game ? cook_layer(layer_->request) : cook(folder_));
  return read_piece<Piece>(pack, name);
}

template <class Piece>
Result<Piece> CookedWorld::read_art(std::string_view name, std::string_view piece) const {
  if (layer_ && name.contains('.')) {
    const std::string_view model = name.substr(0, name.find('#', name.rfind('.')));
    if (std::ranges::contains(layer_->manifest.models, model)) {
      return read<Piece>(art_pack(layer_->request.cache_owner, name), piece, Owner::game);
    }
  }
  return read<Piece>(art_pack(folder_, name), piece);
}

Result<TerrainPatch> CookedWorld::terrain(PatchPlace place) const {
  return read<TerrainPatch>(tile_pack(folder_, tile_of(place.sector)), terrain_piece(place));
}

Result<SectorSolids> CookedWorld::solids(Sector sector) const {
  return read<SectorSolids>(tile_pack(folder_, tile_of(sector)), solids_piece(sector));
}

Result<SectorLook> CookedWorld::look(Sector sector) const {
  return read<SectorLook>(tile_pack(folder_, tile_of(sector)), look_piece(sector));
}

Result<SectorEntities> CookedWorld::entities(Sector sector) const {
  Result<SectorEntities> own =
      std::ranges::binary_search(own_sectors_, sector)
          ? read<SectorEntities>(entities_pack(folder_, sector), entities_piece)
          : SectorEntities{};
  if (!own || !layer_ || !std::ranges::binary_search(layer_->manifest.entity_sectors, sector)) {
    return own;
  }
  const Result<SectorEntities> laid =
      read<SectorEntities>(layer_->pack, layer_entities_piece(sector), Owner::game);
  SPRAWL_TRY(laid);
  SectorEntities both;  // Of two with one id, the game's is kept.
  std::ranges::set_union(laid->placed, own->placed, std::back_inserter(both.placed), {},
                         &PlacedEntity::id, &PlacedEntity::id);
  return both;
}

Result<LaneTile> CookedWorld::lanes(Tile tile) const {
  return read<LaneTile>(tile_pack(folder_, tile), lanes_piece);
}

Result<TileOutlines> CookedWorld::outlines(Tile tile) const {
  return read<TileOutlines>(tile_pack(folder_, tile), outlines_piece);
}

Result<Mesh> CookedWorld::skyline(Tile tile) const {
  return read<Mesh>(tile_pack(folder_, tile), skyline_piece);
}

Result<Bytes> CookedWorld::tile_bytes(Tile tile, std::string_view name) const {
  return read<Bytes>(tile_pack(folder_, tile), name);
}

Result<Mesh> CookedWorld::mesh(std::string_view name) const {
  return read_art<Mesh>(name, mesh_piece(name));
}

Result<Prefab> CookedWorld::prefab(std::string_view name) const {
  if (layer_ && std::ranges::contains(layer_->manifest.prefabs, name)) {
    return read<Prefab>(layer_->pack, prefab_piece(name), Owner::game);
  }
  Result<Prefab> found = read_art<Prefab>(name, prefab_piece(name));
  if (!found && !name.contains('.') && !std::ranges::contains(manifest_.prefabs, name)) {
    return fail("there is no prefab '{0}'; it would be prefabs/{0}.xml in the game or the world",
                name);
  }
  return found;
}

Result<Texture> CookedWorld::texture(std::string_view name) const {
  return read_art<Texture>(name, texture_piece(name));
}

Result<Rig> CookedWorld::rig(std::string_view name) const {
  return read_art<Rig>(name, rig_piece(name));
}

}  // namespace sprawl
