#include "render/map_lamps.hpp"

#include "scene/cases.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"
#include "world/light_tile.hpp"

namespace sprawl {
namespace {

/// Those of a new entity of it. A scene of its own judges the switches.
std::vector<Lamp> lamps_in(Prefab prefab) {
  Jobs jobs(1);
  Scene scene(jobs);
  add_lights(scene);
  drop_unknown_components(prefab, scene);
  std::vector<Lamp> lamps;
  if (instantiate(scene, prefab)) {  // The art library reports one that cannot be made.
    settle_cases(scene);
    for (const auto [entity, light] :
         scene.registry().view<Light>(entt::exclude<SwitchedOff, Unseen>).each()) {
      if (light.on) {
        lamps.push_back(placed(lamp_of(light), scene.transforms().world(entity)));
      }
    }
  }
  return lamps;
}

Lamp lamp_of(const BuiltLight& built) {
  using enum BuiltLight::Kind;
  const bool spills = built.kind == shop || built.kind == window;
  // A room's lamps hang high, so its light falls outwards and down.
  const Vec3 slant(0.0F, spills ? -0.55F : 0.0F, 0.0F);
  const float strength = built.kind == shop ? 0.09F : (built.kind == window ? 0.05F : 0.22F);
  return lamp_of(
      Light{.colour = built.colour,
            .strength = strength * built.radius * built.radius,
            .radius = built.radius,
            .size = 0.25F * built.radius,
            .angle = spills ? 160.0F : 200.0F,
            .softness = spills ? 0.8F : 0.4F,
            .offset = built.position + built.normal * 0.1F,
            .direction = built.normal + slant,
            .glare = spills ? 0.0F : 0.3F,
            .when = built.kind == lamp_by_day ? Light::When::always : Light::When::night});
}

float distance_to(const Box& bounds, const Vec3& offset) {
  return glm::length(glm::clamp(Vec3(0.0F), bounds.min + offset, bounds.max + offset));
}

bool is_seen(const Views& views, const Box& bounds, const Vec3& offset) {
  return !bounds.empty() && (views.seeing(bounds, offset) & 1U) != 0;
}

}  // namespace

MapLamps::MapLamps(const gpu::Device& device, std::shared_ptr<const CookedWorld> world, float reach)
    : device_(device), world_(std::move(world)), reach_(reach) {}

std::vector<Wish<Tile>> MapLamps::wishes(const DVec3& eye) const {
  const DVec2 below = from_above(eye);
  const TileRange tiles = TileRange::touching(Rect{below, below}.grown(reach_ * keep_remoteness));
  std::vector<Wish<Tile>> wishes;
  for (int index = 0; index < tiles.count(); ++index) {
    const Tile tile = tiles.at(index);
    const float remoteness =
        static_cast<float>(glm::distance(tile.area().nearest(below), below)) / reach_;
    if (world_->info().tiles.contains(tile) && remoteness <= keep_remoteness) {
      wishes.push_back({tile, remoteness});
    }
  }
  return wishes;
}

const std::vector<Lamp>& MapLamps::lamps_of(std::uint64_t prefab) const {
  const auto [known, is_new] = prefabs_.try_emplace(prefab);
  if (is_new) {
    for (const std::string& name : world_->manifest().prefabs) {
      if (hash_text(name) == prefab) {
        known->second = world_->prefab(name).transform(lamps_in).value_or(std::vector<Lamp>());
      }
    }
  }
  return known->second;
}

Result<MapLamps::Loaded> MapLamps::read(Tile tile) const {
  Result<LightTile> cooked = world_->tile_piece<LightTile>(tile, lights_piece);
  SPRAWL_TRY(cooked);
  cooked->sectors.resize(sectors_per_tile);
  Loaded loaded(sectors_per_tile);
  for (int index = 0; index < sectors_per_tile; ++index) {
    const Vec3 corner = at_height(sector_in_tile(tile, index).corner() - tile.corner(), 0.0);
    SectorLamps& sector = loaded[index];
    const auto add = [&](Lamp lamp, StableId owner) {
      lamp.position += corner;
      lamp.phase = static_cast<float>(owner % 64);
      sector.lamps.push_back(lamp);
      sector.owners.push_back(owner);
      sector.bounds.add(Box{lamp.position - lamp.radius, lamp.position + lamp.radius});
      sector.widest = std::max(sector.widest, lamp.radius);
      sector.shines_by_day = sector.shines_by_day || lamp.by_day > 0.0F;
    };
    for (const BuiltLight& built : cooked->sectors[index].built) {
      add(lamp_of(built), 0);
    }
    for (const Placement& placement : cooked->sectors[index].placements) {
      const Pose pose{placement.position, glm::angleAxis(placement.yaw, Vec3(0, 1, 0)),
                      placement.scale};
      for (const Lamp& lamp : lamps_of(placement.prefab)) {
        add(placed(lamp, pose), placement.id);
      }
    }
  }
  return loaded;
}

bool MapLamps::install(gpu::Recording& /*recording*/, Tile tile, const Loaded& loaded) {
  Held& held = tiles_[tile];
  held.sectors = loaded;
  for (const SectorLamps& sector : loaded) {
    if (!sector.bounds.empty()) {
      held.bounds.add(sector.bounds);
    }
  }
  return true;
}

void MapLamps::evict(Tile tile) {
  unused_.push_back(std::move(tiles_.at(tile).glares));
  tiles_.erase(tile);
}

void MapLamps::set_gone(const Gone& gone) {
  if (gone == gone_) {
    return;
  }
  std::vector<std::pair<Sector, std::vector<StableId>>> changes;
  std::set_symmetric_difference(gone.begin(), gone.end(), gone_.begin(), gone_.end(),
                                std::back_inserter(changes));
  for (const auto& [sector, placements] : changes) {
    if (const auto held = tiles_.find(tile_of(sector)); held != tiles_.end()) {
      held->second.stale = true;
    }
  }
  gone_ = gone;
}

void MapLamps::add_lit(Sector sector, const SectorLamps& held, std::vector<Lamp>& lamps) const {
  const auto gone = gone_.find(sector);
  for (std::size_t index = 0; index < held.lamps.size(); ++index) {
    if (gone == gone_.end() || !std::ranges::binary_search(gone->second, held.owners[index])) {
      lamps.push_back(held.lamps[index]);
    }
  }
}

void MapLamps::upload(gpu::Recording& recording) {
  for (gpu::Buffer& buffer : std::exchange(unused_, {})) {
    recording.retire(std::move(buffer));
  }
  for (auto& [tile, held] : tiles_) {
    if (!std::exchange(held.stale, false)) {
      continue;
    }
    std::vector<Lamp> lamps;
    for (int index = 0; index < sectors_per_tile; ++index) {
      add_lit(sector_in_tile(tile, index), held.sectors[index], lamps);
    }
    std::vector<Glare> glares;
    for (const bool by_day : {true, false}) {
      held.day_glare_count = glares.size();
      for (const Lamp& lamp : lamps) {
        if (lamp.glare > 0.0F && (lamp.by_day > 0.0F) == by_day) {
          glares.push_back(glare_of(lamp));
        }
      }
    }
    held.glare_count = glares.size();
    recording.retire(std::exchange(held.glares, {}));
    if (!glares.empty()) {
      held.glares = gpu::Buffer(device_, glares.size() * sizeof(Glare), gpu::Memory::device);
      recording.upload(recording.scratch_with(glares), held.glares, 0);
      recording.barrier(VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT);
    }
  }
}

void MapLamps::gather(const Views& views, float distance, bool dark,
                      std::vector<Lamp>& lamps) const {
  for (const auto& [tile, held] : tiles_) {
    const Vec3 offset = views.offset_of(tile.corner());
    if (!is_seen(views, held.bounds, offset)) {
      continue;
    }
    const std::size_t first = lamps.size();
    for (int index = 0; index < sectors_per_tile; ++index) {
      const SectorLamps& sector = held.sectors[index];
      if (!sector.lamps.empty() && (dark || sector.shines_by_day) &&
          distance_to(sector.bounds, offset) < lighting_distance(sector.widest, distance) &&
          is_seen(views, sector.bounds, offset)) {
        add_lit(sector_in_tile(tile, index), sector, lamps);
      }
    }
    for (Lamp& lamp : std::span(lamps).subspan(first)) {
      lamp.position += offset;
    }
  }
}

void MapLamps::gather_glares(const Views& views, bool dark,
                             std::vector<GlareBatch>& batches) const {
  for (const auto& [tile, held] : tiles_) {
    const Vec3 offset = views.offset_of(tile.corner());
    if (is_seen(views, held.bounds, offset) && distance_to(held.bounds, offset) < reach_) {
      add_batches(batches,
                  {held.glares.address(), offset, dark ? held.glare_count : held.day_glare_count});
    }
  }
}

}  // namespace sprawl
