#include <ranges>

#include "map/feature_text.hpp"
#include "prefab/field_text.hpp"
#include "prefab/prefab_files.hpp"

namespace sprawl {
namespace {

std::string attribute(std::string_view name, std::string_view text) {
  return fmt::format(" {}=\"{}\"", name, escaped(text));
}

std::string attribute(const Field& field, const FieldValue& value) {
  return attribute(field.name, field_text(field, value));
}

/// As a float where it is one, since that is shorter. Within a prefab, no more is kept.
std::string metres(double value, bool in_world) {
  return in_world ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
}

/// `entity` is null unless the node is one.
std::string attributes_of(const SourceNode& node, const SourceEntity* entity) {
  std::string text;
  const char* naming = node.role == SourceNode::Role::add ? "name" : "node";
  for (const auto& [name, value] :
       {std::pair{naming, &node.name}, {"prefab", &node.prefab}, {"model", &node.model}}) {
    text += value->empty() ? "" : attribute(name, *value);
  }
  text += node.mesh ? attribute("mesh", *node.mesh) : "";
  const DVec3 at = node.position.value_or(DVec3());
  if (entity != nullptr && entity->on_ground) {
    text += fmt::format(" at=\"{},{}\"", at.x, at.z);
    text += at.y == 0.0 ? "" : fmt::format(" height=\"{}\"", at.y);
  } else if (const bool in_world = entity != nullptr; in_world || node.position) {
    text += fmt::format(" position=\"{},{},{}\"", metres(at.x, in_world), metres(at.y, in_world),
                        metres(at.z, in_world));
  }
  if (const auto& turn = node.rotation) {
    text += attribute({"rotation", FieldType::rotation}, {{turn->x, turn->y, turn->z, turn->w}});
  }
  text += node.scale ? fmt::format(" scale=\"{}\"", *node.scale) : "";
  if (const auto& tint = node.tint) {
    const glm::dvec4 parts(tint->red, tint->green, tint->blue, tint->alpha);
    text += attribute({"tint", FieldType::colour}, {{parts.r, parts.g, parts.b, parts.a}});
  }
  return text;
}

std::string component_text(const PrefabComponent& component, const Schemas& schemas) {
  const Schema* schema = find_schema(schemas, component.type);
  require(schema != nullptr, "a component that is written has a schema");
  std::string text = "<" + component.type;
  for (const PrefabField& given : component.fields) {
    const Field* field = schema->find(given.name);
    require(field != nullptr, "a field that is written is in its schema");
    text += attribute(*field, {given.numbers, given.text});
  }
  return text + "/>\n";
}

/// `first` holds the attributes that come before the node's own.
std::string element_text(const SourceNode& node, std::string_view tag, std::string_view first,
                         const Schemas& schemas, const std::string& indent,
                         const SourceEntity* entity = nullptr) {
  const std::string start =
      fmt::format("{}<{}{}{}", indent, tag, first, attributes_of(node, entity));
  const std::string inner = indent + "  ";
  std::string body;
  for (const PrefabComponent& component : node.components) {
    body += inner + component_text(component, schemas);
  }
  for (const SourceNode& child : node.children) {
    using enum SourceNode::Role;
    if (child.role == add || child.role == change) {
      body += element_text(child, child.role == add ? "node" : "override", "", schemas, inner);
    } else {
      body += fmt::format("{}<remove{}/>\n", inner,
                          attribute(child.role == remove_node ? "node" : "component", child.name));
    }
  }
  return body.empty() ? start + "/>\n" : fmt::format("{}>\n{}{}</{}>\n", start, body, indent, tag);
}

}  // namespace

std::string prefab_text(const SourceNode& root, const Schemas& schemas) {
  return element_text(root, "prefab", fmt::format(" version=\"{}\"", prefab_version), schemas, "");
}

std::string sector_text(std::span<const SourceEntity> entities, const Schemas& schemas) {
  std::string text = fmt::format("<sector version=\"{}\">\n", prefab_version);
  for (const SourceEntity& entity : entities) {
    const std::string id = entity.id == 0 ? "" : fmt::format(" id=\"{}\"", entity.id);
    text += element_text(entity.node, "entity", id, schemas, "  ", &entity);
  }
  return text + "</sector>\n";
}

SourceNode source_of(const Prefab& prefab) {
  const auto unless = [](const auto& value, const auto& usual) {
    return value == usual ? std::nullopt : std::optional(value);
  };
  std::vector<SourceNode> nodes(prefab.nodes.size());
  for (std::size_t index = nodes.size(); index-- > 0;) {
    const PrefabNode& cooked = prefab.nodes[index];
    SourceNode node{.name = cooked.name,
                    .mesh = unless(cooked.mesh, ""),
                    .position = unless(DVec3(cooked.position), DVec3()),
                    .rotation = unless(cooked.rotation, no_rotation),
                    .scale = unless(cooked.scale, 1.0F),
                    .components = cooked.components};
    for (SourceNode& child : nodes[index].children | std::views::reverse) {
      node.children.push_back(std::move(child));
    }
    if (index == 0) {
      return node;
    }
    nodes[cooked.parent].children.push_back(std::move(node));
  }
  return {};
}

}  // namespace sprawl
