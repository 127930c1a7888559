#include "client/captions.hpp"

#include <algorithm>
#include <ranges>

namespace sprawl {
namespace {

/// Sizes here are pixels of a picture 720 high. Small pictures keep their text readable.
float scale_of(Vec2 size) {
  return std::clamp(size.y / 720.0F, 0.8F, 3.0F);
}

int scaled(int pixels, Vec2 size) {
  return static_cast<int>(std::lround(static_cast<float>(pixels) * scale_of(size)));
}

}  // namespace

void draw_credits(Canvas& canvas, Vec2 size, std::span<const std::string> credits) {
  const TextStyle style{.size = scaled(13, size), .anchor = {1.0F, 1.0F}};
  Vec2 corner = size - Vec2(8.0F, 5.0F) * scale_of(size);
  for (const std::string& credit : credits | std::views::reverse) {
    corner.y -= canvas.text(corner, credit, style).y;
  }
}

void draw_debug_choices(Canvas& canvas, Vec2 size, const DebugChoices& choices) {
  Vec2 pen(size.x - 16.0F, 12.0F);
  const auto list = [&](std::string line, std::uint32_t bits,
                        std::span<const std::string_view> names) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if ((bits >> index & 1U) != 0) {
        line += fmt::format(" {}", names[index]);
      }
    }
    if (bits != 0) {
      pen.y += canvas.text(pen, line, {.size = scaled(14, size), .anchor = {1.0F, 0.0F}}).y;
    }
  };
  list("Outlined:", choices.lines, debug_line_names);
  list("Hidden:", choices.hidden.bits, sector_list_names);
}

}  // namespace sprawl
