// A client in a window: reads the devices, paces the frames, and says how many ticks are due.
#pragma once

#include <chrono>

#include "client/screen.hpp"
#include "platform/window.hpp"
#include "scene/tick.hpp"

namespace sprawl {

struct FrameStart {
  double seconds = 0.0;            ///< Since the last frame.
  int ticks = 0;                   ///< That are due.
  bool closing = false;            ///< The user has asked to close the window.
  bool typing = false;             ///< In a field of the interface, as the frame began.
  std::optional<Control> touched;  ///< A control that went down.
};

class ClientWindow {
 public:
  /// The client must outlive it.
  ClientWindow(Client& client, std::unique_ptr<Window> window, const ScreenOptions& options)
      : client_(client), window_(std::move(window)), screen_(client, options, window_.get()) {}

  /// Waits until the frame is due. With `listen`, the client gets no input, and only `touched`
  /// tells of it.
  [[nodiscard]] FrameStart begin_frame(bool listen);
  [[nodiscard]] Result<> end_frame();
  /// The game will not make up for the time since `begin_frame`, as after a reload.
  void skip_time() { last_start_.reset(); }
  /// Zero for none.
  void set_frame_limit(int frames_per_second) { limiter_ = FrameLimiter(frames_per_second); }

  /// Gives back the pointer and the desktop, for a debugger in the terminal.
  void step_aside();

  [[nodiscard]] const Window& window() const { return *window_; }
  [[nodiscard]] Screen& screen() { return screen_; }

 private:
  using Steady = std::chrono::steady_clock;

  [[nodiscard]] double wait();
  void serve(const InputUse& use);

  Client& client_;
  std::unique_ptr<Window> window_;
  Screen screen_;
  FrameLimiter limiter_{0.0};
  FrameLimiter minimised_limiter_{30.0};
  TickAccumulator accumulator_;
  std::optional<Steady::time_point> last_start_;
  double frame_seconds_ = 0.0;
  GamepadState last_pad_;
  bool fullscreen_ = false;
  bool captures_mouse_ = false;
  bool typing_ = false;
};

}  // namespace sprawl
