#include "ui/typesetter.hpp"

#include <hb.h>

#include <algorithm>
#include <cmath>

namespace sprawl {
namespace {

constexpr int largest_em = 512;                ///< Pixels.
constexpr std::size_t longest_text = 1 << 20;  ///< Bytes. The rest is left out.
constexpr std::size_t kept_bytes = 1 << 17;    ///< Of text, in each generation of layouts.
constexpr float rounding_slack = 0.01F;        ///< Pixels.

float pixels(hb_position_t units) {
  return static_cast<float>(units) / font_units;
}

float width_of(const Paragraph& paragraph, std::size_t begin, std::size_t end) {
  float width = 0.0F;
  for (std::size_t index = begin; index < end; ++index) {
    width += paragraph.graphemes[index].width;
  }
  return width;
}

/// The end of the graphemes from `begin` that fit. Blanks may hang over.
std::size_t end_of_fitting(const Paragraph& paragraph, std::size_t begin, float room) {
  for (std::size_t index = begin; index < paragraph.count(); ++index) {
    room -= paragraph.graphemes[index].width;
    if (room < -rounding_slack && !paragraph.graphemes[index].blank) {
      return index;
    }
  }
  return paragraph.count();
}

/// After the last word that fits; or within a word that is longer than a line.
std::size_t end_of_line(const Paragraph& paragraph, std::size_t begin, float room) {
  const std::size_t fitting = end_of_fitting(paragraph, begin, room);
  for (std::size_t end = fitting; end > begin; --end) {
    if (paragraph.graphemes[end].starts_word) {
      return end;
    }
  }
  std::size_t end = std::min(std::max(fitting, begin + 1), paragraph.count());
  while (paragraph.graphemes[end].blank) {
    ++end;
  }
  return end;
}

/// Graphemes that one glyph stands for share its width, so that a caret can stand in a ligature.
void share_ligatures(std::span<Grapheme> run, const std::vector<bool>& has_glyph) {
  for (std::size_t first = 0, end = 0; first < run.size(); first = end) {
    for (end = first + 1; end < run.size() && !has_glyph[end];) {
      ++end;
    }
    const float share = run[first].width / static_cast<float>(end - first);
    for (Grapheme& grapheme : run.subspan(first, end - first)) {
      grapheme.width = share;
    }
  }
}

void align_lines(TextLayout& layout, TextAlign align) {
  layout.size.x = std::ceil(std::ranges::max(layout.lines, {}, &TextLine::width).width);
  for (TextLine& line : layout.lines) {
    const bool right =
        align == TextAlign::right || (align == TextAlign::start && line.right_to_left);
    const float share = right ? 1.0F : align == TextAlign::centre ? 0.5F : 0.0F;
    line.left = std::floor((layout.size.x - line.width) * share);
    for (TextCluster& cluster : line.clusters) {
      cluster.leading += line.left;
      cluster.trailing += line.left;
    }
  }
  for (std::size_t index = 0, first = 0; index < layout.lines.size(); ++index) {
    const TextLine& line = layout.lines[index];
    const Vec2 origin(line.left, layout.baseline + layout.line_height * static_cast<float>(index));
    for (PlacedGlyph& glyph : std::span(layout.glyphs).subspan(first, line.glyph_count)) {
      glyph.pen += origin;
    }
    first += line.glyph_count;
  }
}

}  // namespace

Typesetter::Typesetter(Fonts& fonts)
    : fonts_(fonts), buffer_(hb_buffer_create(), hb_buffer_destroy) {}

void Typesetter::set_language(std::string_view tag) {
  if (language_ != tag) {
    language_ = tag;
    forget_layouts();
  }
}

void Typesetter::forget_layouts() {
  recent_.clear();
  older_.clear();
  recent_bytes_ = 0;
}

std::shared_ptr<const TextLayout> Typesetter::layout(std::string_view words,
                                                     const TextStyle& style) {
  words = words.substr(0, longest_text);
  const Setting setting{fonts_.number_of(style.typeface),
                        std::clamp(style.size, 1, largest_em),
                        style.wrap_width > 0.0F ? style.wrap_width : HUGE_VALF,
                        style.align,
                        style.line_spacing > 0.0F ? std::min(style.line_spacing, 100.0F) : 1.0F,
                        style.most_lines};
  std::string key(reinterpret_cast<const char*>(&setting), sizeof setting);
  key += words;
  if (const auto found = recent_.find(key); found != recent_.end()) {
    return found->second;
  }
  const auto old = older_.find(key);
  auto made = old != older_.end() ? old->second
                                  : std::make_shared<const TextLayout>(typeset(words, setting));
  if (recent_bytes_ > kept_bytes) {
    older_ = std::exchange(recent_, {});
    recent_bytes_ = 0;
  }
  recent_bytes_ += key.size();
  recent_.emplace(std::move(key), made);
  return made;
}

TextLayout Typesetter::typeset(std::string_view words, const Setting& setting) {
  hb_font_extents_t extents{};
  hb_font_get_h_extents(fonts_.shaper(setting.font, setting.em), &extents);
  const float height = std::max(std::ceil(pixels(extents.ascender - extents.descender)), 1.0F);
  TextLayout layout{.em = setting.em,
                    .line_height = std::max(std::round(height * setting.line_spacing), 1.0F),
                    .baseline = std::round(pixels(extents.ascender))};
  for (std::size_t begin = 0; begin <= words.size();) {
    const std::size_t end = std::min(words.find('\n', begin), words.size());
    if (!add_paragraph(reader_.read(words.substr(begin, end - begin), begin, fonts_, setting.font),
                       end + 1 < words.size(), setting, layout)) {
      break;
    }
    begin = end + 1;
  }
  layout.size.y = height + layout.line_height * static_cast<float>(layout.lines.size() - 1);
  align_lines(layout, setting.align);
  return layout;
}

bool Typesetter::add_paragraph(Paragraph paragraph, bool more_follow, const Setting& setting,
                               TextLayout& layout) {
  const float room = setting.wrap_width;
  if (std::isfinite(room)) {
    shape(paragraph, {0, paragraph.count()}, layout.em, nullptr);
  }
  for (std::size_t begin = 0;;) {
    std::size_t end = end_of_line(paragraph, begin, room);
    const bool last = std::cmp_equal(layout.lines.size() + 1, setting.most_lines);
    const bool cut = last && (end < paragraph.count() || more_follow);
    Paragraph ellipsis;
    if (cut) {
      ellipsis = reader_.read("…", 0, fonts_, setting.font);
      shape(ellipsis, {0, 1}, layout.em, nullptr);
      end = end_of_fitting(paragraph, begin, room - ellipsis.graphemes[0].width);
    }
    // Blanks at the very end keep their room if they fit, so that a caret moves as they are typed.
    const bool trim = cut || end < paragraph.count() || width_of(paragraph, begin, end) > room;
    std::size_t shown = end;
    while (trim && shown > begin && paragraph.graphemes[shown - 1].blank) {
      --shown;
    }
    add_line(paragraph, {begin, shown}, end, cut ? &ellipsis : nullptr, layout);
    if (last || end == paragraph.count()) {
      return !last;
    }
    begin = end;
  }
}

void Typesetter::add_line(Paragraph& paragraph, Stretch shown, std::size_t end, Paragraph* ellipsis,
                          TextLayout& layout) {
  TextLine& line =
      layout.lines.emplace_back(TextLine{.begin = paragraph.graphemes[shown.begin].byte,
                                         .end = paragraph.graphemes[end].byte,
                                         .right_to_left = paragraph.right_to_left});
  const auto add_ellipsis_if = [&](bool here) {
    if (here && ellipsis != nullptr) {
      shape(*ellipsis, {0, 1}, layout.em, &layout);
      line.clusters.pop_back();  // It is no part of the text.
    }
  };
  add_ellipsis_if(line.right_to_left);
  shape(paragraph, shown, layout.em, &layout);
  add_ellipsis_if(!line.right_to_left);
  const float edge = line.right_to_left ? 0.0F : line.width;
  for (std::size_t index = shown.end; index < end; ++index) {
    line.clusters.push_back(
        {paragraph.graphemes[index].byte, paragraph.graphemes[index + 1].byte, edge, edge});
  }
  std::ranges::sort(line.clusters, {}, &TextCluster::begin);
}

void Typesetter::shape(Paragraph& paragraph, Stretch line, int em, TextLayout* layout) {
  const std::vector<Grapheme>& graphemes = paragraph.graphemes;
  std::vector<Stretch> runs;
  std::vector<std::uint8_t> levels;
  for (std::size_t index = line.begin; index < line.end; ++index) {
    const Grapheme& here = graphemes[index];
    if (runs.empty() || here.level != levels.back() || here.font != graphemes[index - 1].font ||
        here.script != graphemes[index - 1].script) {
      runs.push_back({index, index});
      levels.push_back(here.level);
    }
    ++runs.back().end;
  }
  for (const int number : order_from_left(levels)) {
    const Stretch run = runs[number];
    const std::vector<PlacedGlyph> glyphs = shape_run(paragraph, line, run, em);
    if (layout == nullptr) {
      continue;
    }
    TextLine& placed = layout->lines.back();
    for (const PlacedGlyph& glyph : glyphs) {
      layout->glyphs.push_back({glyph.font, glyph.glyph, glyph.pen + Vec2(placed.width, 0.0F)});
    }
    placed.glyph_count += glyphs.size();
    const bool backwards = levels[number] % 2 == 1;
    for (std::size_t step = 0; step < run.end - run.begin; ++step) {
      const std::size_t index = backwards ? run.end - 1 - step : run.begin + step;
      const float left = placed.width;
      placed.width += graphemes[index].width;
      placed.clusters.push_back({graphemes[index].byte, graphemes[index + 1].byte,
                                 backwards ? placed.width : left, backwards ? left : placed.width});
    }
  }
}

std::vector<PlacedGlyph> Typesetter::shape_run(Paragraph& paragraph, Stretch line, Stretch run,
                                               int em) {
  const std::span graphemes =
      std::span(paragraph.graphemes).subspan(run.begin, run.end - run.begin);
  const Grapheme& first = graphemes[0];
  // The rest of the line is context, so that letters join across a change of font.
  const int start = paragraph.graphemes[line.begin].unit;
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(&paragraph.units[start]),
                      paragraph.graphemes[line.end].unit - start, first.unit - start,
                      paragraph.graphemes[run.end].unit - first.unit);
  hb_buffer_set_direction(buffer, first.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, static_cast<hb_script_t>(first.script));
  hb_buffer_set_language(buffer, hb_language_from_string(language_.c_str(), -1));
  hb_shape(fonts_.shaper(first.font, em), buffer, nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
  for (Grapheme& grapheme : graphemes) {
    grapheme.width = 0.0F;
  }
  std::vector<bool> has_glyph(graphemes.size());
  std::vector<PlacedGlyph> glyphs;
  float pen = 0.0F;
  for (unsigned index = 0; index < count; ++index) {
    const hb_glyph_position_t& place = places[index];
    const int unit = start + static_cast<int>(shaped[index].cluster);
    const auto owner = std::ranges::upper_bound(graphemes, unit, {}, &Grapheme::unit) - 1;
    owner->width += pixels(place.x_advance);
    has_glyph[owner - graphemes.begin()] = true;
    glyphs.push_back({first.font,
                      shaped[index].codepoint,
                      {pen + pixels(place.x_offset), -pixels(place.y_offset)}});
    pen += pixels(place.x_advance);
  }
  share_ligatures(graphemes, has_glyph);
  return glyphs;
}

}  // namespace sprawl
