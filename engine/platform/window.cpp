#include "platform/window.hpp"

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

#include "platform/environment.hpp"
#include "platform/events.hpp"

namespace sprawl {
namespace {

constexpr SDL_InitFlags subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMEPAD;

void read_axes(SDL_Gamepad* gamepad, GamepadState& state) {
  const auto axis = [gamepad](SDL_GamepadAxis which) {
    return std::max(SDL_GetGamepadAxis(gamepad, which) / float{SDL_JOYSTICK_AXIS_MAX}, -1.0F);
  };
  state.left_stick = {axis(SDL_GAMEPAD_AXIS_LEFTX), axis(SDL_GAMEPAD_AXIS_LEFTY)};
  state.right_stick = {axis(SDL_GAMEPAD_AXIS_RIGHTX), axis(SDL_GAMEPAD_AXIS_RIGHTY)};
  state.left_trigger = axis(SDL_GAMEPAD_AXIS_LEFT_TRIGGER);
  state.right_trigger = axis(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER);
}

bool start_subsystems(SDL_InitFlags which) {
#ifdef __linux__
  // Wayland's library prints an error if it is tried outside a desktop session.
  if (!environment_flag("XDG_RUNTIME_DIR") && !environment_flag("WAYLAND_DISPLAY")) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
  }
#endif
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  // Or Ctrl+C would do nothing until the window next reads its events.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  return SDL_InitSubSystem(which);
}

}  // namespace

bool has_display() {
  if (!start_subsystems(SDL_INIT_VIDEO)) {
    return false;
  }
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const bool visible = driver != "offscreen" && driver != "dummy" && driver != "evdev";
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
  return visible;
}

Result<std::unique_ptr<Window>> Window::open(const std::string& title, IVec2 size) {
  if (!start_subsystems(subsystems)) {
    return fail("cannot reach the display: {}", SDL_GetError());
  }
  constexpr SDL_WindowFlags flags =
      SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
  SDL_Window* window = SDL_CreateWindow(title.c_str(), size.x, size.y, flags);
  if (window == nullptr) {  // SDL refuses where no Vulkan driver is installed.
    offer_software_driver();
    window = SDL_CreateWindow(title.c_str(), size.x, size.y, flags);
  }
  if (window == nullptr) {
    const auto error = fail("cannot open a window: {}", SDL_GetError());
    SDL_QuitSubSystem(subsystems);
    return error;
  }
  return std::make_unique<Window>(window);
}

Window::~Window() {
  if (gamepad_ != nullptr) {
    SDL_CloseGamepad(gamepad_);
  }
  SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(subsystems);
}

const InputState& Window::poll() {
  input_.forget_events();
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_GAMEPAD_ADDED || event.type == SDL_EVENT_GAMEPAD_REMOVED) {
      choose_gamepad();
    }
    apply_event(event, SDL_GetWindowPixelDensity(window_), input_);
  }
  if (gamepad_ != nullptr) {
    read_axes(gamepad_, input_.gamepad);
  }
  return input_;
}

/// Keeps the one in use for as long as it is connected.
void Window::choose_gamepad() {
  if (gamepad_ != nullptr && !SDL_GamepadConnected(gamepad_)) {
    SDL_CloseGamepad(std::exchange(gamepad_, nullptr));
    input_.gamepad = {};
  }
  int count = 0;
  SDL_JoystickID* connected = SDL_GetGamepads(&count);
  for (int index = 0; index < count && gamepad_ == nullptr; ++index) {
    gamepad_ = SDL_OpenGamepad(connected[index]);
  }
  SDL_free(connected);
}

IVec2 Window::size() const {
  IVec2 pixels{};
  if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) == 0) {
    SDL_GetWindowSizeInPixels(window_, &pixels.x, &pixels.y);
  }
  return pixels;
}

float Window::scale() const {
  return std::max(SDL_GetWindowDisplayScale(window_), 1.0F);
}

void Window::resize(IVec2 size) {
  SDL_SetWindowSize(window_, size.x, size.y);
  SDL_SyncWindow(window_);
}

void Window::capture_mouse(bool captured) {
  SDL_SetWindowRelativeMouseMode(window_, captured);
}

void Window::set_fullscreen(bool fullscreen) {
  SDL_SetWindowFullscreen(window_, fullscreen);
}

void Window::set_title(const std::string& title) {
  SDL_SetWindowTitle(window_, title.c_str());
}

void Window::accept_text(bool accepted, Vec2 caret) {
  if (accepted) {
    const IVec2 point = caret / SDL_GetWindowPixelDensity(window_);
    const SDL_Rect area{point.x, point.y, 1, 1};
    SDL_SetTextInputArea(window_, &area, 0);
  }
  if (accepted != SDL_TextInputActive(window_)) {
    (accepted ? SDL_StartTextInput : SDL_StopTextInput)(window_);
  }
}

std::string Window::clipboard() const {
  const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
  return text ? text.get() : "";
}

void Window::set_clipboard(const std::string& text) {
  SDL_SetClipboardText(text.c_str());
}

std::string Window::key_label(Key key) const {
  const std::string label =
      SDL_GetKeyName(SDL_GetKeyFromScancode(scancode_of(key), SDL_KMOD_NONE, true));
  const bool paired = key >= Key::shift && key <= Key::meta;  // Either side will do.
  if (paired && label.starts_with("Left ")) {
    return label.substr(label.find(' ') + 1);
  }
  return label.empty() ? std::string(button_name(key)) : label;
}

std::span<const char* const> Window::vulkan_extensions() const {
  Uint32 count = 0;
  const char* const* names = SDL_Vulkan_GetInstanceExtensions(&count);
  return {names, count};
}

Result<VkSurfaceKHR> Window::create_vulkan_surface(VkInstance instance) const {
  VkSurfaceKHR surface = nullptr;
  if (!SDL_Vulkan_CreateSurface(window_, instance, nullptr, &surface)) {
    return fail("cannot draw in the window: {}", SDL_GetError());
  }
  return surface;
}

}  // namespace sprawl
