#include "ui/widgets/line_editor.hpp"

#include <algorithm>

#include "core/xml_reader.hpp"

namespace sprawl::ui {
namespace {

std::ptrdiff_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Up to `most` characters, with spaces for line breaks, and nothing that is not text.
std::string typable(std::string_view typed, std::ptrdiff_t most) {
  std::string kept;
  while (!typed.empty() && most > 0) {
    const std::size_t size = xml_character_size(typed);
    if (size > 0 && typed.front() != '\r') {
      kept += typed.front() == '\n' || typed.front() == '\t' ? " " : typed.substr(0, size);
      --most;
    }
    typed.remove_prefix(std::max(size, 1UZ));
  }
  return kept;
}

bool is_of_a_word(unsigned char byte) {
  return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '_';
}

}  // namespace

LineEditor::LineEditor(Tree& tree, Widget& field)
    : tree_(tree),
      field_(field),
      layout_(tree.kit().canvas().layout(field.text, field.text_style())) {}

bool LineEditor::take(const Keystroke& stroke, std::string& clipboard) {
  if (!stroke.key) {
    replace_selection(stroke.text);
    return true;
  }
  const bool has_selection = field_.caret != field_.mark;
  switch (const Key key = *stroke.key) {
    case Key::left:
    case Key::right: {
      const bool forward = (key == Key::right) != layout_->lines.front().right_to_left;
      const auto [first, last] = std::minmax(field_.caret, field_.mark);
      const std::size_t edge = forward ? last : first;
      move(has_selection && !stroke.shift ? edge : step(forward, stroke.control), stroke.shift);
      return true;
    }
    case Key::home:
    case Key::end:
      move(key == Key::home ? 0 : field_.text.size(), stroke.shift);
      return true;
    case Key::backspace:
    case Key::del:
      if (!has_selection) {
        move(step(key == Key::del, stroke.control), true);
      }
      replace_selection("");
      return true;
    case Key::space:  // It comes as text too.
      return true;
    default:
      return stroke.control && take_shortcut(key, clipboard);
  }
}

bool LineEditor::take_shortcut(Key key, std::string& clipboard) {
  const std::size_t first = std::min(field_.caret, field_.mark);
  const std::size_t length = std::max(field_.caret, field_.mark) - first;
  if (key == Key::a) {
    field_.mark = 0;
    move(field_.text.size(), true);
  } else if (key == Key::v) {
    replace_selection(clipboard);
  } else if (key != Key::c && key != Key::x) {
    return false;
  } else if (length > 0) {
    clipboard = field_.text.substr(first, length);
    if (key == Key::x) {
      replace_selection("");
    }
  }
  return true;
}

std::size_t LineEditor::step(bool forward, bool by_words) const {
  std::size_t place = field_.caret;
  for (bool in_word = false;;) {
    const std::size_t next = forward ? layout_->next(place) : layout_->previous(place);
    if (!by_words || next == place) {
      return next;
    }
    const bool is_letter = is_of_a_word(field_.text[std::min(place, next)]);
    if (std::exchange(in_word, is_letter) && !is_letter) {
      return place;
    }
    place = next;
  }
}

void LineEditor::move(std::size_t caret, bool selects) {
  field_.caret = std::min(caret, field_.text.size());
  field_.mark = selects ? field_.mark : field_.caret;
  field_.changed_at = tree_.clock();
}

void LineEditor::replace_selection(std::string_view typed) {
  const std::string before = field_.text.substr(0, std::min(field_.caret, field_.mark));
  const std::string after = field_.text.substr(std::max(field_.caret, field_.mark));
  const std::string added = typable(
      typed, field_.choice<int>(Property::limit) - characters_in(before) - characters_in(after));
  if (std::string text = before + added + after; text != field_.text) {
    field_.placeholders.clear();
    tree_.assign(field_, Property::text, Value::of(std::move(text)));
    layout_ = tree_.kit().canvas().layout(field_.text, field_.text_style());
  }
  move(before.size() + added.size(), false);
}

void LineEditor::point(Vec2 pixel, bool selects) {
  move(layout_->offset_at({pixel.x - corner().x, 0.0F}), selects);
}

Vec2 LineEditor::show_caret() {
  const float room = std::max(field_.inner().size().x, 0.0F);
  const Vec2 caret = layout_->caret(field_.caret);
  const float most = std::max({layout_->size.x, caret.x, room}) - room;
  field_.text_shift = std::min(std::clamp(field_.text_shift, caret.x - room, caret.x), most);
  field_.text_shift = std::max(field_.text_shift, 0.0F);
  return corner() + caret;
}

Vec2 LineEditor::corner() const {
  const PixelBox inner = field_.inner();
  return glm::round(
      Vec2(inner.min.x - field_.text_shift, inner.centre().y - layout_->size.y / 2.0F));
}

}  // namespace sprawl::ui
