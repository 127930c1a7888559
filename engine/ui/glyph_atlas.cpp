#include "ui/glyph_atlas.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr int page_side = 1024;  ///< Texels.
constexpr int shelf_step = 8;    ///< Shelves' heights are multiples of it.
constexpr std::size_t kept_pages = 4;

/// Null if the page is too full.
GlyphAtlas::Shelf* shelf_for(GlyphAtlas::Page& page, IVec2 size) {
  const int height = (size.y + shelf_step - 1) / shelf_step * shelf_step;
  for (GlyphAtlas::Shelf& shelf : page.shelves) {
    if (shelf.height == height && shelf.free.x + size.x <= page_side) {
      return &shelf;
    }
  }
  Bitmap& bitmap = *page.bitmap;
  if (bitmap.size.y + height > page_side) {
    return nullptr;
  }
  page.shelves.push_back({{0, bitmap.size.y}, height});
  bitmap.size.y += height;
  bitmap.texels.resize(std::size_t{page_side} * bitmap.size.y);
  return &page.shelves.back();
}

}  // namespace

GlyphAtlas::Entry GlyphAtlas::find(Fonts& fonts, const GlyphKey& key) {
  const auto [found, added] = entries_.try_emplace(key);
  Entry& entry = found->second;
  if (added) {
    entry = store(fonts.draw(key));
  }
  if (entry.page != nullptr) {
    entry.page->used = true;
  }
  return entry;
}

GlyphAtlas::Entry GlyphAtlas::store(const GlyphPicture& picture) {
  const IVec2 size = picture.size;
  if (std::min(size.x, size.y) <= 0 || std::max(size.x, size.y) > page_side) {
    return {};
  }
  Shelf* shelf = pages_.empty() ? nullptr : shelf_for(pages_.back(), size);
  if (shelf == nullptr) {
    pages_.push_back({std::make_shared<Bitmap>(Bitmap{.size = {page_side, 0}, .channels = 1})});
    shelf = shelf_for(pages_.back(), size);
  }
  Bitmap& bitmap = *pages_.back().bitmap;
  const IVec2 texel = shelf->free;
  shelf->free.x += size.x;
  for (int row = 0; row < size.y; ++row) {
    std::copy_n(picture.rows + row * picture.pitch, size.x,
                bitmap.texels.begin() + (texel.y + row) * page_side + texel.x);
  }
  ++bitmap.version;
  return {&pages_.back(), {texel, texel + size}, picture.corner};
}

void GlyphAtlas::begin_frame() {
  for (auto page = pages_.begin(); page != pages_.end();) {
    if (!std::exchange(page->used, false) && pages_.size() > kept_pages) {
      std::erase_if(entries_, [&](const auto& entry) { return entry.second.page == &*page; });
      page = pages_.erase(page);
    } else {
      ++page;
    }
  }
}

}  // namespace sprawl
