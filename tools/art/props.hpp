// Simple things to build a game from before it has models of its own. None is solid.
#pragma once

#include "art/built_in_art.hpp"

namespace sprawl {

/// Adds `cube`, `ball`, `cone`, `gate` and `finish_gate`.
void add_props(Art& art);

}  // namespace sprawl
