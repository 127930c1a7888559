// Blocks whose buildings stand by themselves along the street: houses, villas, slabs and farms.
#pragma once

#include "generate/site.hpp"

namespace sprawl::city {

void build_houses(const Block& block, Site& site);

}  // namespace sprawl::city
