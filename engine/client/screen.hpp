// Draws what a client sees, in a window or offscreen.
#pragma once

#include "client/client.hpp"
#include "render/debug_view.hpp"
#include "ui/timing_panel.hpp"

namespace sprawl {

struct ScreenOptions {
  IVec2 size{1280, 720};  ///< Pixels.
  std::optional<Quality> quality;
  std::optional<float> hour;  ///< Holds the light there, whatever the scene's own hour.
  bool occlusion = true;      ///< See `Frame`.
  DebugChoices debug;
  bool flat_out = false;  ///< See `RendererOptions`.
};

/// What a screen has drawn.
struct Drawing {
  std::string device;
  RenderStatistics last_frame;
  std::uint64_t frames = 0;  ///< In a window.
  double seconds = 0.0;      ///< That those frames took.
  std::uint32_t most_triangles = 0;
};

/// It follows the game to each new simulation by itself.
class Screen {
 public:
  /// With no window, it draws offscreen. The client and the window must outlive it.
  Screen(Client& client, const ScreenOptions& options, Window* window)
      : client_(client), options_(options), window_(window) {}

  /// F3 shows the timings, F4 steps through the debug lines, and F5 to F9 hide the sector lists.
  void take_debug_keys(const Buttons<Key>& keys);
  /// It takes effect with the next frame.
  void set_quality(Quality quality);
  /// Known once something has been loaded or drawn.
  [[nodiscard]] std::optional<Quality> quality() const { return options_.quality; }

  /// Whether edits of the quality levels or of shaders were taken up. A broken edit is an error,
  /// once, and changes nothing.
  [[nodiscard]] Result<bool> take_edits();

  /// Whether the next frame must first wait for `load_view`.
  [[nodiscard]] bool is_stale() const;
  /// Waits for all that the camera sees, the scene's entities included.
  [[nodiscard]] Result<> load_view();
  [[nodiscard]] Result<> draw(double frame_seconds);
  /// Waits for the GPU, so that `drawing` is of the last frame.
  [[nodiscard]] Result<> finish();
  /// Waits for full detail, and takes a picture with the credit on it, and the interface if asked.
  [[nodiscard]] Result<Picture> capture(bool with_interface);
  [[nodiscard]] Result<> save_picture(const Path& path, bool with_interface);

  /// Why an entity was left out of a window's picture, once. Offscreen, that is a failure.
  [[nodiscard]] std::optional<std::string> take_complaint() {
    return std::exchange(complaint_, {});
  }
  [[nodiscard]] const Drawing& drawing() const { return drawing_; }

 private:
  [[nodiscard]] Result<> attach();
  [[nodiscard]] Result<> take_scene(const Camera& camera);
  void paint(bool with_interface, bool complete);
  void paint_timings(double frame_seconds);
  [[nodiscard]] Frame frame(const Camera& camera) const;
  void note_frame();

  Client& client_;
  ScreenOptions options_;
  Window* window_;
  std::optional<QualityLevels> levels_;
  std::unique_ptr<Renderer> renderer_;
  std::shared_ptr<GameShaders> shaders_;
  std::uint64_t levels_revision_ = 0;        ///< Of the files that they were read from.
  std::optional<std::uint64_t> generation_;  ///< Of the simulation that the renderer is fed by.
  TimingPanel timing_panel_;
  bool shows_timings_ = false;
  std::vector<DebugLine> lines_;
  std::optional<std::string> complaint_;
  Drawing drawing_;
};

}  // namespace sprawl
