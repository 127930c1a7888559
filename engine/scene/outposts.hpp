// Places round which the world stays active although no player is there.
#pragma once

#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// A resource. Each costs as much streaming as a player. They are not saved.
struct Outposts {
  std::vector<DVec2> places;  ///< World metres, seen from above.
};

}  // namespace sprawl
