// Blocks whose buildings stand wall to wall along the pavement, round a courtyard.
#pragma once

#include "generate/site.hpp"

namespace sprawl::city {

void build_courtyard_block(const Block& block, Site& site);

}  // namespace sprawl::city
