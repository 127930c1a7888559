// Halls, tanks, chimneys and their yards.
#pragma once

#include "generate/site.hpp"

namespace sprawl::city {

void build_industry(const Block& block, Site& site);

/// A warehouse of one storey that fills `frame`, in bays with roofs of their own.
void add_hall(const Frame& frame, Site& site);

}  // namespace sprawl::city
