// Places longitudes and latitudes in a world, and back.
#pragma once

#include <glm/trigonometric.hpp>

#include <cmath>

#include "core/math.hpp"

namespace sprawl {

/// A stereographic projection about the world's origin, where -Z is true north, scaled by the two
/// radii of curvature that the WGS 84 ellipsoid has there. Over a world of 64 km, lengths are true
/// to one part in 10,000. It works across the 180th meridian.
class Projection {
 public:
  /// Longitude and latitude, in degrees.
  explicit Projection(const DVec2& origin_lonlat)
      : longitude_(origin_lonlat.x),
        sine_(std::sin(glm::radians(origin_lonlat.y))),
        cosine_(std::cos(glm::radians(origin_lonlat.y))) {
    constexpr double equator_radius = 6378137.0;
    constexpr double eccentricity_squared = 6.69437999014e-3;
    const double squash = 1.0 - eccentricity_squared * sine_ * sine_;
    const double east_radius = equator_radius / std::sqrt(squash);
    const double north_radius = east_radius * (1.0 - eccentricity_squared) / squash;
    scale_ = {2.0 * east_radius, -2.0 * north_radius};
  }

  [[nodiscard]] DVec2 to_world(const DVec2& lonlat) const {
    const double turn = glm::radians(lonlat.x - longitude_);
    const double latitude = glm::radians(lonlat.y);
    const double outward = std::cos(latitude) * std::cos(turn);
    const double polar = std::sin(latitude);
    const DVec2 east_north(std::cos(latitude) * std::sin(turn), cosine_ * polar - sine_ * outward);
    const double up = sine_ * polar + cosine_ * outward;
    return scale_ * east_north / glm::max(1.0 + up, 1e-300);
  }

  /// The longitude is within 180 degrees of the origin's.
  [[nodiscard]] DVec2 to_lonlat(const DVec2& point) const {
    const DVec2 plane = point / scale_;
    const DVec2 east_north = 2.0 * plane;
    const double up = 1.0 - glm::dot(plane, plane);
    const double outward = cosine_ * up - sine_ * east_north.y;
    const double polar = sine_ * up + cosine_ * east_north.y;
    return {longitude_ + glm::degrees(std::atan2(east_north.x, outward)),
            glm::degrees(std::atan2(polar, std::hypot(east_north.x, outward)))};
  }

 private:
  double longitude_;
  double sine_;  ///< Of the origin's latitude.
  double cosine_;
  DVec2 scale_{};
};

}  // namespace sprawl
