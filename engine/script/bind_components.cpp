// Binds components by their schemas, so that a new one needs no code here.
#include <nanobind/ndarray.h>

#include <algorithm>
#include <charconv>

#include "script/fields.hpp"
#include "script/game_class.hpp"

namespace sprawl {
namespace {

template <class Number>
using Array = nb::ndarray<Number, nb::c_contig, nb::device::cpu>;

template <class Number>
std::span<Number> span_of(const Array<Number>& array) {
  return {array.data(), array.size()};
}

/// The shortest decimal that gives the same float, so that 0.1 reads back as 0.1.
double as_typed(double stored) {
  std::array<char, 32> text{};
  const auto written = std::to_chars(text.begin(), text.end(), static_cast<float>(stored));
  std::from_chars(text.data(), written.ptr, stored);
  return stored;
}

nb::object to_python(FieldType type, const FieldValue& value) {
  if (type >= FieldType::text) {
    return nb::steal(PyUnicode_DecodeUTF8(value.text.data(), std::ssize(value.text), "replace"));
  }
  if (type <= FieldType::number) {
    return nb::float_(type == FieldType::number ? as_typed(value.numbers[0]) : value.numbers[0]);
  }
  nb::list numbers;
  for (const double number : value.numbers) {
    numbers.append(as_typed(number));
  }
  return nb::tuple(numbers);
}

nb::object read(const ScriptedGame& game, StableId id, std::string_view component,
                std::string_view name) {
  const ComponentType& type = game.type(component);
  const Field& field = field_of(type, name);
  const auto* data = static_cast<const std::byte*>(component_of(type, game.entity(id)));
  if (field.type == FieldType::entity) {
    const Entity target = *reinterpret_cast<const Entity*>(data + field.offset);
    return nb::cast(std::to_string(game.scene().id_of(target)));
  }
  return to_python(field.type, field.read(data));
}

nb::list schema(const ScriptedGame& game, std::string_view component) {
  nb::list fields;
  for (const Field& field : game.type(component).schema.fields) {
    const FieldRules& rules = field.rules;
    fields.append(nb::make_tuple(field.name, field_type_names.at(std::to_underlying(field.type)),
                                 to_python(field.type, field.default_value), rules.min, rules.max,
                                 rules.unit, rules.choices));
  }
  return fields;
}

void add(const ScriptedGame& game, StableId id, std::string_view component,
         const nb::dict& values) {
  const ComponentType& type = game.type(component);
  std::vector<Assignment> assignments;
  for (const auto [name, value] : values) {
    assignments.emplace_back(&field_of(type, nb::cast<std::string_view>(name)), field_value(value));
  }
  assign(game, game.entity(id), type, assignments, false);
}

void bind_rows(nb::module_& module) {
  using Self = const ScriptedGame&;
  nb::class_<Rows>(module, "Rows")
      .def(nb::init<Self, const std::vector<std::string>&>())
      .def("__len__", [](const Rows& rows) { return rows.ids().size(); })
      .def("ids", [](const Rows& rows) { return std::vector(std::from_range, rows.ids()); })
      .def("read",
           [](Rows& rows, Self game, std::string_view component, std::string_view field,
              const Array<double>& column) { rows.read(game, component, field, span_of(column)); })
      .def("write", [](Rows& rows, Self game, std::string_view component, std::string_view field,
                       const Array<const double>& column, const Array<const double>& before) {
        rows.write(game, component, field, span_of(column), span_of(before));
      });
}

}  // namespace

FieldValue field_value(nb::handle value) {
  if (nb::isinstance<nb::str>(value)) {
    std::string text;
    if (!nb::try_cast(value, text)) {
      throw std::invalid_argument("text must be valid Unicode");
    }
    return {.text = std::move(text)};
  }
  if (nb::isinstance<nb::tuple>(value)) {
    return {nb::cast<std::vector<double>>(value)};
  }
  return {{nb::cast<double>(value)}};
}

void bind_components(nb::module_& module, GameClass& game) {
  using Self = const ScriptedGame&;
  game.def("schema", schema)
      .def("read", read)
      .def("add", add)
      .def("write",
           [](Self self, StableId id, std::string_view component, std::string_view field,
              nb::handle value) {
             FieldValue given = field_value(value);
             const ComponentType& type = self.type(component);
             change(self, self.entity(id), type, {&field_of(type, field), std::move(given)});
           })
      .def("require_mesh",
           [](Self self, std::string_view name) {
             if (!self.world().mesh(name)) {
               throw std::invalid_argument(
                   fmt::format("there is no mesh '{}' among the built-in ones, or in a model that "
                               "a prefab names",
                               name));
             }
           })
      .def("has",
           [](Self self, StableId id, std::string_view component) {
             return self.type(component).storage->contains(self.entity(id));
           })
      .def("remove",
           [](Self self, StableId id, std::string_view component) {
             std::ignore = self.changing();
             self.type(component).storage->remove(self.entity(id));
           })
      .def("component_names", [](Self self) {
        nb::list names;
        for (const ComponentType& type : self.scene().component_types()) {
          names.append(type.schema.name);
        }
        return names;
      });
  bind_rows(module);
}

}  // namespace sprawl
