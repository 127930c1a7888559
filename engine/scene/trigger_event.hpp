// What physics tells actions and scripts about a trigger.
#pragma once

#include "scene/entity.hpp"

namespace sprawl {

/// Sent through `Events<TriggerEvent>` in the `physics` phase, in an order that threads do not
/// change.
struct TriggerEvent {
  Entity trigger = no_entity;
  Entity other = no_entity;    ///< It may be gone, if it has left by being destroyed.
  bool entered = true;         ///< Otherwise it has left.
  std::uint64_t other_id = 0;  ///< The stable id, which outlasts the entity.
};

}  // namespace sprawl
