#include "ui/fonts.hpp"

#include <freetype/freetype.h>
#include <hb.h>

#include <algorithm>

#include "core/hash.hpp"
#include "core/process.hpp"

namespace sprawl {
namespace {

constexpr int subpixels = 64;
constexpr int largest_size = 256;  ///< Pixels to the em.
constexpr std::array font_files{"regular.ttf", "bold.ttf", "monospaced.ttf"};

template <class Object>
using Counted = std::unique_ptr<Object, void (*)(Object*)>;

}  // namespace

void Fonts::Release::operator()(FT_Library library) const {
  FT_Done_FreeType(library);
}
void Fonts::Release::operator()(hb_font_t* font) const {
  hb_font_destroy(font);
}

Result<std::unique_ptr<Fonts>> Fonts::load() {
  auto fonts = std::make_unique<Fonts>();
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) {
    return fail("cannot start FreeType");
  }
  fonts->library_.reset(library);
  for (std::size_t index = 0; index < font_files.size(); ++index) {
    const std::string path = resource_path(font_files[index]).string();
    Face& face = fonts->faces_[index];
    if (FT_New_Face(library, path.c_str(), 0, &face.outlines) != 0) {
      return fail("{}: missing, or not a font", path);
    }
    const Counted<hb_blob_t> file(hb_blob_create_from_file(path.c_str()), hb_blob_destroy);
    const Counted<hb_face_t> tables(hb_face_create(file.get(), 0), hb_face_destroy);
    face.shaper.reset(hb_font_create(tables.get()));
  }
  return fonts;
}

ShapedLine Fonts::shape(std::string_view line, const TextStyle& style, Overlay& overlay) {
  const int size = std::clamp(style.size, 1, largest_size);
  hb_font_t* font = faces_[std::to_underlying(style.typeface)].shaper.get();
  hb_font_set_scale(font, size * subpixels, size * subpixels);
  const Counted<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf8(buffer.get(), line.data(), static_cast<int>(line.size()), 0, -1);
  hb_buffer_guess_segment_properties(buffer.get());
  hb_shape(font, buffer.get(), nullptr, 0);
  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  hb_font_extents_t extents;
  hb_font_get_h_extents(font, &extents);

  ShapedLine shaped;
  IVec2 pen(0, extents.ascender);
  for (unsigned index = 0; index < count; ++index) {
    const auto [glyph, added] =
        glyphs_.try_emplace({style.typeface, size, glyphs[index].codepoint});
    if (added) {
      glyph->second = rasterise(glyph->first, overlay);
    }
    if (OverlayQuad quad = glyph->second; quad.size.x > 0.0F) {
      const IVec2 place = pen + IVec2(places[index].x_offset, -places[index].y_offset);
      quad.corner += glm::round(Vec2(place) / float{subpixels});
      shaped.glyphs.push_back(quad);
    }
    pen.x += places[index].x_advance;
  }
  shaped.size = glm::ceil(Vec2(pen.x, extents.ascender - extents.descender) / float{subpixels});
  return shaped;
}

OverlayQuad Fonts::rasterise(const GlyphKey& key, Overlay& overlay) {
  FT_Face face = faces_[std::to_underlying(key.typeface)].outlines;
  if (FT_Set_Pixel_Sizes(face, 0, key.size) != 0 ||
      FT_Load_Glyph(face, key.glyph, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) {
    return {};
  }
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  const IVec2 size(bitmap.width, bitmap.rows);
  const int rows_in_use = static_cast<int>(overlay.atlas.size() / overlay_atlas_side);
  const IVec2 texel =
      free_texel_.x + size.x <= overlay_atlas_side ? free_texel_ : IVec2(0, rows_in_use);
  if (texel.y + size.y > overlay_atlas_side) {
    full_ = true;
    return {};
  }
  overlay.atlas.resize(std::max(rows_in_use, texel.y + size.y) * std::size_t{overlay_atlas_side});
  for (int row = 0; row < size.y; ++row) {
    std::copy_n(bitmap.buffer + row * bitmap.pitch, size.x,
                overlay.atlas.begin() + (texel.y + row) * overlay_atlas_side + texel.x);
  }
  free_texel_ = texel + IVec2(size.x, 0);
  overlay.atlas_version = hash_bytes(std::as_bytes(std::span(&key, 1)), overlay.atlas_version);
  return {Vec2(face->glyph->bitmap_left, -face->glyph->bitmap_top), size, texel};
}

void Fonts::make_room(Overlay& overlay) {
  if (std::exchange(full_, false)) {
    glyphs_.clear();
    overlay.atlas.clear();
    free_texel_ = {};
  }
}

}  // namespace sprawl
