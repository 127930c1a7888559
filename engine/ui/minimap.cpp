#include "ui/minimap.hpp"

#include <algorithm>

#include "ui/map_squares.hpp"

namespace sprawl {
namespace {

constexpr double least_range = 20.0;        ///< Metres.
constexpr double farthest_corner = 3000.0;  ///< Metres.
// Pixels, before the view's scale.
constexpr float rim_width = 2.0F;
constexpr float route_width = 4.0F;
constexpr float outline_width = 1.5F;
constexpr float compass_radius = 9.0F;
constexpr Colour outline_colour{12, 16, 22, 255};
constexpr Colour rim_colour{225, 232, 240, 230};

/// Where the world lies on the screen. Offsets are pixels from the map's middle.
struct MapFrame {
  Vec2 middle{};
  Vec2 half_size{};
  float radius = 0.0F;  ///< Of the corners.
  DVec2 centre{};
  DVec2 right{};  ///< The direction in the world.
  double metres_per_pixel = 1.0;

  [[nodiscard]] DVec2 offset_of(DVec2 point) const {
    const DVec2 away = (point - centre) / metres_per_pixel;
    return {glm::dot(away, right), glm::dot(away, right_of(right))};
  }
  [[nodiscard]] Vec2 pixel_of(DVec2 point) const { return middle + Vec2(offset_of(point)); }

  /// Pixels by which an offset lies beyond the edge; negative inside.
  [[nodiscard]] double beyond_edge(DVec2 offset) const {
    const DVec2 out = glm::abs(offset) - DVec2(half_size - radius);
    return glm::length(glm::max(out, 0.0)) + std::min(std::max(out.x, out.y), 0.0) - radius;
  }

  /// Moves an offset towards the middle until it is `margin` inside the edge.
  [[nodiscard]] Vec2 pulled_in(DVec2 offset, float margin) const {
    if (beyond_edge(offset) <= -margin || offset == DVec2(0.0)) {
      return offset;
    }
    const DVec2 direction = glm::normalize(offset);
    double reach = 0.0;
    for (double step = glm::length(half_size); step > 0.01;) {
      step /= 2.0;
      reach += beyond_edge(direction * (reach + step)) <= -margin ? step : 0.0;
    }
    return direction * reach;
  }

  /// All of the world that shows.
  [[nodiscard]] Rect area() const {
    const DVec2 axis = glm::abs(right);
    const DVec2 straight = half_size - radius;
    const DVec2 reach = (axis * straight.x + DVec2(axis.y, axis.x) * straight.y + double{radius}) *
                        metres_per_pixel;
    return {centre - reach, centre + reach};
  }
};

/// The parts of the route that are near the map, in pixels. Points that add nothing are dropped.
std::vector<std::pair<Vec2, Vec2>> route_pieces(const MapFrame& frame, const MapView& view) {
  const double reach = glm::length(frame.half_size) + route_width * view.scale;
  std::vector<std::pair<Vec2, Vec2>> pieces;
  for (std::size_t first = 0, last = 1; last < view.route.size(); ++last) {
    const DVec2 from = frame.offset_of(view.route[first]);
    const DVec2 to = frame.offset_of(view.route[last]);
    const double length = glm::distance(from, to);
    if (length < route_width / 2.0 && last + 1 < view.route.size()) {
      continue;
    }
    first = last;
    const DVec2 along = (to - from) / length;
    const double nearest = -glm::dot(from, along);
    const double begin = std::max(nearest - reach, 0.0);
    const double end = std::min(nearest + reach, length);
    if (begin < end && std::abs(cross(from, along)) < reach) {
      pieces.emplace_back(frame.middle + Vec2(from + along * begin),
                          frame.middle + Vec2(from + along * end));
    }
  }
  return pieces;
}

void draw_route(Canvas& canvas, const MapFrame& frame, const MapView& view) {
  const std::vector<std::pair<Vec2, Vec2>> pieces = route_pieces(frame, view);
  for (const auto& [width, colour] :
       {std::pair(route_width + 2.0F, outline_colour), std::pair(route_width, view.route_colour)}) {
    for (const auto& [from, to] : pieces) {
      canvas.line(from, to, width * view.scale, colour);
    }
  }
}

void draw_marker(Canvas& canvas, const MapFrame& frame, const MapView& view,
                 const MapMarker& marker) {
  const DVec2 offset = frame.offset_of(marker.position);
  if (!std::isfinite(glm::length(offset)) || (!marker.clamped && frame.beyond_edge(offset) > 0.0)) {
    return;
  }
  const float radius = marker.size / 2.0F;
  const Vec2 centre = frame.middle + frame.pulled_in(offset, radius + rim_width * view.scale);
  const ShapeStyle style{.fill = marker.colour,
                         .radius = radius / 3.0F,
                         .border = std::min(outline_width * view.scale, radius / 4.0F),
                         .border_colour = outline_colour};
  if (marker.image) {
    const Vec2 texels = marker.image->size;
    const Vec2 size = texels * (marker.size / std::max(texels.x, texels.y));
    canvas.image(centre - size / 2.0F, size, marker.image, {.tint = marker.colour});
  } else if (marker.shape == MarkerShape::arrow) {
    canvas.arrow(centre, marker.size, marker.heading - view.heading, style);
  } else if (marker.shape == MarkerShape::square) {
    canvas.box(glm::round(centre - radius), Vec2(std::round(marker.size)), style);
  } else if (marker.shape == MarkerShape::ring) {
    canvas.circle(centre, radius,
                  {.fill = {0, 0, 0, 90}, .border = radius / 3.0F, .border_colour = marker.colour});
  } else {
    canvas.circle(centre, radius, style);
  }
}

void draw_compass(Canvas& canvas, const MapFrame& frame, const MapView& view) {
  const float radius = compass_radius * view.scale;
  const DVec2 north = frame.offset_of(frame.centre - DVec2(0.0, 2.0 * farthest_corner));
  const Vec2 centre = glm::round(frame.middle + frame.pulled_in(north, rim_width * view.scale / 2));
  canvas.circle(centre, radius,
                {.fill = outline_colour, .border = view.scale, .border_colour = rim_colour});
  canvas.text(centre, "N",
              {static_cast<int>(radius * 1.25F), Typeface::bold, rim_colour, Vec2(0.5F), false});
}

}  // namespace

Minimap::Minimap(std::shared_ptr<const CookedWorld> world)
    : squares_(world ? std::make_unique<MapSquares>(std::move(world)) : nullptr) {}
Minimap::Minimap(Minimap&&) noexcept = default;
Minimap& Minimap::operator=(Minimap&&) noexcept = default;
Minimap::~Minimap() = default;

const Result<>& Minimap::status() const {
  static const Result<> no_world;
  return squares_ ? squares_->status() : no_world;
}

void Minimap::draw(Canvas& canvas, Vec2 corner, Vec2 size, const MapView& view) {
  corner = glm::round(corner);
  size = glm::round(size);
  const float nearest_edge = std::min(size.x, size.y) / 2.0F;
  if (!(nearest_edge > 0.0F) ||
      !std::isfinite(glm::length(view.centre) + glm::length(corner + size) + view.range +
                     view.heading + view.scale)) {
    return;
  }
  const MapFrame frame{
      .middle = corner + size / 2.0F,
      .half_size = size / 2.0F,
      .radius = view.corner_radius > 0.0F ? std::min(view.corner_radius, nearest_edge) : 0.0F,
      .centre = view.centre,
      .right = {std::cos(view.heading), std::sin(view.heading)},
      .metres_per_pixel = std::min(std::max<double>(view.range, least_range) / nearest_edge,
                                   farthest_corner / glm::length(size / 2.0F))};
  canvas.box(corner, size, {.fill = map_land, .radius = frame.radius, .shadow = 6.0F * view.scale});
  canvas.push_clip(corner + 1.0F, size - 2.0F, frame.radius - 1.0F);
  if (squares_) {
    const ImageStyle style{.rotation = -view.heading,
                           .source = {Vec2(1.0F), Vec2(1.0F + map_square_texels)},
                           .abutting = true};
    for (const auto& [square, bitmap] :
         squares_->covering(frame.area(), frame.metres_per_pixel, view.wait)) {
      // A hair larger, since neighbours' corners are rounded apart.
      const Vec2 side(square.side() / frame.metres_per_pixel + 0.05);
      canvas.image(frame.pixel_of(square.area().centre()) - side / 2.0F, side, bitmap, style);
    }
  }
  draw_route(canvas, frame, view);
  canvas.pop_clip();
  canvas.box(corner, size,
             {.fill = {0, 0, 0, 0},
              .radius = frame.radius,
              .border = rim_width * view.scale,
              .border_colour = rim_colour});
  if (view.compass) {
    draw_compass(canvas, frame, view);
  }
  for (const MapMarker& marker : view.markers) {
    draw_marker(canvas, frame, view, marker);
  }
}

}  // namespace sprawl
