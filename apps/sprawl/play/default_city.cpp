#include "play/default_city.hpp"

#include <algorithm>
#include <cstdlib>

#include "assets/pack.hpp"
#include "core/log.hpp"
#include "core/process.hpp"

namespace sprawl {
namespace {

Result<Path> user_cache() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, {"HOME", ".cache"}}) {
    if (const char* folder = std::getenv(variable);
        folder != nullptr && Path(folder).is_absolute()) {
      return Path(folder) / below / "sprawl";
    }
  }
  return fail("the default city has nowhere to go: set XDG_CACHE_HOME or HOME, or name a world");
}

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

}  // namespace sprawl
