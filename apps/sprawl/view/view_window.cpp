#include "view/view_window.hpp"

#include <chrono>

#include "platform/window.hpp"
#include "ui/canvas.hpp"

namespace sprawl {
namespace {

constexpr double frames_per_second = 60.0;
constexpr float radians_a_pixel = 0.008F;
constexpr float steepest = 1.55F;  ///< Radians.
constexpr float nearer_a_notch = 0.88F;

struct Playhead {
  std::vector<std::string> clips;  ///< The last is empty, for the rest pose.
  std::size_t clip = 0;
  float seconds = 0.0F;
  bool paused = false;
};

void steer(Orbit& orbit, const InputState& devices) {
  if (devices.mouse.buttons.held(MouseButton::left)) {
    const Vec2 turn = devices.mouse.motion * radians_a_pixel;
    orbit.bearing -= turn.x;
    orbit.elevation = std::clamp(orbit.elevation + turn.y, -steepest, steepest);
  }
  orbit.remoteness =
      std::clamp(orbit.remoteness * std::pow(nearer_a_notch, devices.mouse.wheel), 0.05F, 4.0F);
  if (devices.keys.pressed(Key::r)) {
    orbit = {};
  }
}

void advance(Playhead& playhead, const Buttons<Key>& keys, float elapsed) {
  playhead.paused ^= keys.pressed(Key::space);
  playhead.seconds += playhead.paused ? 0.0F : elapsed;
  if (keys.pressed(Key::left) || keys.pressed(Key::right)) {
    const std::size_t count = playhead.clips.size();
    playhead.clip = (playhead.clip + (keys.pressed(Key::right) ? 1 : count - 1)) % count;
    playhead.seconds = 0.0F;
  }
}

void draw_captions(Canvas& canvas, Vec2 size, const Playhead& playhead) {
  const std::size_t clips = playhead.clips.size() - 1;
  canvas.clear();
  canvas.text({16.0F, size.y - 12.0F},
              fmt::format("Drag: orbit    Wheel: zoom    R: first view    {}Esc: quit",
                          clips > 0 ? "Left, Right: clip    Space: pause    " : ""),
              {.size = 14, .anchor = {0.0F, 1.0F}});
  if (clips > 0) {
    canvas.text({16.0F, 12.0F},
                playhead.clip == clips
                    ? "Rest pose"
                    : fmt::format("{} ({} of {}){}", playhead.clips[playhead.clip],
                                  playhead.clip + 1, clips, playhead.paused ? ", paused" : ""),
                {.size = 18, .typeface = Typeface::bold});
  }
}

}  // namespace

Result<> view_in_window(const std::string& title, const std::shared_ptr<const CookedAsset>& asset,
                        IVec2 size, const std::string& clip, float seconds) {
  const Result<std::unique_ptr<Window>> window = Window::open(title, size);
  SPRAWL_TRY(window);
  const Result<std::unique_ptr<ViewStage>> opened = ViewStage::open(asset, size, window->get());
  SPRAWL_TRY(opened);
  ViewStage& stage = **opened;
  Result<Canvas> canvas = Canvas::create();
  SPRAWL_TRY(canvas);

  Playhead playhead{.clips = asset->summary().clips, .seconds = seconds};
  playhead.clips.emplace_back();
  playhead.clip = std::ranges::find(playhead.clips, clip) - playhead.clips.begin();
  Orbit orbit;
  SPRAWL_TRY(stage.pose(clip, seconds));
  SPRAWL_TRY(stage.renderer().load_view(stage.frame(orbit).camera));
  FrameLimiter limiter(frames_per_second);
  for (auto last = std::chrono::steady_clock::now();; limiter.wait()) {
    const InputState& devices = (*window)->poll();
    if (devices.quit || devices.keys.pressed(Key::escape)) {
      return {};
    }
    const auto now = std::chrono::steady_clock::now();
    advance(playhead, devices.keys,
            std::chrono::duration<float>(now - std::exchange(last, now)).count());
    steer(orbit, devices);
    draw_captions(*canvas, stage.renderer().size(), playhead);
    SPRAWL_TRY(stage.pose(playhead.clips[playhead.clip], playhead.seconds));
    Frame frame = stage.frame(orbit);
    frame.overlay = &canvas->overlay();
    SPRAWL_TRY(stage.renderer().draw(frame));
  }
}

}  // namespace sprawl
