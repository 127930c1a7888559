// The built-in people: one rig with its clips, and a skinned mesh for each outfit.
#pragma once

#include "art/built_in_art.hpp"

namespace sprawl {

[[nodiscard]] Rig person_rig();

void add_people(Art& art);

}  // namespace sprawl
