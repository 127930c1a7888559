// Sends a building's faces, given in world positions, to the meshes of the right sectors.
#pragma once

#include "cook/rings.hpp"
#include "map/tile_geometry.hpp"

namespace sprawl {

/// Which of a sector's meshes get a face.
struct Layers {
  bool near = false;
  bool solid = false;
  bool outline = false;
  std::optional<Fitting> fitting;  ///< It is drawn with the near mesh, but not as far.
};

inline constexpr Layers only_near{.near = true};
inline constexpr Layers only_solid{.solid = true};
inline constexpr Layers only_outline{.outline = true};
inline constexpr Layers near_and_solid{.near = true, .solid = true};
inline constexpr Layers every_layer{.near = true, .solid = true, .outline = true};
inline constexpr Layers large_fitting{.fitting = Fitting::large};
inline constexpr Layers small_fitting{.fitting = Fitting::small};

struct WorldCorner {
  DVec3 position{};
  Vec2 uv{};
};

/// A range of heights, in metres above the sea.
struct Span {
  double bottom = 0.0;
  double top = 0.0;
};

/// The sector that holds all of a building with these bounds; none if it must be cut between them.
[[nodiscard]] std::optional<Sector> home_sector(const Rect& bounds);

class FaceWriter {
 public:
  /// What falls in other tiles is left to them.
  FaceWriter(TileGeometry& geometry, StableId building, const Rect& bounds)
      : geometry_(&geometry), building_(building), home_(home_sector(bounds)) {}

  /// A convex face, counter-clockwise from the front.
  void add(std::span<const WorldCorner> corners, const Material& material, Layers layers);
  void add(std::initializer_list<WorldCorner> corners, const Material& material, Layers layers) {
    add(std::span(corners), material, layers);
  }

  /// An upright face, seen from the right of the edge. `uv` holds those of its lower left and upper
  /// right corners, and is in metres if left out.
  void add_wall(const Edge& edge, Span span, const Material& material, Layers layers,
                std::optional<Bounds<Vec2>> uv = std::nullopt);
  void add_walls(const Polygon& shape, Span span, const Material& material, Layers layers);
  /// A level face that looks up.
  void add_top(const Polygon& shape, double height, const Material& material, Layers layers);
  void add_underside(const Polygon& shape, double height, const Material& material, Layers layers);
  /// Walls and a top.
  void add_block(const Polygon& shape, Span span, const Material& material, Layers layers);
  /// Faces between the edges of two polygons with the same number of corners. They look outwards
  /// where `last` is higher, and up where it is smaller.
  void add_strip(const Polygon& first, double first_height, const Polygon& last, double last_height,
                 const Material& material, Layers layers);

 private:
  void add_to(SectorGeometry& sector, std::span<const WorldCorner> corners,
              const Material& material, Layers layers);

  TileGeometry* geometry_;
  StableId building_;
  std::optional<Sector> home_;
  std::vector<FaceCorner> local_;  ///< Kept for its memory.
};

}  // namespace sprawl
