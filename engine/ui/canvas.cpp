#include "ui/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "ui/bitmap_file.hpp"
#include "ui/glyph_atlas.hpp"
#include "ui/typesetter.hpp"

namespace sprawl {
namespace {

constexpr float farthest = 1e7F;        ///< Pixels. Floats cannot place an edge beyond it.
constexpr float most_texels = 1.6F;     ///< To a pixel, before an image's half is drawn instead.
constexpr int largest_shifted_em = 40;  ///< Larger glyphs stand on whole pixels.
constexpr int glyph_shifts = 4;         ///< Places within a pixel, for the others.
constexpr Vec2 arrow_extent{0.8F, 1.0F};
constexpr float arrow_notch = 0.25F;

/// False for NaN too.
bool is_near(Vec2 value) {
  return std::abs(value.x) + std::abs(value.y) < farthest;
}

/// What has any size keeps a pixel of it.
PixelBox snapped(Vec2 corner, Vec2 size) {
  const Vec2 first = glm::floor(corner + 0.5F);
  return {first, glm::max(glm::floor(corner + size + 0.5F), first + glm::sign(size))};
}

Vec2 right_at(float angle) {
  return {std::cos(angle), std::sin(angle)};
}

float fitted(float length, Vec2 size) {
  return std::max(std::min(length, std::min(size.x, size.y) / 2.0F), 0.0F);
}

OverlayQuad box_quad(Vec2 centre, Vec2 size, const ShapeStyle& style) {
  return {.centre = centre,
          .size = size,
          .form = {fitted(style.radius, size), fitted(style.border, size),
                   std::max(style.shadow, 0.0F)},
          .colour = style.fill,
          .border_colour = style.border_colour,
          .shadow_colour = style.shadow_colour};
}

bool shows(const OverlayQuad& quad, const PixelBox& clip) {
  if (!is_near(quad.centre) || !is_near(quad.size) || !is_near(quad.right) ||
      !is_near({quad.form.x, quad.form.y + quad.form.z}) ||
      std::min(quad.size.x, quad.size.y) <= 0.0F || clip.min.x >= clip.max.x ||
      clip.min.y >= clip.max.y) {
    return false;
  }
  const bool edged = quad.shape == OverlayShape::box || quad.shape == OverlayShape::arrow;
  if (quad.colour.alpha == 0 && !(edged && quad.form.y + quad.form.z > 0.0F)) {
    return false;
  }
  const Vec2 axis = glm::abs(quad.right);
  const Vec2 reach = (axis * quad.size.x + Vec2(axis.y, axis.x) * quad.size.y) / 2.0F +
                     (edged ? 2.0F * quad.form.z : 0.0F);
  return clip.overlaps({quad.centre - reach, quad.centre + reach});
}

bool same_clip(const OverlayClip& one, const OverlayClip& other) {
  return one.box.min == other.box.min && one.box.max == other.box.max &&
         one.rounded.min == other.rounded.min && one.rounded.max == other.rounded.max &&
         one.radius == other.radius;
}

}  // namespace

Result<Canvas> Canvas::create() {
  Result<std::unique_ptr<Fonts>> fonts = Fonts::create();
  SPRAWL_TRY(fonts);
  return Canvas(std::move(*fonts));
}

Canvas::Canvas(std::unique_ptr<Fonts> fonts)
    : fonts_(std::move(fonts)),
      typesetter_(std::make_unique<Typesetter>(*fonts_)),
      atlas_(std::make_unique<GlyphAtlas>()) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

Result<std::shared_ptr<const Bitmap>> Canvas::load_image(const Path& path) {
  if (const auto known = images_.find(path); known != images_.end()) {
    return known->second;
  }
  Result<std::shared_ptr<const Bitmap>> bitmap = read_bitmap(path);
  SPRAWL_TRY(bitmap);
  return images_[path] = *bitmap;
}

Result<Typeface> Canvas::load_font(const Path& path) {
  return fonts_->load(path);
}

void Canvas::set_fallbacks(std::span<const Typeface> typefaces) {
  if (fonts_->set_fallbacks(typefaces)) {
    typesetter_->forget_layouts();
  }
}

void Canvas::set_language(std::string_view tag) {
  typesetter_->set_language(tag);
}

void Canvas::forget_files() {
  images_.clear();
  fonts_->forget_paths();
}

void Canvas::clear() {
  overlay_.quads.clear();
  overlay_.batches.clear();
  clips_.resize(1);
  opacity_ = 1.0F;
  atlas_->begin_frame();
}

void Canvas::push_clip(Vec2 corner, Vec2 size, float radius) {
  const PixelBox box = is_near(corner) && is_near(size) ? snapped(corner, size) : PixelBox{{}, {}};
  OverlayClip clip = clips_.back();
  clip.box = {glm::max(clip.box.min, box.min), glm::min(clip.box.max, box.max)};
  if (radius > 0.0F) {
    clip.rounded = box;
    clip.radius = fitted(radius, box.size());
  }
  clips_.push_back(clip);
}

void Canvas::pop_clip() {
  require(clips_.size() > 1, "a clip is pushed before it is popped");
  clips_.pop_back();
}

void Canvas::set_opacity(float opacity) {
  opacity_ = opacity > 0.0F ? std::min(opacity, 1.0F) : 0.0F;
}

void Canvas::add(OverlayQuad quad, const std::shared_ptr<const Bitmap>& bitmap) {
  const OverlayClip& clip = clips_.back();
  if (opacity_ == 0.0F || !shows(quad, clip.box)) {
    return;
  }
  for (Colour* colour : {&quad.colour, &quad.border_colour, &quad.shadow_colour}) {
    colour->alpha = static_cast<std::uint8_t>(std::rint(colour->alpha * opacity_));
  }
  std::vector<OverlayBatch>& batches = overlay_.batches;
  if (batches.empty() || !same_clip(batches.back().clip, clip) ||
      (bitmap && batches.back().bitmap && batches.back().bitmap != bitmap)) {
    batches.push_back({.clip = clip});
  }
  if (!batches.back().bitmap) {
    batches.back().bitmap = bitmap;
  }
  ++batches.back().quads;
  overlay_.quads.push_back(quad);
}

void Canvas::panel(Vec2 corner, Vec2 size, Colour colour) {
  box(corner, size, {.fill = colour});
}

void Canvas::box(Vec2 corner, Vec2 size, const ShapeStyle& style) {
  const PixelBox edges = snapped(corner, size);
  ShapeStyle sharp = style;
  sharp.border = style.border > 0.0F ? std::max(std::round(style.border), 1.0F) : style.border;
  add(box_quad(edges.centre(), edges.size(), sharp));
}

void Canvas::circle(Vec2 centre, float radius, const ShapeStyle& style) {
  OverlayQuad quad = box_quad(centre, Vec2(2.0F * radius), style);
  quad.form.x = radius;
  add(quad);
}

void Canvas::arrow(Vec2 centre, float size, float angle, const ShapeStyle& style) {
  OverlayQuad quad = box_quad(centre, size * arrow_extent, style);
  quad.right = right_at(angle);
  quad.form = {size * arrow_notch, quad.form.y, 0.0F};
  quad.shape = OverlayShape::arrow;
  add(quad);
}

void Canvas::line(Vec2 from, Vec2 to, float width, Colour colour) {
  if (width > 0.0F && width < 1.0F) {  // A hairline is a faint one, which does not break up.
    colour.alpha = static_cast<std::uint8_t>(colour.alpha * std::exchange(width, 1.0F));
  }
  const float length = glm::distance(from, to);
  add({.centre = (from + to) / 2.0F,
       .size = {length + width, width},
       .right = length > 0.0F ? (to - from) / length : Vec2(1.0F, 0.0F),
       .form = {width / 2.0F, 0.0F, 0.0F},
       .colour = colour});
}

void Canvas::polyline(std::span<const Vec2> points, float width, Colour colour) {
  for (std::size_t index = 1; index < points.size(); ++index) {
    line(points[index - 1], points[index], width, colour);
  }
}

void Canvas::arc(Vec2 centre, float radius, float from, float to, float width, Colour colour) {
  const float half_angle = std::min(std::abs(to - from) / 2.0F, pi);
  if (width > 0.0F && radius >= 0.0F) {
    add({.centre = centre,
         .size = Vec2(2.0F * radius + width),
         .right = right_at((from + to) / 2.0F),
         .form = {width / 2.0F, std::sin(half_angle), std::cos(half_angle)},
         .colour = colour,
         .shape = OverlayShape::arc});
  }
}

void Canvas::image(Vec2 corner, Vec2 size, const std::shared_ptr<const Bitmap>& bitmap,
                   const ImageStyle& style) {
  if (!bitmap || bitmap->channels != 4) {
    return;
  }
  const PixelBox whole{{}, bitmap->size};
  PixelBox texels = whole;
  if (!style.source.empty()) {
    texels = {whole.nearest(style.source.min), whole.nearest(style.source.max)};
  }
  if (!(texels.min.x < texels.max.x && texels.min.y < texels.max.y)) {
    return;
  }
  const PixelBox edges = style.rotation == 0.0F && !style.abutting
                             ? snapped(corner, size)
                             : PixelBox{corner, corner + size};
  const auto* drawn = &bitmap;
  Vec2 density = texels.size() / edges.size();
  for (; (*drawn)->half && std::min(density.x, density.y) > most_texels; density /= 2.0F) {
    drawn = &(*drawn)->half;
    texels = {texels.min / 2.0F, texels.max / 2.0F};
  }
  const bool squares = !style.smooth && density.x <= 1.0F && drawn == &bitmap;
  const PixelBox inside = PixelBox{{}, (*drawn)->size}.grown(-1.0F);
  const bool rimmed = style.abutting && inside.contains(texels.min) && inside.contains(texels.max);
  add({.centre = edges.centre(),
       .size = edges.size(),
       .right = right_at(style.rotation),
       .texels = texels,
       .form = {fitted(style.radius, edges.size()), squares ? 1.0F : 0.0F, rimmed ? 1.0F : 0.0F},
       .colour = style.tint,
       .shape = style.abutting ? OverlayShape::mosaic : OverlayShape::image},
      *drawn);
}

void Canvas::add_glyphs(Vec2 corner, const TextLayout& layout, Colour colour) {
  const PixelBox near_clip = clips_.back().box.grown(3.0F * static_cast<float>(layout.em));
  const float shifts = layout.em <= largest_shifted_em ? glyph_shifts : 1;
  for (const PlacedGlyph& glyph : layout.glyphs) {
    if (!near_clip.contains(corner + glyph.pen)) {
      continue;
    }
    const float across = std::round(glyph.pen.x * shifts) / shifts;
    const Vec2 pen(std::floor(across), std::round(glyph.pen.y));
    const GlyphAtlas::Entry entry = atlas_->find(
        *fonts_,
        {glyph.font, glyph.glyph, layout.em, static_cast<int>((across - pen.x) * font_units)});
    if (entry.page != nullptr) {
      add({.centre = corner + pen + entry.corner + entry.texels.size() / 2.0F,
           .size = entry.texels.size(),
           .texels = entry.texels,
           .colour = colour,
           .shape = OverlayShape::glyph},
          entry.page->bitmap);
    }
  }
}

Vec2 Canvas::text(Vec2 position, std::string_view words, const TextStyle& style) {
  const std::shared_ptr<const TextLayout> laid = layout(words, style);
  const Vec2 corner = glm::floor(position - style.anchor * laid->size + 0.5F);
  if (style.shadow) {
    add_glyphs(corner + Vec2(IVec2(1 + laid->em / 40)), *laid,
               {0, 0, 0, static_cast<std::uint8_t>(style.colour.alpha * 3 / 5)});
  }
  add_glyphs(corner, *laid, style.colour);
  return laid->size;
}

Vec2 Canvas::measure(std::string_view words, const TextStyle& style) {
  return layout(words, style)->size;
}

std::shared_ptr<const TextLayout> Canvas::layout(std::string_view words, const TextStyle& style) {
  return typesetter_->layout(words, style);
}

}  // namespace sprawl
