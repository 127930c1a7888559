#include <algorithm>

#include "core/nearest_name.hpp"
#include "core/xml_reader.hpp"
#include "prefab/field_text.hpp"
#include "prefab/prefab_files.hpp"
#include "scene/component_names.hpp"

namespace sprawl {
namespace {

constexpr double farthest = 1e6;  ///< Metres.

std::string read_text(const XmlElement& element, const char* attribute) {
  const std::string_view text = element.text(attribute, "");
  if (text.size() > longest_text) {
    element.refuse(fmt::format("has a '{}' of more than {} bytes", attribute, longest_text));
  }
  return std::string(text.substr(0, longest_text));
}

void refuse_value(const XmlElement& element, const char* attribute, std::string_view cause) {
  element.refuse(fmt::format("has {}=\"{:.60}\": {}", attribute, element.text(attribute), cause));
}

/// Nothing if the element lacks it, or if it is refused.
std::optional<FieldValue> read_value(const XmlElement& element, const Field& field) {
  const char* attribute = field.name.c_str();
  if (!element.has(attribute)) {
    return std::nullopt;
  }
  Result<FieldValue> value = field.type == FieldType::text
                                 ? FieldValue{.text = read_text(element, attribute)}
                                 : parse_field(field, element.text(attribute));
  if (!value) {
    refuse_value(element, attribute, value.error().message);
    return std::nullopt;
  }
  return std::move(*value);
}

/// In doubles, since a float is too coarse for a place in the world.
std::vector<double> read_point(const XmlElement& element, const char* attribute,
                               std::string_view pattern) {
  const std::size_t axes = std::ranges::count(pattern, ',') + 1;
  const Result<std::vector<double>> point = parse_numbers(element.text(attribute));
  if (point && point->size() == axes &&
      std::ranges::all_of(*point, [](double metres) { return std::abs(metres) <= farthest; })) {
    return *point;
  }
  refuse_value(element, attribute, fmt::format("write {}, in metres up to {}", pattern, farthest));
  return std::vector<double>(axes);
}

void read_attributes(const XmlElement& element, SourceNode& node) {
  node.place = element.place();
  node.prefab = read_text(element, "prefab");
  node.model = read_text(element, "model");
  if (element.has("prefab") && element.has("model")) {
    element.refuse("names both a prefab and a model; put one of them in a <node>");
  }
  if (element.has("mesh")) {
    node.mesh = read_text(element, "mesh");
  }
  if (element.has("position")) {
    const std::vector<double> point = read_point(element, "position", "x,y,z");
    node.position = {point[0], point[1], point[2]};
  }
  if (const auto turn = read_value(element, {"rotation", FieldType::rotation})) {
    const std::vector<float> parts(turn->numbers.begin(), turn->numbers.end());
    const Quat given(parts[3], parts[0], parts[1], parts[2]);
    node.rotation = std::abs(glm::length(given) - 1.0F) < 1e-6F ? given : glm::normalize(given);
  }
  if (const auto scale =
          read_value(element, {.name = "scale", .rules = {.min = 1e-6, .max = 1e6}})) {
    node.scale = static_cast<float>(scale->numbers[0]);
  }
  if (const auto tint = read_value(element, {"tint", FieldType::colour})) {
    const std::vector<std::uint8_t> parts(tint->numbers.begin(), tint->numbers.end());
    node.tint = {parts[0], parts[1], parts[2], parts[3]};
  }
}

PrefabComponent read_component(const XmlElement& element, const Schema& schema) {
  PrefabComponent component{schema.name};
  for (const char* attribute : element.attributes()) {
    const Field* field = schema.find(attribute);
    if (field == nullptr) {
      std::vector<std::string_view> names;
      std::ranges::transform(schema.fields, std::back_inserter(names),
                             [](const Field& known) -> std::string_view { return known.name; });
      element.refuse(fmt::format("has no field '{}'{}", attribute, nearest_name(attribute, names)));
    } else if (std::optional<FieldValue> value = read_value(element, *field)) {
      component.fields.push_back({field->name, std::move(value->numbers), std::move(value->text)});
    }
  }
  if (!element.children().empty()) {
    element.refuse("is a component, so it holds nothing; its fields are attributes");
  }
  return component;
}

SourceNode read_removal(const XmlElement& element) {
  element.allow({"node", "component"});
  if (element.has("node") == element.has("component")) {
    element.refuse("needs either a 'node' or a 'component'");
  }
  const bool of_node = element.has("node");
  return {.role = of_node ? SourceNode::Role::remove_node : SourceNode::Role::remove_component,
          .place = element.place(),
          .name = read_text(element, of_node ? "node" : "component")};
}

class NodeReader {
 public:
  NodeReader(const XmlFile& file, const Schemas& schemas) : file_(file), schemas_(schemas) {}

  /// `naming` is the attribute that holds the name.
  SourceNode read(const XmlElement& element, const char* naming = "name", int depth = 1) {
    SourceNode node{.name = read_text(element, naming)};
    if (depth > deepest_nesting) {
      element.refuse(fmt::format("is nested more than {} deep", deepest_nesting));
    }
    if (++nodes_ > most_sector_nodes) {
      element.refuse(fmt::format("is past the limit of {} nodes in a file", most_sector_nodes));
    }
    read_attributes(element, node);
    element.refuse_text();
    for (const XmlElement& child : element.children()) {
      if (file_.outcome()) {
        read_child(child, node, depth + 1);
      }
    }
    return node;
  }

 private:
  void read_child(const XmlElement& child, SourceNode& node, int depth) {
    if (child.name() == "node") {
      child.allow_attributes(
          {"name", "prefab", "model", "mesh", "position", "rotation", "scale", "tint"});
      node.children.push_back(read(child, "name", depth));
    } else if (child.name() == "override") {
      child.allow_attributes({"node", "mesh", "position", "rotation", "scale", "tint"});
      if (child.text("node").empty()) {
        child.refuse("needs the name of a node");
      }
      node.children.emplace_back(read(child, "node", depth)).role = SourceNode::Role::change;
    } else if (child.name() == "remove") {
      node.children.push_back(read_removal(child));
    } else if (const Schema* schema = find_schema(schemas_, child.name())) {
      if (std::ranges::contains(node.components, schema->name, &PrefabComponent::type)) {
        child.refuse("comes twice in one node; put the second in a <node> of its own");
      }
      node.components.push_back(read_component(child, *schema));
    } else {
      std::vector<std::string_view> names{"node", "override", "remove"};
      std::ranges::transform(
          schemas_, std::back_inserter(names),
          [](const Schema& known) -> std::string_view { return short_name(known.name); });
      child.refuse("is not a known component" + nearest_name(child.name(), names));
    }
  }

  const XmlFile& file_;
  const Schemas& schemas_;
  std::size_t nodes_ = 0;
};

SourceEntity read_entity(const XmlElement& element, NodeReader& reader) {
  element.allow_attributes({"id", "name", "prefab", "model", "mesh", "position", "at", "height",
                            "rotation", "scale", "tint"});
  SourceEntity entity{element.has("id") ? element.positive("id") : 0, element.has("at"),
                      reader.read(element)};
  if (element.has("at") == element.has("position")) {
    element.refuse(R"(needs either position="x,y,z" or, to stand on the ground, at="x,z")");
  } else if (entity.on_ground) {
    const std::vector<double> at = read_point(element, "at", "x,z");
    entity.node.position = {at[0], element.number("height", {-1000, 1000}, 0.0), at[1]};
  } else if (element.has("height")) {
    element.refuse("has a 'height', which goes only with 'at'");
  }
  return entity;
}

}  // namespace

Result<SourceNode> read_prefab_file(const Path& file, const Schemas& schemas) {
  XmlFile xml(file, "prefab", prefab_version, largest_prefab_file);
  SPRAWL_TRY(xml.outcome());
  xml.root().allow_attributes(
      {"version", "name", "prefab", "model", "mesh", "position", "rotation", "scale", "tint"});
  SourceNode root = NodeReader(xml, schemas).read(xml.root());
  SPRAWL_TRY(xml.outcome());
  return root;
}

Result<std::vector<SourceEntity>> read_sector_file(const Path& file, const Schemas& schemas) {
  XmlFile xml(file, "sector", prefab_version, largest_prefab_file);
  SPRAWL_TRY(xml.outcome());
  xml.root().allow({"version"}, {"entity"});
  NodeReader reader(xml, schemas);
  std::vector<SourceEntity> entities;
  for (const XmlElement& element : xml.root().children()) {
    SPRAWL_TRY(xml.outcome());
    entities.push_back(read_entity(element, reader));
  }
  SPRAWL_TRY(xml.outcome());
  return entities;
}

}  // namespace sprawl
