#include "scene/scene.hpp"

#include <algorithm>
#include <utility>

#include "core/profile.hpp"
#include "scene/actions.hpp"
#include "scene/cases.hpp"
#include "scene/component_names.hpp"
#include "scene/lod.hpp"
#include "scene/prefabs.hpp"
#include "scene/properties.hpp"
#include "scene/render_feed.hpp"
#include "scene/sounds.hpp"
#include "scene/system.hpp"
#include "scene/updatables.hpp"

namespace sprawl {
namespace {

template <class Value>
std::uint64_t hash_plain(const Value& value, std::uint64_t seed) {
  return hash_bytes(std::as_bytes(std::span(&value, 1)), seed);
}

/// A sum over the entities, so that the order of storage does not matter.
std::uint64_t hash_components(const Scene& scene, const ComponentType& type) {
  const std::vector<Field>& fields = type.schema.fields;
  const auto is_saved = [](const Field& field) { return field.rules.saved; };
  if (!fields.empty() && std::ranges::none_of(fields, is_saved)) {
    return 0;
  }
  const std::uint64_t seed = hash_text(type.schema.name);
  std::uint64_t sum = 0;
  for (const Entity entity : *type.storage) {
    const auto* component = static_cast<const std::byte*>(type.storage->value(entity));
    std::uint64_t hash = hash_pair(seed, scene.id_of(entity));
    for (const Field& field : fields) {
      if (is_saved(field) && field.type == FieldType::entity) {
        const Entity target = *reinterpret_cast<const Entity*>(component + field.offset);
        hash = hash_pair(hash, scene.id_of(target));
      } else if (is_saved(field)) {
        hash = field.hash(component, hash);
      }
    }
    sum += hash;
  }
  return sum;
}

}  // namespace

Scene::Scene(Jobs& jobs, const DVec3& origin) : jobs_(jobs), origin_(origin) {
  lend_resource(jobs_);
  lend_resource(clock_);
  lend_resource(players_);
  lend_resource(transforms_);
  register_component(SchemaOf<NodeName>("name").field("text", &NodeName::text));
  add_system(*this, {.name = "transforms", .phase = Phase::transform},
             [](Transforms& transforms, Jobs& pool) { transforms.update(pool); });
  add_render_feed(*this);
  add_lod(*this);
  add_cases(*this);
  add_actions(*this);
  add_sounds(*this);
  add_updatables(*this);
  register_component(SchemaOf<Properties>("properties").field("values", &Properties::values));
}

Scene::~Scene() {
  watcher_ = nullptr;
  schedule_ = {};
  while (!owned_.empty()) {
    owned_.pop_back();
  }
}

Entity Scene::create(const NewEntity& entity) {
  StableId id = entity.id;
  require(id == 0 || !ids_.find(id), "a stable id names one entity");
  while (id == 0 || ids_.find(id)) {
    id = hash_pair(0x5CE7E, ids_issued_++);
  }
  const Entity made = registry_.create();
  transforms_.add(made, entity.parent, entity.pose);
  ids_.add(index_of(made), id);
  touch(made);
  if (entity.parent != no_entity && has<SwitchedOff>(entity.parent)) {
    add<SwitchedOff>(made);
  }
  if (entity.parent != no_entity && has<Unseen>(entity.parent)) {
    add<Unseen>(made);
  }
  return made;
}

void Scene::destroy(Entity entity) {
  if (!alive(entity)) {
    return;
  }
  std::vector<Entity> doomed = transforms_.subtree(entity);
  if (transforms_.is_packed(entity)) {
    // The last index freed is the first reused, so the next tree of this size is packed too.
    std::ranges::sort(doomed, {}, index_of);
  }
  for (; !doomed.empty(); doomed.pop_back()) {
    touch(doomed.back());
    registry_.destroy(doomed.back());
    transforms_.remove(doomed.back());
    ids_.remove(index_of(doomed.back()));
  }
}

StableId Scene::id_of(Entity entity) const {
  return alive(entity) ? ids_.id_at(index_of(entity)) : 0;
}

Entity Scene::find(StableId id) const {
  const std::optional<std::uint32_t> index = ids_.find(id);
  return index ? entity_from(*index, registry_.current(entity_from(*index, 0))) : no_entity;
}

const ComponentType* Scene::component_type(std::string_view name) const {
  const ComponentType* namesake = nullptr;
  for (const ComponentType& type : types_) {
    if (type.schema.name == name) {
      return &type;
    }
    namesake = short_name(type.schema.name) == name ? &type : namesake;
  }
  return namesake;
}

bool Scene::has_component_type(std::string_view name) const {
  const ComponentType* type = component_type(name);
  return type != nullptr && type->schema.name == name;
}

void Scene::add_component_type(ComponentType type) {
  require(!has_component_type(type.schema.name) &&
              !std::ranges::contains(types_, type.storage, &ComponentType::storage),
          "a component type has one schema, with a name of its own");
  types_.push_back(std::move(type));
}

void* Scene::find_resource(const ResourceKey& type) const {
  const auto found = resources_.find(type);
  if (found == resources_.end()) {
    abort_on_bug(fmt::format("the resource {} is added before it is used", type.name),
                 std::source_location::current());
  }
  return found->second;
}

Commands& Scene::new_commands(Phase phase) {
  return *commands_[std::to_underlying(phase)].emplace_back(std::make_unique<Commands>());
}

void Scene::tick() {
  SPRAWL_ZONE("tick");
  if (!schedule_.planned()) {
    const Result<> started = start();
    require(started.has_value(), started ? "" : started.error().message);
  }
  transforms_.begin_tick();
  for (const auto& open : tick_openers_) {
    open();
  }
  for (std::size_t phase = 0; phase < phase_count; ++phase) {
    schedule_.run(static_cast<Phase>(phase), jobs_);
    for (const auto& commands : commands_[phase]) {
      commands->apply(*this);
    }
    schedule_.close(static_cast<Phase>(phase));
    if (static_cast<Phase>(phase) == Phase::transform) {
      follow_bodies();
    }
  }
  for (Player& player : players_.all()) {
    player.last_input = player.input;
  }
  ++clock_.ticks;
}

void Scene::follow_bodies() {
  for (Player& player : players_.all()) {
    if (alive(player.body)) {
      player.focus = world_position(player.body);
    } else {
      player.body = no_entity;
    }
  }
  players_.survey();
}

void Scene::move_origin(const DVec3& origin) {
  const Vec3 offset(origin - origin_);
  transforms_.shift_origin(offset);
  resource<LodLevels>().shift_origin(offset);
  origin_ = origin;
}

std::uint64_t Scene::state_hash() const {
  std::uint64_t hash = hash_plain(origin_, hash_pair(clock_.ticks, ids_issued_));
  for (const Player& player : players_.all()) {
    hash = hash_pair(hash_pair(hash, std::to_underlying(player.id)), id_of(player.body));
    hash = hash_plain(player.last_input, hash_plain(player.input, hash_plain(player.focus, hash)));
  }
  std::uint64_t sum = 0;
  for (const auto [entity] : registry_.storage<Entity>()->each()) {
    const std::uint64_t place = hash_pair(id_of(entity), id_of(transforms_.parent(entity)));
    sum += hash_plain(transforms_.local(entity), place);
  }
  for (const ComponentType& type : types_) {
    sum += hash_components(*this, type);
  }
  return hash_pair(hash, sum);
}

}  // namespace sprawl
