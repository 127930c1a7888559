// Typing in a field: its caret, its selection and the clipboard.
#pragma once

#include "platform/input.hpp"
#include "ui/widgets/tree.hpp"

namespace sprawl::ui {

class LineEditor {
 public:
  LineEditor(Tree& tree, Widget& field);

  /// Returns whether the stroke was one for editing. `clipboard` is read and written.
  bool take(const Keystroke& stroke, std::string& clipboard);
  /// Puts the caret at a pixel.
  void point(Vec2 pixel, bool selects);
  /// Slides the text so that the caret shows, and returns the caret's top in the window.
  Vec2 show_caret();

  [[nodiscard]] const TextLayout& layout() const { return *layout_; }
  /// Of the text's box, in the window.
  [[nodiscard]] Vec2 corner() const;

 private:
  bool take_shortcut(Key key, std::string& clipboard);
  /// Where the caret gets to in one move.
  [[nodiscard]] std::size_t step(bool forward, bool by_words) const;
  void move(std::size_t caret, bool selects);
  void replace_selection(std::string_view typed);

  Tree& tree_;
  Widget& field_;
  std::shared_ptr<const TextLayout> layout_;
};

}  // namespace sprawl::ui
