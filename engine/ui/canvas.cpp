#include "ui/canvas.hpp"

#include "ui/fonts.hpp"

namespace sprawl {

Result<Canvas> Canvas::create() {
  Result<std::unique_ptr<Fonts>> fonts = Fonts::load();
  SPRAWL_TRY(fonts);
  return Canvas(std::move(*fonts));
}

Canvas::Canvas(std::unique_ptr<Fonts> fonts) : fonts_(std::move(fonts)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

void Canvas::clear() {
  overlay_.quads.clear();
  fonts_->make_room(overlay_);
}

void Canvas::panel(Vec2 corner, Vec2 size, Colour colour) {
  overlay_.quads.push_back({.corner = corner, .size = size, .colour = colour});
}

Vec2 Canvas::text(Vec2 position, std::string_view line, const TextStyle& style) {
  const ShapedLine shaped = fonts_->shape(line, style, overlay_);
  const auto add = [&](Vec2 corner, Colour colour) {
    for (OverlayQuad quad : shaped.glyphs) {
      quad.corner += glm::round(corner);
      quad.colour = colour;
      overlay_.quads.push_back(quad);
    }
  };
  const Vec2 corner = position - style.anchor * shaped.size;
  if (style.shadow) {
    add(corner + Vec2(IVec2(1 + style.size / 40)),
        {0, 0, 0, static_cast<std::uint8_t>(style.colour.alpha * 3 / 5)});
  }
  add(corner, style.colour);
  return shaped.size;
}

Vec2 Canvas::measure(std::string_view line, const TextStyle& style) {
  return fonts_->shape(line, style, overlay_).size;
}

}  // namespace sprawl
