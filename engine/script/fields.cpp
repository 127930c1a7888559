#include "script/fields.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_set>

#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/foreign.hpp"
#include "script/binding.hpp"
#include "simulation/placement.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

void accept(const Result<>& result) {
  take<std::invalid_argument>(result);
}

std::size_t width_of(const Field& field) {
  if (field.type >= FieldType::list) {
    throw std::invalid_argument(fmt::format("{} does not hold a fixed few numbers", field.name));
  }
  return field.default_value.numbers.size();
}

bool holds_floats(const Field& field) {
  return field.type >= FieldType::number && field.type <= FieldType::rotation;
}

float* floats_of(const ComponentType& type, const Field& field, Entity entity) {
  return reinterpret_cast<float*>(static_cast<std::byte*>(type.storage->value(entity)) +
                                  field.offset);
}

/// The entities that physics must hear of when they move: bodies, vehicles and all above them.
std::unordered_set<Entity> carriers(Scene& scene) {
  std::unordered_set<Entity> found;
  const auto add = [&](const Registry::common_type& storage) {
    for (Entity entity : storage) {
      while (entity != no_entity && found.insert(entity).second) {
        entity = scene.transforms().parent(entity);
      }
    }
  };
  add(scene.registry().storage<Body>());
  add(scene.registry().storage<Vehicle>());
  return found;
}

/// Calls `visit` with the number and the numbers of each row that has changed.
template <class Visit>
void for_changes(std::span<const double> column, std::span<const double> before, std::size_t width,
                 Visit visit) {
  for (std::size_t row = 0; row * width < std::min(column.size(), before.size()); ++row) {
    const std::span<const double> numbers = column.subspan(row * width, width);
    if (!std::ranges::equal(numbers, before.subspan(row * width, width), std::equal_to())) {
      visit(row, numbers);
    }
  }
}

}  // namespace

const Field& field_of(const ComponentType& type, std::string_view name) {
  const Field* field = type.schema.find(name);
  if (field == nullptr) {
    throw std::invalid_argument(fmt::format("{} has no field '{}'", type.schema.name, name));
  }
  return *field;
}

void* component_of(const ComponentType& type, Entity entity) {
  if (!type.storage->contains(entity)) {
    throw EntityGone(fmt::format("the entity no longer has its {}", type.schema.name));
  }
  return type.storage->value(entity);
}

void assign(const ScriptedGame& game, Entity entity, const ComponentType& type,
            std::span<const Assignment> values, bool keep) {
  const auto link = [](void* component, const Field& field, const void* target) {
    std::memcpy(static_cast<std::byte*>(component) + field.offset, target, sizeof(Entity));
  };
  const auto* old = static_cast<const std::byte*>(keep ? component_of(type, entity) : nullptr);
  accept(type.set(game.changing(), entity, [&](void* made) -> Result<> {
    for (const Field& field : keep ? std::span(type.schema.fields) : std::span<const Field>()) {
      if (field.type == FieldType::entity) {
        link(made, field, old + field.offset);
      } else {
        SPRAWL_TRY(type.schema.write(made, field.name, field.read(old)));
      }
    }
    for (const auto& [field, value] : values) {
      if (field->type == FieldType::entity) {
        const Entity target = value.text == "0" ? no_entity : game.entity(std::stoull(value.text));
        link(made, *field, &target);
      } else {
        SPRAWL_TRY(type.schema.write(made, field->name, value));
      }
    }
    return {};
  }));
}

void change(const ScriptedGame& game, Entity entity, const ComponentType& type,
            const Assignment& value) {
  Scene& scene = game.changing();
  void* component = component_of(type, entity);
  const auto& [field, given] = value;
  const std::string& name = type.schema.name;
  if (game.is_scripted(type)) {
    accept(type.schema.write(component, field->name, given));
    scene.touch(entity);
  } else if (name == "switch" && field->name == "state") {
    set_switch(scene, entity, given.text);
  } else if ((name == "body" || name == "vehicle") && field->name == "velocity" &&
             given.numbers.size() == 3) {
    accept(set_velocity(scene, entity, {given.numbers[0], given.numbers[1], given.numbers[2]}));
  } else {
    assign(game, entity, type, {&value, 1}, true);
  }
}

Rows::Rows(const ScriptedGame& game, const std::vector<std::string>& components)
    : generation_(game.game().generation()) {
  std::vector<const Registry::common_type*> storages;
  storages.reserve(components.size());
  for (const std::string& name : components) {
    storages.push_back(game.type(name).storage);
  }
  if (storages.empty()) {
    throw std::invalid_argument("name at least one component");
  }
  std::ranges::stable_sort(storages, {}, &Registry::common_type::size);
  const Scene& scene = game.scene();
  const std::span candidates(storages[0]->data(), storages[0]->size());
  const bool is_cell = scene.has_resource<Territory>();  // Its rules run over its own entities.
  entities_.reserve(candidates.size());
  ids_.reserve(candidates.size());
  for (const Entity entity : candidates) {
    if (!(is_cell && scene.has<Foreign>(entity)) &&
        std::all_of(storages.begin() + 1, storages.end(),
                    [entity](const auto* storage) { return storage->contains(entity); })) {
      entities_.push_back(entity);
      ids_.push_back(scene.id_of(entity));
    }
  }
}

void Rows::prepare(const ScriptedGame& game, std::size_t numbers, std::size_t width) {
  if (numbers != ids_.size() * width) {
    throw std::invalid_argument("a column has a row for each entity");
  }
  if (std::exchange(generation_, game.game().generation()) != game.game().generation()) {
    std::ranges::transform(ids_, entities_.begin(),
                           [&](StableId id) { return game.scene().find(id); });
  }
}

void Rows::read(const ScriptedGame& game, std::string_view component, std::string_view field,
                std::span<double> column) {
  const Scene& scene = game.scene();
  if (component.empty()) {
    const bool turns = field == "rotation";
    prepare(game, column.size(), turns ? 4 : 3);
    for (std::size_t row = 0; row < entities_.size(); ++row) {
      if (!scene.alive(entities_[row])) {
        continue;
      }
      const Pose pose = pose_within(scene, entities_[row]);
      const Quat& turn = pose.rotation;
      const DVec3 place = scene.origin() + DVec3(pose.position);
      if (turns) {
        std::ranges::copy(std::array{turn.x, turn.y, turn.z, turn.w}, &column[row * 4]);
      } else {
        std::ranges::copy(std::array{place.x, place.y, place.z}, &column[row * 3]);
      }
    }
    return;
  }
  const ComponentType& type = game.type(component);
  const Field& wanted = field_of(type, field);
  const std::size_t width = width_of(wanted);
  prepare(game, column.size(), width);
  for (std::size_t row = 0; row < entities_.size(); ++row) {
    const Entity entity = entities_[row];
    if (type.storage->contains(entity) && holds_floats(wanted)) {
      std::copy_n(floats_of(type, wanted, entity), width, &column[row * width]);
    } else if (type.storage->contains(entity)) {
      std::ranges::copy(wanted.read(type.storage->value(entity)).numbers, &column[row * width]);
    }
  }
}

void Rows::write_poses(const ScriptedGame& game, bool turns, std::span<const double> column,
                       std::span<const double> before) {
  Scene& scene = game.changing();
  Transforms& transforms = scene.transforms();
  const std::unordered_set<Entity> loaded = carriers(scene);
  const std::size_t width = turns ? 4 : 3;
  prepare(game, column.size(), width);
  const auto place = [&](std::size_t row) {
    const Entity entity = entities_[row];
    const std::span<const double> numbers = column.subspan(row * width, width);
    const DVec3 three(numbers[0], numbers[1], numbers[2]);
    const Quat turn =
        turns ? glm::normalize(Quat(static_cast<float>(numbers[3]), Vec3(three))) : no_rotation;
    if (transforms.parent(entity) != no_entity || (!loaded.empty() && loaded.contains(entity))) {
      const Pose now = pose_within(scene, entity);
      accept(set_world_pose(scene, entity, turns ? scene.origin() + DVec3(now.position) : three,
                            turns ? turn : now.rotation, false));
    } else if (turns) {
      transforms.set_rotation(entity, turn);
    } else {
      transforms.set_position(entity, three - scene.origin());
    }
  };
  std::vector<std::pair<int, std::size_t>> children;  // They must wait for their parents.
  for_changes(column, before, width, [&](std::size_t row, std::span<const double> /*numbers*/) {
    int depth = -1;
    for (Entity above = entities_[row]; scene.alive(above); above = transforms.parent(above)) {
      ++depth;
    }
    if (depth == 0) {
      place(row);
    } else if (depth > 0) {
      children.emplace_back(depth, row);
    }
  });
  std::ranges::sort(children);
  for (const auto& [depth, row] : children) {
    place(row);
  }
}

void Rows::write(const ScriptedGame& game, std::string_view component, std::string_view field,
                 std::span<const double> column, std::span<const double> before) {
  if (component.empty()) {
    write_poses(game, field == "rotation", column, before);
    return;
  }
  std::ignore = game.changing();
  const ComponentType& type = game.type(component);
  const Field& wanted = field_of(type, field);
  const bool in_place = holds_floats(wanted) && game.is_scripted(type);
  const std::size_t width = width_of(wanted);
  prepare(game, column.size(), width);
  for_changes(column, before, width, [&](std::size_t row, std::span<const double> numbers) {
    const Entity entity = entities_[row];
    if (type.storage->contains(entity) && in_place) {
      std::ranges::transform(numbers, floats_of(type, wanted, entity),
                             [](double number) { return static_cast<float>(number); });
      game.scene().touch(entity);
    } else if (type.storage->contains(entity)) {
      change(game, entity, type, {&wanted, {{numbers.begin(), numbers.end()}}});
    }
  });
}

}  // namespace sprawl
