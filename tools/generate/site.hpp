// A piece of the city while it is built on. Sites share nothing, so each can have a thread.
#pragma once

#include "core/random.hpp"
#include "generate/districts.hpp"
#include "map/map.hpp"

namespace sprawl::city {

using Palette = std::span<const std::uint32_t>;

struct Site {
  Random random;  ///< Gives the ids too.
  Features features;

  /// With no parts yet. The reference lasts until the next building is added.
  Building& add_building(BuildingUse use, Palette walls = {}, Palette roofs = {});
  void add_area(LandUse use, Ring ring);
  /// `width` is metres.
  void add_strip(StripUse use, double width, Polyline points);
  void add_tree(const DVec2& position);
  /// `spacing` is metres.
  void add_trees_around(const Ring& ring, double spacing);
};

/// `storey_height` and `bottom` are metres. A pitched roof adds to the height.
[[nodiscard]] BuildingPart storeys_of(Ring ring, int storeys, double storey_height,
                                      Roof roof = Roof::flat, float bottom = 0.0F);

/// The land between streets.
struct Block {
  const Face* face = nullptr;
  const District* district = nullptr;
  const Landscape* landscape = nullptr;
  Ring ground;  ///< Clockwise; clear of every pavement.

  /// The kind of the nearest street.
  [[nodiscard]] StreetKind street_at(const DVec2& point) const;
};

/// Halves `ring` across its longer side until no lot is above `largest` square metres.
[[nodiscard]] std::vector<Ring> lots_of(const Ring& ring, double largest, Random& random);

}  // namespace sprawl::city
