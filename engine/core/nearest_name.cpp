#include "core/nearest_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace sprawl {
namespace {

/// Letters to add, drop or change. Letter case costs nothing.
std::size_t edits_between(std::string_view from, std::string_view to) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0U);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t changed = diagonal + (lower(letter) == lower(to[column - 1]) ? 0 : 1);
      diagonal =
          std::exchange(row[column], std::min({changed, row[column] + 1, row[column - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  constexpr std::size_t longest = 80;  // Letters that are compared.
  const auto nearest = std::ranges::min_element(names, {}, [&](std::string_view name) {
    return edits_between(typed.substr(0, longest), name.substr(0, longest));
  });
  return nearest == names.end() ? "" : fmt::format("; the nearest is '{}'", *nearest);
}

}  // namespace sprawl
