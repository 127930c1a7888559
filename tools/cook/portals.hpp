// Opens the ground where it would cut through a tunnel. A hole takes out whole triangles, so a mesh
// puts back what of them lies outside the tube.
#pragma once

#include "cook/site.hpp"
#include "world/tunnel_tile.hpp"

namespace sprawl {

/// Marks the holes in the site's cover. Its ground must be finished.
void open_portals(Site& site);

/// Whether a sample's hole is one of those, which only the finest ground has.
[[nodiscard]] inline bool is_portal_hole(const Site& site, IVec2 sample) {
  return site.cover.at(sample) == Cover::hole && site.land_use.at(sample) != LandUse::hole;
}

/// Adds the ground round the holes, and lists the tile's tunnels.
[[nodiscard]] TunnelTile cook_tunnels(const Site& site, TileGeometry& geometry);

}  // namespace sprawl
