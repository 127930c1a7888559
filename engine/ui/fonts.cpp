#include "ui/fonts.hpp"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <hb.h>

#include <algorithm>
#include <array>

#include "core/process.hpp"

namespace sprawl {
namespace {

/// In the order of `Typeface`. The last has the most scripts.
constexpr std::array built_in_fonts{"regular.ttf", "bold.ttf", "monospaced.ttf", "fallback.ttf"};
constexpr FT_Pos largest_glyph = 1024;  ///< Pixels along a side.

Held<hb_font_t> make_shaper(const Bytes& file) {
  const Held<hb_blob_t> blob(hb_blob_create(reinterpret_cast<const char*>(file.data()), file.size(),
                                            HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                             hb_blob_destroy);
  const Held<hb_face_t> tables(hb_face_create(blob.get(), 0), hb_face_destroy);
  return {hb_font_create(tables.get()), hb_font_destroy};
}

}  // namespace

Result<std::unique_ptr<Fonts>> Fonts::create() {
  auto fonts = std::make_unique<Fonts>();
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) {
    return fail("cannot start FreeType");
  }
  fonts->library_ = {library, [](FT_Library ended) { FT_Done_FreeType(ended); }};
  for (const char* name : built_in_fonts) {
    SPRAWL_TRY(fonts->load(resource_path(name)));
  }
  fonts->set_fallbacks({});
  return fonts;
}

Result<Typeface> Fonts::load(const Path& path) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) {
    return known->second;
  }
  Result<Bytes> file = read_file(path);
  SPRAWL_TRY(file);
  // Reloading a game must not pile up copies. Built-in fonts keep their numbers even if alike.
  if (const auto same = std::ranges::find(faces_, *file, &Face::file);
      same != faces_.end() && faces_.size() >= built_in_fonts.size()) {
    return by_path_[path] = static_cast<Typeface>(same - faces_.begin());
  }
  FT_Face opened = nullptr;
  if (FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(file->data()),
                         static_cast<FT_Long>(file->size()), 0, &opened) != 0) {
    return fail("{}: not a TrueType or OpenType font, or a damaged one", path.string());
  }
  Held<FT_FaceRec_> outlines(opened, [](FT_Face ended) { FT_Done_Face(ended); });
  Held<hb_font_t> shaper = make_shaper(*file);
  if (hb_face_get_glyph_count(hb_font_get_face(shaper.get())) == 0) {
    return fail("{}: not a TrueType or OpenType font; convert it to one", path.string());
  }
  if (!FT_IS_SCALABLE(opened)) {
    return fail("{}: the font has no outlines, so it cannot be scaled", path.string());
  }
  faces_.push_back({std::move(*file), std::move(outlines), std::move(shaper)});
  return by_path_[path] = static_cast<Typeface>(faces_.size() - 1);
}

bool Fonts::set_fallbacks(std::span<const Typeface> typefaces) {
  std::vector<std::uint32_t> fonts;
  for (const Typeface typeface : typefaces) {
    fonts.push_back(number_of(typeface));
  }
  fonts.push_back(number_of(Typeface::regular));
  fonts.push_back(built_in_fonts.size() - 1);
  return std::exchange(fallbacks_, fonts) != fonts;
}

std::uint32_t Fonts::number_of(Typeface typeface) const {
  const auto number = static_cast<std::uint32_t>(typeface);
  return number < faces_.size() ? number : 0;
}

std::uint32_t Fonts::choose(std::uint32_t wanted, std::u32string_view characters) const {
  for (const std::u32string_view needed : {characters, characters.substr(0, 1)}) {
    const auto serves = [&](std::uint32_t font) {
      return std::ranges::all_of(needed, [&](char32_t character) {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(faces_[font].shaper.get(), character, &glyph) != 0;
      });
    };
    if (serves(wanted)) {
      return wanted;
    }
    if (const auto found = std::ranges::find_if(fallbacks_, serves); found != fallbacks_.end()) {
      return *found;
    }
  }
  return fallbacks_.back();  // Its box for a missing glyph is plain to see.
}

hb_font_t* Fonts::shaper(std::uint32_t font, int em) {
  hb_font_set_scale(faces_[font].shaper.get(), em * font_units, em * font_units);
  return faces_[font].shaper.get();
}

GlyphPicture Fonts::draw(const GlyphKey& key) {
  FT_Face face = faces_[key.font].outlines.get();
  // Light hinting fits heights to pixels, and leaves widths as they were shaped.
  if (FT_Set_Pixel_Sizes(face, 0, key.em) != 0 ||
      FT_Load_Glyph(face, key.glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
    return {};
  }
  FT_GlyphSlot slot = face->glyph;
  FT_Outline_Translate(&slot->outline, key.shift, 0);
  if (std::max(slot->metrics.width, slot->metrics.height) > largest_glyph * font_units ||
      FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) != 0 ||
      slot->bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) {
    return {};
  }
  return {{slot->bitmap_left, -slot->bitmap_top},
          {slot->bitmap.width, slot->bitmap.rows},
          slot->bitmap.buffer,
          slot->bitmap.pitch};
}

}  // namespace sprawl
