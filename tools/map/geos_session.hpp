// Carries polygons into GEOS and back, for the operations of polygon.hpp.
#pragma once

#include <geos_c.h>

#include <memory>

#include "map/polygon.hpp"

namespace sprawl {

/// For one thread. A shape is null where GEOS failed, and then holds no polygons.
class GeosSession {
 public:
  struct Destroyer {
    GEOSContextHandle_t context;
    void operator()(GEOSGeometry* shape) const { GEOSGeom_destroy_r(context, shape); }
  };
  using Shape = std::unique_ptr<GEOSGeometry, Destroyer>;

  GeosSession() : context_(GEOS_init_r()) {}
  GeosSession(const GeosSession&) = delete;
  GeosSession& operator=(const GeosSession&) = delete;
  ~GeosSession() { GEOS_finish_r(context_); }

  /// As it stands, valid or not.
  [[nodiscard]] Shape shape_of(const Polygon& polygon) const;
  [[nodiscard]] Shape valid_shape_of(const Polygon& polygon) const;
  [[nodiscard]] Shape union_of(std::span<const Polygon> polygons) const;
  /// Leaves out lines of fewer than two points.
  [[nodiscard]] Shape shape_of_lines(std::span<const std::vector<DVec2>> lines) const;
  /// `lines` may meet only at their ends.
  [[nodiscard]] Shape faces_of(const Shape& lines) const;
  /// Leaves out points and lines.
  [[nodiscard]] Polygons polygons_of(const Shape& shape) const;

  /// Calls one of GEOS's `_r` functions that makes a shape from `shape`.
  template <class Operation, class... Arguments>
  [[nodiscard]] Shape apply(Operation operation, const Shape& shape, Arguments... arguments) const {
    return own(shape ? operation(context_, shape.get(), arguments...) : nullptr);
  }

 private:
  [[nodiscard]] Shape own(GEOSGeometry* shape) const { return Shape(shape, {context_}); }
  [[nodiscard]] GEOSGeometry* new_ring(const Ring& ring) const;
  [[nodiscard]] Ring ring_of(const GEOSGeometry* ring) const;
  void collect(const GEOSGeometry* shape, Polygons& polygons) const;

  GEOSContextHandle_t context_;
};

}  // namespace sprawl
