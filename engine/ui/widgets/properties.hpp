// The kinds of widget, their properties, and the values that those may take.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace sprawl::ui {

inline constexpr std::size_t most_widgets = 10'000;
inline constexpr int deepest_widget = 32;
inline constexpr std::size_t longest_text = 100'000;  ///< Bytes.
inline constexpr std::size_t most_items = 100'000;    ///< Also of a route's points, and of markers.

// clang-format off
enum class Kind {
  screen, row, column, panel, scroll, text, image, button, toggle, slider, choice, list, field, bar,
  dial, minimap
};
inline constexpr auto kind_names = std::to_array<std::string_view>({
  "screen", "row", "column", "panel", "scroll", "text", "image", "button", "toggle", "slider",
  "choice", "list", "field", "bar", "dial", "minimap"});

enum class Property {
  name, style, visible, enabled, opacity, width, height, grow, anchor, offset, margin, padding,
  colour, accent, background, border, radius, shadow, size, font, gap, align, justify, modal, layer,
  text, hint, limit, value, min, max, step, checked, items, selected, scroll, source, columns, rows,
  frames, frame, rate, loop, centre, heading, range, route, markers, count
};

enum class Anchor {
  top_left, top, top_right, left, centre, right, bottom_left, bottom, bottom_right, fill
};
// clang-format on

enum class Align { start, centre, end, stretch };

inline constexpr std::size_t property_count = std::to_underlying(Property::count);

[[nodiscard]] constexpr bool holds_widgets(Kind kind) {
  return kind <= Kind::scroll;
}

/// Whether the player can work it.
[[nodiscard]] constexpr bool is_control(Kind kind) {
  return kind >= Kind::button && kind <= Kind::field;
}

/// What fills `{name}` in a text.
struct Placeholder {
  std::string name;
  std::string text;
  std::optional<double> number;
  bool operator==(const Placeholder&) const = default;
};

struct Phrase {
  std::string text;
  bool is_key = false;  ///< Of the string tables.
  std::vector<Placeholder> placeholders;
  bool operator==(const Phrase&) const = default;
};

/// What each form keeps in a `Value`. An empty value means that the property is not set.
enum class Form {
  flag,     ///< 0 or 1.
  integer,  ///< One number.
  number,   ///< One number.
  length,   ///< Units; or a percentage, with its word; or only the word "auto".
  pair,     ///< Two numbers.
  sides,    ///< Left, top, right and bottom.
  choice,   ///< An index, with its word.
  colour,   ///< A word, which the theme reads.
  word,     ///< A phrase that is never translated.
  phrase,   ///< One phrase.
  phrases,  ///< Any number of them.
  point,    ///< The world's X and Z.
  points,   ///< X and Z for each.
  markers,  ///< `numbers_of_marker` numbers for each, and its colour as a word.
};

/// X, Z, the shape's index, the size and the heading.
inline constexpr std::size_t numbers_of_marker = 5;

struct Value {
  std::vector<double> numbers;
  std::vector<Phrase> phrases;

  [[nodiscard]] static Value of(double number) { return {{number}, {}}; }
  [[nodiscard]] static Value of(std::string word) { return {{}, {{std::move(word)}}}; }
  [[nodiscard]] std::string_view word() const {
    return phrases.empty() ? std::string_view() : phrases.front().text;
  }
  bool operator==(const Value&) const = default;
};

using Values = std::map<Property, Value>;

[[nodiscard]] std::string_view name_of(Kind kind);
[[nodiscard]] std::string_view name_of(Property property);
[[nodiscard]] Form form_of(Property property);
/// What it is when not even the theme sets it.
[[nodiscard]] const Value& default_of(Property property);

/// Any kind's properties are found if `kind` is empty.
[[nodiscard]] Result<Property> property_named(std::string_view name, std::optional<Kind> kind);

/// Checks a value and brings it into its property's form. It may be given as a word, as in XML.
[[nodiscard]] Result<Value> settle(Property property, Value value);

[[nodiscard]] std::vector<std::string_view> words_of(std::string_view line);

}  // namespace sprawl::ui
