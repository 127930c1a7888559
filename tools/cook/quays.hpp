// Quays: upright walls in place of banks, where paved ground meets the sea or a lake.
#pragma once

#include "cook/site.hpp"

namespace sprawl {

/// Each is a solid block that covers the bank, and leaves room for roads.
void add_quays(const Site& site, TileGeometry& geometry);

}  // namespace sprawl
