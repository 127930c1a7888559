// A whole game as a value, and as a file. See docs/saves.md for the format.
#pragma once

#include <array>

#include "core/files.hpp"
#include "scene/players.hpp"
#include "simulation/world_memory.hpp"

namespace sprawl {

inline constexpr std::uint32_t save_version = 2;
inline constexpr std::size_t largest_save = 256U << 20U;  ///< Bytes, once unpacked.

/// Stored whole.
struct SavedPlayer {
  DVec3 focus{};
  StableId body = 0;  ///< Zero for none.
  bool autopilot = false;
  std::array<std::uint8_t, 3> unused{};
  PlayerId id{};
};

/// Changing what this or any of its parts lists in `members` changes the format.
struct SavedGame {
  std::string world_folder;  ///< From the file's folder; empty for the default city.
  std::string world_name;
  std::uint64_t seed = 0;
  std::uint64_t ticks = 0;
  std::uint64_t ids_issued = 0;
  Sector origin;
  std::vector<SavedPlayer> players;  ///< In order of id.
  WorldChanges changes;
  std::uint32_t players_joined = 0;  ///< The next id.
  std::string game_folder;           ///< Like the world's; empty for the built-in city game.
  std::string scripts;               ///< What a game's scripts keep, in a form of their own.

  void members(this auto& self, auto& visit) {
    visit(self.world_folder, self.world_name, self.seed, self.ticks, self.ids_issued, self.origin,
          self.players, self.changes, self.players_joined, self.game_folder, self.scripts);
  }
};

/// A failure leaves an earlier file as it was.
[[nodiscard]] Result<> write_save(const Path& file, const SavedGame& game);
[[nodiscard]] Result<SavedGame> read_save(const Path& file);

}  // namespace sprawl
