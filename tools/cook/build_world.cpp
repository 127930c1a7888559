#include "cook/build_world.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "assets/pack.hpp"
#include "cook/content.hpp"
#include "cook/cook_tile.hpp"
#include "cook/map_edits.hpp"
#include "core/log.hpp"
#include "core/progress.hpp"
#include "map/source.hpp"
#include "roads/prepare_roads.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

/// In a tile's pack: the prefabs that its props name, which must still be there when it is kept.
constexpr std::string_view props_piece = "prop prefabs";

std::optional<Pack> sound_pack(const Path& path) {
  Result<Pack> pack = Pack::open(path);
  if (!pack || !pack->verify()) {
    return std::nullopt;
  }
  return std::move(*pack);
}

/// An edit in a misnamed file would otherwise just fail to show.
void warn_of_unread_files(const Path& folder, TileRange tiles) {
  for (const auto file_of : {features_file, heights_file}) {
    const Path first = file_of(folder, tiles.first);
    std::set<Path> unread;
    std::error_code error;
    for (const Path& file : std::filesystem::directory_iterator(first.parent_path(), error)) {
      if (file.extension() == first.extension()) {
        unread.insert(file);
      }
    }
    for (int index = 0; index < tiles.count(); ++index) {
      unread.erase(file_of(folder, tiles.at(index)));
    }
    if (!unread.empty()) {
      log_warning("{}{}: ignored, since the world's tiles run from {} to {}",
                  unread.begin()->string(),
                  unread.size() > 1 ? fmt::format(" and {} more", unread.size() - 1) : "",
                  first.filename().string(), file_of(folder, tiles.last).filename().string());
    }
  }
}

/// A hash of the contents of each tile's source files, and of what overlays do to it.
Result<std::vector<std::uint64_t>> hash_sources(const Path& folder, TileRange tiles,
                                                const Overlays& overlays, Jobs& jobs) {
  std::vector<std::uint64_t> hashes(tiles.count());
  const auto hash_tile = [&](std::size_t index) -> Result<> {
    const Tile tile = tiles.at(static_cast<int>(index));
    const Path file = features_file(folder, tile);
    std::error_code error;
    const Result<Bytes> features = std::filesystem::exists(file, error) ? read_file(file) : Bytes{};
    SPRAWL_TRY(features);
    const Result<HeightGrid> land = read_heights(folder, tile);  // In metres: world.xml scales it.
    SPRAWL_TRY(land);
    hashes[index] = hash_bytes(std::as_bytes(std::span(land->heights)),
                               hash_bytes(*features, overlays.key(tile)));
    return {};
  };
  SPRAWL_TRY(jobs.try_each(hashes.size(), hash_tile));
  return hashes;
}

std::uint64_t tile_key(const WorldManifest& world, Tile tile,
                       std::span<const std::uint64_t> source_hashes) {
  const TileRange around = tiles_around(tile, world.info.tiles);
  std::uint64_t key = hash_pair(hash_bytes(to_bytes(std::array{tile, around.first, around.last})),
                                std::to_underlying(world.info.driving_side));
  key =
      hash_pair(key, hash_pair(world.info.on_earth, std::to_underlying(tradition_of(world.info))));
  for (int index = 0; index < around.count(); ++index) {
    key = hash_pair(key, source_hashes[world.info.tiles.index_of(around.at(index))]);
  }
  return key;
}

Result<CookedTile> refresh_tile(SourceTiles& source, const Content& content,
                                const Overlays& overlays, const WorldInfo& world, Tile tile,
                                std::uint64_t map_key) {
  const Path path = tile_pack(source.folder(), tile);
  const std::uint64_t key = map_key ^ source.edits().key(tile);
  const std::optional<Pack> earlier = sound_pack(path);
  if (earlier && earlier->key() == key) {
    const auto named = earlier->read<std::vector<std::string>>(props_piece);
    if (named && std::ranges::all_of(
                     *named, [&](const auto& name) { return content.prefabs().contains(name); })) {
      const auto kept = [](const TileSummary& summary) { return CookedTile{summary}; };
      return earlier->read<TileSummary>(summary_piece).transform(kept);
    }
  }
  const Result<Neighbourhood> neighbourhood = Neighbourhood::read(source, world, tile);
  SPRAWL_TRY(neighbourhood);
  std::vector<std::string> named;
  for (const Prop& prop : neighbourhood->own().props) {
    if (!std::ranges::contains(named, prop.prefab)) {
      const Path file = features_file(source.folder(), tile);
      SPRAWL_TRY(
          check_prefab(content, prop.prefab, fmt::format("{}: prop {}", file.string(), prop.id)));
      named.push_back(prop.prefab);
    }
  }
  PackWriter pack;
  pack.add(props_piece, named);
  Result<CookedTile> cooked =
      cook_tile(*neighbourhood, overlays, map_key, earlier ? &*earlier : nullptr, pack);
  if (!cooked) {  // Another cooker has replaced the earlier pack meanwhile.
    pack = {};
    pack.add(props_piece, named);
    cooked = cook_tile(*neighbourhood, overlays, map_key, nullptr, pack);
  }
  SPRAWL_TRY(cooked);
  SPRAWL_TRY(pack.write(path, key));
  return cooked;
}

}  // namespace

Result<> build_world(Map map, const Path& folder, Jobs& jobs) {
  prepare_roads(map, jobs);
  SPRAWL_TRY(write_source(map, folder, jobs));
  map = {};  // Cooking needs only a few tiles in memory.
  SPRAWL_TRY(cook_world(folder, jobs));
  return {};
}

Result<std::size_t> cook_world(const Path& folder, Jobs& jobs) {
  // Taken first, so that a file edited during the work leaves the cache stale.
  const std::uint64_t fingerprint = source_fingerprint(folder);
  const Result<WorldInfo> info = read_world_info(folder);
  SPRAWL_TRY(info);
  warn_of_unread_files(folder, info->tiles);
  const Result<std::unique_ptr<Content>> opened = Content::open(folder, jobs);
  SPRAWL_TRY(opened);
  Content& content = **opened;
  SPRAWL_TRY(content.expand(info->tiles));
  const Result<Overlays> overlays = Overlays::read(content, info->tiles, jobs);
  SPRAWL_TRY(overlays);
  const Result<MapEdits> edits = MapEdits::read(content, info->tiles);
  SPRAWL_TRY(edits);
  const Result<std::vector<std::uint64_t>> hashes =
      hash_sources(folder, info->tiles, *overlays, jobs);
  SPRAWL_TRY(hashes);

  WorldManifest manifest{*info, std::vector<TileSummary>(hashes->size())};
  SourceTiles source(folder, *edits, jobs.threads());
  Progress progress("Cooking tiles", manifest.tiles.size());
  std::atomic<std::size_t> sectors = 0;
  const auto refresh = [&](std::size_t index) -> Result<> {
    const Tile tile = info->tiles.at(static_cast<int>(index));
    const Result<CookedTile> cooked =
        refresh_tile(source, content, *overlays, *info, tile, tile_key(manifest, tile, *hashes));
    SPRAWL_TRY(cooked);
    manifest.tiles[index] = cooked->summary;
    sectors += cooked->sectors;
    progress.advance();
    return {};
  };
  SPRAWL_TRY(jobs.try_each(manifest.tiles.size(), refresh));
  SPRAWL_TRY(content.write(manifest));

  PackWriter pack;
  pack.add(manifest_piece, manifest);
  pack.add(inputs_piece, content.inputs());
  SPRAWL_TRY(pack.write(manifest_pack(folder), fingerprint));
  return sectors.load();
}

}  // namespace sprawl
