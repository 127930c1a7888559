#include "ui/interface.hpp"

#include <algorithm>

#include "platform/window.hpp"
#include "ui/widgets/focus.hpp"
#include "ui/widgets/line_editor.hpp"
#include "ui/widgets/painter.hpp"

namespace sprawl {
namespace {

bool shows_minimap(const ui::Widget* widget) {
  return widget->flag(ui::Property::visible) &&
         (widget->kind == ui::Kind::minimap ||
          std::ranges::any_of(widget->children, shows_minimap));
}

}  // namespace

struct Interface::Parts {
  ui::Tree tree;
  ui::UserInput input{tree};
  std::shared_ptr<const CookedWorld> mapped_world;
  std::optional<Minimap> map;

  explicit Parts(ui::Kit kit) : tree(std::move(kit)) {}
};

Result<std::shared_ptr<Interface>> Interface::create(const Path& folder) {
  Result<ui::Kit> kit = ui::Kit::open(folder);
  SPRAWL_TRY(kit);
  return std::make_shared<Interface>(std::move(*kit));
}

Interface::Interface(ui::Kit kit) : parts_(std::make_unique<Parts>(std::move(kit))) {}

Interface::~Interface() = default;

void Interface::resize(IVec2 window) {
  tree().resize(window);
}

InputUse Interface::update(const InputState& devices, float seconds, Window* window) {
  tree().advance(seconds);
  const bool was_typing = ui::focused(tree()) != nullptr;
  const bool is_modal = ui::top_modal(tree()) != nullptr;
  const bool uses_mouse = input().take_mouse(devices.mouse, devices.keys.held(Key::shift));

  const bool shares_clipboard = window != nullptr && was_typing &&
                                std::ranges::any_of(devices.keystrokes, &Keystroke::control);
  const std::string offered = shares_clipboard ? window->clipboard() : "";
  if (shares_clipboard) {
    input().clipboard = offered;
  }
  input().take_keys(devices, seconds);
  if (shares_clipboard && input().clipboard != offered) {
    window->set_clipboard(input().clipboard);
  }

  ui::Widget* focus = ui::focused(tree());
  const bool is_typing = focus != nullptr && focus->kind == ui::Kind::field;
  return {.mouse = is_modal || uses_mouse,
          .keys = is_modal || was_typing || is_typing,
          .typing = is_typing,
          .modal = is_modal,
          .caret = is_typing ? ui::LineEditor(tree(), *focus).show_caret() : Vec2()};
}

void Interface::paint(const MapSubject& subject) {
  if (subject.world != parts_->mapped_world) {
    parts_->map.reset();
    parts_->mapped_world = subject.world;
  }
  if (subject.world && !parts_->map && std::ranges::any_of(tree().shown(), shows_minimap)) {
    parts_->map.emplace(subject.world);
  }
  ui::paint_widgets(tree(), input().highlights(), subject, parts_->map ? &*parts_->map : nullptr);
}

Canvas& Interface::canvas() {
  return tree().kit().canvas();
}

ui::Tree& Interface::tree() {
  return parts_->tree;
}

ui::UserInput& Interface::input() {
  return parts_->input;
}

}  // namespace sprawl
