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

Path folder_of(const std::string& file) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file)).parent_path();
}

std::string world_of(const SavedGame& game, const std::string& file) {
  return game.world_folder.empty()
             ? ""
             : (folder_of(file) / game.world_folder).lexically_normal().string();
}

/// A game that would not load again must not replace one that does.
Result<> save_game(Session& session, const std::string& world, const std::string& file) {
  SavedGame game = session.simulation().save();
  game.world_folder =
      world.empty() ? world : std::filesystem::proximate(world, folder_of(file)).string();
  if (const Result<> loads = session.try_loading(game); !loads) {
    SPRAWL_TRY(write_save(file + ".broken", game));
    return fail("{0}: the game would not load again, so it is in {0}.broken instead: {1}", file,
                loads.error().message);
  }
  return write_save(file, game);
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
  SPRAWL_TRY(check_output(options.save));
  const Result<SavedGame> saved = options.load.empty() ? SavedGame() : read_save(options.load);
  SPRAWL_TRY(saved);
  const std::string world = options.world.empty() ? world_of(*saved, options.load) : options.world;
  const Result<Path> folder = world.empty() ? default_city() : Path(world);
  SPRAWL_TRY(folder);
  const Result<std::unique_ptr<Session>> started =
      Session::start(*folder, options, options.load.empty() ? nullptr : &*saved);
  SPRAWL_TRY(started);
  Session& session = **started;

  std::vector<std::string> pictures;
  const Result<> played = options.headless ? play_headless(session, options)
                          : has_display()  ? play_in_window(session, *folder, options)
                                           : demonstrate(session, options, pictures);
  if (!options.save.empty()) {  // Even if the picture has failed.
    SPRAWL_TRY(save_game(session, world, options.save));
  }
  SPRAWL_TRY(played);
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
