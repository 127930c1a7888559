// A map of the world round a point, with markers and a route.
#pragma once

#include "ui/canvas.hpp"

namespace sprawl {

class CookedWorld;
class MapSquares;

enum class MarkerShape { dot, ring, square, arrow };

/// Positions are world metres, seen from above. Headings are radians, clockwise from north.
struct MapMarker {
  DVec2 position{};
  MarkerShape shape = MarkerShape::dot;
  Colour colour;
  float size = 12.0F;    ///< Pixels across.
  float heading = 0.0F;  ///< Of an arrow.
  bool clamped = true;   ///< Stays at the map's edge when it lies beyond; or else it is hidden.
  std::shared_ptr<const Bitmap> image;  ///< Drawn in place of the shape, tinted by the colour.
};

struct MapView {
  DVec2 centre{};
  /// Metres from the centre to the nearest edge. It is kept to 20 at least, and to what puts the
  /// corners 3 km away at most.
  float range = 200.0F;
  float heading = 0.0F;                ///< What is up. Zero puts north up.
  float corner_radius = 1e6F;          ///< Pixels. A large one makes a square map round.
  float scale = 1.0F;                  ///< Of the rim, the route's width and the compass.
  bool compass = true;                 ///< Marks north on the rim.
  std::span<const MapMarker> markers;  ///< Later ones cover earlier ones.
  std::span<const DVec2> route;
  Colour route_colour = Colour::hex(0x38B6FF);
  bool wait = false;  ///< For all of the map to load, as a screenshot must.
};

/// Paints the map in squares on a thread of its own, and keeps the latest few.
class Minimap {
 public:
  /// With no world, it shows only markers and the route.
  explicit Minimap(std::shared_ptr<const CookedWorld> world);
  Minimap(Minimap&&) noexcept;
  Minimap& operator=(Minimap&&) noexcept;
  ~Minimap();

  /// What has not loaded yet is drawn coarsely, or left blank.
  void draw(Canvas& canvas, Vec2 corner, Vec2 size, const MapView& view);

  /// A square that cannot be read stays blank, and the first such error stays here.
  [[nodiscard]] const Result<>& status() const;

 private:
  std::unique_ptr<MapSquares> squares_;
};

}  // namespace sprawl
