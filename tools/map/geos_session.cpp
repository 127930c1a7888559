#include "map/geos_session.hpp"

#include <algorithm>

namespace sprawl {
namespace {

bool can_be_closed(const Ring& ring) {
  return ring.size() >= 3 && std::ranges::all_of(ring, [](const DVec2& point) {
           return std::isfinite(point.x) && std::isfinite(point.y);
         });
}

}  // namespace

GEOSGeometry* GeosSession::new_ring(const Ring& ring) const {
  Ring closed = ring;
  closed.push_back(ring.front());
  return GEOSGeom_createLinearRing_r(
      context_, GEOSCoordSeq_copyFromBuffer_r(context_, &closed[0].x, closed.size(), 0, 0));
}

GeosSession::Shape GeosSession::shape_of(const Polygon& polygon) const {
  if (!can_be_closed(polygon.outer)) {
    return own(GEOSGeom_createEmptyPolygon_r(context_));
  }
  std::vector<GEOSGeometry*> holes;
  for (const Ring& hole : polygon.holes) {
    if (can_be_closed(hole)) {
      holes.push_back(new_ring(hole));
    }
  }
  return own(
      GEOSGeom_createPolygon_r(context_, new_ring(polygon.outer), holes.data(), holes.size()));
}

GeosSession::Shape GeosSession::valid_shape_of(const Polygon& polygon) const {
  Shape shape = shape_of(polygon);
  if (GEOSisValid_r(context_, shape.get()) == 1) {
    return shape;
  }
  GEOSMakeValidParams* settings = GEOSMakeValidParams_create_r(context_);
  GEOSMakeValidParams_setMethod_r(context_, settings, GEOS_MAKE_VALID_STRUCTURE);
  GEOSMakeValidParams_setKeepCollapsed_r(context_, settings, 0);
  Shape valid = apply(GEOSMakeValidWithParams_r, shape, settings);
  GEOSMakeValidParams_destroy_r(context_, settings);
  return valid ? std::move(valid) : shape_of({});
}

GeosSession::Shape GeosSession::union_of(std::span<const Polygon> polygons) const {
  std::vector<GEOSGeometry*> members;
  for (const Polygon& polygon : polygons) {
    members.push_back(valid_shape_of(polygon).release());
  }
  return apply(GEOSUnaryUnion_r, own(GEOSGeom_createCollection_r(context_, GEOS_GEOMETRYCOLLECTION,
                                                                 members.data(), members.size())));
}

GeosSession::Shape GeosSession::shape_of_lines(std::span<const std::vector<DVec2>> lines) const {
  std::vector<GEOSGeometry*> members;
  for (const std::vector<DVec2>& line : lines) {
    if (line.size() >= 2) {
      members.push_back(GEOSGeom_createLineString_r(
          context_, GEOSCoordSeq_copyFromBuffer_r(context_, &line[0].x, line.size(), 0, 0)));
    }
  }
  return own(
      GEOSGeom_createCollection_r(context_, GEOS_MULTILINESTRING, members.data(), members.size()));
}

GeosSession::Shape GeosSession::faces_of(const Shape& lines) const {
  const GEOSGeometry* all = lines.get();
  return own(lines ? GEOSPolygonize_r(context_, &all, 1) : nullptr);
}

Ring GeosSession::ring_of(const GEOSGeometry* ring) const {
  const GEOSCoordSequence* points = GEOSGeom_getCoordSeq_r(context_, ring);
  unsigned count = 0;
  GEOSCoordSeq_getSize_r(context_, points, &count);
  Ring result(count);
  if (count > 0) {
    GEOSCoordSeq_copyToBuffer_r(context_, points, &result[0].x, 0, 0);
    result.erase(std::ranges::unique(result).begin(), result.end());
    result.pop_back();
  }
  return result;
}

void GeosSession::collect(const GEOSGeometry* shape, Polygons& polygons) const {
  const int type = GEOSGeomTypeId_r(context_, shape);
  if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
    for (int member = 0; member < GEOSGetNumGeometries_r(context_, shape); ++member) {
      collect(GEOSGetGeometryN_r(context_, shape, member), polygons);
    }
  } else if (type == GEOS_POLYGON && GEOSisEmpty_r(context_, shape) == 0) {
    Polygon& polygon = polygons.emplace_back(ring_of(GEOSGetExteriorRing_r(context_, shape)));
    for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context_, shape); ++hole) {
      polygon.holes.push_back(ring_of(GEOSGetInteriorRingN_r(context_, shape, hole)));
    }
  }
}

Polygons GeosSession::polygons_of(const Shape& shape) const {
  Polygons polygons;
  if (shape) {
    collect(shape.get(), polygons);
  }
  return polygons;
}

}  // namespace sprawl
