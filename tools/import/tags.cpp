#include "import/tags.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

namespace sprawl::osm {
namespace {

constexpr double metres_per_foot = 0.3048;
constexpr double kilometres_an_hour = 1.0 / 3.6;
constexpr double miles_an_hour = 0.44704;

/// The first value of a list, in lower case, with no spaces and with a decimal point.
std::string plain(std::string_view text) {
  std::string result;
  for (const unsigned char letter : text.substr(0, text.find(';'))) {
    if (letter != ' ' && letter != '_' && letter != '~') {
      result += letter == ',' ? '.' : static_cast<char>(std::tolower(letter));
    }
  }
  return result;
}

/// Removes it from the front of `text`.
std::optional<double> take_number(std::string_view& text) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double number = 0.0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  text.remove_prefix(end - text.data());
  return error == std::errc() && std::abs(number) < 1e6 ? std::optional(number) : std::nullopt;
}

bool starts_with_any(std::string_view text, Words starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return text.starts_with(start); });
}

struct NamedColour {
  std::string_view name;
  std::uint32_t rgb;
};

constexpr auto named_colours = std::to_array<NamedColour>(
    {{"white", 0xECEAE4},  {"black", 0x35363A},  {"grey", 0x94969A},       {"gray", 0x94969A},
     {"silver", 0xBFC2C6}, {"red", 0xA5483A},    {"maroon", 0x733430},     {"brown", 0x80593F},
     {"orange", 0xD68F52}, {"yellow", 0xE3CB7C}, {"gold", 0xCDAA55},       {"beige", 0xDDD0B4},
     {"cream", 0xEDE3C6},  {"ivory", 0xEEE9D8},  {"tan", 0xC4A684},        {"sand", 0xD6C39A},
     {"green", 0x5F8A6C},  {"olive", 0x83825A},  {"teal", 0x4F8583},       {"blue", 0x6485A8},
     {"navy", 0x39486A},   {"pink", 0xDDB0AB},   {"salmon", 0xD9967F},     {"purple", 0x80678C},
     {"brick", 0x9C5540},  {"copper", 0x6FA08C}, {"terracotta", 0xB8633F}, {"slate", 0x59606A}});

std::optional<Colour> colour_from_name(std::string_view name) {
  const auto found = std::ranges::find_if(
      named_colours, [&](const NamedColour& colour) { return name.ends_with(colour.name); });
  if (found == named_colours.end()) {
    return std::nullopt;
  }
  Colour colour = Colour::hex(found->rgb);
  for (std::uint8_t* channel : {&colour.red, &colour.green, &colour.blue}) {
    if (name.starts_with("dark")) {
      *channel = static_cast<std::uint8_t>(*channel * 2 / 3);
    } else if (starts_with_any(name, {"light", "pale"})) {
      *channel = static_cast<std::uint8_t>((*channel + 240) / 2);
    }
  }
  return colour;
}

}  // namespace

std::string_view Tags::operator[](std::string_view key) const {
  const auto found = std::ranges::find_if(pairs, [&](const auto& tag) { return tag.first == key; });
  return found == pairs.end() ? std::string_view() : found->second;
}

bool Tags::has(std::string_view key) const {
  return !is(key, {"", "no", "false", "0", "none"});
}

bool Tags::is(std::string_view key, Words values) const {
  return std::ranges::contains(values, (*this)[key]);
}

std::optional<double> parse_number(std::string_view text) {
  const std::string value = plain(text);
  std::string_view left = value;
  return take_number(left);
}

std::optional<double> parse_length(std::string_view text) {
  const std::string value = plain(text);
  std::string_view unit = value;
  const std::optional<double> number = take_number(unit);
  if (!number) {
    return std::nullopt;
  }
  if (unit.starts_with('-')) {
    take_number(unit);
  }
  if (starts_with_any(unit, {"'", "’", "′", "ft", "feet", "foot"})) {
    unit.remove_prefix(std::min(unit.find_first_of("0123456789"), unit.size()));
    return (*number + take_number(unit).value_or(0.0) / 12.0) * metres_per_foot;
  }
  if (unit == "cm") {
    return *number / 100.0;
  }
  const bool metres = unit.empty() || unit == "m" || starts_with_any(unit, {"m.", "met", "м"});
  return metres ? number : std::nullopt;
}

std::optional<double> parse_speed(std::string_view text) {
  const std::string value = plain(text);
  std::string_view unit = value;
  if (const std::optional<double> number = take_number(unit)) {
    return *number * (unit.contains("mph") ? miles_an_hour : kilometres_an_hour);
  }
  constexpr auto zones = std::to_array<std::pair<std::string_view, double>>({{"walk", 7},
                                                                             {"livingstreet", 20},
                                                                             {"zone30", 30},
                                                                             {"urban", 50},
                                                                             {"rural", 90},
                                                                             {"motorway", 120},
                                                                             {"none", 130}});
  for (const auto& [zone, speed] : zones) {
    if (value.ends_with(zone)) {
      return speed * kilometres_an_hour;
    }
  }
  return std::nullopt;
}

std::optional<Colour> parse_colour(std::string_view text) {
  const std::string value = plain(text);
  std::string digits = value.substr(value.starts_with('#') ? 1 : 0);
  if (digits.size() == 3) {
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  }
  const char* end = digits.data() + digits.size();
  if (std::uint32_t rgb = 0;
      digits.size() == 6 && std::from_chars(digits.data(), end, rgb, 16).ptr == end) {
    return Colour::hex(rgb);
  }
  return colour_from_name(value);
}

}  // namespace sprawl::osm
