// The dimensions to which tunnels are built.
#pragma once

#include "map/map.hpp"
#include "world/tunnel_tile.hpp"

namespace sprawl {

/// Lengths are metres, and grades are rise over run.
struct TunnelSettings {
  double ceiling = tunnel_height;   ///< Above the road.
  double roof = ceiling + 0.5;      ///< Likewise; the top of the tube.
  float walkway = 0.9F;             ///< On each side.
  double wall = 0.4;                ///< Its thickness.
  double lamp_spacing = 8.0;        ///< At most.
  float steepest = 0.08F;           ///< Or that of the road's class, if it is steeper.
  float depth = 6.6F;               ///< Of the road below the land, where grades allow it.
  float portal_depth = 2.5F;        ///< Likewise, at a portal,
  float deepening = 0.15F;          ///< from which it grows at this rate.
  float junction_give = 0.4F;       ///< By which a junction in the open sinks to bury a tunnel,
  float most_junction_give = 3.0F;  ///< and to take one under another road.
  float least_clearance = 5.45F;    ///< From its road to one above. With less, it stays closed.
  float water_depth = 3.5F;         ///< That it expects of any water above it.
  double cover = 0.25;              ///< Of earth that is heaped on a tube that would stand out.
  double mound_slope = 0.6;
  double cutting_slope = 1.2;  ///< Of that earth, beside a road in the open.
};
inline constexpr TunnelSettings tunnel_settings;

/// A tunnel that the builder could not give heights has no surface and no lanes.
[[nodiscard]] inline bool is_closed(const Road& road) {
  return road.structure == Structure::tunnel && road.heights.empty();
}

[[nodiscard]] inline bool is_tunnel(const Road& road) {
  return road.structure == Structure::tunnel;
}

}  // namespace sprawl
