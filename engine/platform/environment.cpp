#include "platform/environment.hpp"

#include <SDL3/SDL_locale.h>
#include <SDL3/SDL_stdinc.h>

#include "core/process.hpp"

namespace sprawl {
namespace {

constexpr char path_separator = Path::preferred_separator == '/' ? ':' : ';';

std::string value_of(const char* name) {
  const char* value = SDL_getenv_unsafe(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool environment_flag(const char* name) {
  const std::string value = value_of(name);
  return !value.empty() && value != "0";
}

std::vector<std::string> user_languages() {
  int count = 0;
  SDL_Locale** locales = SDL_GetPreferredLocales(&count);
  std::vector<std::string> tags;
  for (const SDL_Locale* locale : std::span(locales, count)) {
    const std::string language = locale->language;
    if (language != "C" && language != "POSIX") {
      tags.push_back(locale->country != nullptr ? language + "-" + locale->country : language);
    }
  }
  SDL_free(static_cast<void*>(locales));
  return tags;
}

void add_to_search_path(const char* name, const Path& path) {
  std::string paths = value_of(name);
  if (paths.contains(path.string())) {
    return;
  }
  if (!paths.empty()) {
    paths += path_separator;
  }
  SDL_setenv_unsafe(name, (paths + path.string()).c_str(), 1);
}

Path offer_software_driver() {
  Path manifest = resource_path("software_driver.json");
  add_to_search_path("VK_ADD_DRIVER_FILES", manifest);
  return manifest;
}

}  // namespace sprawl
