#include "game/game_folders.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "assets/pack.hpp"
#include "core/log.hpp"
#include "core/process.hpp"
#include "core/user_folders.hpp"
#include "simulation/saved_game.hpp"
#include "world/seal.hpp"

namespace sprawl {
namespace {

bool is_world(const Path& folder) {
  std::error_code error;
  return std::filesystem::exists(folder / "world.xml", error);
}

/// Each build that changes the generator or the cooker makes its own, and they are large. The
/// newest few stay, since other installations may be using them.
void forget_old_cities(const Path& folder) {
  constexpr std::size_t kept = 2;
  std::error_code error;
  std::vector<std::pair<std::filesystem::file_time_type, Path>> cities;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    cities.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(cities, std::greater{});
  for (std::size_t index = kept; index < cities.size(); ++index) {
    std::filesystem::remove_all(cities[index].second, error);
  }
}

}  // namespace

Result<Path> user_cache() {
  if (const char* folder = std::getenv("XDG_CACHE_HOME");
      folder != nullptr && Path(folder).is_absolute()) {
    return Path(folder) / "sprawl";
  }
  if (const Path home = home_folder(); !home.empty()) {
    return home / ".cache" / "sprawl";
  }
  return fail("there is no folder for caches: set XDG_CACHE_HOME or HOME");
}

Result<Path> default_city() {
  const Result<Path> cache = user_cache();
  SPRAWL_TRY(cache);
  Path city = *cache / "cities" / fmt::format("{:08x}", cache_version) / "city";
  if (!is_world(city)) {
    forget_old_cities(*cache / "cities");
    log_note("Generating the default city in {}. This happens once.", city.string());
    SPRAWL_TRY(run_tools({"generate", "-o", city.string()}));
  }
  // The status does not matter if another process has made it meanwhile.
  if (!is_world(city)) {
    return fail("{}: the default city could not be generated", city.string());
  }
  return city;
}

Path built_in_game(std::string_view name) {
  return real_path(resource_path("games") / name);
}

Path real_path(const Path& path) {
  std::error_code error;
  const Path whole = absolute(path, error);
  Path real = weakly_canonical(whole, error);
  real = error ? whole.lexically_normal() : real;
  return real.has_filename() ? real : real.parent_path();
}

Result<Path> cache_owner_of(const Path& game) {
  if (seal_of(game)) {
    return game;
  }
  if (game.parent_path() != built_in_game("")) {
    std::error_code error;
    create_directory(game / ".cache", error);
    if (std::ofstream(game / ".cache" / "writable", std::ios::app)) {
      return game;
    }
  }
  return user_cache().transform([&](const Path& cache) {
    return cache / "games" / fmt::format("{:016x}", hash_text(game.string()));
  });
}

Result<SavedFolders> saved_folders(const Path& file) {
  const Result<SavedGame> game = read_save(file);
  SPRAWL_TRY(game);
  const auto found = [&](const std::string& way) {
    return way.empty() ? Path() : real_path(real_path(file).parent_path() / way);
  };
  return SavedFolders{found(game->game_folder), found(game->world_folder)};
}

}  // namespace sprawl
