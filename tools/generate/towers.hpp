// Downtown's blocks: towers on podiums, among older offices and plazas.
#pragma once

#include "generate/site.hpp"

namespace sprawl::city {

void build_towers(const Block& block, Site& site);

}  // namespace sprawl::city
