#include "client/client_window.hpp"

#include "core/profile.hpp"

namespace sprawl {

double ClientWindow::wait() {
  // A frame that took longer was stopped, as by a debugger, and the game was not meant to run on.
  constexpr double longest_frame = 1.0;  // Seconds.
  (window_->size().x > 0 ? limiter_ : minimised_limiter_).wait();
  const Steady::time_point now = Steady::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(last_start_, now).value_or(now);
  frame_seconds_ = elapsed.count();
  return frame_seconds_ > longest_frame ? tick_seconds : frame_seconds_;
}

void ClientWindow::serve(const InputUse& use) {
  const bool looks_around = client_.holds_mouse();
  if (std::exchange(captures_mouse_, looks_around) != looks_around) {
    window_->capture_mouse(looks_around);
  }
  window_->accept_text(use.typing, use.caret);
}

FrameStart ClientWindow::begin_frame(bool listen) {
  const double seconds = wait();
  const InputState& polled = window_->poll();
  const InputState nothing;
  const InputState& devices = listen ? nothing : polled;
  if (window_->size().x > 0) {
    client_.interface().resize(window_->size());
  }
  const InputUse use = client_.take_input(devices, static_cast<float>(seconds), *window_);
  serve(use);
  screen_.take_debug_keys(devices.keys);
  if (devices.keys.pressed(Key::f11)) {
    fullscreen_ = !fullscreen_;
    window_->set_fullscreen(fullscreen_);
  }
  const int ticks = client_.paused ? 0 : accumulator_.advance(seconds * client_.pace);
  client_.fraction = accumulator_.fraction();
  if (client_.paused) {
    client_.audio()->pause(static_cast<float>(seconds));
  }
  return {.seconds = seconds,
          .ticks = ticks,
          .closing = polled.quit,
          .typing = std::exchange(typing_, use.typing) || use.typing,
          .touched = first_touched(polled, std::exchange(last_pad_, polled.gamepad))};
}

void ClientWindow::step_aside() {
  captures_mouse_ = false;
  window_->capture_mouse(false);
  if (std::exchange(fullscreen_, false)) {
    window_->set_fullscreen(false);
  }
  client_.audio()->pause(0.0F);
  skip_time();
}

Result<> ClientWindow::end_frame() {
  if (screen_.is_stale()) {
    skip_time();
  }
  Result<> drawn = screen_.draw(frame_seconds_);
  SPRAWL_END_FRAME();
  return drawn;
}

}  // namespace sprawl
