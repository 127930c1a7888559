// The fonts that are loaded: which of them has a character, and their glyphs as FreeType draws
// them.
#pragma once

#include <map>
#include <span>

#include "core/files.hpp"
#include "ui/text_layout.hpp"

// NOLINTBEGIN(readability-identifier-naming)
struct FT_LibraryRec_;
struct FT_FaceRec_;
struct hb_font_t;
// NOLINTEND(readability-identifier-naming)

namespace sprawl {

inline constexpr int font_units = 64;  ///< To a pixel, in FreeType and in a `Fonts::shaper`.

/// Owns an object of a C library.
template <class Object>
using Held = std::unique_ptr<Object, void (*)(Object*)>;

struct GlyphKey {
  std::uint32_t font = 0;
  std::uint32_t glyph = 0;
  int em = 0;     ///< Pixels.
  int shift = 0;  ///< To the right, in `font_units`.

  bool operator==(const GlyphKey&) const = default;
};

struct GlyphPicture {
  IVec2 corner{};  ///< From the pen.
  IVec2 size{};
  const std::uint8_t* rows = nullptr;  ///< Coverage. It lasts until the next glyph is drawn.
  int pitch = 0;
};

/// A font's number is the value of its `Typeface`.
class Fonts {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Fonts>> create();

  [[nodiscard]] Result<Typeface> load(const Path& path);
  void forget_paths() { by_path_.clear(); }
  /// Returns whether they differ from those before.
  bool set_fallbacks(std::span<const Typeface> typefaces);

  /// The regular font stands in for one that was never loaded.
  [[nodiscard]] std::uint32_t number_of(Typeface typeface) const;
  /// The first of `wanted` and the fallbacks that has all the characters, or else the first one.
  [[nodiscard]] std::uint32_t choose(std::uint32_t wanted, std::u32string_view characters) const;
  [[nodiscard]] hb_font_t* shaper(std::uint32_t font, int em);
  /// Empty for a space, and for a glyph that is damaged.
  [[nodiscard]] GlyphPicture draw(const GlyphKey& key);

 private:
  struct Face {
    Bytes file;
    Held<FT_FaceRec_> outlines;
    Held<hb_font_t> shaper;
  };

  Held<FT_LibraryRec_> library_{nullptr, nullptr};
  std::vector<Face> faces_;
  std::map<Path, Typeface> by_path_;
  std::vector<std::uint32_t> fallbacks_;
};

}  // namespace sprawl
