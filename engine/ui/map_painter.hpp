// Paints squares of a world's map from what is cooked for it: cover, water, roofs and lanes.
#pragma once

#include <list>

#include "render/overlay.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

inline constexpr int map_square_texels = 256;  ///< Along a side, within a rim of one more.
inline constexpr Colour map_land = Colour::hex(0x232A33);

struct MapSquare {
  int level = 0;  ///< Each widens a texel by the root of two. At 0 it is one metre.
  int x = 0;
  int z = 0;

  [[nodiscard]] double side() const { return map_square_texels * std::exp2(level / 2.0); }
  [[nodiscard]] Rect area() const { return {DVec2(x, z) * side(), DVec2(x + 1, z + 1) * side()}; }
  auto operator<=>(const MapSquare&) const = default;
};

/// For one thread at a time.
class MapPainter {
 public:
  explicit MapPainter(std::shared_ptr<const CookedWorld> world);
  ~MapPainter();

  [[nodiscard]] Result<Bitmap> paint(const MapSquare& square);

  struct TileShapes;

 private:
  [[nodiscard]] Result<const TileShapes*> shapes_of(Tile tile);

  std::shared_ptr<const CookedWorld> world_;
  std::list<TileShapes> tiles_;  ///< The latest to be used is first.
};

}  // namespace sprawl
