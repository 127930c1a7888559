// A tile as one block for the far distance: its water, its woods, and the buildings that show most.
#pragma once

#include "cook/building_style.hpp"
#include "cook/face_writer.hpp"
#include "cook/site.hpp"

namespace sprawl {

/// A part of a building, as far as the skyline cares.
struct Silhouette {
  Polygon shape;  ///< `tidied`.
  Span span;
  float height = 0.0F;  ///< Metres above the ground floor.
  BuildingStyle style;
  bool pitched = false;
  bool open = false;  ///< It has no walls.

  void members(this auto& self, auto& visit) {
    auto& look = self.style;  // It has padding, so it cannot be stored whole.
    visit(self.shape.outer, self.shape.holes, self.span, self.height, self.pitched, self.open,
          look.wall, look.trim, look.tiles, look.felt, look.family, look.cladding, look.tiling,
          look.decking, look.street_floor, look.bay_width, look.seed);
  }
};

/// Makes two levels, of a few thousand and of under a thousand triangles at most.
void add_skyline(const Site& site, std::vector<Silhouette> silhouettes, MeshBuilder& skyline);

}  // namespace sprawl
