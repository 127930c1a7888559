#include "platform/window.hpp"

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

#include <array>
#include <optional>

#include "platform/environment.hpp"

namespace sprawl {
namespace {

constexpr SDL_InitFlags subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMEPAD;

constexpr std::array<std::pair<SDL_Scancode, Key>, 14> named_keys{{
    {SDL_SCANCODE_UP, Key::up},
    {SDL_SCANCODE_DOWN, Key::down},
    {SDL_SCANCODE_LEFT, Key::left},
    {SDL_SCANCODE_RIGHT, Key::right},
    {SDL_SCANCODE_SPACE, Key::space},
    {SDL_SCANCODE_RETURN, Key::enter},
    {SDL_SCANCODE_KP_ENTER, Key::enter},
    {SDL_SCANCODE_ESCAPE, Key::escape},
    {SDL_SCANCODE_TAB, Key::tab},
    {SDL_SCANCODE_BACKSPACE, Key::backspace},
    {SDL_SCANCODE_LSHIFT, Key::shift},
    {SDL_SCANCODE_RSHIFT, Key::shift},
    {SDL_SCANCODE_LCTRL, Key::control},
    {SDL_SCANCODE_RCTRL, Key::control},
}};

/// In the order of `PadButton`.
constexpr std::array pad_buttons{
    SDL_GAMEPAD_BUTTON_SOUTH,         SDL_GAMEPAD_BUTTON_EAST,
    SDL_GAMEPAD_BUTTON_WEST,          SDL_GAMEPAD_BUTTON_NORTH,
    SDL_GAMEPAD_BUTTON_BACK,          SDL_GAMEPAD_BUTTON_START,
    SDL_GAMEPAD_BUTTON_LEFT_STICK,    SDL_GAMEPAD_BUTTON_RIGHT_STICK,
    SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER,
    SDL_GAMEPAD_BUTTON_DPAD_UP,       SDL_GAMEPAD_BUTTON_DPAD_DOWN,
    SDL_GAMEPAD_BUTTON_DPAD_LEFT,     SDL_GAMEPAD_BUTTON_DPAD_RIGHT};
static_assert(pad_buttons.size() == std::to_underlying(PadButton::count));

std::optional<Key> key_at(SDL_Scancode place) {
  if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) {
    return static_cast<Key>(std::to_underlying(Key::a) + (place - SDL_SCANCODE_A));
  }
  if (place >= SDL_SCANCODE_F1 && place <= SDL_SCANCODE_F12) {
    return static_cast<Key>(std::to_underlying(Key::f1) + (place - SDL_SCANCODE_F1));
  }
  for (const auto& [scancode, key] : named_keys) {
    if (scancode == place) {
      return key;
    }
  }
  return std::nullopt;
}

void apply_event(const SDL_Event& event, InputState& input) {
  switch (event.type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
      input.quit = true;
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      if (const std::optional<Key> key = key_at(event.key.scancode); key && !event.key.repeat) {
        input.keys.set(*key, event.key.down);
      }
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_RIGHT) {
        input.mouse.buttons.set(static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                                event.button.down);
      }
      break;
    case SDL_EVENT_MOUSE_MOTION:
      input.mouse.motion += Vec2(event.motion.xrel, event.motion.yrel);
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      input.mouse.wheel += event.wheel.y;
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      for (std::size_t index = 0; index < pad_buttons.size(); ++index) {
        if (pad_buttons[index] == event.gbutton.button) {
          input.gamepad.buttons.set(static_cast<PadButton>(index), event.gbutton.down);
        }
      }
      break;
    default:
      break;
  }
}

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
  input_.keys.forget_presses();
  input_.mouse.buttons.forget_presses();
  input_.gamepad.buttons.forget_presses();
  input_.mouse.motion = {};
  input_.mouse.wheel = 0.0F;
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_GAMEPAD_ADDED || event.type == SDL_EVENT_GAMEPAD_REMOVED) {
      choose_gamepad();
    }
    apply_event(event, input_);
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
