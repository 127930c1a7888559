#include "cook/overlays.hpp"

#include <algorithm>
#include <set>

#include "cook/content.hpp"
#include "core/log.hpp"
#include "core/nearest_name.hpp"
#include "map/source.hpp"

namespace sprawl {
namespace {

bool may_reach(const Rebuilding& edit, Tile tile) {
  const Rect area = edit.point ? Rect{*edit.point, *edit.point}.grown(largest_feature / 2.0)
                               : bounds_of(edit.district);
  return edit.building != 0 || area.overlaps(tile.area());
}

bool takes(const Rebuilding& edit, const Building& building, const Rect& bounds) {
  if (edit.point) {
    return bounds.contains(*edit.point) &&
           std::ranges::any_of(building.parts, [&](const BuildingPart& part) {
             return contains(part.shape, *edit.point);
           });
  }
  if (edit.building != 0) {
    return edit.building == building.id;
  }
  return std::ranges::any_of(edit.choices,
                             [&](const PrefabChoice& choice) {
                               return std::ranges::contains(choice.uses, building.use);
                             }) &&
         contains(edit.district, bounds.centre());
}

}  // namespace

Result<> check_prefab(const Content& content, const std::string& prefab, std::string_view place) {
  if (content.prefabs().contains(prefab)) {
    return {};
  }
  std::vector<std::string_view> known;
  std::ranges::transform(content.prefabs(), std::back_inserter(known),
                         [](const auto& entry) -> std::string_view { return entry.first; });
  return fail("{}: there is no prefab '{}'{}", place, prefab, nearest_name(prefab, known));
}

Result<> Overlays::measure(const Content& content, const MapOverlay& edits) {
  for (const Rebuilding& edit : edits.rebuildings) {
    for (const PrefabChoice& choice : edit.choices) {
      SPRAWL_TRY(check_prefab(content, choice.prefab, choice.place));
      if (!models_.contains(choice.prefab)) {
        const Result<BuildingModel> model = measure_building(content, choice.prefab);
        if (!model) {
          return fail("{}: {}", choice.place, model.error().message);
        }
        models_[choice.prefab] = {*model, hash_bytes(to_bytes(*model))};
      }
      const Vec3 size = models_.at(choice.prefab).model.bounds.size();
      if (size.y > 100.0F * std::min(size.x, size.z) ||
          (edit.fit == Fit::none && glm::length(size) > largest_feature)) {
        return fail(
            "{}: the prefab '{}' measures {:.3g} by {:.3g} m and is {:.3g} m high, which will not "
            "do for a building",
            choice.place, choice.prefab, size.x, size.z, size.y);
      }
    }
  }
  return {};
}

Result<> Overlays::match(const Path& world, const MapOverlay& edits, Tile tile) {
  std::vector<const Rebuilding*> near;
  for (const Rebuilding& edit : edits.rebuildings) {
    if (may_reach(edit, tile)) {
      near.push_back(&edit);
    }
  }
  const Result<Features> features = near.empty() ? Features{} : read_features(world, tile);
  SPRAWL_TRY(features);
  TileEdits& own = tiles_.at(tile);
  for (const Building& building : features->buildings) {
    const Rect bounds = bounds_of(building);
    const Rebuilding* winner = nullptr;
    for (const Rebuilding* edit : near) {
      if (takes(*edit, building, bounds)) {
        own.matched.push_back(edit);
        winner = edit;
      }
    }
    if (winner == nullptr) {
      continue;
    }
    Replacement& replacement = own.buildings[building.id] = {.fit = winner->fit};
    own.key = hash_pair(own.key, hash_pair(building.id, std::to_underlying(winner->fit)));
    for (const PrefabChoice& choice : winner->choices) {
      if (winner->district.empty() || std::ranges::contains(choice.uses, building.use)) {
        replacement.models.push_back(&models_.at(choice.prefab).model);
        own.key = hash_pair(own.key, models_.at(choice.prefab).key);
      }
    }
  }
  return {};
}

Result<Overlays> Overlays::read(const Content& content, TileRange tiles, Jobs& jobs) {
  MapOverlay edits;
  for (const Path& file : xml_files_in(content.folder() / "overlays")) {
    SPRAWL_TRY(read_overlay(file, edits));
  }
  // The last that takes a footprint wins, so single buildings go after districts.
  std::ranges::stable_partition(edits.rebuildings,
                                [](const auto& edit) { return !edit.district.empty(); });
  Overlays overlays;
  SPRAWL_TRY(overlays.measure(content, edits));
  for (int index = 0; index < tiles.count(); ++index) {
    overlays.tiles_.try_emplace(tiles.at(index));
  }
  const auto match = [&](std::size_t index) {
    return overlays.match(content.folder(), edits, tiles.at(static_cast<int>(index)));
  };
  SPRAWL_TRY(jobs.try_each(tiles.count(), match));

  std::set<const Rebuilding*> matched;
  for (auto& [tile, own] : overlays.tiles_) {
    matched.insert_range(std::exchange(own.matched, {}));
  }
  for (const Rebuilding& edit : edits.rebuildings) {
    if (!matched.contains(&edit)) {
      log_warning("{}: ignored, since the map has no such building", edit.place);
    }
  }
  for (const OverlayProp& added : edits.props) {
    SPRAWL_TRY(check_prefab(content, added.prop.prefab, added.place));
    const auto own = overlays.tiles_.find(Tile::containing(added.prop.position));
    if (own == overlays.tiles_.end()) {
      log_warning("{}: ignored, since it is outside the world", added.place);
      continue;
    }
    own->second.props.push_back(added);
    own->second.key = hash_bytes(to_bytes(Vec2(added.yaw, added.scale)),
                                 hash_pair(own->second.key, added.prop.id));
  }
  return overlays;
}

const Replacement* Overlays::replacement(const Building& building) const {
  const auto& buildings = tiles_.at(Tile::containing(bounds_of(building).centre())).buildings;
  const auto found = buildings.find(building.id);
  return found == buildings.end() ? nullptr : &found->second;
}

std::span<const OverlayProp> Overlays::props(Tile tile) const {
  return tiles_.at(tile).props;
}

std::uint64_t Overlays::key(Tile tile) const {
  return tiles_.at(tile).key;
}

}  // namespace sprawl
