// What a game's `game.xml` says. See docs/games.md for the format.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

inline constexpr std::string_view game_file_name = "game.xml";

/// A game's actions take the bits of `PlayerInput::buttons` from this one up, in the file's order.
inline constexpr int first_game_button = 16;
inline constexpr int most_game_actions = 16;

/// A button of the game's own.
struct GameAction {
  std::string name;
  std::vector<std::string> keys;  ///< Names of keys and mouse buttons.
  std::vector<std::string> pad;   ///< Names of gamepad buttons.
  std::string place;              ///< The file and the line, for errors.
};

struct GameFile {
  std::string name;           ///< Titles the window, and names the folder of the user's settings.
  Path world;                 ///< Absolute. Empty for the default city.
  std::vector<Path> plugins;  ///< Absolute.
  std::vector<GameAction> actions;
  float radius = 0.0F;  ///< Metres round a player that are simulated. Zero leaves the default.
  int room = 0;         ///< Players in a match on a cluster. With zero, all share one world.
};

[[nodiscard]] Result<GameFile> read_game_file(const Path& folder);

}  // namespace sprawl
