#include "play/default_city.hpp"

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

}  // namespace

Result<Path> default_city() {
  const Result<Path> cache = user_cache();
  SPRAWL_TRY(cache);
  const Path city = *cache / fmt::format("{}-{}", SPRAWL_VERSION, cache_version) / "city";
  if (!is_world(city)) {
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
