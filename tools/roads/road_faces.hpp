// Puts the faces of roads, given in world positions, into the sectors of a tile.
#pragma once

#include <initializer_list>

#include "map/tile_geometry.hpp"

namespace sprawl {

struct RoadCorner {
  DVec3 position{};
  Vec2 uv{};
};

struct FaceUse {
  bool casts_shadow = false;
  bool solid = true;
  bool seen_from_afar = false;
};

inline constexpr Colour asphalt_colour = Colour::hex(0x55575C);
inline constexpr Material paving_material{Colour::hex(0xB9B4AA), Surface::paving};
inline constexpr Material concrete_material{Colour::hex(0xB5B1A8), Surface::concrete};

/// A convex face, counter-clockwise from the front. It is left to the tile that holds its centre.
void add_road_face(TileGeometry& geometry, std::initializer_list<RoadCorner> corners,
                   const Material& material, FaceUse use);

/// A concrete wall that faces to the right of someone who walks from `start` to `end`, which are
/// its top corners.
void add_wall(TileGeometry& geometry, const DVec3& start, const DVec3& end, double start_foot,
              double end_foot, FaceUse use);

/// The walls and top of a prism, from the corners of its top, counter-clockwise from above.
void add_block(TileGeometry& geometry, const std::array<DVec3, 4>& top, double foot, FaceUse use);

}  // namespace sprawl
