// Flat roofs with parapets and cornices, pitched roofs with eaves, and canopies.
#pragma once

#include "cook/building_works.hpp"

namespace sprawl {

/// Builds the roof of `part` over the `tidied` shape, with its highest point at the height `top`.
/// Returns the height at which the walls meet it.
[[nodiscard]] double add_roof(BuildingWorks& works, const BuildingPart& part, const Polygon& shape,
                              double top);

/// A slab on posts, which keep off the roads and go down to the bottom of `span`.
void add_canopy(BuildingWorks& works, const Polygon& shape, Span span);

}  // namespace sprawl
