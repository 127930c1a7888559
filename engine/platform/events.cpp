#include "platform/events.hpp"

#include <array>

namespace sprawl {
namespace {

/// Keys that come in the same order in both enumerations.
struct KeyRun {
  SDL_Scancode scancode;
  Key first;
  Key last = first;
};

constexpr auto key_runs = std::to_array<KeyRun>({
    {SDL_SCANCODE_A, Key::a, Key::z},
    {SDL_SCANCODE_F1, Key::f1, Key::f12},
    {SDL_SCANCODE_1, Key::digit_1, Key::digit_0},
    {SDL_SCANCODE_MINUS, Key::minus, Key::backslash},
    {SDL_SCANCODE_SEMICOLON, Key::semicolon, Key::caps_lock},
    {SDL_SCANCODE_PRINTSCREEN, Key::print_screen, Key::page_down},
    {SDL_SCANCODE_NUMLOCKCLEAR, Key::num_lock, Key::keypad_plus},
    {SDL_SCANCODE_KP_1, Key::keypad_1, Key::menu},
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
    {SDL_SCANCODE_LALT, Key::alt},
    {SDL_SCANCODE_RALT, Key::alt},
    {SDL_SCANCODE_LGUI, Key::meta},
    {SDL_SCANCODE_RGUI, Key::meta},
});

/// In the order of `PadButton`.
constexpr std::array pad_buttons{
    SDL_GAMEPAD_BUTTON_SOUTH,         SDL_GAMEPAD_BUTTON_EAST,
    SDL_GAMEPAD_BUTTON_WEST,          SDL_GAMEPAD_BUTTON_NORTH,
    SDL_GAMEPAD_BUTTON_BACK,          SDL_GAMEPAD_BUTTON_START,
    SDL_GAMEPAD_BUTTON_LEFT_STICK,    SDL_GAMEPAD_BUTTON_RIGHT_STICK,
    SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER,
    SDL_GAMEPAD_BUTTON_DPAD_UP,       SDL_GAMEPAD_BUTTON_DPAD_DOWN,
    SDL_GAMEPAD_BUTTON_DPAD_LEFT,     SDL_GAMEPAD_BUTTON_DPAD_RIGHT,
    SDL_GAMEPAD_BUTTON_GUIDE};
static_assert(pad_buttons.size() == std::to_underlying(PadButton::count));

Key after(Key key, int steps) {
  return static_cast<Key>(std::to_underlying(key) + steps);
}

std::optional<Key> key_at(SDL_Scancode place) {
  for (const KeyRun& run : key_runs) {
    const Key key = after(run.first, place - run.scancode);
    if (key >= run.first && key <= run.last) {
      return key;
    }
  }
  return std::nullopt;
}

void apply_key(const SDL_KeyboardEvent& event, InputState& input) {
  const std::optional<Key> key = key_at(event.scancode);
  if (!key) {
    return;
  }
  if (event.repeat) {
    input.keys.repeat(*key);
  } else {
    input.keys.set(*key, event.down);
  }
  const bool control = (event.mod & SDL_KMOD_CTRL) != 0;
  const bool shortcut = control && event.key >= SDLK_A && event.key <= SDLK_Z;
  const Key meant = shortcut ? after(Key::a, static_cast<int>(event.key - SDLK_A)) : *key;
  if (!event.repeat) {
    input.steps.push_back({.key = meant, .down = event.down});
  }
  if (event.down && meant != *key) {  // Its release may come after that of Ctrl, and go by place.
    input.steps.push_back({.key = meant});
  }
  if (event.down) {
    input.keystrokes.push_back(
        {.key = meant, .shift = (event.mod & SDL_KMOD_SHIFT) != 0, .control = control});
  }
}

}  // namespace

SDL_Scancode scancode_of(Key key) {
  for (const KeyRun& run : key_runs) {
    if (key >= run.first && key <= run.last) {
      const int steps = std::to_underlying(key) - std::to_underlying(run.first);
      return static_cast<SDL_Scancode>(run.scancode + steps);
    }
  }
  return SDL_SCANCODE_UNKNOWN;
}

void apply_event(const SDL_Event& event, float density, InputState& input) {
  switch (event.type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
      input.quit = true;
      break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      input.focused = event.type == SDL_EVENT_WINDOW_FOCUS_GAINED;
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      apply_key(event.key, input);
      break;
    case SDL_EVENT_TEXT_INPUT:
      input.keystrokes.push_back({.text = event.text.text});
      input.steps.push_back({.text = event.text.text});
      break;
    case SDL_EVENT_DROP_FILE:
      input.dropped_files.emplace_back(event.drop.data);
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      input.mouse.position = Vec2(event.button.x, event.button.y) * density;
      if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_X2) {
        const auto button = static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT);
        input.mouse.buttons.set(button, event.button.down);
        input.steps.push_back(
            {.button = button, .down = event.button.down, .position = input.mouse.position});
      }
      break;
    case SDL_EVENT_MOUSE_MOTION:
      input.mouse.position = Vec2(event.motion.x, event.motion.y) * density;
      input.mouse.motion += Vec2(event.motion.xrel, event.motion.yrel);
      input.steps.push_back({.position = input.mouse.position});
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      input.mouse.wheel += event.wheel.y;
      input.steps.push_back({.position = input.mouse.position, .wheel = event.wheel.y});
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

}  // namespace sprawl
