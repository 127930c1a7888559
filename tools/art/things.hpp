// The meshes of built-in things that are neither people nor vehicles.
#pragma once

#include "art/built_in_art.hpp"

namespace sprawl {

/// What stands in a street, whole and broken.
void add_street_furniture(Art& art);
/// What is held, with its origin in the fist, and what is thrown or fired, round its middle.
void add_weapons(Art& art);
/// Rocks, ruins and debris.
void add_rubble(Art& art);

}  // namespace sprawl
