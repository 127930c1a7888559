// The loop of frames in a window: read the devices, tick as often as is due, draw.
#include <chrono>

#include "controls/driving_controls.hpp"
#include "controls/free_camera.hpp"
#include "core/profile.hpp"
#include "platform/window.hpp"
#include "play/live_reload.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr std::uint64_t first_help_ticks = 12 * ticks_per_second;
constexpr double minimised_frames_per_second = 30.0;

class WindowLoop {
 public:
  WindowLoop(Session& session, const PlayOptions& options, Window& window, Screen& screen,
             const Path& folder)
      : session_(session),
        options_(options),
        window_(window),
        screen_(screen),
        reload_(session, screen, folder),
        viewpoint_(options.view) {
    if (viewpoint_ == Viewpoint::free) {
      free_camera_ = FreeCamera(options.eye, options.target - options.eye);
    }
  }

  [[nodiscard]] Result<> run();
  [[nodiscard]] Camera camera(float fraction) const;

 private:
  [[nodiscard]] bool over() const { return options_.ticks && session_.ticks() >= *options_.ticks; }
  void obey(const DrivingCommands& commands);
  [[nodiscard]] Result<> frame(const InputState& devices, double seconds);

  Session& session_;
  const PlayOptions& options_;
  Window& window_;
  Screen& screen_;
  LiveReload reload_;
  Viewpoint viewpoint_;
  FreeCamera free_camera_;
  TickAccumulator accumulator_;
  std::uint32_t unsent_buttons_ = 0;  ///< Those tapped in frames that had no tick.
  float glance_ = 0.0F;
  std::optional<bool> help_;  ///< Until the user chooses, it shows for a while.
  bool timings_ = false;
  bool fullscreen_ = false;
  bool quit_ = false;
};

Camera WindowLoop::camera(float fraction) const {
  if (viewpoint_ == Viewpoint::free) {
    return free_camera_.view();
  }
  return viewpoint_ == Viewpoint::aerial ? session_.aerial_view(fraction)
                                         : session_.chase_view(fraction, glance_);
}

void WindowLoop::obey(const DrivingCommands& commands) {
  quit_ = commands.quit;
  glance_ = commands.glance;
  timings_ ^= commands.toggle_timings;
  if (commands.toggle_help) {
    help_ = !help_.value_or(session_.ticks() < first_help_ticks);
  }
  if (commands.toggle_fullscreen) {
    fullscreen_ = !fullscreen_;
    window_.set_fullscreen(fullscreen_);
  }
  if (commands.toggle_autopilot) {
    Simulation& simulation = session_.simulation();
    simulation.set_autopilot(session_.player(), simulation.autopilot(session_.player()) == nullptr);
  }
  if (commands.next_camera) {
    const Camera from = camera(1.0F);
    free_camera_ = FreeCamera(from.position, from.rotation * Vec3(0.0F, 0.0F, -1.0F));
    viewpoint_ = viewpoint_ == Viewpoint::free
                     ? Viewpoint::chase
                     : static_cast<Viewpoint>(std::to_underlying(viewpoint_) + 1);
    window_.capture_mouse(viewpoint_ == Viewpoint::free);
  }
}

Result<> WindowLoop::frame(const InputState& devices, double seconds) {
  obey(read_commands(devices));
  screen_.take_debug_keys(devices.keys);
  PlayerInput input;
  if (viewpoint_ == Viewpoint::free) {
    free_camera_.fly(devices, static_cast<float>(seconds));
  } else {
    input = read_driving(devices);
  }
  if (input != PlayerInput()) {
    session_.simulation().set_autopilot(session_.player(), false);
  }
  input.buttons |= unsent_buttons_;
  const int ticks = accumulator_.advance(seconds);
  unsent_buttons_ = ticks == 0 ? input.buttons : 0;
  for (int tick = 0; tick < ticks && !over(); ++tick) {
    SPRAWL_TRY(session_.tick(input));
  }
  const HudChoices hud{.help = help_.value_or(session_.ticks() < first_help_ticks),
                       .timings = timings_,
                       .free_camera = viewpoint_ == Viewpoint::free,
                       .notice = reload_.notice()};
  return screen_.draw(camera(accumulator_.fraction()), accumulator_.fraction(), hud, seconds);
}

Result<> WindowLoop::run() {
  using Steady = std::chrono::steady_clock;
  SPRAWL_TRY(screen_.load_view(camera(1.0F)));
  window_.capture_mouse(viewpoint_ == Viewpoint::free);
  FrameLimiter limiter(options_.frames_per_second);
  FrameLimiter minimised_limiter(minimised_frames_per_second);
  for (Steady::time_point last = Steady::now(); !quit_ && !over();) {
    (window_.size().x > 0 ? limiter : minimised_limiter).wait();
    const Steady::time_point now = Steady::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(last, now);
    if (Result<> shown = frame(window_.poll(), elapsed.count());
        !shown && !reload_.recover(camera(1.0F))) {
      return shown;
    }
    const Result<bool> reloaded = reload_.update(camera(1.0F));
    SPRAWL_TRY(reloaded);
    last = *reloaded ? Steady::now() : last;  // The game does not run on during the pause.
    SPRAWL_END_FRAME();
  }
  return {};
}

}  // namespace

Result<> play_in_window(Session& session, const Path& folder, const PlayOptions& options) {
  const Result<std::unique_ptr<Window>> window =
      Window::open(fmt::format("Sprawl: {}", session.world()->info().name), options.size);
  SPRAWL_TRY(window);
  Result<Screen> screen = Screen::open(session, options, window->get());
  SPRAWL_TRY(screen);
  WindowLoop loop(session, options, **window, *screen, folder);
  SPRAWL_TRY(loop.run());
  if (options.screenshot.empty()) {
    return {};
  }
  return screen->save_picture(loop.camera(1.0F), options.screenshot);
}

}  // namespace sprawl
