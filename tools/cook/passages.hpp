// Keeps buildings off the carriageways that maps draw through them.
#pragma once

#include "cook/face_writer.hpp"
#include "roads/road_works.hpp"

namespace sprawl {

/// What a building must leave free.
struct Archway {
  Polygons shape;        ///< The carriageways, a little widened.
  double ceiling = 0.0;  ///< Metres above the sea; the lowest that lets every vehicle pass.
};

/// Nothing if no carriageway runs through the prism that stands on `shape` over `span`.
[[nodiscard]] std::optional<Archway> passage_through(const RoadWorks& roads, const Polygon& shape,
                                                     Span span);

/// A building's `footing`, raised out of the tunnels that run under the `ground` beneath it.
[[nodiscard]] double footing_over_tunnels(const RoadWorks& roads, const Rect& bounds,
                                          double footing, double ground);

/// What is left of `shape` beside the passage, `tidied`, and without slivers.
[[nodiscard]] Polygons beside(const Archway& passage, const Polygon& shape);

/// Whether the road runs inside the shape, as opposed to grazing it.
[[nodiscard]] bool runs_inside(const Archway& passage, const Polygon& shape);

}  // namespace sprawl
