// A feature as one line of a tile's file. Positions are rounded to the centimetre.
#pragma once

#include <string>
#include <string_view>

#include "map/source_format.hpp"

namespace sprawl {

struct FeatureText {
  std::string line;              ///< Empty if rounding has left nothing of the feature.
  Rect bounds;                   ///< After rounding.
  int version = source_version;  ///< The oldest that can hold the line.
};

[[nodiscard]] FeatureText text_of(const Road& road);
[[nodiscard]] FeatureText text_of(const Building& building);
[[nodiscard]] FeatureText text_of(const Prop& prop);
/// `cut` stands in for the feature's own shape.
[[nodiscard]] FeatureText text_of(const Strip& strip, std::span<const DVec2> cut);
[[nodiscard]] FeatureText text_of(const Area& area, const Polygon& cut);

/// Fit to stand between an attribute's quotes. What is not UTF-8 becomes U+FFFD.
[[nodiscard]] std::string escaped(std::string_view text);

}  // namespace sprawl
