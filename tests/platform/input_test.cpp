// From SDL's events to the state of the input, and the names that files hold.
#include <gtest/gtest.h>

#include "platform/events.hpp"

namespace sprawl {
namespace {

SDL_Event key_event(SDL_Scancode place, bool down = true) {
  return {.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                  .scancode = place,
                  .down = down}};
}

TEST(Input, KeysAreNamedForTheirPlaces) {
  // Both ends of each run of keys, by their USB usage numbers.
  const std::vector<std::pair<int, std::string_view>> usages{{0x04, "a"},
                                                             {0x1D, "z"},
                                                             {0x1E, "1"},
                                                             {0x27, "0"},
                                                             {0x2D, "minus"},
                                                             {0x31, "backslash"},
                                                             {0x33, "semicolon"},
                                                             {0x39, "caps_lock"},
                                                             {0x3A, "f1"},
                                                             {0x45, "f12"},
                                                             {0x46, "print_screen"},
                                                             {0x4E, "page_down"},
                                                             {0x53, "num_lock"},
                                                             {0x57, "keypad_plus"},
                                                             {0x58, "enter"},
                                                             {0x59, "keypad_1"},
                                                             {0x65, "menu"},
                                                             {0xE7, "meta"}};
  for (const auto& [usage, name] : usages) {
    InputState input;
    apply_event(key_event(static_cast<SDL_Scancode>(usage)), 1.0F, input);
    EXPECT_EQ(button_name(input.keys.any_pressed().value()), name);
    EXPECT_EQ(button_named<Key>(name), input.keys.any_pressed());
  }
  EXPECT_FALSE(button_named<Key>("A"));
}

TEST(Input, TypingKeepsItsOrderAndShortcutsFollowTheLayout) {
  SDL_Event french_a = key_event(SDL_SCANCODE_Q);
  french_a.key.key = SDLK_A;
  french_a.key.mod = SDL_KMOD_LCTRL;
  InputState input;
  apply_event({.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "Ж"}}, 1.0F, input);
  apply_event(french_a, 1.0F, input);
  apply_event(key_event(SDL_SCANCODE_Q, false), 1.0F, input);
  ASSERT_EQ(input.keystrokes.size(), 2U);
  EXPECT_EQ(input.keystrokes[0].text, "Ж");
  EXPECT_TRUE(input.keystrokes[1].key == Key::a && input.keystrokes[1].control);
  EXPECT_TRUE(input.keys.held(Key::q)) << "a tap between two polls is not lost";
  input.forget_events();
  EXPECT_TRUE(input.keystrokes.empty() && !input.keys.held(Key::q));
}

TEST(Input, ThePointerIsInThePicturesPixels) {
  InputState input;
  apply_event({.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                          .button = SDL_BUTTON_RIGHT,
                          .down = true,
                          .x = 30,
                          .y = 40}},
              2.0F, input);
  EXPECT_EQ(input.mouse.position, Vec2(60, 80));
  EXPECT_EQ(input.mouse.buttons.any_pressed(), MouseButton::right);
}

TEST(Input, StepsKeepTheOrderOfAClickAndAMoveAndDroppedFilesAreListed) {
  InputState input;
  apply_event({.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                          .button = SDL_BUTTON_LEFT,
                          .down = true,
                          .x = 3,
                          .y = 4}},
              2.0F, input);
  apply_event({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 50, .y = 60}}, 2.0F, input);
  apply_event({.drop = {.type = SDL_EVENT_DROP_FILE, .data = "truck.glb"}}, 2.0F, input);
  ASSERT_EQ(input.steps.size(), 2U);
  EXPECT_EQ(input.steps[0].button, MouseButton::left);
  EXPECT_EQ(input.steps[0].position, Vec2(6, 8));
  EXPECT_EQ(input.steps[1].position, Vec2(100, 120));
  EXPECT_EQ(input.dropped_files, std::vector<std::string>{"truck.glb"});
  input.forget_events();
  EXPECT_TRUE(input.steps.empty() && input.dropped_files.empty());
}

}  // namespace
}  // namespace sprawl
