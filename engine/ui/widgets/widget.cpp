#include "ui/widgets/widget.hpp"

#include <algorithm>
#include <cmath>

namespace sprawl::ui {
namespace {

void resolve_texts(Widget& widget, Kit& kit) {
  const auto translate = [&](Property property) {
    const std::vector<Phrase>& phrases = widget.value(property).phrases;
    return phrases.empty() ? "" : kit.strings().translate(phrases.front(), widget.placeholders);
  };
  std::string text = translate(Property::text);
  if (widget.kind == Kind::field) {
    std::ranges::replace(text, '\n', ' ');
  }
  if (text != widget.text) {
    widget.caret = widget.mark = text.size();
    widget.text = std::move(text);
  }
  widget.hint = translate(Property::hint);
  widget.items.clear();
  constexpr std::size_t most_bytes = 50'000'000;  // Placeholders could multiply without bound.
  for (std::size_t bytes = 0; const Phrase& item : widget.value(Property::items).phrases) {
    widget.items.push_back(bytes < most_bytes ? kit.strings().translate(item, widget.placeholders)
                                              : "…");
    bytes += widget.items.back().size();
  }
  const std::string source(widget.value(Property::source).word());
  widget.bitmap = source.empty() ? nullptr : kit.image(source).value_or(nullptr);
}

bool has_backdrop(const Widget* widget) {
  return widget != nullptr &&
         (widget->colour(Property::background).alpha > 0 || has_backdrop(widget->parent));
}

/// Unless it is told otherwise, light text that lies straight on the game's picture has one.
bool has_text_shadow(const Widget& widget) {
  if (&widget.value(Property::shadow) != &default_of(Property::shadow)) {
    return widget.flag(Property::shadow) && widget.colour(Property::background).alpha == 0;
  }
  const Colour ink = widget.colour(Property::colour);
  return std::max({ink.red, ink.green, ink.blue}) >= 128 && !has_backdrop(&widget);
}

}  // namespace

void Widget::resolve(Kit& kit, float pixels_to_unit, bool with_texts) {
  theme = kit.theme();
  scale = pixels_to_unit;
  for (std::size_t index = 0; index < property_count; ++index) {
    values[index] = &default_of(static_cast<Property>(index));
  }
  const auto cover_with = [&](const Values& layer) {
    for (const auto& [property, given] : layer) {
      values[std::to_underlying(property)] = &given;
    }
  };
  cover_with(written);
  cover_with(scripted);
  cover_with(theme->kinds[std::to_underlying(kind)]);
  for (const std::string_view name : words_of(value(Property::style).word())) {
    if (const auto style = theme->styles.find(name); style != theme->styles.end()) {
      cover_with(style->second);
    }
  }
  cover_with(written);
  cover_with(scripted);
  if (with_texts) {
    resolve_texts(*this, kit);
  }
}

Colour Widget::colour(std::string_view word) const {
  return theme->colour(word).value_or(Colour());
}

double Widget::amount() const {
  return std::max(number(Property::min), std::min(number(Property::value), number(Property::max)));
}

float Widget::fraction() const {
  const double span = number(Property::max) - number(Property::min);
  return span > 0.0 ? static_cast<float>((amount() - number(Property::min)) / span) : 0.0F;
}

int Widget::selected() const {
  return std::min(choice<int>(Property::selected), static_cast<int>(items.size()) - 1);
}

int Widget::frame(double clock) const {
  const double cells = number(Property::columns) * number(Property::rows);
  const double used = flag(Property::frames) ? std::min(number(Property::frames), cells) : cells;
  const double played = std::floor((clock - changed_at) * number(Property::rate));
  const double reached = number(Property::frame) + played;
  return static_cast<int>(flag(Property::loop) ? std::fmod(reached, used)
                                               : std::min(reached, used - 1.0));
}

Vec2 Widget::cell_size() const {
  return bitmap ? Vec2(bitmap->size) / Vec2(number(Property::columns), number(Property::rows))
                : Vec2();
}

Widget& Widget::screen() {
  return parent == nullptr ? *this : parent->screen();
}

bool Widget::inherits(Property property) const {
  return flag(property) && (parent == nullptr || parent->inherits(property));
}

std::string Widget::description() const {
  const std::string_view name = value(Property::name).word();
  const std::string_view label = name.empty() ? text : name;
  return label.empty() ? fmt::format("a {}", name_of(kind))
                       : fmt::format("the {} '{:.40}'", name_of(kind), label);
}

TextStyle Widget::text_style() const {
  return {.size = std::clamp(static_cast<int>(std::round(em())), 1, 512),
          .typeface = choice<Typeface>(Property::font),
          .colour = colour(Property::colour),
          .shadow = has_text_shadow(*this)};
}

PixelBox Widget::inner() const {
  const auto side = [&](std::size_t index) { return std::round(pixels(Property::padding, index)); };
  const Vec2 corner = box.min + Vec2(side(0), side(1));
  return {corner, glm::max(corner, box.max - Vec2(side(2) + gutter(), side(3)))};
}

PixelBox Widget::control() const {
  PixelBox part = inner();
  const float whole = part.size().x;
  if (kind == Kind::toggle) {
    part.min.x = part.max.x - switch_width * em();
  } else if (!text.empty()) {
    const float left_over = whole - label_width - label_gap * em();
    part.min.x = part.max.x - std::clamp(left_over, 0.44F * whole, control_share * whole);
  }
  return part;
}

std::pair<Vec2, Vec2> Widget::track() const {
  constexpr float readout = 3.2F;  // Ems.
  const PixelBox part = control();
  const Vec2 start(part.min.x + 0.45F * em(), std::round(part.centre().y));
  return {start, {std::max(part.max.x - readout * em(), start.x + 1.0F), start.y}};
}

PixelBox Widget::row(int index) const {
  const PixelBox rows = inner();
  const float top = rows.min.y + static_cast<float>(index) * row_height() - scrolled();
  return {{rows.min.x, top}, {rows.max.x, top + row_height()}};
}

int Widget::row_at(Vec2 point) const {
  const float index = std::floor((point.y - row(0).min.y) / std::max(row_height(), 1.0F));
  const bool is_row = inner().contains(point) && index < static_cast<float>(items.size());
  return is_row ? static_cast<int>(index) : -1;
}

float Widget::scrolled() const {
  return scrolls() ? std::round(std::min(pixels(Property::scroll), overflow)) : 0.0F;
}

PixelBox Widget::thumb() const {
  const PixelBox view = inner();
  const float height = view.size().y;
  const float length =
      std::min(height, std::max(28.0F * scale, height * height / (height + overflow + 1.0F)));
  const float top = view.min.y + (height - length) * scrolled() / std::max(overflow, 1.0F);
  const float right = view.max.x + gutter();
  return {{right - std::round(6.0F * scale), top}, {right, top + length}};
}

}  // namespace sprawl::ui
