// Plays a world: in a window, headless, or as a short demonstration where there is no display.
#pragma once

#include <optional>
#include <string>

#include "core/error.hpp"
#include "render/debug_view.hpp"

namespace sprawl {

enum class Viewpoint { chase, aerial, free };

struct PlayOptions {
  std::string world;  ///< Empty for the default city.
  bool headless = false;
  std::optional<std::uint64_t> ticks;
  bool autopilot = false;
  std::string vehicle = "sedan";  ///< A prefab's name.
  std::uint64_t seed = 1;
  int threads = 0;  ///< Zero for one a core.
  std::optional<DVec2> start_near;

  Viewpoint view = Viewpoint::chase;
  DVec3 eye{};  ///< With `target`, where a `free` view starts.
  DVec3 target{};
  std::optional<Quality> quality;
  IVec2 size{1280, 720};
  float hour = Frame().hour;
  int frames_per_second = 144;
  DebugChoices debug;

  std::string load;
  std::string save;
  std::string screenshot;
  std::string trace;
  int trace_every = 60;  ///< Ticks.
  bool json = false;
};

/// What a run has drawn.
struct Drawing {
  std::string device;
  RenderStatistics last_frame;
  std::uint64_t frames = 0;  ///< In a window.
  double seconds = 0.0;      ///< That those frames took.
  std::uint32_t most_triangles = 0;
};

class Session;

[[nodiscard]] Result<> play(const PlayOptions& options);

/// Returns when the user leaves or the ticks are over, having written any screenshot.
[[nodiscard]] Result<> play_in_window(Session& session, const Path& folder,
                                      const PlayOptions& options);

}  // namespace sprawl
