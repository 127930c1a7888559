#include "render/scene_instances.hpp"

#include <algorithm>

#include "core/profile.hpp"
#include "render/game_shaders.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// Room for a sector's instances, and for more to arrive before it must move.
std::size_t room_for(std::size_t count) {
  return count == 0 ? 0 : count + count / 4 + 8;
}

}  // namespace

Result<> SceneInstances::take_changes(Scene& scene, float tick_fraction, ArtLibrary& art) {
  SPRAWL_ZONE("take render changes");
  if (!std::exchange(fed_, true)) {
    restart_render_feed(scene);
  }
  const RenderChanges changes = take_render_changes(scene);
  const auto place = [&](Entity entity, Colour tint) {
    Pose pose = scene.transforms().between_ticks(entity, tick_fraction);
    pose.scale *= homes_[index_of(entity)].size;
    put(index_of(entity), tint, pose, scene.origin());
  };
  for (const Entity entity : changes.removed) {
    remove(index_of(entity));
    homes_[index_of(entity)].mesh.reset();
    awaiting_.erase(index_of(entity));
    hidden_.erase(index_of(entity));
    posed_.erase(entity);
    sizes_.remove(entity);
  }
  Result<> outcome;  // An entity whose mesh is missing is left out, but the rest are taken.
  for (const auto& [entity, render] : changes.added) {
    homes_.resize(std::max<std::size_t>(homes_.size(), index_of(entity) + 1));
    if (const Result<MeshHandle> mesh = art.mesh(render.mesh)) {
      homes_[index_of(entity)].mesh = *mesh;
      homes_[index_of(entity)].size = sizes_.add(scene, entity);
      place(entity, render.tint);
      if (!(*mesh)->arrived) {
        awaiting_.insert(index_of(entity));
      }
      if ((*mesh)->may_be_skinned) {
        posed_.insert(entity);
      }
    } else {
      outcome = std::unexpected(mesh.error());
    }
  }
  for (const Entity entity : changes.moved) {
    if (const Home& home = homes_[index_of(entity)]; home.group != nullptr) {
      place(entity, home.group->instances[home.place].tint);
    }
  }
  for (const auto& [entity, size] : sizes_.take_changes(scene)) {
    Home& home = homes_[index_of(entity)];
    home.size = size;
    if (home.group != nullptr) {
      place(entity, home.group->instances[home.place].tint);
    }
  }
  for (const auto& [entity, bits] : art.springs().take_changes(scene, changes.added)) {
    if (index_of(entity) < homes_.size() && homes_[index_of(entity)].group != nullptr) {
      const Home& home = homes_[index_of(entity)];
      std::uint32_t& palette = home.group->instances[home.place].palette;
      palette = (palette & ~spring_bits) | bits;
      mark(*home.group, home.place);
    }
  }
  take_postures(scene);
  return outcome;
}

void SceneInstances::take_postures(const Scene& scene) {
  std::erase_if(posed_,
                [this](Entity entity) { return !homes_[index_of(entity)].mesh->may_be_skinned; });
  for (const Entity entity : posed_) {
    const Home& home = homes_[index_of(entity)];
    std::uint32_t& palette = home.group->instances[home.place].palette;
    const std::uint32_t row = palettes_.take(scene, entity) | (palette & spring_bits);
    if (std::exchange(palette, row) != row) {
      mark(*home.group, home.place);
    }
  }
  palettes_.free_untaken();
}

void SceneInstances::forget_scene() {
  changed_.clear();
  homes_.clear();
  tiles_.clear();
  awaiting_.clear();
  posed_.clear();
  hidden_.clear();
  apart_.clear();
  sizes_ = {};
  palettes_.clear();
  fed_ = false;
}

void SceneInstances::set_views(std::uint32_t owner, std::uint8_t views) {
  if (owner < homes_.size() && homes_[owner].group != nullptr) {
    homes_[owner].group->instances[homes_[owner].place].views = views;
    mark(*homes_[owner].group, homes_[owner].place);
  }
}

void SceneInstances::hide(std::span<const Entity> entities) {
  for (const std::uint32_t owner : std::exchange(hidden_, {})) {
    set_views(owner, every_view);
  }
  for (const Entity entity : entities) {
    hidden_.insert(index_of(entity));
    set_views(index_of(entity), 0);
  }
}

void SceneInstances::set_apart(std::span<const ShadedEntity> entities) {
  for (const std::uint32_t owner : std::exchange(apart_, {})) {
    set_views(owner, hidden_.contains(owner) ? 0 : every_view);
  }
  for (const ShadedEntity& shaded : entities) {
    const std::uint32_t owner = apart_.emplace_back(index_of(shaded.entity));
    const bool casts = !shaded.shader->blends && !hidden_.contains(owner);
    set_views(owner, casts ? every_view ^ camera_only : 0);
  }
}

std::optional<SceneInstances::Placed> SceneInstances::find(Entity entity) const {
  const std::uint32_t owner = index_of(entity);
  if (owner >= homes_.size() || homes_[owner].group == nullptr || hidden_.contains(owner)) {
    return std::nullopt;
  }
  const Home& home = homes_[owner];
  return Placed{home.group->instances[home.place], home.group->sector, home.mesh.get()};
}

void SceneInstances::put(std::uint32_t owner, Colour tint, Pose pose, const DVec3& origin) {
  const DVec3 position = origin + DVec3(pose.position);
  const Sector sector = Sector::containing(from_above(position));
  Home& home = homes_[owner];
  if (home.group == nullptr || home.group->sector != sector) {
    const Instance kept = home.group != nullptr ? home.group->instances[home.place] : Instance();
    remove(owner);
    TileGroup& tile = tiles_[tile_of(sector)];
    ++tile.count;
    home.group = &tile.sectors[index_in_tile(sector)];
    home.group->sector = sector;
    home.group->tile = &tile;
    home.place = home.group->instances.size();
    home.group->instances.push_back({.palette = kept.palette});
    home.group->owners.push_back(owner);
  }
  pose.position = position - at_height(sector.corner(), 0.0);
  Instance& instance = home.group->instances[home.place];
  instance.pose = pose;
  instance.tint = tint;
  instance.mesh = home.mesh->id();
  grow_bounds(home);
}

// A sector's bounds are kept relative to its tile.
void SceneInstances::grow_bounds(const Home& home) {
  const Sector sector = home.group->sector;
  Pose pose = home.group->instances[home.place].pose;
  pose.position += Vec3(at_height(sector.corner() - tile_of(sector).corner(), 0.0));
  mark(*home.group, home.place);
  const Box bounds = placed_bounds(home.mesh->bounds, pose);
  home.group->tile->summaries[index_in_tile(sector)].bounds.add(bounds);
  home.group->tile->bounds.add(bounds);
}

void SceneInstances::remove(std::uint32_t owner) {
  Home& home = homes_[owner];
  if (home.group == nullptr) {
    return;
  }
  SectorGroup& group = *std::exchange(home.group, nullptr);
  group.instances[home.place] = group.instances.back();
  group.owners[home.place] = group.owners.back();
  homes_[group.owners.back()].place = home.place;
  group.instances.pop_back();
  group.owners.pop_back();
  --group.tile->count;
  mark(group, home.place);
}

void SceneInstances::mark(SectorGroup& group, std::uint32_t place) {
  if (group.changed.empty()) {
    changed_.push_back(&group);
  }
  group.changed.push_back(place);
}

bool SceneInstances::make_room(SectorGroup& group) {
  if (!group.instances.empty() && group.instances.size() <= group.range.count()) {
    return true;
  }
  group.range = {};
  std::optional<gpu::Range> range = room_.allocate(room_for(group.instances.size()));
  if (!range) {
    return false;
  }
  group.range = std::move(*range);
  for (std::uint32_t place = 0; place < group.instances.size(); ++place) {
    mark(group, place);
  }
  return true;
}

void SceneInstances::grow_buffer(gpu::Recording& recording) {
  std::size_t needed = 0;
  for (auto& [place, tile] : tiles_) {
    for (SectorGroup& group : tile.sectors) {
      group.range = {};
      needed += room_for(group.instances.size());
    }
  }
  const std::size_t capacity = needed + needed / 2 + 4096;
  room_ = gpu::RangeAllocator(capacity);
  recording.retire(std::exchange(
      buffer_, gpu::Buffer(device_, capacity * sizeof(Instance), gpu::Memory::device)));
  for (auto& [place, tile] : tiles_) {
    for (SectorGroup& group : tile.sectors) {
      require(make_room(group), "a new buffer has room for every sector");
    }
  }
}

void SceneInstances::upload(gpu::Recording& recording) {
  palettes_.upload(recording);
  std::erase_if(awaiting_, [this](std::uint32_t owner) {
    const Home& home = homes_[owner];
    if (home.mesh->arrived) {
      grow_bounds(home);
    }
    return home.mesh->arrived;
  });
  if (changed_.empty()) {
    return;
  }
  if (!std::ranges::all_of(changed_, [this](SectorGroup* group) { return make_room(*group); })) {
    grow_buffer(recording);
  }
  std::vector<Instance> instances;
  std::vector<VkBufferCopy> regions;
  for (SectorGroup* group : std::exchange(changed_, {})) {
    std::vector<std::uint32_t> places = std::exchange(group->changed, {});
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    std::erase_if(places,
                  [group](std::uint32_t place) { return place >= group->instances.size(); });
    for (const std::uint32_t place : places) {
      const std::size_t target = (group->range.first() + place) * sizeof(Instance);
      if (regions.empty() || regions.back().dstOffset + regions.back().size != target) {
        regions.push_back({instances.size() * sizeof(Instance), target, 0});
      }
      regions.back().size += sizeof(Instance);
      instances.push_back(group->instances[place]);
    }
    Summary& summary = group->tile->summaries[index_in_tile(group->sector)];
    summary = {group->instances.empty() ? Box() : summary.bounds, group->range.first(),
               static_cast<std::uint32_t>(group->instances.size())};
  }
  recording.upload(recording.scratch_with(instances), buffer_, std::move(regions));
  std::erase_if(tiles_, [](const auto& tile) { return tile.second.count == 0; });
}

void SceneInstances::pick(const Views& views, Batches& batches) const {
  for (const auto& [place, tile] : tiles_) {
    const Vec3 offset = views.offset_of(place.corner());
    if (views.seeing(tile.bounds, offset) == 0) {
      continue;
    }
    for (int index = 0; index < sectors_per_tile; ++index) {
      const Summary& summary = tile.summaries[index];
      if (const std::uint32_t seen = summary.count > 0 ? views.seeing(summary.bounds, offset) : 0) {
        batches.add(buffer_.address() + summary.first * sizeof(Instance), summary.count,
                    views.offset_of(sector_in_tile(place, index).corner()), seen);
      }
    }
  }
}

}  // namespace sprawl
