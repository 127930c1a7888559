// A game's 2D interface: widgets that take input, are laid out, and are painted. It needs no window
// or GPU, and belongs to one thread. See docs/interface.md.
#pragma once

#include <memory>

#include "core/files.hpp"
#include "platform/input.hpp"
#include "ui/canvas.hpp"

namespace sprawl {

class CookedWorld;
class Window;

namespace ui {
class Kit;
class Tree;
class UserInput;
}  // namespace ui

/// What the interface has taken of a frame's input, and the game should therefore ignore.
struct InputUse {
  bool mouse = false;
  bool keys = false;    ///< The keyboard and the gamepad.
  bool typing = false;  ///< A field has the focus, so the window should deliver text.
  bool modal = false;   ///< A menu is open, so the pointer should be free.
  Vec2 caret{};         ///< Pixels, while typing.
};

/// What minimaps show, unless they are told otherwise.
struct MapSubject {
  std::shared_ptr<const CookedWorld> world;
  DVec3 position{};  ///< Of the player, in the world.
  Vec3 forward{0.0F, 0.0F, -1.0F};
  bool wait = false;  ///< For all of the map to load, as a screenshot must.
};

class Interface {
 public:
  /// Reads the theme and the string tables of the game in `folder`, which may be empty.
  [[nodiscard]] static Result<std::shared_ptr<Interface>> create(const Path& folder);

  explicit Interface(ui::Kit kit);
  ~Interface();

  /// Pixels.
  void resize(IVec2 window);

  /// Call it once a frame. What the player did is queued as events, and no handler runs. Without a
  /// window, the clipboard is the interface's own.
  InputUse update(const InputState& input, float seconds, Window* window = nullptr);

  /// Adds the widgets to `canvas()`, which the caller clears, and may draw on before and after.
  void paint(const MapSubject& subject = {});
  [[nodiscard]] Canvas& canvas();

  [[nodiscard]] ui::Tree& tree();
  [[nodiscard]] ui::UserInput& input();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl
