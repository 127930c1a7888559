// Paths, drives and railways on the ground, and the hedges and walls that stand on it.
#pragma once

#include "cook/drape.hpp"

namespace sprawl {

/// Hedges and walls have gaps for roads, buildings and water. Only walls are solid.
void add_strips(const Site& site, Drape& drape);

}  // namespace sprawl
