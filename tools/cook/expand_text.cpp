#include "cook/expand_text.hpp"

#include "cook/content.hpp"
#include "map/source.hpp"

namespace sprawl {
namespace {

SourceNode every_component(const Schemas& schemas) {
  SourceNode node;
  for (const Schema& schema : schemas) {
    PrefabComponent& component = node.components.emplace_back(schema.name);
    for (const Field& field : schema.fields) {
      if (field.type != FieldType::entity) {
        component.fields.push_back(
            {field.name, field.default_value.numbers, field.default_value.text});
      }
    }
  }
  return node;
}

Result<std::string> expanded_sector(Content& content, const Path& file) {
  Result<std::vector<SourceEntity>> entities = read_sector_file(file, content.schemas());
  SPRAWL_TRY(entities);
  for (SourceEntity& entity : *entities) {
    const DVec3 place = *std::exchange(entity.node.position, std::nullopt);
    const Result<Prefab> tree = content.library().expand(entity.node);
    SPRAWL_TRY(tree);
    entity.node = source_of(*tree);
    entity.node.position = place + DVec3(tree->nodes.front().position);
  }
  return sector_text(*entities, content.schemas());
}

}  // namespace

Result<std::string> expanded_text(const Path& world, const std::string& name, Jobs& jobs) {
  SPRAWL_TRY(read_world_info(world));
  const Result<std::unique_ptr<Content>> opened = Content::open(world, jobs);
  SPRAWL_TRY(opened);
  Content& content = **opened;
  if (name.empty()) {
    return prefab_text(every_component(content.schemas()), content.schemas());
  }
  const Path path(name);
  if (path.parent_path() == "sectors") {
    return expanded_sector(content, world / path);
  }
  SourceNode wanted{.place = world.string()};
  if (path.parent_path() == "prefabs" || !(path.has_extension() || path.has_parent_path())) {
    wanted.prefab = path.stem();
  } else {
    wanted.model = name;
  }
  return content.library().expand(wanted).transform(
      [&](const Prefab& tree) { return prefab_text(source_of(tree), content.schemas()); });
}

}  // namespace sprawl
