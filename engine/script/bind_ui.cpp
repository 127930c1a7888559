// The interface, with widgets as numbers. python/sprawl/ui.py makes objects of them.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "core/nearest_name.hpp"
#include "core/xml_reader.hpp"
#include "script/module.hpp"
#include "ui/interface.hpp"
#include "ui/widgets/focus.hpp"
#include "ui/widgets/user_input.hpp"

namespace sprawl::ui {
namespace {

using Words = std::vector<std::string>;
using PlainPlaceholders = std::vector<std::tuple<std::string, std::string, std::optional<double>>>;
using PlainPhrase = std::tuple<std::string, bool, PlainPlaceholders>;
using PlainValue = std::pair<std::vector<double>, std::vector<PlainPhrase>>;
using PlainSettings = std::vector<std::pair<std::string, std::optional<PlainValue>>>;

std::vector<Placeholder> placeholders_of(const PlainPlaceholders& plain) {
  std::vector<Placeholder> placeholders;
  for (const auto& [name, text, number] : plain) {
    placeholders.push_back({name, text, number});
  }
  return placeholders;
}

Phrase phrase_of(const PlainPhrase& plain) {
  const auto& [text, is_key, placeholders] = plain;
  return {text, is_key, placeholders_of(placeholders)};
}

/// A message may quote a file that is not in UTF-8, and Python would refuse it.
std::string legible(std::string message) {
  for (std::size_t index = 0; index < message.size();) {
    if (const std::size_t size = xml_character_size(std::string_view(message).substr(index))) {
      index += size;
    } else {
      message[index] = '?';
    }
  }
  return message;
}

template <class Made>
Made take_legibly(Result<Made> result) {
  if (!result) {
    throw ScriptFailure(legible(result.error().message));
  }
  return std::move(*result);
}

Widget& living(Interface& self, WidgetId id) {
  Widget* widget = self.tree().find(id);
  if (widget == nullptr) {
    throw ScriptFailure("the widget has been removed");
  }
  return *widget;
}

WidgetId id_of(const Widget* widget) {
  return widget != nullptr ? widget->id : 0;
}

std::vector<WidgetId> ids_of(const std::vector<Widget*>& widgets) {
  std::vector<WidgetId> ids(widgets.size());
  std::ranges::transform(widgets, ids.begin(), id_of);
  return ids;
}

Property property_of(const Widget& widget, const std::string& name) {
  const Result<Property> property = property_named(name, widget.kind);
  if (!property) {
    const std::string message =
        fmt::format("{} {}", widget.description(), property.error().message);
    throw nb::attribute_error(message.c_str());
  }
  return *property;
}

WidgetId add(Interface& self, WidgetId parent, const std::string& kind) {
  const auto* const found = std::ranges::find(kind_names, kind);
  if (found == kind_names.end()) {
    throw std::invalid_argument(
        fmt::format("'{:.40}' is no kind of widget{}", kind, nearest_name(kind, kind_names)));
  }
  Widget* holder = parent == 0 ? nullptr : &living(self, parent);
  return take(self.tree().add(holder, static_cast<Kind>(found - kind_names.begin())))->id;
}

void set(Interface& self, WidgetId id, const PlainSettings& plain) {
  Widget& widget = living(self, id);
  std::vector<Setting> settings;
  bool selects = false;
  for (const auto& [name, given] : plain) {
    Setting& setting = settings.emplace_back(property_of(widget, name));
    selects |= setting.property == Property::selected;
    if (given) {
      setting.value = Value{given->first, {}};
      for (const PlainPhrase& phrase : given->second) {
        setting.value->phrases.push_back(phrase_of(phrase));
      }
    }
  }
  take<std::invalid_argument>(self.tree().set(widget, std::move(settings)));
  if (selects && widget.kind == Kind::list) {
    reveal_selection(self.tree(), widget);
  }
}

std::pair<std::vector<double>, Words> get(Interface& self, WidgetId id, const std::string& name) {
  Widget& widget = living(self, id);
  const Value value = self.tree().get(widget, property_of(widget, name));
  Words words(value.phrases.size());
  std::ranges::transform(value.phrases, words.begin(), &Phrase::text);
  return {value.numbers, words};
}

WidgetId find(Interface& self, WidgetId root, const std::string& name) {
  const Result<Widget*> found = Tree::find_named(living(self, root), name);
  if (!found) {
    throw nb::key_error(found.error().message.c_str());
  }
  return (*found)->id;
}

Vec4 rectangle(Interface& self, WidgetId id) {
  const Widget& widget = living(self, id);
  self.tree().refresh();
  return widget.inherits(Property::visible) ? Vec4(widget.box.min, widget.box.size()) : Vec4();
}

void focus(Interface& self, WidgetId id) {
  Widget& widget = living(self, id);
  if (!is_control(widget.kind)) {
    throw ScriptFailure(fmt::format("{} cannot have the focus", widget.description()));
  }
  give_focus(self.tree(), widget);
  reveal(self.tree(), widget);
}

/// Scrolls to it, and returns a pixel at which a click reaches it.
Vec2 aim_at(Interface& self, WidgetId id) {
  Widget& widget = living(self, id);
  reveal(self.tree(), widget);
  const Vec2 middle = widget.box.centre();
  const char* obstacle = nullptr;
  if (!is_control(widget.kind)) {
    obstacle = "no control";
  } else if (!is_usable(widget)) {
    obstacle = widget.inherits(Property::visible) ? "disabled" : "hidden";
  } else if (!PixelBox{Vec2(), Vec2(self.tree().size())}.contains(middle)) {
    obstacle = "outside the window";
  } else if (widget_at(self.tree(), middle) != &widget) {
    obstacle = "covered";
  } else {
    return middle;
  }
  throw ScriptFailure(fmt::format("cannot click {}: it is {}", widget.description(), obstacle));
}

std::vector<std::tuple<WidgetId, int, std::string>> take_events(Interface& self) {
  std::vector<std::tuple<WidgetId, int, std::string>> events;
  for (const Event& event : self.input().take_events()) {
    events.emplace_back(event.widget, std::to_underlying(event.kind), event.key);
  }
  return events;
}

/// Devices that a test works.
struct Devices {
  InputState state;

  template <class Button>
  static Button named(const std::string& name) {
    if (const std::optional<Button> button = button_named<Button>(name)) {
      return *button;
    }
    std::vector<std::string_view> names(std::to_underlying(Button::count));
    for (std::size_t index = 0; index < names.size(); ++index) {
      names[index] = button_name(static_cast<Button>(index));
    }
    throw std::invalid_argument(
        fmt::format("there is no key or button '{:.40}'{}", name, nearest_name(name, names)));
  }

  void tap(const std::string& name, bool shift, bool control) {
    const Key key = named<Key>(name);
    state.keys.set(key, true);
    state.keys.set(key, false);
    state.keystrokes.push_back({key, "", shift, control});
  }

  void point(Vec2 pixel, bool is_down, float wheel) {
    state.mouse.position = pixel;
    state.mouse.wheel = wheel;
    if (is_down != state.mouse.buttons.held(MouseButton::left)) {
      state.mouse.buttons.set(MouseButton::left, is_down);
    }
  }

  /// Returns whether the interface took the mouse, and the keys.
  std::pair<bool, bool> frame(Interface& interface, double seconds) {
    const InputUse use =
        interface.update(state, static_cast<float>(within(seconds, 0.0, 1e6, "seconds")));
    state.forget_events();
    return {use.mouse, use.keys};
  }
};

void bind_devices(nb::module_& module) {
  nb::class_<Devices>(module, "InterfaceDevices")
      .def(nb::init<>())
      .def("tap", &Devices::tap)
      .def("point", &Devices::point)
      .def("frame", &Devices::frame)
      .def("type", [](Devices& self,
                      const std::string& text) { self.state.keystrokes.push_back({{}, text}); })
      .def("hold",
           [](Devices& self, const std::string& button, bool is_down) {
             self.state.gamepad.buttons.set(Devices::named<PadButton>(button), is_down);
           })
      .def("tilt", [](Devices& self, Vec2 left, Vec2 right) {
        self.state.gamepad.left_stick = left;
        self.state.gamepad.right_stick = right;
      });
}

void bind_widgets(nb::class_<Interface>& type) {
  using Self = Interface&;
  type.def("add", add)
      .def("set", set)
      .def("get", get)
      .def("find", find)
      .def("rectangle", rectangle)
      .def("focus", focus)
      .def("aim_at", aim_at)
      .def("alive", [](Self self, WidgetId id) { return self.tree().find(id) != nullptr; })
      .def("kind",
           [](Self self, WidgetId id) { return std::string(name_of(living(self, id).kind)); })
      .def("parent", [](Self self, WidgetId id) { return id_of(living(self, id).parent); })
      .def("remove", [](Self self, WidgetId id) { self.tree().remove(living(self, id)); })
      .def("want_keys", [](Self self, WidgetId id, bool on) { living(self, id).wants_keys = on; })
      .def("children",
           [](Self self, WidgetId id) {
             return ids_of(id == 0 ? self.tree().screens() : living(self, id).children);
           })
      .def("fill", [](Self self, WidgetId id, const PlainPlaceholders& placeholders) {
        self.tree().fill(living(self, id), placeholders_of(placeholders));
      });
}

/// Each quad's middle, size, colour, and the middle of its texels.
std::vector<std::tuple<Vec2, Vec2, Vec4, Vec2>> paint(Interface& self) {
  self.canvas().clear();
  self.paint();
  std::vector<std::tuple<Vec2, Vec2, Vec4, Vec2>> quads;
  for (const OverlayQuad& quad : self.canvas().overlay().quads) {
    const auto [red, green, blue, alpha] = quad.colour;
    quads.emplace_back(quad.centre, quad.size, Vec4(red, green, blue, alpha), quad.texels.centre());
  }
  return quads;
}

}  // namespace
}  // namespace sprawl::ui

void sprawl::bind_ui(nb::module_& module) {
  using Self = Interface&;
  nb::class_<Interface> type(module, "Interface");
  type.def_static("create",
                  [](const std::string& path) { return ui::take_legibly(Interface::create(path)); })
      .def("load",
           [](Self self, const std::string& file) {
             return ui::take_legibly(self.tree().load(file))->id;
           })
      .def("resize", &Interface::resize)
      .def("size", [](Self self) { return Vec2(self.tree().size()); })
      .def("scale", [](Self self) { return self.tree().scale(); })
      .def("focused", [](Self self) { return ui::id_of(ui::focused(self.tree())); })
      .def("paint", ui::paint)
      .def("take_events", ui::take_events)
      .def("take_removed", [](Self self) { return self.tree().take_removed(); })
      .def("take_edits",
           [](Self self) {
             ui::Edits edits = self.tree().take_edits();
             std::ranges::transform(edits.errors, edits.errors.begin(), ui::legible);
             return std::pair(edits.files, edits.errors);
           })
      .def("language", [](Self self) { return self.tree().kit().strings().language(); })
      .def("languages", [](Self self) { return self.tree().kit().strings().offered(); })
      .def("set_language",
           [](Self self, const std::string& code) {
             take<std::invalid_argument>(self.tree().kit().set_language(code));
           })
      .def("translate", [](Self self, const ui::PlainPhrase& phrase) {
        return self.tree().kit().strings().translate(ui::phrase_of(phrase));
      });
  ui::bind_widgets(type);
  ui::bind_devices(module);
}
