#include "play/play.hpp"

#include "controls/free_camera.hpp"
#include "core/log.hpp"
#include "platform/window.hpp"
#include "play/default_city.hpp"
#include "play/reports.hpp"
#include "play/screen.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr std::uint64_t demonstration_ticks = 45 * ticks_per_second;
constexpr std::string_view demonstration_folder = "sprawl-pictures";

Camera chosen_view(const Session& session, const PlayOptions& options) {
  if (options.view == Viewpoint::free) {
    return FreeCamera(options.eye, options.target - options.eye).view();
  }
  return options.view == Viewpoint::aerial ? session.aerial_view() : session.chase_view();
}

Result<> run_until(Session& session, std::uint64_t ticks) {
  while (session.ticks() < ticks) {
    SPRAWL_TRY(session.tick());
  }
  return {};
}

Result<> play_headless(Session& session, const PlayOptions& options) {
  SPRAWL_TRY(run_until(session, options.ticks.value_or(0)));
  if (options.screenshot.empty()) {
    return {};
  }
  Result<Screen> screen = Screen::open(session, options);
  SPRAWL_TRY(screen);
  return screen->save_picture(chosen_view(session, options), options.screenshot);
}

/// Takes three pictures on the way and one from the air, or only the screenshot if one is wanted.
Result<> demonstrate(Session& session, PlayOptions options, std::vector<std::string>& pictures) {
  options.ticks = options.ticks.value_or(demonstration_ticks);
  log_note("There is no display, so the autopilot drives for {:.0f} s and pictures are written.",
           static_cast<double>(*options.ticks) / ticks_per_second);
  session.simulation().set_autopilot(session.player(), true);
  if (!options.screenshot.empty()) {
    return play_headless(session, options);
  }
  Result<Screen> screen = Screen::open(session, options);
  SPRAWL_TRY(screen);
  const auto save = [&](const Camera& camera, std::string_view name) {
    pictures.push_back(fmt::format("{}/{}.png", demonstration_folder, name));
    return screen->save_picture(camera, pictures.back());
  };
  constexpr int stops = 3;
  for (int stop = 1; stop <= stops; ++stop) {
    SPRAWL_TRY(run_until(session, *options.ticks * stop / stops));
    SPRAWL_TRY(save(chosen_view(session, options), fmt::format("drive-{}", stop)));
  }
  return save(session.aerial_view(), "aerial");
}

/// Catches the likely slips before a long run, instead of after it.
Result<> check_output(const std::string& file) {
  std::error_code error;
  if (std::filesystem::is_directory(file, error)) {
    return fail("{}: cannot write: it is a folder", file);
  }
  for (Path above = Path(file).parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (std::filesystem::is_regular_file(above, error)) {
      return fail("{}: cannot write: {} is not a folder", file, above.string());
    }
  }
  return {};
}

}  // namespace

Result<> play(const PlayOptions& options) {
  SPRAWL_TRY(check_output(options.screenshot));
  SPRAWL_TRY(check_output(options.trace));
  const Result<Path> folder = options.world.empty() ? default_city() : Path(options.world);
  SPRAWL_TRY(folder);
  const Result<std::unique_ptr<Session>> started = Session::start(*folder, options);
  SPRAWL_TRY(started);
  Session& session = **started;

  std::vector<std::string> pictures;
  if (options.headless) {
    SPRAWL_TRY(play_headless(session, options));
  } else if (has_display()) {
    SPRAWL_TRY(play_in_window(session, options));
  } else {
    SPRAWL_TRY(demonstrate(session, options, pictures));
  }
  if (!options.screenshot.empty()) {
    pictures.push_back(options.screenshot);
  }
  if (!options.trace.empty()) {
    SPRAWL_TRY(write_file(options.trace, session.trace()));
  }
  print_summary(session, pictures, options.json);
  return {};
}

}  // namespace sprawl
