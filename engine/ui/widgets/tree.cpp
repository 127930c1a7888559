#include "ui/widgets/tree.hpp"

#include <algorithm>

#include "core/nearest_name.hpp"

namespace sprawl::ui {
namespace {

/// The smallest window, in units.
constexpr Vec2 least_units{960.0F, 720.0F};

/// Parents first.
void gather(Widget& widget, std::vector<Widget*>& all) {
  all.push_back(&widget);
  for (Widget* child : widget.children) {
    gather(*child, all);
  }
}

std::vector<Widget*> all_in(Widget& root) {
  std::vector<Widget*> all;
  gather(root, all);
  return all;
}

int depth_of(const Widget& widget) {
  return widget.parent == nullptr ? 0 : depth_of(*widget.parent) + 1;
}

bool bears_on_texts(Property property) {
  const Form form = form_of(property);
  return form == Form::word || form == Form::phrase || form == Form::phrases;
}

/// A list starts with its selection in view. Scrolling past the end is to the end as it is now.
void settle_scrolling(Widget& widget, Kit& kit) {
  if (widget.kind == Kind::list && widget.selected() > 0 &&
      &widget.value(Property::scroll) == &default_of(Property::scroll)) {
    const float below = widget.row(widget.selected()).max.y - widget.inner().max.y;
    widget.scripted[Property::scroll] = Value::of(std::max(below, 0.0F) / widget.scale);
    widget.resolve(kit, widget.scale, false);
  }
  const auto asked = widget.scripted.find(Property::scroll);
  if (asked != widget.scripted.end() && widget.pixels(Property::scroll) > widget.overflow) {
    asked->second.numbers[0] = widget.overflow / widget.scale;
  }
  for (Widget* child : widget.children) {
    if (child->flag(Property::visible)) {
      settle_scrolling(*child, kit);
    }
  }
}

}  // namespace

void Tree::resize(IVec2 window) {
  window = glm::clamp(window, 1, 32'768);
  if (std::exchange(size_, window) != window) {
    kit_version_ = 0;
  }
}

float Tree::scale() const {
  const Vec2 scales = Vec2(size_) / least_units;
  return std::min(scales.x, scales.y);
}

Widget* Tree::find(WidgetId id) {
  const auto found = widgets_.find(id);
  return found == widgets_.end() ? nullptr : &found->second;
}

Result<Widget*> Tree::find_named(Widget& root, std::string_view name) {
  std::vector<std::string_view> names;
  for (Widget* widget : all_in(root)) {
    if (const std::string_view own = widget->value(Property::name).word(); !own.empty()) {
      if (own == name) {
        return widget;
      }
      names.push_back(own);
    }
  }
  return fail("no widget is named '{:.40}'{}", name, nearest_name(name, names));
}

std::vector<Widget*> Tree::shown() {
  refresh();
  std::vector<Widget*> visible = screens_;
  std::erase_if(visible, [](const Widget* screen) { return !screen->flag(Property::visible); });
  std::ranges::sort(visible, {}, [](const Widget* screen) {
    return std::pair(screen->number(Property::layer), screen->id);
  });
  return visible;
}

Result<Widget*> Tree::add(Widget* parent, Kind kind) {
  if (parent != nullptr && (kind == Kind::screen || !holds_widgets(parent->kind))) {
    return fail("{} cannot hold a {}", parent->description(), name_of(kind));
  }
  if (parent != nullptr && depth_of(*parent) >= deepest_widget) {
    return fail("widgets may lie {} deep at most", deepest_widget);
  }
  if (widgets_.size() >= most_widgets) {
    return fail("an interface may have {} widgets at most", most_widgets);
  }
  return &make(parent, parent == nullptr ? Kind::screen : kind);
}

Widget& Tree::make(Widget* parent, Kind kind) {
  Widget& widget = widgets_[++last_id_];
  widget.id = last_id_;
  widget.kind = kind;
  widget.parent = parent;
  if (kind == Kind::image) {
    widget.changed_at = clock_;
  }
  (parent == nullptr ? screens_ : parent->children).push_back(&widget);
  touch(widget, true);
  return widget;
}

void Tree::remove(Widget& widget) {
  laid_out_.erase(widget.screen().id);
  std::erase(widget.parent == nullptr ? screens_ : widget.parent->children, &widget);
  forget(widget);
}

void Tree::forget(Widget& widget) {
  for (const Widget* gone : all_in(widget)) {
    removed_.push_back(gone->id);
    sources_.erase(removed_.back());
    widgets_.erase(removed_.back());
  }
}

void Tree::touch(Widget& widget, bool with_texts) {
  widget.resolve(kit_, scale(), with_texts);
  laid_out_.erase(widget.screen().id);
}

Result<> Tree::set(Widget& widget, std::vector<Setting> settings) {
  std::size_t items = widget.items.size();
  double selected = -1.0;
  for (auto& [property, value] : settings) {
    if (value) {
      Result<Value> admitted = kit_.admit(property, std::move(*value));
      SPRAWL_TRY(admitted);
      value = std::move(*admitted);
      items = property == Property::items ? value->phrases.size() : items;
      selected = property == Property::selected ? value->numbers[0] : selected;
    }
  }
  if (selected >= static_cast<double>(items)) {
    return fail("selected must be below {}, the number of items, not {}", items, selected);
  }
  for (auto& [property, value] : settings) {
    if (property == Property::text && !std::exchange(widget.placeholders, {}).empty()) {
      touch(widget, true);
    }
    if (value) {
      assign(widget, property, std::move(*value));
    } else if (widget.scripted.erase(property) != 0) {
      touch(widget, true);
    }
  }
  return {};
}

void Tree::assign(Widget& widget, Property property, Value value) {
  const bool is_new = widget.value(property) != value;
  if (property == Property::frame || (is_new && property == Property::source) ||
      (is_new && property == Property::rate)) {
    widget.changed_at = clock_;
  }
  if (is_new || !widget.scripted.contains(property)) {
    widget.scripted[property] = std::move(value);
    touch(widget, bears_on_texts(property));
  }
}

void Tree::fill(Widget& widget, std::vector<Placeholder> placeholders) {
  bool is_new = false;
  for (Placeholder& given : placeholders) {
    const auto old = std::ranges::find(widget.placeholders, given.name, &Placeholder::name);
    Placeholder& kept =
        old == widget.placeholders.end() ? widget.placeholders.emplace_back() : *old;
    is_new |= kept != given;
    kept = std::move(given);
  }
  if (is_new) {
    touch(widget, true);
  }
}

Value Tree::get(Widget& widget, Property property) {
  restyle();
  switch (property) {
    case Property::text:
      return Value::of(widget.text);
    case Property::hint:
      return Value::of(widget.hint);
    case Property::items: {
      Value items;
      for (const std::string& item : widget.items) {
        items.phrases.push_back({item});
      }
      return items;
    }
    case Property::value:
      return Value::of(widget.amount());
    case Property::selected:
      return Value::of(widget.selected());
    case Property::frame:
      return Value::of(widget.frame(clock_));
    case Property::scroll:
      refresh();
      return widget.value(property);
    default:
      return widget.value(property);
  }
}

void Tree::restyle() {
  if (std::exchange(kit_version_, kit_.version()) != kit_.version()) {
    for (auto& entry : widgets_) {
      touch(entry.second, true);
    }
  }
}

void Tree::refresh() {
  restyle();
  for (Widget* screen : screens_) {
    if (screen->flag(Property::visible) && laid_out_.insert(screen->id).second) {
      lay_out(*screen, Vec2(size_), kit_.canvas());
      settle_scrolling(*screen, kit_);
    }
  }
}

struct Tree::Rebuild {
  std::map<std::string, Widget*> unclaimed;  ///< The living widgets of the old file, by key.
  std::set<std::string> old_keys;
  std::set<std::string> keys;
};

Result<Widget*> Tree::load(std::string_view file) {
  const Result<Path> path = kit_.find_file(file);
  SPRAWL_TRY(path);
  const Result<Widget*> screen = add(nullptr, Kind::screen);
  SPRAWL_TRY(screen);
  Source& source = sources_[(*screen)->id] = {std::string(file), *path};
  if (const Result<> built = build(**screen, source); !built) {
    remove(**screen);
    return std::unexpected(built.error());
  }
  return screen;
}

Result<> Tree::build(Widget& screen, Source& source) {
  source.stamp = stamp_of(source.path);
  source.is_broken = true;
  const Result<Blueprint> blueprint = read_layout(source.path, kit_);
  SPRAWL_TRY(blueprint);
  Rebuild state{.old_keys = source.keys};
  for (Widget* widget : all_in(screen)) {
    if (!widget->key.empty()) {
      state.unclaimed[widget->key] = widget;
    }
  }
  if (widgets_.size() - state.unclaimed.size() + blueprint->descendants() > most_widgets) {
    return fail("{}: an interface may have {} widgets at most", source.path.string(), most_widgets);
  }
  for (Widget* widget : all_in(screen)) {
    std::erase_if(widget->children, [](const Widget* child) { return !child->key.empty(); });
  }
  rebuild(screen, *blueprint, state);
  for (const auto& entry : state.unclaimed) {
    forget(*entry.second);
  }
  source.keys = std::move(state.keys);
  source.is_broken = false;
  return {};
}

void Tree::rebuild(Widget& widget, const Blueprint& blueprint, Rebuild& state) {
  std::erase_if(widget.scripted, [&](const auto& entry) {
    const auto before = widget.written.find(entry.first);
    const auto after = blueprint.values.find(entry.first);
    return after != blueprint.values.end() &&
           (before == widget.written.end() || before->second != after->second);
  });
  widget.written = blueprint.values;
  widget.key = blueprint.key;
  touch(widget, true);
  const std::vector<Widget*> scripts_own = std::exchange(widget.children, {});
  for (const Blueprint& plan : blueprint.children) {
    if (const auto old = state.unclaimed.extract(plan.key)) {
      old.mapped()->parent = &widget;
      rebuild(*widget.children.emplace_back(old.mapped()), plan, state);
    } else if (!state.old_keys.contains(plan.key)) {
      rebuild(make(&widget, plan.kind), plan, state);
    }  // Or else a script has removed it.
    state.keys.insert(plan.key);
  }
  widget.children.insert(widget.children.end(), scripts_own.begin(), scripts_own.end());
}

Edits Tree::take_edits() {
  Edits edits;
  kit_.take_edits(edits);
  // A layout may have been refused for want of a style that the theme now has.
  const bool retries = !edits.files.empty();
  for (auto& [id, source] : sources_) {
    if (source.stamp != stamp_of(source.path)) {
      edits.note(source.name, build(*find(id), source));
    } else if (retries && source.is_broken && build(*find(id), source)) {
      edits.note(source.name, {});
    }
  }
  return edits;
}

}  // namespace sprawl::ui
