#include "world/cache_layout.hpp"

#include "core/hash.hpp"
#include "world/cache_inputs.hpp"

namespace sprawl {

std::uint64_t source_fingerprint(const Path& world) {
  std::vector<std::string> files{"world.xml", "components.xml"};
  for (const Path folder : {"map", "heights", "prefabs", "sectors", "overlays", "edits"}) {
    std::error_code error;
    for (const Path& file : std::filesystem::directory_iterator(world / folder, error)) {
      const std::string name = file.filename();
      if (!name.starts_with('.') && !name.ends_with('~')) {  // Editors leave such files about.
        files.push_back(folder / name);
      }
    }
  }
  return stamp_of(world, files);
}

Path manifest_pack(const Path& world) {
  return world / ".cache" / "manifest.pack";
}

Path art_pack(const Path& world, std::string_view name) {
  if (!name.contains('.')) {
    return world / ".cache" / "art.pack";
  }
  const std::size_t mark = name.find('#', name.rfind('.'));
  return world / ".cache" / "models" / fmt::format("{:016x}.pack", hash_text(name.substr(0, mark)));
}

std::string mesh_piece(std::string_view name) {
  return fmt::format("mesh {}", name);
}

std::string prefab_piece(std::string_view name) {
  return fmt::format("prefab {}", name);
}

std::string texture_piece(std::string_view name) {
  return fmt::format("texture {}", name);
}

std::string rig_piece(std::string_view name) {
  return fmt::format("rig {}", name);
}

Path entities_pack(const Path& world, Sector sector) {
  return world / ".cache" / "entities" / fmt::format("{}_{}.pack", sector.x, sector.z);
}

Path tile_pack(const Path& world, Tile tile) {
  return world / ".cache" / "tiles" / fmt::format("{}_{}.pack", tile.x, tile.z);
}

std::string terrain_piece(PatchPlace place) {
  return fmt::format("terrain {} {}", place.level, index_in_tile(place.first_sector()));
}

std::string solids_piece(Sector sector) {
  return fmt::format("solids {}", index_in_tile(sector));
}

std::string look_piece(Sector sector) {
  return fmt::format("look {}", index_in_tile(sector));
}

}  // namespace sprawl
