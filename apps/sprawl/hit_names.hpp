// What commands call the things that a ray can meet.
#pragma once

#include <array>

#include "world/sector_pieces.hpp"

namespace sprawl {

[[nodiscard]] constexpr const char* name_of(Hit hit) {
  constexpr std::array names{"terrain", "road", "building", "water", "object"};
  return names.at(static_cast<std::size_t>(hit));
}

}  // namespace sprawl
