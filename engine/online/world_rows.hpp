// A saved world in pieces, so that a database need write only what has changed.
#pragma once

#include <unordered_map>

#include "simulation/saved_game.hpp"

namespace sprawl {

struct WorldRows {
  Bytes head;  ///< The format of saves, and all but the trees.
  std::vector<std::pair<StableId, Bytes>> trees;
  std::vector<StableId> removed;
};

/// Remembers what has been stored.
class WorldSplitter {
 public:
  /// How the game differs from the last one that this has split or joined.
  [[nodiscard]] WorldRows split(SavedGame game);
  [[nodiscard]] Result<SavedGame> join(const WorldRows& rows);

 private:
  std::unordered_map<StableId, std::uint64_t> hashes_;
};

}  // namespace sprawl
