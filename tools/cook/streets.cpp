#include "cook/streets.hpp"

#include <algorithm>
#include <map>

#include "cook/pavement.hpp"
#include "cook/woods.hpp"
#include "core/random.hpp"
#include "map/polyline.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct StreetSettings {
  float steepest_bay = 0.2F;  ///< Rise over run.
  float roughest_bay = 0.12F;
  float nose_in_share = 0.7F;
  double berth = 14.0;
  double offshore = 4.0;
  double fairway = 12.0;       ///< From the shore, where there must still be open water.
  double harbour_reach = 45;   ///< From a building.
  float harbour_share = 0.5F;  ///< Of the shores within that.
};
constexpr StreetSettings settings;

StableId id_at(const DVec2& point) {
  const IVec2 cell(glm::floor(point));
  return hash_pair(hash_pair(cell.x, cell.y), hash_text("parking place"));
}

/// Whether the lane next to the pavement runs against it.
bool runs_against(const LaneTile& lanes, const std::multimap<StableId, const Lane*>& by_road,
                  const Lane& pavement) {
  const std::span<const Vec3> kerb = lanes.points_of(pavement);
  std::pair best{std::numeric_limits<float>::max(), false};
  for (auto [entry, end] = by_road.equal_range(pavement.road); entry != end; ++entry) {
    const std::span<const Vec3> lane = lanes.points_of(*entry->second);
    const auto gap = [&](const Vec3& start, const Vec3& finish) {
      return glm::distance(start, kerb.front()) + glm::distance(finish, kerb.back());
    };
    best = std::min({best, std::pair(gap(lane.front(), lane.back()), false),
                     std::pair(gap(lane.back(), lane.front()), true)});
  }
  return best.second;
}

std::optional<ParkingPlace> place_in(const Site& site, const Clutter& clutter, const Edge& bay) {
  const DVec2 middle = bay.at(0.5);
  const auto ground = [&](const DVec2& point) {
    return at_height(point - site.source.tile().corner(), site.ground.height_at(point));
  };
  const DVec3 rear = ground(bay.at(0.2));
  const DVec3 front = ground(bay.at(0.8));
  const DVec3 across = ground(middle + bay.outwards()) - ground(middle - bay.outwards());
  const Vec3 normal(glm::normalize(glm::cross(across, front - rear)));
  const auto is_taken = [&](double share) {
    const DVec2 point = bay.at(share);
    return clutter.has_post(point, 1.4) || clutter.has_strip(point, 0.0) ||
           site.footprints.covers(point, 1.1) || site.roads.covers(point, 1.1) ||
           site.water.shore().near(point) < 2.0F || site.land_use.near(point) != LandUse::car_park;
  };
  if (glm::length(from_above(normal)) > settings.steepest_bay ||
      std::abs(ground(middle).y - (rear.y + front.y) / 2.0) > settings.roughest_bay ||
      std::ranges::any_of(std::array{0.2, 0.5, 0.8}, is_taken)) {
    return std::nullopt;
  }
  const double sense = Random(id_at(middle)).chance(settings.nose_in_share) ? 1.0 : -1.0;
  return ParkingPlace{id_at(middle), Vec3((rear + front) / 2.0),
                      standing_on(normal, Vec2(bay.direction() * sense)), PlaceKind::car_park};
}

void add_car_park(const Site& site, const Clutter& clutter, const MarkedCarPark& marked,
                  StreetTile& tile) {
  CookedCarPark park{{static_cast<std::uint32_t>(tile.outlines.size()),
                      static_cast<std::uint32_t>(marked.shape->outer.size())}};
  for (const Edge& bay : marked.bays) {
    if (std::optional<ParkingPlace> place = place_in(site, clutter, bay)) {
      place->car_park = static_cast<std::uint16_t>(tile.car_parks.size());
      tile.places.push_back(*place);
      ++park.bays;
    }
  }
  if (park.bays > 0) {
    for (const DVec2& corner : marked.shape->outer) {
      tile.outlines.emplace_back(corner - site.source.tile().corner());
    }
    tile.car_parks.push_back(park);
  }
}

/// Alongside the shore from `shore.from` to `shore.to`, with the water on its right.
std::optional<ParkingPlace> mooring_by(const Site& site, const Edge& shore) {
  const Raster<float>& from_shore = site.water.shore();
  const auto out = [&](double share, double metres) {
    return shore.at(share) + shore.outwards() * metres;
  };
  const auto is_afloat = [&](double share) {
    const DVec2 point = out(share, settings.offshore);
    return from_shore.near(point) < -0.7 * settings.offshore && !site.roads.covers(point, 4.0) &&
           !site.footprints.covers(point, 2.5);
  };
  const DVec2 middle = out(0.5, settings.offshore);
  const std::optional<float> level = site.water.level_at(from_shore.nearest(middle));
  if (!level || !site.source.tile().area().contains(middle) ||
      from_shore.near(out(0.5, -3.0)) < 0.0F ||
      from_shore.near(out(0.5, settings.fairway)) > -0.6 * settings.fairway ||
      !std::ranges::all_of(std::array{0.2, 0.5, 0.8}, is_afloat) ||
      grove_noise(middle, 11) > settings.harbour_share ||
      !site.footprints.covers(middle, settings.harbour_reach)) {
    return std::nullopt;
  }
  return ParkingPlace{id_at(middle), at_height(Vec2(middle - site.source.tile().corner()), *level),
                      standing_on({0.0F, 1.0F, 0.0F}, Vec2(shore.direction())), PlaceKind::mooring};
}

void add_moorings(const Site& site, const Ring& ring, std::vector<ParkingPlace>& places) {
  const Polyline line = subdivided(closed_line(ring), 2.0);
  DVec2 from = line.front();
  for (const DVec2& to : line) {
    if (glm::distance(from, to) < settings.berth) {
      continue;
    }
    for (const Edge& shore : {Edge{from, to}, Edge{to, from}}) {
      if (const std::optional<ParkingPlace> place = mooring_by(site, shore)) {
        places.push_back(*place);
      }
    }
    from = to;
  }
}

/// Where car parks or waters overlap, the first of two places that are too close is kept.
void sort_by_sector(StreetTile& tile) {
  constexpr double closest = 2.5;  // Metres.
  CellIndex index(16.0);
  std::vector<ParkingPlace> kept;
  for (const ParkingPlace& place : tile.places) {
    const DVec2 point(from_above(place.position));
    if (std::ranges::none_of(index.near(point, closest), [&](std::uint32_t other) {
          return glm::distance(kept[other].position, place.position) < closest;
        })) {
      index.add({point, point}, kept.size());
      kept.push_back(place);
    } else if (place.kind == PlaceKind::car_park) {
      --tile.car_parks[place.car_park].bays;
    }
  }
  const auto sector = [](const ParkingPlace& place) {
    const DVec2 point(from_above(place.position));
    return index_in_tile(Sector::containing(glm::clamp(point, 0.0, tile_size - 1.0)));
  };
  std::ranges::stable_sort(kept, {}, sector);
  for (std::uint32_t place = 0; place < kept.size(); ++place) {
    Run& run = tile.places_by_sector[sector(kept[place])];
    run = {run.count == 0 ? place : run.first, run.count + 1};
  }
  tile.places = std::move(kept);
}

}  // namespace

StreetTile cook_streets(const Site& site, const LaneTile& lanes,
                        std::span<const MarkedCarPark> car_parks, TileGeometry& geometry) {
  const Clutter clutter(site, geometry);
  std::multimap<StableId, const Lane*> by_road;
  std::vector<Pavement> pavements;
  for (const Lane& lane : lanes.lanes) {
    if (lane.kind == LaneKind::road) {
      by_road.emplace(lane.road, &lane);
    } else if (lane.kind == LaneKind::pavement) {
      pavements.emplace_back(lanes, lane, geometry.tile());
    }
  }
  StreetTile tile;
  for (Pavement& pavement : pavements) {
    tile.places.append_range(add_kerb_bays(
        site, clutter, pavement, runs_against(lanes, by_road, pavement.lane()), geometry));
  }
  add_walkways(site, clutter, lanes, pavements, tile);
  for (const MarkedCarPark& marked : car_parks) {
    add_car_park(site, clutter, marked, tile);
  }
  for (const Area& area : site.source.own().areas) {
    if (area.use == LandUse::water) {
      for_each_ring(area.shape, [&](const Ring& ring) { add_moorings(site, ring, tile.places); });
    }
  }
  sort_by_sector(tile);
  return tile;
}

}  // namespace sprawl
