// Entities, their components, shared resources and the systems that tick them. A scene has no
// global state, so several can run in one process.
#pragma once

#include <entt/entity/registry.hpp>

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "core/jobs.hpp"
#include "core/schema.hpp"
#include "scene/events.hpp"
#include "scene/players.hpp"
#include "scene/schedule.hpp"
#include "scene/stable_ids.hpp"
#include "scene/tick.hpp"
#include "scene/transforms.hpp"

namespace sprawl {

using Registry = entt::basic_registry<Entity>;
class Commands;
class Scene;

struct NewEntity {
  Pose pose;  ///< Relative to the parent, or to the origin.
  Entity parent = no_entity;
  StableId id = 0;  ///< Must be unused. Zero takes the next of the scene's own.
};

/// A component type as code that knows only its schema sees it.
struct ComponentType {
  Schema schema;
  Registry::common_type* storage = nullptr;
  /// Adds or replaces the entity's component with a default one that `fill` has accepted.
  std::function<Result<>(Scene&, Entity, const std::function<Result<>(void*)>& fill)> set;
  bool declared = false;  ///< At run time, so no system of the engine watches it.
};

class Scene {
 public:
  /// `origin` is in world metres.
  explicit Scene(Jobs& jobs, const DVec3& origin = {});
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  // Entities. During a tick, create and destroy them through `Commands`.

  Entity create(const NewEntity& entity = {});
  /// Destroys its descendants too. Does nothing if it is gone already.
  void destroy(Entity entity);
  [[nodiscard]] bool alive(Entity entity) const { return registry_.valid(entity); }
  [[nodiscard]] std::size_t entity_count() const { return ids_.size(); }
  /// Zero if the entity is gone.
  [[nodiscard]] StableId id_of(Entity entity) const;
  /// `no_entity` if there is none.
  [[nodiscard]] Entity find(StableId id) const;

  // Components. Only those with a schema can come from files, and count in the state hash.

  template <class Component>
  void register_component(const SchemaOf<Component>& schema) {
    const auto set = [](Scene& scene, Entity entity,
                        const std::function<Result<>(void*)>& fill) -> Result<> {
      Component component{};
      SPRAWL_TRY(fill(&component));
      scene.add(entity, std::move(component));
      return {};
    };
    touch_on_signals(registry_.storage<Component>());
    add_component_type({schema.schema(), &registry_.storage<Component>(), set});
  }
  /// For a type that is no C++ type; see user_components.hpp.
  void add_component_type(ComponentType type);
  /// By its name, or else by its short name; see component_names.hpp. Null if there is none.
  [[nodiscard]] const ComponentType* component_type(std::string_view name) const;
  /// Whether one has exactly that name.
  [[nodiscard]] bool has_component_type(std::string_view name) const;
  [[nodiscard]] const std::deque<ComponentType>& component_types() const { return types_; }

  /// Removes first any that the entity has, so that a system which keeps something for the old one,
  /// such as a body, is told that it has left.
  template <class Component>
  void add(Entity entity, Component component = {}) {
    require(alive(entity), "components are added to living entities");
    remove<Component>(entity);
    if constexpr (std::is_empty_v<Component>) {
      registry_.emplace<Component>(entity);
    } else {
      registry_.emplace<Component>(entity, std::move(component));
    }
  }
  template <class Component>
  void remove(Entity entity) {
    registry_.remove<Component>(entity);
  }
  template <class Component>
  [[nodiscard]] bool has(Entity entity) const {
    return registry_.all_of<Component>(entity);
  }
  template <class Component>
  [[nodiscard]] const Component& get(Entity entity) const {
    require(has<Component>(entity), "the entity has the component");
    return registry_.get<Component>(entity);
  }
  /// Calls `change` with the component, and marks it as changed.
  template <class Component, class Change>
  void edit(Entity entity, Change change) {
    require(has<Component>(entity), "the entity has the component");
    registry_.patch<Component>(entity, change);
  }
  /// Has a server send the entity's state soon. Creating, destroying, `add`, `remove` and `edit` do
  /// this themselves. A write in place that does not is found within two seconds.
  void touch(Entity entity) const {
    if (watcher_) {
      watcher_(entity);
    }
  }
  /// It hears of each `touch`, on any thread. A scene has one at most.
  void watch_touches(std::function<void(Entity)> watcher) { watcher_ = std::move(watcher); }
  template <class Storage>
  void touch_on_signals(Storage& storage) {
    for (auto sink : {storage.on_construct(), storage.on_update(), storage.on_destroy()}) {
      sink.template connect<&Scene::touch>(*this);
    }
  }

  [[nodiscard]] Registry& registry() { return registry_; }
  [[nodiscard]] const Registry& registry() const { return registry_; }

  // Resources: one value of a type, which systems take by reference. A scene starts with `Jobs`,
  // `Clock`, `Players`, `Transforms` and `LodLevels`.

  /// Resources are destroyed in reverse order, before the components.
  template <class Resource, class... Arguments>
  Resource& add_resource(Arguments&&... arguments) {
    auto resource = std::make_shared<Resource>(std::forward<Arguments>(arguments)...);
    lend_resource(*resource);
    owned_.push_back(resource);
    return *resource;
  }
  /// The caller keeps it alive for as long as the scene ticks.
  template <class Resource>
  void lend_resource(Resource& resource) {
    const bool added = resources_.emplace(key_of<Resource>, &resource).second;
    require(added, "a scene has one resource of a type");
  }
  template <class Resource>
  [[nodiscard]] Resource& resource() {
    return *static_cast<Resource*>(find_resource(key_of<Resource>));
  }
  template <class Resource>
  [[nodiscard]] const Resource& resource() const {
    return *static_cast<const Resource*>(find_resource(key_of<Resource>));
  }
  template <class Resource>
  [[nodiscard]] bool has_resource() const {
    return resources_.contains(key_of<Resource>);
  }
  /// Made on first use.
  template <class Event>
  [[nodiscard]] Events<Event>& events() {
    if (!has_resource<Events<Event>>()) {
      tick_openers_.emplace_back([&made = add_resource<Events<Event>>()] { made.begin_tick(); });
    }
    return resource<Events<Event>>();
  }
  [[nodiscard]] Transforms& transforms() { return transforms_; }
  [[nodiscard]] const Transforms& transforms() const { return transforms_; }
  [[nodiscard]] Players& players() { return players_; }
  [[nodiscard]] const Players& players() const { return players_; }
  [[nodiscard]] const Clock& clock() const { return clock_; }

  // Systems are added with `add_system`, in system.hpp.

  [[nodiscard]] Schedule& schedule() { return schedule_; }
  [[nodiscard]] std::span<const SystemTime> system_times() const { return schedule_.times(); }
  /// A buffer that is applied at the end of `phase`, after those made before it.
  [[nodiscard]] Commands& new_commands(Phase phase);
  /// Plans the schedule. `tick` does so if need be, but aborts where this gives an error.
  [[nodiscard]] Result<> start() { return schedule_.plan(); }
  void tick();
  /// How many ids `create` has drawn. Give both counts to `resume` to go on from a save.
  [[nodiscard]] std::uint64_t ids_issued() const { return ids_issued_; }
  void resume(std::uint64_t ticks, std::uint64_t ids_issued) {
    clock_.ticks = ticks;
    ids_issued_ = ids_issued;
  }

  /// The point, in world metres, that poses are relative to.
  [[nodiscard]] const DVec3& origin() const { return origin_; }
  [[nodiscard]] DVec3 world_position(Entity entity) const {
    return origin_ + DVec3(transforms_.world(entity).position);
  }
  /// Leaves everything where it is in the world.
  void move_origin(const DVec3& origin);

  /// Covers the tick, the origin, the players, and each entity's id, parent, local pose and saved
  /// fields. It depends on neither the threads nor the entities' handles.
  [[nodiscard]] std::uint64_t state_hash() const;

 private:
  /// A type's name, hashed while compiling.
  struct ResourceKey {
    std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a.
    std::string_view name;

    constexpr explicit ResourceKey(std::string_view type) : name(type) {
      for (const char letter : type) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
      }
    }
    bool operator==(const ResourceKey& other) const { return hash == other.hash; }
    struct Hash {
      std::size_t operator()(const ResourceKey& key) const { return key.hash >> 32U; }
    };
  };
  template <class Resource>
  static constexpr ResourceKey key_of{entt::type_name<Resource>::value()};

  [[nodiscard]] void* find_resource(const ResourceKey& type) const;
  void follow_bodies();

  Jobs& jobs_;
  DVec3 origin_;
  Clock clock_;
  Players players_;
  Transforms transforms_;
  StableIds ids_;
  std::uint64_t ids_issued_ = 0;
  std::function<void(Entity)> watcher_;
  Registry registry_;
  std::deque<ComponentType> types_;
  entt::dense_map<ResourceKey, void*, ResourceKey::Hash> resources_;
  std::vector<std::shared_ptr<void>> owned_;
  std::vector<std::function<void()>> tick_openers_;
  std::array<std::vector<std::unique_ptr<Commands>>, phase_count> commands_;
  Schedule schedule_;
};

}  // namespace sprawl
