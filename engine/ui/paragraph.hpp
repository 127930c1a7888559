// Splits a paragraph into what a reader takes for characters, each with a font, a script and a
// direction. ICU supplies Unicode's rules for these, and for where a line may break.
#pragma once

#include <string>

#include "ui/fonts.hpp"

struct UBiDi;
struct UBreakIterator;

namespace sprawl {

struct Grapheme {
  std::size_t byte = 0;  ///< Where it starts in the whole text.
  int unit = 0;          ///< Where it starts in `Paragraph::units`.
  std::uint32_t font = 0;
  std::uint32_t script = 0;  ///< An `hb_script_t`.
  std::uint8_t level = 0;    ///< Of embedding. An odd one reads from the right.
  bool starts_word = false;  ///< A line may break before it.
  bool blank = false;
  float width = 0.0F;  ///< Pixels, once it is shaped.
};

struct Paragraph {
  std::u16string units;
  std::vector<Grapheme> graphemes;  ///< With one more, which marks the end.
  bool right_to_left = false;

  [[nodiscard]] std::size_t count() const { return graphemes.size() - 1; }
};

class ParagraphReader {
 public:
  ParagraphReader();

  /// `first_byte` is the place of `words` in the whole text. Bad bytes become U+FFFD.
  [[nodiscard]] Paragraph read(std::string_view words, std::size_t first_byte, const Fonts& fonts,
                               std::uint32_t font);

 private:
  Held<UBiDi> directions_;
  Held<UBreakIterator> characters_;
  Held<UBreakIterator> lines_;
};

/// The indices of runs with these levels, in their order from the left.
[[nodiscard]] std::vector<int> order_from_left(std::span<const std::uint8_t> levels);

}  // namespace sprawl
