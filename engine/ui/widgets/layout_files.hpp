// Reads the XML of layouts and themes.
#pragma once

#include "ui/widgets/kit.hpp"

namespace sprawl::ui {

/// A widget as a layout describes it.
struct Blueprint {
  Kind kind = Kind::screen;
  /// Finds it again in an edited file: from its name, or else from its place among its like.
  std::string key;
  Values values;
  std::vector<Blueprint> children;

  [[nodiscard]] std::size_t descendants() const;
};

[[nodiscard]] Result<Blueprint> read_layout(const Path& file, Kit& kit);

/// Lays the file's colours, kinds and styles over those that `theme` has.
[[nodiscard]] Result<> add_to_theme(const Path& file, Theme& theme);

}  // namespace sprawl::ui
