// All that a plug-in includes. The names that docs/plugins.md lists keep working in later versions.
// Whatever else comes in through the headers below is private, and may change in any version.
#pragma once

#include <sprawl/version.hpp>

#include "core/log.hpp"
#include "plugins/plugin.hpp"
#include "scene/trigger_event.hpp"
#include "scene/user_components.hpp"

/// Starts the function that the engine calls when it loads the library. Use it once, outside any
/// namespace:
///
///   SPRAWL_PLUGIN(plugin) {
///     plugin.add_system("burn fuses", sprawl::Phase::update, burn_fuses);
///   }
#define SPRAWL_PLUGIN(name)                                             \
  extern "C" [[gnu::visibility("default")]] const char sprawl_stamp[] = \
      SPRAWL_STAMP_MARK SPRAWL_STAMP;                                   \
  extern "C" [[gnu::visibility("default")]] void sprawl_plugin(::sprawl::Plugin&(name))
