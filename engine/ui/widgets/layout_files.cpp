#include "ui/widgets/layout_files.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "core/nearest_name.hpp"
#include "core/xml_reader.hpp"

namespace sprawl::ui {
namespace {

constexpr int most_megabytes = 16;

using Admit = std::function<Result<Value>(Property, Value)>;

Phrase phrase_of(std::string_view typed) {
  const bool is_marked = typed.starts_with('@');
  typed.remove_prefix(is_marked ? 1 : 0);
  return {std::string(typed), is_marked && !typed.starts_with('@')};
}

std::string_view trimmed(std::string_view typed) {
  typed.remove_prefix(std::min(typed.find_first_not_of(' '), typed.size()));
  return typed.substr(0, typed.find_last_not_of(' ') + 1);
}

Value value_of(Property property, std::string_view typed) {
  if (form_of(property) == Form::phrase) {
    return {{}, {phrase_of(typed)}};
  }
  if (form_of(property) != Form::phrases) {
    return Value::of(std::string(trimmed(typed)));
  }
  Value items;
  for (std::size_t start = 0; !typed.empty() && start <= typed.size();) {
    const std::size_t end = std::min(typed.find('|', start), typed.size());
    items.phrases.push_back(phrase_of(trimmed(typed.substr(start, end - start))));
    start = end + 1;
  }
  return items;
}

/// Every attribute but `skipped` must be a property.
Values read_values(const XmlElement& element, std::optional<Kind> kind, std::string_view skipped,
                   const Admit& admit) {
  Values values;
  for (const char* attribute : element.attributes()) {
    if (attribute == skipped) {
      continue;
    }
    const Result<Property> property = property_named(attribute, kind);
    if (!property) {
      element.refuse(property.error().message);
    } else if (*property == Property::route || *property == Property::markers) {
      element.refuse(fmt::format("has '{}', which only Python can set", attribute));
    } else if (Result<Value> value = admit(*property, value_of(*property, element.text(attribute)));
               value) {
      values[*property] = std::move(*value);
    } else {
      element.refuse(fmt::format("has a wrong '{}': {}", attribute, value.error().message));
    }
  }
  return values;
}

std::optional<Kind> kind_of(const XmlElement& element) {
  const auto* const found = std::ranges::find(kind_names, element.name());
  return found == kind_names.end() ? std::optional<Kind>()
                                   : static_cast<Kind>(found - kind_names.begin());
}

class LayoutReader {
 public:
  explicit LayoutReader(Kit& kit) : kit_(kit) {}

  Blueprint read(const XmlElement& element, Kind kind, std::string place, int depth) {
    Blueprint blueprint{kind, std::move(place)};
    blueprint.values = read_values(
        element, kind, depth == 0 ? "version" : "",
        [&](Property property, Value value) { return kit_.admit(property, std::move(value)); });
    check_bounds(element, blueprint.values);
    if (const std::string_view name = trimmed(element.text("name", "")); !name.empty()) {
      if (!names_.insert(name).second) {
        element.refuse(fmt::format("has the name '{}', which an earlier widget has too", name));
      }
      blueprint.key = depth == 0 ? "" : fmt::format("{} {} {}", name_of(kind), name.size(), name);
    }
    read_children(element, blueprint, depth + 1);
    return blueprint;
  }

 private:
  static void check_bounds(const XmlElement& element, const Values& values) {
    const auto number = [&](Property property) { return values.at(property).numbers.front(); };
    if (values.contains(Property::min) && values.contains(Property::max) &&
        number(Property::min) > number(Property::max)) {
      element.refuse("has a 'min' above its 'max'");
    }
    if (values.contains(Property::items) && values.contains(Property::selected)) {
      const std::size_t items = values.at(Property::items).phrases.size();
      if (number(Property::selected) >= static_cast<double>(items)) {
        element.refuse(fmt::format("has selected=\"{}\", but its {} items count from 0",
                                   number(Property::selected), items));
      }
    }
  }

  void read_children(const XmlElement& element, Blueprint& parent, int depth) {
    element.refuse_text();
    std::array<int, kind_names.size()> unnamed{};
    for (const XmlElement& child : element.children()) {
      const std::optional<Kind> kind = kind_of(child);
      if (!kind) {
        child.refuse("is no kind of widget" + nearest_name(child.name(), kind_names));
      } else if (kind == Kind::screen || !holds_widgets(parent.kind)) {
        child.refuse(fmt::format("does not belong in <{}>", element.name()));
      } else if (depth > deepest_widget) {
        child.refuse(fmt::format("lies more than {} deep", deepest_widget));
      } else if (++count_ >= most_widgets) {
        child.refuse(fmt::format("is beyond the limit of {} widgets", most_widgets));
      } else {
        const bool is_named = !trimmed(child.text("name", "")).empty();
        const int ordinal = is_named ? 0 : ++unnamed[std::to_underlying(*kind)];
        parent.children.push_back(
            read(child, *kind, fmt::format("{}\n{}{}", parent.key, child.name(), ordinal), depth));
      }
    }
  }

  Kit& kit_;
  std::set<std::string_view> names_;
  std::size_t count_ = 0;
};

void add_colour(const XmlElement& element, Theme& theme) {
  element.allow({"name", "value"});
  if (const Result<Colour> colour = theme.colour(trimmed(element.text("value")))) {
    theme.colours[std::string(trimmed(element.text("name")))] = *colour;
  } else {
    element.refuse(fmt::format("has a wrong 'value': {}", colour.error().message));
  }
}

void add_look(const XmlElement& element, Theme& theme) {
  const std::optional<Kind> kind = kind_of(element);
  if (!kind && element.name() != "style") {
    std::vector<std::string_view> names{"colour", "style"};
    names.insert(names.end(), kind_names.begin(), kind_names.end());
    element.refuse("does not belong in <theme>" + nearest_name(element.name(), names));
    return;
  }
  const std::string_view name = kind ? "" : trimmed(element.text("name"));
  if (!kind && words_of(name).size() != 1) {
    element.refuse(fmt::format("has the name '{}', which is not one word", name));
  }
  element.refuse_text();
  for (const XmlElement& child : element.children()) {
    child.refuse(fmt::format("does not belong in <{}>", element.name()));
  }
  Values& look = kind ? theme.kinds[std::to_underlying(*kind)] : theme.styles[std::string(name)];
  const Admit admit = [&](Property property, Value value) -> Result<Value> {
    if (form_of(property) == Form::word) {
      return fail("a theme cannot set it");
    }
    return theme.admit(property, std::move(value));
  };
  for (auto& [property, value] : read_values(element, kind, kind ? "" : "name", admit)) {
    look[property] = std::move(value);
  }
}

}  // namespace

std::size_t Blueprint::descendants() const {
  std::size_t count = children.size();
  for (const Blueprint& child : children) {
    count += child.descendants();
  }
  return count;
}

Result<Blueprint> read_layout(const Path& file, Kit& kit) {
  XmlFile xml(file, "screen", 1, most_megabytes);
  SPRAWL_TRY(xml.outcome());
  Blueprint blueprint = LayoutReader(kit).read(xml.root(), Kind::screen, "", 0);
  SPRAWL_TRY(xml.outcome());
  return blueprint;
}

Result<> add_to_theme(const Path& file, Theme& theme) {
  XmlFile xml(file, "theme", 1, most_megabytes);
  xml.root().allow_attributes({"version"});
  xml.root().refuse_text();
  const std::vector<XmlElement> elements = xml.root().children();
  for (const XmlElement& element : elements) {
    if (element.name() == "colour") {
      add_colour(element, theme);
    }
  }
  for (const XmlElement& element : elements) {
    if (element.name() != "colour") {
      add_look(element, theme);
    }
  }
  return xml.outcome();
}

}  // namespace sprawl::ui
