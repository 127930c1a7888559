// Decides what each block of the city is for, and builds on it.
#pragma once

#include "generate/site.hpp"

namespace sprawl::city {

/// Nothing that it builds touches a road or a pavement.
void build_block(const Face& face, const District& district, const Landscape& landscape,
                 Site& site);

}  // namespace sprawl::city
