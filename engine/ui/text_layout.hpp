// Text that has been shaped and broken into lines, and where its carets go.
#pragma once

#include <vector>

#include "render/overlay.hpp"

namespace sprawl {

/// `Canvas::load_font` makes further values.
enum class Typeface { regular, bold, monospaced };

/// Of lines among themselves. `start` is the right for a paragraph that reads from the right.
enum class TextAlign { start, left, centre, right };

struct TextStyle {
  int size = 16;  ///< Pixels to the em, from 1 to 512.
  Typeface typeface = Typeface::regular;
  Colour colour;
  /// The point of the text's box that is put at the position: (0, 0) is its top left, and (1, 1)
  /// its bottom right.
  Vec2 anchor{};
  bool shadow = true;  ///< Keeps it readable over a bright picture.
  /// Pixels at which lines wrap; zero for never. The box is only as wide as the longest line.
  float wrap_width = 0.0F;
  TextAlign align = TextAlign::start;
  float line_spacing = 1.0F;  ///< Times the font's own.
  int most_lines = 0;         ///< Longer text ends in an ellipsis. Zero for any number.
};

struct PlacedGlyph {
  std::uint32_t font = 0;
  std::uint32_t glyph = 0;  ///< The font's number for it. Zero is drawn as a box.
  Vec2 pen{};               ///< On the baseline.
};

/// What a reader takes for one character, such as a letter with its accents.
struct TextCluster {
  std::size_t begin = 0;
  std::size_t end = 0;
  float leading = 0.0F;  ///< The X of the side that is read first.
  float trailing = 0.0F;
};

struct TextLine {
  std::size_t begin = 0;
  std::size_t end = 0;  ///< Before the line feed, if there is one.
  float left = 0.0F;
  float width = 0.0F;
  bool right_to_left = false;
  std::size_t glyph_count = 0;
  std::vector<TextCluster> clusters;  ///< In the order of the text.
};

/// Positions are pixels from the top left of the text's box, and offsets are bytes of its UTF-8.
struct TextLayout {
  Vec2 size{};
  int em = 0;                       ///< Pixels.
  float line_height = 0.0F;         ///< From one line's top to the next.
  float baseline = 0.0F;            ///< Below a line's top.
  std::vector<PlacedGlyph> glyphs;  ///< Line by line, from the left.
  std::vector<TextLine> lines;      ///< At least one.

  /// The top of the caret that stands before the byte at `offset`.
  [[nodiscard]] Vec2 caret(std::size_t offset) const;
  /// Of the caret that is nearest to `point`.
  [[nodiscard]] std::size_t offset_at(Vec2 point) const;
  /// One cluster on or back, or `offset` itself at either end.
  [[nodiscard]] std::size_t next(std::size_t offset) const;
  [[nodiscard]] std::size_t previous(std::size_t offset) const;
  /// The boxes that cover the text from `begin` up to `end`.
  [[nodiscard]] std::vector<PixelBox> selection(std::size_t begin, std::size_t end) const;
};

}  // namespace sprawl
