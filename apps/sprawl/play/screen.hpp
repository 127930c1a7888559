// Shows a session: the renderer, and the text that is drawn over its picture.
#pragma once

#include "platform/input.hpp"
#include "play/notice.hpp"
#include "play/session.hpp"
#include "ui/canvas.hpp"
#include "ui/timing_panel.hpp"

namespace sprawl {

/// What is drawn over a frame, besides the dials and the map's credit.
struct HudChoices {
  bool help = false;
  bool timings = false;
  bool free_camera = false;
  Notice notice;
};

class Screen {
 public:
  /// With no window, it draws offscreen. The session must outlive it.
  [[nodiscard]] static Result<Screen> open(Session& session, const PlayOptions& options,
                                           Window* window = nullptr);

  /// Shows another session from now on, or the same one after its world or scene was replaced.
  [[nodiscard]] Result<> reattach(Session& session);
  /// F4 steps through the debug lines, and F5 to F9 hide and show the five sector lists.
  void take_debug_keys(const Buttons<Key>& keys);

  /// Waits for all that the camera sees, the scene's entities included.
  [[nodiscard]] Result<> load_view(const Camera& camera);
  [[nodiscard]] Result<> draw(const Camera& camera, float tick_fraction, const HudChoices& hud,
                              double frame_seconds);
  /// Waits for full detail, and writes a picture with nothing on it but the credit.
  [[nodiscard]] Result<> save_picture(const Camera& camera, const Path& path);

 private:
  Screen(Session& session, std::unique_ptr<Renderer> renderer, Canvas canvas,
         const PlayOptions& options)
      : session_(&session),
        renderer_(std::move(renderer)),
        canvas_(std::move(canvas)),
        hour_(options.hour),
        debug_(options.debug) {}

  [[nodiscard]] Frame frame(const Camera& camera, float tick_fraction) const;
  [[nodiscard]] Result<> take_scene(const Camera& camera, float tick_fraction);
  void note_frame();

  Session* session_;
  std::unique_ptr<Renderer> renderer_;
  Canvas canvas_;
  TimingPanel timing_panel_;
  float hour_;
  DebugChoices debug_;
  std::vector<DebugLine> lines_;
};

}  // namespace sprawl
