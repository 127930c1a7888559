#include "cook/passages.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres, unless stated.
struct PassageSettings {
  double headroom = 4.5;
  double side_room = 0.5;       ///< Between a carriageway and a wall. Eaves fit in it.
  double deck_depth = 1.2;      ///< Below a bridge's surface.
  double in_roof = 0.1;         ///< Above a tunnel's ceiling.
  double deepest_graze = 2.4;   ///< A road that reaches no further into a building trims it.
  double tolerance = 0.12;      ///< Of the cut walls, which would else follow each bend.
  double smallest_piece = 4.0;  ///< Square metres.
};
constexpr PassageSettings settings;

}  // namespace

std::optional<Archway> passage_through(const RoadWorks& roads, const Polygon& shape, Span span) {
  Polygons crossing;
  double ceiling = std::numeric_limits<double>::lowest();
  for (RoadPatch& patch : roads.patches(bounds_of(shape.outer).grown(settings.side_room))) {
    const double bottom = patch.lowest - (patch.on_bridge ? settings.deck_depth : 0.0);
    const double top = patch.highest + settings.headroom;
    if (patch.carriageway && bottom < span.top && top > span.bottom &&
        come_within(shape, patch.shape, settings.side_room - settings.tolerance)) {
      crossing.push_back(std::move(patch.shape));
      ceiling = std::max(ceiling, top);
    }
  }
  for (RoadPatch& patch : roads.tunnel_patches(bounds_of(shape.outer))) {
    if (patch.lowest < span.top && patch.highest > span.bottom &&
        come_within(shape, patch.shape, 0.0)) {
      crossing.push_back(std::move(patch.shape));
      ceiling = std::max(ceiling, patch.highest + settings.in_roof);
    }
  }
  if (crossing.empty()) {
    return std::nullopt;
  }
  Archway passage{.ceiling = ceiling};
  for (const Polygon& road : united(crossing)) {
    passage.shape.append_range(offset(road, settings.side_room));
  }
  return passage;
}

double footing_over_tunnels(const RoadWorks& roads, const Rect& bounds, double footing,
                            double ground) {
  for (const RoadPatch& patch : roads.tunnel_patches(bounds)) {
    footing = std::max(footing, std::min(patch.highest + settings.in_roof, ground));
  }
  return footing;
}

Polygons beside(const Archway& passage, const Polygon& shape) {
  Polygons pieces;
  for (Polygon& piece : difference(shape, passage.shape)) {
    std::optional<Polygon> tidy = tidied(std::move(piece), settings.tolerance);
    if (tidy && area(*tidy) > settings.smallest_piece) {
      pieces.push_back(std::move(*tidy));
    }
  }
  return pieces;
}

bool runs_inside(const Archway& passage, const Polygon& shape) {
  return std::ranges::any_of(offset(shape, -settings.deepest_graze), [&](const Polygon& core) {
    return std::ranges::any_of(passage.shape,
                               [&](const Polygon& road) { return come_within(core, road, 0.0); });
  });
}

}  // namespace sprawl
