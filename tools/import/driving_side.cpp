#include "import/driving_side.hpp"

#include <algorithm>
#include <array>

#include "import/osm_roads.hpp"

namespace sprawl::osm {
namespace {

// Longitudes and latitudes.
constexpr auto islands_that_keep_left = std::to_array<Rect>({
    {{14.1, 35.7}, {14.7, 36.2}},        // Malta.
    {{32.2, 34.5}, {34.7, 35.75}},       // Cyprus.
    {{-2.75, 49.1}, {-1.98, 49.8}},      // The Channel Islands.
    {{113.83, 22.15}, {114.45, 22.51}},  // Hong Kong.
    {{113.53, 22.1}, {113.6, 22.215}},   // Macau.
    {{55.0, -5.0}, {56.0, -3.5}},        // Seychelles.
    {{57.2, -20.6}, {63.6, -19.6}},      // Mauritius.
    {{165.0, -48.0}, {179.0, -34.0}},    // New Zealand.
    {{176.0, -20.0}, {180.0, -5.0}},     // Fiji and Tuvalu.
    {{-176.0, -22.0}, {-171.3, -13.0}},  // Tonga and Samoa.
    {{-81.5, 17.6}, {-76.0, 19.5}},      // Jamaica and Grand Cayman.
    {{-79.4, 23.4}, {-73.0, 27.3}},      // The Bahamas.
    {{-65.0, 32.2}, {-64.6, 32.5}},      // Bermuda.
    {{-65.1, 17.6}, {-64.2, 18.8}},      // The Virgin Islands.
    {{-62.9, 16.6}, {-61.6, 17.45}},     // Saint Kitts to Antigua.
    {{-61.5, 15.15}, {-61.2, 15.7}},     // Dominica.
    {{-61.9, 10.0}, {-59.3, 14.2}},      // Saint Lucia to Trinidad.
    {{-59.7, 3.0}, {-54.05, 8.4}},       // Guyana and Suriname.
});

std::vector<Ring> regions_that_keep_left() {
  // clang-format off
  return {
      // Britain and Ireland.
      {{-11, 49.7}, {-1, 50.2}, {1.4, 50.9}, {2.2, 52}, {1, 61.2}, {-8, 60}, {-11, 55}},
      // Japan.
      {{122.7, 24}, {143, 24}, {146, 43.3}, {145.2, 44.5}, {141.5, 45.7}, {138.5, 43}, {133, 36.6},
       {129.3, 34.8}, {128, 32.5}},
      // From Pakistan to Bangladesh, with Sri Lanka and the Maldives.
      {{61.7, 25}, {72, -1}, {83, 5}, {92.4, 20.7}, {93.3, 23}, {95, 26}, {97.2, 27.8}, {95.5, 29.2},
       {91.5, 27.9}, {86, 28}, {81, 30.3}, {78.5, 34.5}, {74.5, 37}, {71.5, 36.3}, {71, 34},
       {69.3, 31.8}, {66.4, 31}, {66.2, 29.7}, {61.5, 29.6}, {63.2, 27}},
      // Thailand, Malaysia, Indonesia, New Guinea and Australia.
      {{94.5, 6}, {112, -36}, {147, -45}, {156, -30}, {163, -10}, {150, 0}, {127, 4.5}, {119.3, 4.9},
       {117, 7.4}, {104, 7}, {102.8, 11.7}, {102.4, 13.6}, {103.2, 14.35}, {105.5, 14.4},
       {104.75, 16.5}, {104.7, 17.5}, {103.5, 18.35}, {102.7, 17.88}, {101, 17.6}, {101.2, 19.5},
       {100, 20.45}, {97.8, 19.6}, {98.6, 16.2}, {98.3, 15}, {99.5, 12}, {98.4, 9.9}},
      // Southern and eastern Africa.
      {{11.5, -17.3}, {16, -36}, {33, -35}, {41.5, -15}, {41.5, -1.7}, {41, 2.8}, {41.8, 4},
       {39, 3.5}, {35.5, 4.6}, {31, 3.6}, {29.6, -1.3}, {30.5, -1.05}, {30.9, -3.2}, {29.5, -4.5},
       {30.6, -8.2}, {28.7, -8.6}, {28.4, -11.8}, {29.7, -13.3}, {27.7, -12.3}, {24, -11},
       {24, -13}, {22, -13}, {22, -16.3}, {23.3, -17.6}, {18.5, -17.4}},
  };
  // clang-format on
}

/// Radians to the right, in all.
double total_turn(const Polyline& line) {
  double turn = 0.0;
  for (std::size_t index = 2; index < line.size(); ++index) {
    const DVec2 before = line[index - 1] - line[index - 2];
    const DVec2 after = line[index] - line[index - 1];
    turn += std::atan2(cross(before, after), glm::dot(before, after));
  }
  return turn;
}

}  // namespace

DrivingSide driving_side_at(const DVec2& lonlat) {
  const bool left = std::ranges::any_of(islands_that_keep_left,
                                        [&](const Rect& box) { return box.contains(lonlat); }) ||
                    std::ranges::any_of(regions_that_keep_left(),
                                        [&](const Ring& ring) { return contains(ring, lonlat); });
  return left ? DrivingSide::left : DrivingSide::right;
}

DrivingSide driving_side_of(const Extract& extract, const DVec2& origin_lonlat) {
  int roads = 0;
  int tagged_left = 0;  // Less those tagged right.
  double roundabout_turn = 0.0;
  for (const Element& way : extract.lines) {
    if (is_drivable(way.tags)) {
      ++roads;
      tagged_left += int{way.tags["driving_side"] == "left"};
      tagged_left -= int{way.tags["driving_side"] == "right"};
      if (way.tags.is("junction", {"roundabout"}) && !way.tags.is("oneway", {"-1"})) {
        roundabout_turn += total_turn(way.line);
      }
    }
  }
  if (2 * std::abs(tagged_left) > roads) {  // On a few roads, the tag marks an exception.
    return tagged_left > 0 ? DrivingSide::left : DrivingSide::right;
  }
  if (std::abs(roundabout_turn) > 3.0 * pi) {  // One roundabout may be drawn the wrong way.
    return roundabout_turn > 0.0 ? DrivingSide::left : DrivingSide::right;
  }
  return driving_side_at(origin_lonlat);
}

}  // namespace sprawl::osm
