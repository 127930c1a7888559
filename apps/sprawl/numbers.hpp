// Reads the lists of numbers in flags such as `--at=X,Z` and `--size WxH`.
#pragma once

#include <charconv>
#include <cmath>
#include <string_view>
#include <vector>

namespace sprawl {

inline constexpr double farthest_position = 1.0e6;  ///< Metres.

/// Exactly `count` numbers of a sensible size with `separator` between them, or none at all.
template <class Number>
std::vector<Number> numbers_in(std::string_view text, char separator, std::size_t count) {
  std::vector<Number> numbers;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); numbers.size() < count;) {
    Number number{};
    const auto [after, error] = std::from_chars(next, end, number);
    const bool last = numbers.size() + 1 == count;
    if (error != std::errc() || !(std::abs(static_cast<double>(number)) <= farthest_position) ||
        (last ? after != end : after == end || *after != separator)) {
      return {};
    }
    numbers.push_back(number);
    next = after + (last ? 0 : 1);
  }
  return numbers;
}

}  // namespace sprawl
