// The id of an entity whose sector file gives it none. Saves hold these, so the rule never changes.
#pragma once

#include "core/hash.hpp"
#include "world/grid.hpp"

namespace sprawl {

/// `name` is its own, or else that of its prefab or model. `namesakes` come before it in its file.
/// Only an id that is typed makes a game's entity replace one of its world's.
[[nodiscard]] inline StableId derived_id(std::string_view name, Sector sector,
                                         std::uint64_t namesakes, bool in_game) {
  const StableId id = hash_pair(hash_text(name, hash_pair(sector.x, sector.z)), namesakes);
  return in_game ? hash_text("game", id) : id;
}

}  // namespace sprawl
