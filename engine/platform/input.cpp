#include "platform/input.hpp"

#include <algorithm>
#include <array>

namespace sprawl {
namespace {

// Each in the order of its enumeration.
// clang-format off
constexpr auto key_names = std::to_array<std::string_view>({
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s",
    "t", "u", "v", "w", "x", "y", "z", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10",
    "f11", "f12", "up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace",
    "shift", "control", "alt", "meta", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "minus",
    "equals", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe", "grave",
    "comma", "period", "slash", "caps_lock", "print_screen", "scroll_lock", "pause", "insert",
    "home", "page_up", "delete", "end", "page_down", "num_lock", "keypad_divide", "keypad_multiply",
    "keypad_minus", "keypad_plus", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5",
    "keypad_6", "keypad_7", "keypad_8", "keypad_9", "keypad_0", "keypad_period", "iso_backslash",
    "menu"});
constexpr auto mouse_names = std::to_array<std::string_view>({
    "left", "middle", "right", "back", "forward"});
constexpr auto pad_names = std::to_array<std::string_view>({
    "south", "east", "west", "north", "back", "start", "left_stick", "right_stick", "left_shoulder",
    "right_shoulder", "up", "down", "left", "right", "guide"});
// clang-format on

template <class Button>
using Names = std::array<std::string_view, std::to_underlying(Button::count)>;

const Names<Key>& names_of(Key /*kind*/) {
  return key_names;
}
const Names<MouseButton>& names_of(MouseButton /*kind*/) {
  return mouse_names;
}
const Names<PadButton>& names_of(PadButton /*kind*/) {
  return pad_names;
}

}  // namespace

template <class Button>
std::string_view button_name(Button button) {
  return names_of(button).at(std::to_underlying(button));
}

template <class Button>
std::optional<Button> button_named(std::string_view name) {
  const Names<Button>& names = names_of(Button());
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? std::optional(static_cast<Button>(found - names.begin()))
                              : std::nullopt;
}

template std::string_view button_name(Key);
template std::string_view button_name(MouseButton);
template std::string_view button_name(PadButton);
template std::optional<Key> button_named(std::string_view);
template std::optional<MouseButton> button_named(std::string_view);
template std::optional<PadButton> button_named(std::string_view);

void InputState::forget_events() {
  keys.forget_presses();
  mouse.buttons.forget_presses();
  gamepad.buttons.forget_presses();
  mouse.motion = {};
  mouse.wheel = 0.0F;
  keystrokes.clear();
  steps.clear();
  dropped_files.clear();
}

}  // namespace sprawl
