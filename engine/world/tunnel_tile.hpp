// The insides of one tile's tunnels. Positions are relative to the tile's corner.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

inline constexpr std::string_view tunnels_piece = "tunnels";
inline constexpr float tunnel_height = 4.7F;  ///< Metres from the road to the ceiling.

/// A straight length of tube, with a lamp over its middle. That middle lies in the tile.
struct TunnelSpan {
  Vec3 start{};  ///< In the middle of the road.
  Vec3 end{};
  Vec2 depths{};            ///< Metres from the nearest portal to each end; at most about 100.
  float half_width = 0.0F;  ///< Metres, to within the walls.
};

struct TunnelTile {
  std::vector<TunnelSpan> spans;
  std::uint32_t portals = 0;

  void members(this auto& self, auto& visit) { visit(self.spans, self.portals); }
};

}  // namespace sprawl
