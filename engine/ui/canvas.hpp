// Collects a frame's shapes, images and text as an overlay for the renderer. It needs no GPU.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "core/files.hpp"
#include "ui/text_layout.hpp"

namespace sprawl {

class Fonts;
class GlyphAtlas;
class Typesetter;

/// Lengths are pixels.
struct ShapeStyle {
  Colour fill;
  float radius = 0.0F;  ///< Of a panel's corners. It stops at half the shorter side.
  float border = 0.0F;  ///< Lies inside the edge, over the fill.
  Colour border_colour;
  float shadow = 0.0F;  ///< The width of its blur; zero for none. Arrows have none.
  Colour shadow_colour{0, 0, 0, 110};
};

struct ImageStyle {
  Colour tint;
  float rotation = 0.0F;  ///< About its centre.
  PixelBox source;        ///< The texels to draw. Empty for all.
  float radius = 0.0F;    ///< Of its corners, in pixels.
  bool smooth = true;     ///< Or else magnified texels are squares.
  bool abutting = false;  ///< Leaves its edges hard, so that no seam shows between neighbours.
};

/// Positions are pixels from the top left, and angles are radians, clockwise from straight up.
/// Whatever is given a number that is not finite is not drawn.
class Canvas {
 public:
  [[nodiscard]] static Result<Canvas> create();

  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  /// A PNG or JPEG file. Each path is read once, and so is a font's.
  [[nodiscard]] Result<std::shared_ptr<const Bitmap>> load_image(const Path& path);
  /// A TrueType or OpenType file.
  [[nodiscard]] Result<Typeface> load_font(const Path& path);
  /// Where to look, in order, for what a typeface lacks. The built-in fonts come after these.
  void set_fallbacks(std::span<const Typeface> typefaces);
  /// A tag such as "sr" or "ja", by which fonts choose the forms of letters.
  void set_language(std::string_view tag);
  /// From now on every path is read anew. What is loaded stays usable.
  void forget_files();

  /// Call it before drawing each frame's contents. It ends all clips, and resets the opacity.
  void clear();
  /// Until `pop_clip`, draws only within this box and those before it. Of nested clips, only the
  /// last that has a radius keeps it.
  void push_clip(Vec2 corner, Vec2 size, float radius = 0.0F);
  void pop_clip();
  /// Multiplies the alpha of all that follows. From 0 to 1.
  void set_opacity(float opacity);
  [[nodiscard]] float opacity() const { return opacity_; }

  /// Panels, boxes, clips and upright images have their edges rounded to whole pixels.
  void panel(Vec2 corner, Vec2 size, Colour colour);
  void box(Vec2 corner, Vec2 size, const ShapeStyle& style);
  void circle(Vec2 centre, float radius, const ShapeStyle& style);
  /// An arrowhead that fills a square of `size`, and points along `angle`.
  void arrow(Vec2 centre, float size, float angle, const ShapeStyle& style);
  /// Lines and arcs have round ends.
  void line(Vec2 from, Vec2 to, float width, Colour colour);
  void polyline(std::span<const Vec2> points, float width, Colour colour);
  /// `radius` is that of its middle line, and `from` and `to` are angles.
  void arc(Vec2 centre, float radius, float from, float to, float width, Colour colour);
  void image(Vec2 corner, Vec2 size, const std::shared_ptr<const Bitmap>& bitmap,
             const ImageStyle& style = {});

  /// UTF-8, in which a line feed starts a paragraph. Returns the size of its box.
  Vec2 text(Vec2 position, std::string_view words, const TextStyle& style = {});
  [[nodiscard]] Vec2 measure(std::string_view words, const TextStyle& style = {});
  /// Recent layouts are kept, so asking again costs one look-up.
  [[nodiscard]] std::shared_ptr<const TextLayout> layout(std::string_view words,
                                                         const TextStyle& style = {});

  [[nodiscard]] const Overlay& overlay() const { return overlay_; }

 private:
  explicit Canvas(std::unique_ptr<Fonts> fonts);

  void add(OverlayQuad quad, const std::shared_ptr<const Bitmap>& bitmap = nullptr);
  void add_glyphs(Vec2 corner, const TextLayout& layout, Colour colour);

  std::unique_ptr<Fonts> fonts_;
  std::unique_ptr<Typesetter> typesetter_;
  std::unique_ptr<GlyphAtlas> atlas_;
  std::map<Path, std::shared_ptr<const Bitmap>> images_;
  std::vector<OverlayClip> clips_{OverlayClip()};
  float opacity_ = 1.0F;
  Overlay overlay_;
};

}  // namespace sprawl
