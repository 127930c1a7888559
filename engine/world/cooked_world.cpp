#include "world/cooked_world.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/process.hpp"
#include "world/cache_inputs.hpp"

namespace sprawl {
namespace {

template <class Piece>
Result<Piece> read_piece(const Path& pack, std::string_view name) {
  return Pack::open(pack).and_then([&](const Pack& opened) { return opened.read<Piece>(name); });
}

Result<> cook(const Path& folder) {
  const Result<int> status = run_tools({"cook", std::filesystem::absolute(folder).string()});
  SPRAWL_TRY(status);
  if (*status != 0) {
    return fail("{}: the world could not be cooked", folder.string());
  }
  return {};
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
  SPRAWL_TRY(manifest);
  return std::make_shared<const CookedWorld>(folder, std::move(*manifest));
}

template <class Piece>
Result<Piece> CookedWorld::read(const Path& pack, std::string_view name) const {
  if (Result<Piece> piece = read_piece<Piece>(pack, name)) {
    return piece;
  }
  const std::scoped_lock lock(repairing_);
  Result<Piece> piece = read_piece<Piece>(pack, name);  // Another thread may have repaired it.
  if (piece || Pack::open(pack).and_then(&Pack::verify)) {
    return piece;  // Cooking a sound pack again would not change it.
  }
  log_warning("{}; cooking it again", piece.error().message);
  SPRAWL_TRY(cook(folder_));
  return read_piece<Piece>(pack, name);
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
  if (!std::ranges::binary_search(manifest_.entity_sectors, sector)) {
    return SectorEntities{};
  }
  return read<SectorEntities>(entities_pack(folder_, sector), entities_piece);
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

Result<Mesh> CookedWorld::mesh(std::string_view name) const {
  return read<Mesh>(art_pack(folder_, name), mesh_piece(name));
}

Result<Prefab> CookedWorld::prefab(std::string_view name) const {
  Result<Prefab> found = read<Prefab>(art_pack(folder_, name), prefab_piece(name));
  if (!found && !name.contains('.') && !std::ranges::contains(manifest_.prefabs, name)) {
    return fail("there is no prefab '{0}'; it would be prefabs/{0}.xml in the world", name);
  }
  return found;
}

Result<Texture> CookedWorld::texture(std::string_view name) const {
  return read<Texture>(art_pack(folder_, name), texture_piece(name));
}

Result<Rig> CookedWorld::rig(std::string_view name) const {
  return read<Rig>(art_pack(folder_, name), rig_piece(name));
}

}  // namespace sprawl
