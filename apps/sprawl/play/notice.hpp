// A message across the top of the picture.
#pragma once

#include <string_view>

#include "ui/canvas.hpp"

namespace sprawl {

struct Notice {
  std::string_view text;  ///< Empty for none.
  bool is_mistake = false;
};

/// Breaks it into lines that fit `size`, the picture's.
void draw_notice(Canvas& canvas, Vec2 size, const Notice& notice);

}  // namespace sprawl
