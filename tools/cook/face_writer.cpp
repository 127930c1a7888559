#include "cook/face_writer.hpp"

namespace sprawl {
namespace {

constexpr double widest_eaves = 2.0;  ///< Metres that anything reaches beyond a footprint.

/// The part of a convex face where `sign * (position[axis] - limit)` is not negative.
std::vector<WorldCorner> corners_within(std::span<const WorldCorner> face, int axis, double sign,
                                        double limit) {
  std::vector<WorldCorner> kept;
  for (std::size_t corner = 0; corner < face.size(); ++corner) {
    const WorldCorner& from = face[corner];
    const WorldCorner& to = face[(corner + 1) % face.size()];
    const double from_depth = sign * (from.position[axis] - limit);
    const double to_depth = sign * (to.position[axis] - limit);
    if (from_depth >= 0.0) {
      kept.push_back(from);
    }
    if (from_depth * to_depth < 0.0) {
      const double share = from_depth / (from_depth - to_depth);
      kept.push_back({glm::mix(from.position, to.position, share),
                      glm::mix(from.uv, to.uv, static_cast<float>(share))});
    }
  }
  return kept;
}

WorldCorner level_corner(const DVec2& point, double height, const Polygon& shape) {
  return {at_height(point, height), Vec2(point - shape.outer[0])};
}

}  // namespace

std::optional<Sector> home_sector(const Rect& bounds) {
  const Sector sector = Sector::containing(bounds.centre());
  const Rect reach = sector.area().grown(sector_overhang - widest_eaves);
  return reach.contains(bounds.min) && reach.contains(bounds.max) ? std::optional(sector)
                                                                  : std::nullopt;
}

void FaceWriter::add_to(SectorGeometry& sector, std::span<const WorldCorner> corners,
                        const Material& material, Layers layers) {
  local_.clear();
  Box bounds;
  for (const WorldCorner& corner : corners) {
    local_.push_back({sector.local(corner.position), corner.uv});
    bounds.add(local_.back().position);
  }
  if (layers.near) {
    sector.raised.add_face(local_, material);
  }
  if (layers.fitting) {
    sector.fittings[std::to_underlying(*layers.fitting)].add_face(local_, material);
  }
  if (layers.outline) {
    sector.outline.add_face(local_, material);
  }
  if (layers.solid) {
    sector.add_solid(Hit::building, local_);
    std::vector<BuildingOutline>& outlines = sector.solids.buildings;
    if (outlines.empty() || outlines.back().id != building_) {
      outlines.push_back({.id = building_});
    }
    outlines.back().bounds.add(bounds);
  }
}

void FaceWriter::add(std::span<const WorldCorner> corners, const Material& material,
                     Layers layers) {
  if (home_) {
    if (SectorGeometry* sector = geometry_->sector_at(home_->area().centre())) {
      add_to(*sector, corners, material, layers);
    }
    return;
  }
  Rect bounds;
  for (const WorldCorner& corner : corners) {
    bounds.add(from_above(corner.position));
  }
  const auto sectors = SectorRange::touching(bounds);
  for (int index = 0; index < sectors.count(); ++index) {
    const Rect square = sectors.at(index).area();
    if (SectorGeometry* sector = geometry_->sector_at(square.centre())) {
      std::vector<WorldCorner> piece = corners_within(corners, 0, 1.0, square.min.x);
      piece = corners_within(piece, 0, -1.0, square.max.x);
      piece = corners_within(piece, 2, 1.0, square.min.y);
      piece = corners_within(piece, 2, -1.0, square.max.y);
      if (piece.size() >= 3) {
        add_to(*sector, piece, material, layers);
      }
    }
  }
}

void FaceWriter::add_wall(const Edge& edge, Span span, const Material& material, Layers layers,
                          std::optional<Bounds<Vec2>> uv) {
  if (span.top - span.bottom < 1e-3) {
    return;
  }
  const auto [low, high] = uv.value_or(Bounds<Vec2>{{}, {edge.length(), span.top - span.bottom}});
  add({{at_height(edge.from, span.bottom), low},
       {at_height(edge.to, span.bottom), {high.x, low.y}},
       {at_height(edge.to, span.top), high},
       {at_height(edge.from, span.top), {low.x, high.y}}},
      material, layers);
}

void FaceWriter::add_walls(const Polygon& shape, Span span, const Material& material,
                           Layers layers) {
  for_each_edge(shape, [&](const Edge& edge) { add_wall(edge, span, material, layers); });
}

void FaceWriter::add_top(const Polygon& shape, double height, const Material& material,
                         Layers layers) {
  for (const auto& [first, second, third] : triangulate(shape)) {
    add({level_corner(first, height, shape), level_corner(second, height, shape),
         level_corner(third, height, shape)},
        material, layers);
  }
}

void FaceWriter::add_underside(const Polygon& shape, double height, const Material& material,
                               Layers layers) {
  for (const auto& [first, second, third] : triangulate(shape)) {
    add({level_corner(third, height, shape), level_corner(second, height, shape),
         level_corner(first, height, shape)},
        material, layers);
  }
}

void FaceWriter::add_block(const Polygon& shape, Span span, const Material& material,
                           Layers layers) {
  add_walls(shape, span, material, layers);
  add_top(shape, span.top, material, layers);
}

void FaceWriter::add_strip(const Polygon& first, double first_height, const Polygon& last,
                           double last_height, const Material& material, Layers layers) {
  const auto join = [&](const Ring& from, const Ring& to) {
    for (std::size_t corner = 0; corner < from.size(); ++corner) {
      const Edge start = edge_of(from, corner);
      const Edge end = edge_of(to, corner);
      add({{at_height(start.from, first_height)},
           {at_height(start.to, first_height)},
           {at_height(end.to, last_height)},
           {at_height(end.from, last_height)}},
          material, layers);
    }
  };
  join(first.outer, last.outer);
  for (std::size_t hole = 0; hole < first.holes.size(); ++hole) {
    join(first.holes[hole], last.holes[hole]);
  }
}

}  // namespace sprawl
