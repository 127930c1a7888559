// The meshes of the built-in vehicles. The files in content/prefabs put them together.
#pragma once

#include "art/built_in_art.hpp"

namespace sprawl {

/// Cars, the van and the bus.
void add_cars(Art& art);
/// For those, with the sedan's radius, round the X axis.
void add_wheels(Art& art);
void add_motorcycle(Art& art);
void add_boat(Art& art);
void add_tank(Art& art);

}  // namespace sprawl
