// Where games, worlds and caches are when the user has not named them.
#pragma once

#include "core/files.hpp"

namespace sprawl {

/// Sprawl's folder in the user's cache. It may not exist yet.
[[nodiscard]] Result<Path> user_cache();

/// The world of a game that names none. The first call generates it, and says so.
[[nodiscard]] Result<Path> default_city();

/// One of the games that come with the engine, such as "city".
[[nodiscard]] Path built_in_game(std::string_view name);

/// Absolute, and free of links and of a closing slash, so that it can be compared.
[[nodiscard]] Path real_path(const Path& path);

/// The folder whose `.cache` takes a game's cooked content: its own, unless it comes with the
/// engine or cannot be written to.
[[nodiscard]] Result<Path> cache_owner_of(const Path& game);

struct SavedFolders {
  Path game;   ///< Empty for the built-in city game.
  Path world;  ///< Empty for the default city.
};

/// What a save was made with.
[[nodiscard]] Result<SavedFolders> saved_folders(const Path& file);

}  // namespace sprawl
