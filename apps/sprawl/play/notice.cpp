#include "play/notice.hpp"

#include <algorithm>
#include <vector>

namespace sprawl {

void draw_notice(Canvas& canvas, Vec2 size, const Notice& notice) {
  if (notice.text.empty()) {
    return;
  }
  constexpr std::size_t most_lines = 8;
  const TextStyle style{.size = static_cast<int>(std::clamp(size.y / 45.0F, 12.0F, 40.0F)),
                        .typeface = Typeface::monospaced,
                        .shadow = false};
  const Vec2 letter = canvas.measure("m", style);
  const auto columns = static_cast<std::size_t>(std::max(size.x / letter.x - 4.0F, 8.0F));
  std::vector<std::string_view> lines;
  float width = 0.0F;
  for (std::string_view left = notice.text; !left.empty() && lines.size() < most_lines;) {
    std::size_t end = left.size();
    if (end > columns) {
      end = std::min(left.rfind(' ', columns), columns) + 1;
    }
    while (end < left.size() && (static_cast<unsigned char>(left[end]) & 0xC0U) == 0x80U) {
      ++end;  // To the end of a UTF-8 character.
    }
    width = std::max(width, canvas.measure(lines.emplace_back(left.substr(0, end)), style).x);
    left.remove_prefix(end);
  }
  const Vec2 box(width + 2.0F * letter.x, (static_cast<float>(lines.size()) + 1.0F) * letter.y);
  Vec2 corner = glm::round(Vec2((size.x - box.x) / 2.0F, letter.x));
  canvas.panel(corner, box, notice.is_mistake ? Colour{140, 20, 20, 240} : Colour{14, 18, 24, 180});
  corner += glm::round(Vec2(letter.x, letter.y / 2.0F));
  for (const std::string_view line : lines) {
    canvas.text(corner, line, style);
    corner.y += letter.y;
  }
}

}  // namespace sprawl
