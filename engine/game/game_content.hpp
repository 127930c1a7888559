// The files that a running game is made from: a world, and the game's own content laid over it.
#pragma once

#include <memory>

#include "world/cooked_world.hpp"

namespace sprawl {

/// The folders are absolute.
struct GameSources {
  Path game;  ///< Empty if there is none.
  Path world;
  std::vector<ComponentDeclaration> scripted;
  std::vector<Path> plugins;
};

/// Cooks what is stale. A game with no content of its own needs no cooking.
[[nodiscard]] Result<std::shared_ptr<const CookedWorld>> open_content(const GameSources& sources);

/// Reads no source file, so it is cheap enough to ask several times a second.
[[nodiscard]] bool content_is_current(const GameSources& sources);
/// Cooks what is stale, and prints no error.
[[nodiscard]] Result<> cook_content(const GameSources& sources);

/// Changes when anything has been cooked anew, and with game.xml.
[[nodiscard]] std::uint64_t cooked_stamp(const GameSources& sources);
/// Changes with any file that a cook might read. After a failure nobody knows which ones the source
/// names, so any change is worth a try.
[[nodiscard]] std::uint64_t source_stamp(const GameSources& sources);

}  // namespace sprawl
