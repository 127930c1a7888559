// Keeps drawn glyphs on shelves in pages. A full page is followed by another, so no frame loses
// any.
#pragma once

#include <list>
#include <unordered_map>

#include "ui/fonts.hpp"

namespace sprawl {

class GlyphAtlas {
 public:
  struct Shelf {
    IVec2 free{};  ///< The first texel that is not taken.
    int height = 0;
  };

  struct Page {
    std::shared_ptr<Bitmap> bitmap;  ///< Only as high as its shelves.
    std::vector<Shelf> shelves;
    bool used = false;  ///< In this frame.
  };

  struct Entry {
    Page* page = nullptr;  ///< Null if there is nothing to draw.
    PixelBox texels{{}, {}};
    Vec2 corner{};  ///< From the pen.
  };

  /// Draws the glyph if it is new. The answer lasts until the next frame.
  [[nodiscard]] Entry find(Fonts& fonts, const GlyphKey& key);
  /// Drops the oldest pages beyond a few, unless the last frame used them.
  void begin_frame();

 private:
  struct KeyHash {
    std::size_t operator()(const GlyphKey& key) const noexcept {
      return ((std::size_t{key.font} * 521 + key.em) * 67 + key.shift) * 65537 + key.glyph;
    }
  };

  [[nodiscard]] Entry store(const GlyphPicture& picture);

  std::list<Page> pages_;
  std::unordered_map<GlyphKey, Entry, KeyHash> entries_;
};

}  // namespace sprawl
