#include "ui/paragraph.hpp"

#include <hb.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>

namespace sprawl {
namespace {

constexpr UChar32 word_joiner = 0x2060;  ///< Has no width, and allows no break.

Held<UBreakIterator> open_breaks(UBreakIteratorType type) {
  UErrorCode status = U_ZERO_ERROR;
  Held<UBreakIterator> breaks(ubrk_open(type, "", nullptr, 0, &status), ubrk_close);
  require(U_SUCCESS(status) != 0, "ICU has its rules for breaking text");
  return breaks;
}

/// Fills `units`, and returns the byte at which each unit's character starts, and then the end.
std::vector<int> decode(std::string_view words, std::u16string& units) {
  std::vector<int> starts;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(words.data());
  const int length = static_cast<int>(words.size());
  for (int next = 0; next < length;) {
    const int start = next;
    UChar32 character = 0;
    U8_NEXT_OR_FFFD(bytes, next, length, character);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (u_iscntrl(character) != 0 && u_charType(character) != U_FORMAT_CHAR) {
      character = u_isUWhiteSpace(character) != 0 && character != '\r' ? ' ' : word_joiner;
    }
    if (U_IS_BMP(character)) {
      units += static_cast<char16_t>(character);
    } else {
      units += {U16_LEAD(character), U16_TRAIL(character)};
    }
    starts.resize(units.size(), start);
  }
  starts.push_back(length);
  return starts;
}

/// Leaves out joiners, selectors and marks of direction, for which a font needs no glyph.
std::u32string visible_characters(std::u16string_view units) {
  std::u32string characters;
  for (std::size_t next = 0; next < units.size();) {
    UChar32 character = 0;
    U16_NEXT_UNSAFE(units, next, character);
    if (u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0) {
      characters += static_cast<char32_t>(character);
    }
  }
  return characters;
}

/// Digits, spaces and punctuation take the script `before` them.
std::uint32_t script_of(std::u32string_view characters, std::uint32_t before) {
  const hb_script_t script = characters.empty()
                                 ? HB_SCRIPT_COMMON
                                 : hb_unicode_script(hb_unicode_funcs_get_default(), characters[0]);
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? before
                                                                     : std::uint32_t{script};
}

}  // namespace

ParagraphReader::ParagraphReader()
    : directions_(ubidi_open(), ubidi_close),
      characters_(open_breaks(UBRK_CHARACTER)),
      lines_(open_breaks(UBRK_LINE)) {}

Paragraph ParagraphReader::read(std::string_view words, std::size_t first_byte, const Fonts& fonts,
                                std::uint32_t font) {
  Paragraph paragraph;
  const std::vector<int> starts = decode(words, paragraph.units);
  const std::u16string_view units = paragraph.units;
  const int length = static_cast<int>(units.size());
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(directions_.get(), paragraph.units.data(), length, UBIDI_DEFAULT_LTR, nullptr,
                &status);
  ubrk_setText(characters_.get(), paragraph.units.data(), length, &status);
  ubrk_setText(lines_.get(), paragraph.units.data(), length, &status);
  require(U_SUCCESS(status) != 0, "ICU takes any well-formed text");
  paragraph.right_to_left = ubidi_getParaLevel(directions_.get()) % 2 == 1;

  Grapheme grapheme{.font = font, .script = HB_SCRIPT_COMMON};
  int next_word = ubrk_next(lines_.get());
  for (int unit = 0, end = 0; unit < length; unit = end) {
    end = ubrk_next(characters_.get());
    while (next_word < unit) {
      next_word = ubrk_next(lines_.get());
    }
    const std::u32string characters = visible_characters(units.substr(unit, end - unit));
    grapheme = {.byte = first_byte + starts[unit],
                .unit = unit,
                .font = characters.empty() ? grapheme.font : fonts.choose(font, characters),
                .script = script_of(characters, grapheme.script),
                .level = ubidi_getLevelAt(directions_.get(), unit),
                .starts_word = next_word == unit,
                .blank = end == unit + 1 && u_isWhitespace(units[unit]) != 0};
    paragraph.graphemes.push_back(grapheme);
  }
  paragraph.graphemes.push_back(
      {.byte = first_byte + words.size(), .unit = length, .starts_word = true});
  return paragraph;
}

std::vector<int> order_from_left(std::span<const std::uint8_t> levels) {
  std::vector<int> order(levels.size());
  ubidi_reorderVisual(levels.data(), static_cast<int>(levels.size()), order.data());
  return order;
}

}  // namespace sprawl
