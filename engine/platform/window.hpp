// A resizable window and its input. Use it on the main thread only.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/error.hpp"
#include "platform/input.hpp"

struct SDL_Window;
struct SDL_Gamepad;
struct VkInstance_T;
struct VkSurfaceKHR_T;

namespace sprawl {

/// Whether a window that somebody could see can be opened.
[[nodiscard]] bool has_display();

class Window {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Window>> open(const std::string& title, IVec2 size);

  /// Takes over `window`.
  explicit Window(SDL_Window* window) : window_(window) {}
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Handles the events that have arrived. Call it once a frame.
  const InputState& poll();

  /// In pixels; zero while minimised.
  [[nodiscard]] IVec2 size() const;
  /// The pixels that the desktop's settings give to one of an ordinary screen.
  [[nodiscard]] float scale() const;
  /// A request, which the desktop may refuse.
  void resize(IVec2 size);

  /// Hides the pointer and keeps it in the window, for looking around.
  void capture_mouse(bool captured);
  void set_fullscreen(bool fullscreen);
  void set_title(const std::string& title);

  /// Turns text in `InputState::keystrokes` on or off, and with it the user's input method, whose
  /// suggestions appear by `caret`, in pixels. It may be called every frame.
  void accept_text(bool accepted, Vec2 caret = {});
  [[nodiscard]] std::string clipboard() const;
  void set_clipboard(const std::string& text);
  /// What is printed on the key in the user's layout, such as "Z" for `Key::w` in France.
  [[nodiscard]] std::string key_label(Key key) const;

  [[nodiscard]] std::span<const char* const> vulkan_extensions() const;
  /// The caller destroys the surface.
  [[nodiscard]] Result<VkSurfaceKHR_T*> create_vulkan_surface(VkInstance_T* instance) const;

 private:
  void choose_gamepad();

  SDL_Window* window_;
  SDL_Gamepad* gamepad_ = nullptr;
  InputState input_;
};

}  // namespace sprawl
