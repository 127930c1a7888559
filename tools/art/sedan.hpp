// A four-door car, 4.5 m long and 1.8 m wide, with a node for each wheel.
#pragma once

#include "art/built_in_art.hpp"

namespace sprawl {

void add_sedan(Art& art);

}  // namespace sprawl
