// The tags of an OpenStreetMap element, and the many ways in which people spell their values.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assets/mesh.hpp"

namespace sprawl::osm {

using Words = std::initializer_list<std::string_view>;

struct Tags {
  std::vector<std::pair<std::string, std::string>> pairs;

  /// Empty if there is no such tag.
  [[nodiscard]] std::string_view operator[](std::string_view key) const;
  /// Whether it is there, and does not say no.
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] bool is(std::string_view key, Words values) const;
};

// Of a list such as `3;4`, or a range such as `3-4`, these read the first value.

/// `12`, `12.5` or `12,5`.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// In metres, from `12`, `12 m`, `1250 cm`, `40 ft`, `40'` or `40'6"`.
[[nodiscard]] std::optional<double> parse_length(std::string_view text);
/// In metres a second, from `50`, `50 km/h`, `30 mph`, `walk` or `DE:urban`.
[[nodiscard]] std::optional<double> parse_speed(std::string_view text);
/// From `#rgb`, `#rrggbb` or a name, which gives the muted shade that a building would have.
[[nodiscard]] std::optional<Colour> parse_colour(std::string_view text);

}  // namespace sprawl::osm
