// An editor's window, or its offscreen picture: a still world under Dear ImGui.
#pragma once

#include "effect_preview.hpp"
#include "effects/sprites.hpp"
#include "gui_host.hpp"
#include "render/debug_view.hpp"
#include "still_world.hpp"
#include "ui/map_squares.hpp"

namespace sprawl {

struct Outlook {
  Camera camera;
  DVec3 focus{};  ///< World metres, round which things can be picked.
  float hour = 15.5F;
  DebugChoices debug;
};

class EditorView {
 public:
  /// With no window, it draws offscreen.
  EditorView(std::unique_ptr<Window> window, std::unique_ptr<Renderer> renderer)
      : window_(std::move(window)), renderer_(std::move(renderer)), gui_(window_.get()) {}

  /// Goes on with the game's latest world, and waits for all that is in view.
  [[nodiscard]] Result<> show(std::shared_ptr<Game> game);
  /// Draws only that level of each of the entity's meshes, until the next `show`.
  [[nodiscard]] Result<> show_level(Entity root, std::size_t level);

  /// `scale` is the pixels to a point of the interface; zero takes the desktop's.
  const InputState& begin_frame(float scale, float seconds);
  /// With a `picture`, the frame is written there in full detail.
  [[nodiscard]] Result<> end_frame(const EffectPreview* effect, const std::optional<Path>& picture);

  [[nodiscard]] Window* window() const { return window_.get(); }
  [[nodiscard]] const Renderer& renderer() const { return *renderer_; }
  /// These two need a `show` first.
  [[nodiscard]] StillWorld& world() { return *still_; }
  [[nodiscard]] MapSquares& map() { return *map_; }

  Outlook outlook;

 private:
  [[nodiscard]] Result<> take_scene();

  std::unique_ptr<Window> window_;
  std::unique_ptr<Renderer> renderer_;
  GuiHost gui_;
  std::shared_ptr<Game> game_;
  std::unique_ptr<StillWorld> still_;
  std::unique_ptr<MapSquares> map_;
  std::map<Entity, std::string> whole_meshes_;  ///< Of those that show one level.
  int meshes_added_ = 0;
  InputState no_input_;
};

}  // namespace sprawl
