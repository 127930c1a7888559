// The blocks that break up a district: parks, squares, schools and supermarkets.
#pragma once

#include "generate/site.hpp"

namespace sprawl::city {

/// A patchwork of crops, pasture and ploughed land, some of it hedged.
void build_fields(const Block& block, Site& site);

/// With paths and groves, and if it is large and level, a pond and pitches.
void build_park(const Block& block, Site& site);

// Each of these fills `frame`, which is at least 36 m each way.
void build_church_square(const Frame& frame, Site& site);
void build_school(const Frame& frame, Site& site);
void build_supermarket(const Frame& frame, Site& site);

}  // namespace sprawl::city
