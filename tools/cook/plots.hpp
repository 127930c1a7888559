// Levels the plots of houses on gentle slopes, so that their doors meet the ground.
#pragma once

#include "cook/site.hpp"

namespace sprawl {

/// The site's ground must still be the bare land.
void level_plots(Site& site);

}  // namespace sprawl
