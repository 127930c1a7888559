#include "prefab/declarations.hpp"

#include <algorithm>
#include <sstream>

#include "map/source_reading.hpp"
#include "prefab/field_text.hpp"
#include "prefab/source_node.hpp"
#include "scene/scene.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {
namespace {

constexpr std::size_t most_declared = 256;
/// In the order of `FieldType`.
constexpr auto type_names = std::to_array<std::string_view>(
    {"flag", "integer", "number", "vector", "rotation", "colour", "list", "text", "choice", "id"});
constexpr auto flag_names = std::to_array<std::string_view>({"false", "true"});
constexpr auto audience_names = std::to_array<std::string_view>({"everyone", "owner", "server"});
constexpr auto reserved_names = std::to_array<std::string_view>({"node", "override", "remove"});

FieldDeclaration read_field(const XmlElement& element) {
  element.allow({"name", "type", "default", "unit", "min", "max", "choices", "saved", "visible"});
  Field field{std::string(element.text("name")), element.choice<FieldType>("type", type_names)};
  FieldRules& rules = field.rules;
  const NumberRange any{rules.min, rules.max};
  rules.unit = element.text("unit", "");
  rules.min = element.number("min", any, rules.min);
  rules.max = element.number("max", any, rules.max);
  rules.saved = element.choice<bool>("saved", flag_names, "true");
  const auto audience = element.choice<int>("visible", audience_names, "everyone");
  rules.owner_only = audience_names[audience] == "owner";
  rules.replicated = audience_names[audience] != "server";
  std::string choices(element.text("choices", ""));
  std::ranges::replace(choices, ',', ' ');
  std::istringstream words(choices);
  for (std::string word; words >> word;) {
    rules.choices.push_back(word);
  }
  const Result<FieldValue> initial =
      element.has("default") ? parse_field(field, element.text("default")) : FieldValue{};
  if (!initial) {
    element.refuse(fmt::format("has default=\"{:.60}\": {}", element.text("default"),
                               initial.error().message));
  }
  return {field.name, field.type, rules, initial.value_or(FieldValue{})};
}

Result<> declare_all(const Path& file, Scene& scene, std::vector<ComponentDeclaration>& declared) {
  XmlFile xml(file, "components", prefab_version, largest_prefab_file);
  xml.root().allow({"version"}, {"component"});
  for (const XmlElement& element : xml.root().children()) {
    element.allow({"name"}, {"field"});
    ComponentDeclaration& component = declared.emplace_back(std::string(element.text("name")));
    if (std::ranges::contains(reserved_names, component.name)) {
      element.refuse(fmt::format("cannot be called '{}', which prefabs use", component.name));
    }
    if (declared.size() > most_declared) {
      element.refuse(fmt::format("is past the limit of {} components", most_declared));
    }
    for (const XmlElement& field : element.children()) {
      component.fields.push_back(read_field(field));
    }
    SPRAWL_TRY(xml.outcome());
    if (const Result<> made = declare_component(scene, component); !made) {
      element.refuse("cannot be declared: " + made.error().message);
    }
  }
  return xml.outcome();
}

}  // namespace

Result<WorldSchemas> read_schemas(const Path& file, Jobs& jobs,
                                  const std::function<Result<>(Scene&)>& declare) {
  Simulation simulation(jobs);
  if (declare) {
    SPRAWL_TRY(declare(simulation.scene()));
  }
  WorldSchemas schemas;
  if (!is_absent(file)) {
    SPRAWL_TRY(declare_all(file, simulation.scene(), schemas.declared));
  }
  for (const ComponentType& type : simulation.scene().component_types()) {
    schemas.all.push_back(type.schema);
  }
  std::ranges::sort(schemas.all, {}, &Schema::name);
  return schemas;
}

}  // namespace sprawl
