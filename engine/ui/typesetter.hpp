// Shapes text with HarfBuzz, breaks it into lines and aligns them. It keeps its recent layouts.
#pragma once

#include <unordered_map>

#include "ui/paragraph.hpp"

struct hb_buffer_t;  // NOLINT(readability-identifier-naming)

namespace sprawl {

class Typesetter {
 public:
  explicit Typesetter(Fonts& fonts);

  [[nodiscard]] std::shared_ptr<const TextLayout> layout(std::string_view words,
                                                         const TextStyle& style);
  void set_language(std::string_view tag);
  void forget_layouts();

 private:
  /// Indices of a paragraph's graphemes.
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  /// All of a style that a layout depends on, within its limits.
  struct Setting {
    std::uint32_t font = 0;
    int em = 0;
    float wrap_width = 0.0F;
    TextAlign align = TextAlign::start;
    float line_spacing = 1.0F;
    int most_lines = 0;
  };

  using Layouts = std::unordered_map<std::string, std::shared_ptr<const TextLayout>>;

  [[nodiscard]] TextLayout typeset(std::string_view words, const Setting& setting);
  /// Returns false once the last line that is allowed has been added.
  bool add_paragraph(Paragraph paragraph, bool more_follow, const Setting& setting,
                     TextLayout& layout);
  /// Blanks from `shown.end` up to `end` take no room. `ellipsis` may be null.
  void add_line(Paragraph& paragraph, Stretch shown, std::size_t end, Paragraph* ellipsis,
                TextLayout& layout);
  /// Sets the graphemes' widths. If there is a `layout`, appends them to its last line.
  void shape(Paragraph& paragraph, Stretch line, int em, TextLayout* layout);
  /// Glyphs of one font, script and direction, from a pen at zero.
  std::vector<PlacedGlyph> shape_run(Paragraph& paragraph, Stretch line, Stretch run, int em);

  Fonts& fonts_;
  ParagraphReader reader_;
  Held<hb_buffer_t> buffer_;
  std::string language_;
  Layouts recent_;
  Layouts older_;
  std::size_t recent_bytes_ = 0;
};

}  // namespace sprawl
