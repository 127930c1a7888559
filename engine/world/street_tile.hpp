// Where people walk and vehicles park in one tile. Positions are relative to the tile's corner, and
// lie on the surface.
#pragma once

#include <array>
#include <string_view>

#include "world/lanes.hpp"

namespace sprawl {

inline constexpr std::string_view streets_piece = "streets";

struct WalkPoint {
  Vec3 position{};
  float along = 0.0F;  ///< Metres from the start.
  float room = 0.0F;   ///< Metres to either side that the middle of a person may stray.
};

enum class WalkwayKind : std::uint16_t {
  pavement,
  zebra,
  unmarked,  ///< Over the mouth of a side road, where vehicles have the right of way.
};

/// The part of a pavement that is free of walls, posts and parking bays, or a way over a road.
struct Walkway {
  StableId key = 0;  ///< That of its lane, if it has one.
  Run points;        ///< At least two. A crossing has its kerbs at the second and the last but one.
  Run next;          ///< Those that go on from either end.
  float length = 0.0F;  ///< Metres.
  WalkwayKind kind = WalkwayKind::pavement;
  std::uint16_t sector = 0;  ///< The `index_in_tile` of the one nearest to its middle.
};

enum class PlaceKind : std::uint16_t { kerb, car_park, mooring };

struct ParkingPlace {
  StableId id = 0;
  Vec3 position{};
  Quat rotation = no_rotation;
  PlaceKind kind = PlaceKind::kerb;
  std::uint16_t car_park = 0;  ///< Of the tile, if it is in one.
};

struct CookedCarPark {
  Run outline;
  std::uint32_t bays = 0;
};

struct StreetTile {
  std::vector<Walkway> walkways;  ///< Sorted by key.
  std::vector<WalkPoint> points;
  std::vector<LaneId> links;

  std::vector<ParkingPlace> places;
  std::array<Run, sectors_per_tile> places_by_sector{};
  std::vector<CookedCarPark> car_parks;
  std::vector<Vec2> outlines;

  void members(this auto& self, auto& visit) {
    visit(self.walkways, self.points, self.links, self.places, self.places_by_sector,
          self.car_parks, self.outlines);
  }
};

template <class Item>
[[nodiscard]] std::span<const Item> run_of(const std::vector<Item>& items, Run run) {
  return std::span(items).subspan(run.first, run.count);
}

/// The rotation of something that faces along `facing`, tilted to stand on a slope.
[[nodiscard]] inline Quat standing_on(const Vec3& normal, const Vec2& facing) {
  const Vec3 right = glm::normalize(glm::cross(at_height(facing, 0.0F), normal));
  return glm::normalize(glm::quat_cast(Mat3(right, normal, glm::cross(right, normal))));
}

}  // namespace sprawl
