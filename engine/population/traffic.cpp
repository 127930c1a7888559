#include "population/traffic.hpp"

namespace sprawl {

bool take_from_traffic(Scene& /*scene*/, Entity /*car*/) {
  return false;
}

bool has_lights(Scene& /*scene*/, LaneId /*crossing*/) {
  return false;
}

bool may_cross(Scene& /*scene*/, LaneId /*crossing*/) {
  return true;
}

}  // namespace sprawl
