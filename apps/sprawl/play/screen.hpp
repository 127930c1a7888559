// Shows a session: the renderer, and the text that is drawn over its picture.
#pragma once

#include "play/session.hpp"
#include "ui/canvas.hpp"
#include "ui/timing_panel.hpp"

namespace sprawl {

/// What is drawn over a frame, besides the dials and the map's credit.
struct HudChoices {
  bool help = false;
  bool timings = false;
  bool free_camera = false;
};

class Screen {
 public:
  /// With no window, it draws offscreen. The session must outlive it.
  [[nodiscard]] static Result<Screen> open(Session& session, const PlayOptions& options,
                                           Window* window = nullptr);

  [[nodiscard]] Result<> load_view(const Camera& camera) { return renderer_->load_view(camera); }
  [[nodiscard]] Result<> draw(const Camera& camera, float tick_fraction, const HudChoices& hud,
                              double frame_seconds);
  /// Waits for full detail, and writes a picture with nothing on it but the credit.
  [[nodiscard]] Result<> save_picture(const Camera& camera, const Path& path);

 private:
  Screen(Session& session, std::unique_ptr<Renderer> renderer, Canvas canvas, float hour)
      : session_(&session),
        renderer_(std::move(renderer)),
        canvas_(std::move(canvas)),
        hour_(hour) {}

  [[nodiscard]] Frame frame(const Camera& camera, float tick_fraction) const;
  void note_frame();

  Session* session_;
  std::unique_ptr<Renderer> renderer_;
  Canvas canvas_;
  TimingPanel timing_panel_;
  float hour_;
};

}  // namespace sprawl
