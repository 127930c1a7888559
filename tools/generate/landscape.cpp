#include "generate/landscape.hpp"

#include <algorithm>
#include <cmath>

namespace sprawl::city {
namespace {

constexpr double sea_share = 0.12;        ///< Of the square's side.
constexpr double bank_height = 3.4;       ///< Metres above the water.
constexpr double hill_steepness = 0.115;  ///< Height over radius; the steepest grade is about 10%.
constexpr double shore_step = 12.0;       ///< Metres between the points of a shore.

double bell(double distance) {
  return std::exp(-distance * distance);
}

}  // namespace

Landscape::Landscape(double side, std::uint64_t seed) : side_(side), seed_(seed) {
  Random random(seed);
  const double downtown_bank = random.chance(0.5F) ? 1.0 : -1.0;
  river_x_ = -downtown_bank * side * random.between(0.06F, 0.14F);
  meander_length_ = std::clamp(side * 0.26, 900.0, 3200.0);

  const double inland = std::clamp(side * 0.16, 150.0, 1700.0);
  const double z = coast(river_x_) - inland;
  centre_ = river(z) + DVec2(downtown_bank * std::clamp(side * 0.09, 170.0, 900.0), 0.0);
  const double harbour_x = river(coast(river_x_)).x - downtown_bank * std::min(side * 0.2, 1500.0);
  harbour_ = {harbour_x, coast(harbour_x)};
  raise_hills(random);
}

/// Each hill takes the best of a few places: away from the water, downtown and the other hills.
void Landscape::raise_hills(Random& random) {
  const double usual_radius = std::min(90.0 + side_ * 0.085, 1100.0);
  const auto count = static_cast<int>(0.045 * std::pow(side_ / usual_radius, 2.0) + 1.0);
  for (int hill = 0; hill < count; ++hill) {
    DVec2 best{};
    double most_room = -side_;
    for (int attempt = 0; attempt < 12; ++attempt) {
      const DVec2 top = side_ * DVec2{random.between(-0.4F, 0.4F), random.between(-0.4F, 0.3F)};
      double room =
          std::min({1.3 * from_river(top), 1.5 * (coast(top.x) - top.y),
                    0.8 * glm::distance(top, centre_), 0.8 * glm::distance(top, harbour_)});
      for (const Hill& other : hills_) {
        room = std::min(room, glm::distance(top, other.top));
      }
      if (room > most_room) {
        most_room = room;
        best = top;
      }
    }
    hills_.push_back({best, std::min(usual_radius * random.between(0.8F, 1.3F),
                                     std::max(most_room * 0.6, 80.0))});
  }
}

double Landscape::coast(double x) const {
  const double reach = std::min(side_, 14000.0);
  const double bays = 0.045 * noise({x / (0.25 * reach + 200.0), 0.0}, seed_ + 1) -
                      0.05 * bell((x - river_x_) / (0.15 * reach + 100.0));
  const double coves = std::min(side_ * 0.012, 55.0) * noise({x / 420.0, 0.0}, seed_ + 2);
  return side_ / 2.0 + reach * (bays - sea_share + 0.02) + coves;
}

DVec2 Landscape::river(double z) const {
  const double phase = full_turn * z / meander_length_ +
                       1.6 * noise({z / meander_length_, 0.0}, seed_ + 3) +
                       static_cast<double>(seed_ % 7);
  const double drift = 0.06 * side_ * noise({z / (0.5 * side_), 0.0}, seed_ + 4);
  return {river_x_ + drift + 0.085 * meander_length_ * std::sin(phase), z};
}

DVec2 Landscape::river_direction(double z) const {
  return glm::normalize(river(z + 1.0) - river(z - 1.0));
}

double Landscape::river_half_width(double z) const {
  const double downstream = std::clamp(z / side_ + 0.5, 0.0, 1.0);
  return std::min(13.0 + side_ * 0.003, 48.0) * (0.8 + 0.9 * downstream * downstream);
}

double Landscape::from_river(const DVec2& point) const {
  return std::abs(point.x - river(point.y).x) - river_half_width(point.y);
}

Polygons Landscape::water(const Rect& area) const {
  const Rect wide = area.grown(200.0);
  Ring sea{{wide.max.x, wide.max.y + side_}, {wide.min.x, wide.max.y + side_}};
  for (int step = 0; step * shore_step <= wide.size().x; ++step) {
    const double x = wide.min.x + step * shore_step;
    sea.emplace_back(x, coast(x));
  }
  Ring banks;
  Ring far_bank;
  for (int step = 0; step * shore_step <= wide.size().y; ++step) {
    const double z = wide.min.y + step * shore_step;
    const DVec2 across = right_of(river_direction(z)) * river_half_width(z);
    banks.push_back(river(z) + across);
    far_bank.push_back(river(z) - across);
  }
  banks.insert(banks.end(), far_bank.rbegin(), far_bank.rend());
  return intersection(united(Polygons{{sea}, {banks}}).front(), polygon_of(area));
}

float Landscape::height(const DVec2& point) const {
  const double valley = std::min(120.0 + side_ * 0.1, 1100.0);  // Metres from water to upland.
  const double upland = glm::smoothstep(0.0, valley, coast(point.x) - point.y - 30.0);
  if (upland == 0.0) {
    return bank_height;
  }
  // Of two hills that run together, the higher counts most, so that their slopes do not add up.
  double squares = 0.0;
  for (const Hill& hill : hills_) {
    if (const double away = glm::distance(point, hill.top) / hill.radius; away < 3.0) {
      squares += std::pow(hill_steepness * hill.radius * bell(away), 2.0);
    }
  }
  const double swell = valley * (0.011 + 0.008 * noise(point / (0.9 * valley), seed_ + 5) +
                                 0.003 * noise(point / (0.35 * valley) + 0.3, seed_ + 6));
  const double outside_town = 1.0 - 0.85 * bell(glm::distance(point, centre_) / valley);
  return static_cast<float>(bank_height +
                            (std::sqrt(squares) + swell) * upland * outside_town *
                                glm::smoothstep(0.0, valley, from_river(point) - 40.0));
}

}  // namespace sprawl::city
