// The tarmac and bays of car parks, and the lines of pitches.
#pragma once

#include "cook/drape.hpp"

namespace sprawl {

void add_markings(const Site& site, Drape& drape);

}  // namespace sprawl
