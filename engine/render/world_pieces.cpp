#include "render/world_pieces.hpp"

#include "render/mesh_clusters.hpp"

namespace sprawl {
namespace {

/// Pieces are loaded from this much farther than they are drawn, so that they arrive in time.
constexpr float lead = 1.15F;
/// Instances get a share of the memory for meshes.
constexpr std::uint32_t mesh_bytes_per_instance = 600;

template <class Square>
GridRange<Square> within(const DVec3& eye, float distance) {
  return GridRange<Square>::touching(Rect{from_above(eye), from_above(eye)}.grown(distance));
}

}  // namespace

WorldPieces::WorldPieces(const gpu::Device& device, std::shared_ptr<const CookedWorld> world,
                         MeshStore& meshes, ArtLibrary& art, const ScenerySettings& settings)
    : world_(std::move(world)),
      meshes_(meshes),
      art_(art),
      settings_(settings),
      instance_buffer_(device, settings.mesh_memory / mesh_bytes_per_instance * sizeof(Instance),
                       gpu::Memory::device),
      instances_(instance_buffer_.size() / sizeof(Instance)) {}

/// Height above the tile's tallest thing counts for half, so that aerial views keep their detail.
float WorldPieces::distance_to(const Rect& area, const DVec3& eye) const {
  const int tile = world_->info().tiles.index_of(Tile::containing(area.centre()));
  const double above = std::max(eye.y - world_->manifest().tiles[tile].highest, 0.0);
  return static_cast<float>(
      glm::length(at_height(area.nearest(from_above(eye)) - from_above(eye), above / 2)));
}

std::vector<Wish<WorldPieces::Key>> WorldPieces::wishes(const DVec3& eye) const {
  std::vector<Wish<Key>> wishes;
  const auto wish = [&](Key key, const Rect& area, float needed_from) {
    const float remoteness = distance_to(area, eye) / needed_from;
    if (remoteness <= keep_remoteness) {
      wishes.push_back({key, remoteness});
    }
    return remoteness <= keep_remoteness;
  };
  const TileRange tiles = within<Tile>(eye, settings_.horizon * keep_remoteness);
  for (int index = 0; index < tiles.count(); ++index) {
    const Tile tile = tiles.at(index);
    const Sector first = sector_in_tile(tile, 0);
    if (world_->info().tiles.contains(tile) &&
        wish({Detail::skyline, first}, tile.area(), settings_.horizon) &&
        wish({Detail::outlines, first}, tile.area(), settings_.outline_distance * lead)) {
      for (int place = 0; place < sectors_per_tile; ++place) {
        const Sector sector = sector_in_tile(tile, place);
        wish({Detail::look, sector}, sector.area(), settings_.look_distance * lead);
      }
    }
  }
  return wishes;
}

Result<WorldPieces::Loaded> WorldPieces::read(Key key) const {
  Loaded loaded;
  if (key.detail == Detail::skyline) {
    Result<Mesh> skyline = world_->skyline(tile_of(key.sector));
    SPRAWL_TRY(skyline);
    take_water(*skyline, tile_of(key.sector).area(), loaded.water);
    loaded.meshes.push_back(std::move(*skyline));
  } else if (key.detail == Detail::outlines) {
    Result<TileOutlines> outlines = world_->outlines(tile_of(key.sector));
    SPRAWL_TRY(outlines);
    loaded.meshes = std::move(outlines->sectors);
    loaded.meshes.resize(sectors_per_tile);
    for (int index = 0; index < sectors_per_tile; ++index) {
      const Sector sector = sector_in_tile(tile_of(key.sector), index);
      take_water(loaded.meshes[index], sector.area(), loaded.water);
    }
  } else {
    Result<SectorLook> look = world_->look(key.sector);
    SPRAWL_TRY(look);
    take_water(look->flat, key.sector.area(), loaded.water);
    loaded.meshes = clusters_of(look->raised);
    for (Mesh& cluster : clusters_of(look->flat)) {
      loaded.meshes.push_back(std::move(cluster));
      ++loaded.flat_meshes;
    }
    loaded.placements = std::move(look->placements);
  }
  return loaded;
}

bool WorldPieces::install(gpu::Recording& recording, Key key, const Loaded& loaded) {
  Piece piece;
  std::vector<Instance> instances;
  for (const Mesh& mesh : loaded.meshes) {
    std::optional<StoredMesh> stored = meshes_.reserve(mesh);
    if (!stored) {
      return false;
    }
    const bool flat = piece.meshes.size() + loaded.flat_meshes >= loaded.meshes.size();
    instances.push_back({.mesh = static_cast<std::uint16_t>(stored->id()),
                         .views = flat ? camera_only : every_view});
    piece.bounds.add(mesh.bounds);
    piece.meshes.push_back(std::move(*stored));
  }
  for (const Placement& placement : loaded.placements) {
    const Pose root{placement.position, glm::angleAxis(placement.yaw, Vec3(0, 1, 0)),
                    placement.scale};
    for (const PrefabPart& part : art_.parts(placement.prefab)) {
      const Result<MeshHandle> mesh = art_.mesh(part.mesh);
      if (!mesh) {  // The built-in ones are loaded already, so ids have run out.
        return false;
      }
      const Pose pose = compose(root, part.pose);
      instances.push_back({pose, part.tint == Colour() ? placement.tint : part.tint,
                           static_cast<std::uint16_t>((*mesh)->id())});
      if (part.tree) {
        instances.back().level = has_impostor;
        instances.back().palette = art_.springs().of_scenery(*part.tree, part.pose);
      }
      piece.art.insert(*mesh);
      piece.awaited.emplace_back(mesh->get(),
                                 piece.parts.emplace_back(placement.id, instances.back()));
    }
  }
  std::optional<gpu::Range> range = instances_.allocate(instances.size());
  if (!range) {
    return false;
  }
  piece.instances = std::move(*range);
  piece.water = loaded.water;

  for (std::size_t index = 0; index < loaded.meshes.size(); ++index) {
    meshes_.upload(recording, piece.meshes[index], loaded.meshes[index]);
  }
  recording.upload(recording.scratch_with(instances), instance_buffer_,
                   piece.instances.first() * sizeof(Instance));
  awaiting_ = true;
  hiding_ = hiding_ || gone_.contains(key.sector);
  pieces_.emplace(key, std::move(piece));
  return true;
}

void WorldPieces::set_gone(const std::map<Sector, std::vector<StableId>>& gone) {
  if (gone != gone_) {
    gone_ = gone;
    hiding_ = true;
  }
}

void WorldPieces::hide_gone(gpu::Recording& recording) {
  if (!std::exchange(hiding_, false)) {
    return;
  }
  for (auto& [key, piece] : pieces_) {
    const auto found = gone_.find(key.sector);
    std::vector<StableId> gone = found != gone_.end() ? found->second : std::vector<StableId>();
    if (piece.parts.empty() || piece.hidden == gone) {
      continue;
    }
    piece.hidden = std::move(gone);
    ++version_;
    std::vector<Instance> instances;
    for (const auto& [placement, instance] : piece.parts) {
      const bool hidden = std::ranges::binary_search(piece.hidden, placement);
      instances.emplace_back(instance).views = hidden ? 0 : every_view;
    }
    recording.barrier(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_TRANSFER_BIT);
    recording.upload(recording.scratch_with(instances), instance_buffer_,
                     (piece.instances.first() + piece.meshes.size()) * sizeof(Instance));
  }
}

void WorldPieces::note_arrivals() {
  if (!std::exchange(awaiting_, false)) {
    return;
  }
  for (auto& [key, piece] : pieces_) {
    const auto waiting = [](const auto& part) { return !part.first->arrived; };
    const auto arrived = std::ranges::stable_partition(piece.awaited, waiting);
    for (const auto& [mesh, part] : arrived) {
      const Pose& pose = part.instance.pose;
      piece.bounds.add(placed_bounds(mesh->bounds, pose));
      if (mesh->lamp) {
        piece.lamps.emplace_back(part.placement, pose.apply(*mesh->lamp));
        ++version_;
      }
    }
    piece.awaited.erase(arrived.begin(), arrived.end());
    piece.awaited.shrink_to_fit();
    awaiting_ = awaiting_ || !piece.awaited.empty();
  }
}

std::vector<Vec3> WorldPieces::lamps(const DVec3& origin) const {
  std::vector<Vec3> lamps;
  for (const auto& [key, piece] : pieces_) {
    for (const auto& [placement, lamp] : piece.lamps) {
      if (!std::ranges::binary_search(piece.hidden, placement)) {
        lamps.push_back(Vec3(at_height(key.sector.corner(), 0.0) - origin) + lamp);
      }
    }
  }
  return lamps;
}

const WorldPieces::Piece* WorldPieces::find(Detail detail, Sector sector) const {
  const auto found = pieces_.find({detail, sector});
  return found != pieces_.end() ? &found->second : nullptr;
}

std::span<const WaterSheet> WorldPieces::water_of(Tile tile) const {
  for (const Detail detail : {Detail::outlines, Detail::skyline}) {
    if (const Piece* piece = find(detail, sector_in_tile(tile, 0))) {
      return piece->water;
    }
  }
  return {};
}

void WorldPieces::pick_tile(const Views& views, float detail, Tile tile, const Piece& skyline,
                            std::vector<Pick>& picks) const {
  const auto consider = [&](const Rect& area, const Box& bounds, Pick pick) {
    pick.offset = views.offset_of(area.min);
    pick.views = bounds.empty() ? 0 : views.seeing(bounds, pick.offset);
    if (pick.views != 0) {
      picks.push_back(pick);
    }
  };
  const auto consider_whole = [&](const Rect& area, const Piece& piece, float distance) {
    consider(area, piece.bounds,
             {distance, piece.meshes, piece.instances.first(), piece.instances.count()});
  };
  const float tile_distance = distance_to(tile.area(), views.eye());
  const Piece* outlines = find(Detail::outlines, sector_in_tile(tile, 0));
  if (outlines == nullptr || tile_distance > settings_.outline_distance * detail) {
    consider_whole(tile.area(), skyline, tile_distance);
    return;
  }
  for (int index = 0; index < sectors_per_tile; ++index) {
    const Sector sector = sector_in_tile(tile, index);
    const float distance = distance_to(sector.area(), views.eye());
    const Piece* look =
        distance <= settings_.look_distance * detail ? find(Detail::look, sector) : nullptr;
    if (look != nullptr) {
      consider_whole(sector.area(), *look, distance);
    } else if (const StoredMesh& outline = outlines->meshes[index]; outline.indices.count() > 0) {
      consider(sector.area(), outline.bounds,
               {distance, {&outline, 1}, outlines->instances.first() + index, 1});
    }
  }
}

float WorldPieces::whole_within(const DVec3& eye, float detail, float limit) const {
  const SectorRange sectors = within<Sector>(eye, limit + sector_overhang);
  const float farthest = std::min(settings_.look_distance, settings_.outline_distance) * detail;
  for (int index = 0; index < sectors.count(); ++index) {
    const Sector sector = sectors.at(index);
    if (!world_->contains(sector)) {
      continue;
    }
    const Sector first = sector_in_tile(tile_of(sector), 0);
    if (distance_to(sector.area(), eye) > std::min(farthest, settings_.horizon) ||
        find(Detail::look, sector) == nullptr || find(Detail::outlines, first) == nullptr ||
        find(Detail::skyline, first) == nullptr) {
      const DVec2 nearest = sector.area().grown(sector_overhang).nearest(from_above(eye));
      limit = std::min(limit, static_cast<float>(glm::distance(nearest, from_above(eye))));
    }
  }
  return limit;
}

void WorldPieces::pick(const Views& views, float detail, Kinds hidden, Batches& batches) const {
  std::vector<Pick> picks;
  for (const auto& [key, piece] : pieces_) {
    if (key.detail != Detail::skyline) {
      break;
    }
    const Tile tile = tile_of(key.sector);
    if (distance_to(tile.area(), views.eye()) <= settings_.horizon) {
      pick_tile(views, detail, tile, piece, picks);
    }
  }
  std::ranges::stable_sort(picks, {}, &Pick::distance);
  for (const Pick& pick : picks) {
    const std::uint32_t first = hidden.has(Kind::building) ? pick.meshes.size() : 0;
    const std::uint32_t end = hidden.has(Kind::object) ? pick.meshes.size() : pick.count;
    batches.add(instance_buffer_.address() + (pick.first + first) * sizeof(Instance), end - first,
                pick.offset, pick.views);
    for (const StoredMesh& mesh : pick.meshes) {
      batches.meshes[std::to_underlying(DrawGroup::patterned)].push_back(mesh.id());
    }
  }
}

}  // namespace sprawl
