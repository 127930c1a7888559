// A whole game as a value, and as a file. See docs/saves.md for the format.
#pragma once

#include "core/files.hpp"
#include "simulation/world_memory.hpp"

namespace sprawl {

inline constexpr std::uint32_t save_version = 1;
inline constexpr std::size_t largest_save = 256U << 20U;  ///< Bytes, once unpacked.

struct SavedPlayer {
  DVec3 focus{};
  StableId body = 0;
  bool autopilot = false;

  void members(this auto& self, auto& visit) { visit(self.focus, self.body, self.autopilot); }
};

/// Changing what this or any of its parts lists in `members` changes the format.
struct SavedGame {
  std::string world_folder;  ///< From the file's folder; empty for the default city.
  std::string world_name;
  std::uint64_t seed = 0;
  std::uint64_t ticks = 0;
  std::uint64_t ids_issued = 0;
  Sector origin;
  std::vector<SavedPlayer> players;
  WorldChanges changes;

  void members(this auto& self, auto& visit) {
    visit(self.world_folder, self.world_name, self.seed, self.ticks, self.ids_issued, self.origin,
          self.players, self.changes);
  }
};

/// A failure leaves an earlier file as it was.
[[nodiscard]] Result<> write_save(const Path& file, const SavedGame& game);
[[nodiscard]] Result<SavedGame> read_save(const Path& file);

}  // namespace sprawl
