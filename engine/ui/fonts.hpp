// Shapes lines of text with HarfBuzz, and rasterises their glyphs into an atlas with FreeType.
#pragma once

#include <array>
#include <map>

#include "ui/canvas.hpp"

// NOLINTBEGIN(readability-identifier-naming)
struct FT_LibraryRec_;
struct FT_FaceRec_;
struct hb_font_t;
// NOLINTEND(readability-identifier-naming)

namespace sprawl {

struct ShapedLine {
  std::vector<OverlayQuad> glyphs;  ///< From the top left of the line's box.
  Vec2 size{};
};

class Fonts {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Fonts>> load();

  /// Adds the glyphs that are new to the overlay's atlas. Those that do not fit are left out.
  [[nodiscard]] ShapedLine shape(std::string_view line, const TextStyle& style, Overlay& overlay);

  /// Empties the atlas if it has filled up, so no quad may be in use.
  void make_room(Overlay& overlay);

 private:
  struct Release {
    void operator()(FT_LibraryRec_* library) const;
    void operator()(hb_font_t* font) const;
  };

  struct Face {
    FT_FaceRec_* outlines = nullptr;  ///< The library owns it.
    std::unique_ptr<hb_font_t, Release> shaper;
  };

  struct GlyphKey {
    Typeface typeface;
    int size;
    std::uint32_t glyph;
    auto operator<=>(const GlyphKey&) const = default;
  };

  /// Its corner is relative to the pen.
  [[nodiscard]] OverlayQuad rasterise(const GlyphKey& key, Overlay& overlay);

  std::unique_ptr<FT_LibraryRec_, Release> library_;
  std::array<Face, 3> faces_;  ///< In the order of `Typeface`.
  std::map<GlyphKey, OverlayQuad> glyphs_;
  IVec2 free_texel_{};  ///< On the atlas's last shelf.
  bool full_ = false;
};

}  // namespace sprawl
