// What a system sees of the entities that have certain components.
#pragma once

#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "scene/scene.hpp"

namespace sprawl {

/// The entities that have all of `Components`. Those marked `const` are only read.
///   for (auto [entity, fuse, owner] : view) ...
template <class... Components>
class View {
 public:
  explicit View(Registry& registry) : view_(registry.view<Components...>()) {}

  [[nodiscard]] auto begin() const { return view_.each().begin(); }
  [[nodiscard]] auto end() const { return view_.each().end(); }
  [[nodiscard]] bool contains(Entity entity) const { return view_.contains(entity); }
  template <class Component>
  [[nodiscard]] auto& get(Entity entity) const {
    require(contains(entity), "the entity is in the view");
    return view_.template get<Component>(entity);
  }
  /// Calls `change` with the component, and marks it as changed.
  template <class Component, class Change>
  void edit(Entity entity, Change change) const {
    require(contains(entity), "the entity is in the view");
    view_.template storage<Component>()->patch(entity, change);
  }

 private:
  decltype(std::declval<Registry&>().view<Components...>()) view_;
};

/// The entities that have started or stopped having all of `Components` since the system last ran.
/// One that came and went in between is in neither list. Handle `left` first: an entity that left
/// and came back is in both.
template <class... Components>
struct Matches {
  std::vector<std::tuple<Entity, Components...>> left;  ///< With its components as they last were.
  std::vector<Entity> entered;
};

/// Collects `Matches`, starting with the entities that match already.
template <class... Components>
class MatchLog {
 public:
  explicit MatchLog(Registry& registry) {
    for (const Entity entity : registry.view<Components...>()) {
      entered_.push(entity);
    }
    (listen<Components>(registry), ...);
  }
  MatchLog(const MatchLog&) = delete;
  MatchLog& operator=(const MatchLog&) = delete;

  [[nodiscard]] Matches<Components...> take() {
    Matches<Components...> matches{std::exchange(left_, {}),
                                   {entered_.data(), entered_.data() + entered_.size()}};
    entered_.clear();
    return matches;
  }

 private:
  template <class Component>
  void listen(Registry& registry) {
    connections_.emplace_back(
        registry.on_construct<Component>().template connect<&MatchLog::note_added>(*this));
    connections_.emplace_back(
        registry.on_destroy<Component>().template connect<&MatchLog::note_removing>(*this));
  }
  void note_added(const Registry& registry, Entity entity) {
    if (registry.all_of<Components...>(entity)) {
      entered_.push(entity);
    }
  }
  void note_removing(const Registry& registry, Entity entity) {
    if (registry.all_of<Components...>(entity) && !entered_.remove(entity)) {
      left_.emplace_back(entity, copy_of<Components>(registry, entity)...);
    }
  }
  template <class Component>
  static Component copy_of(const Registry& registry, Entity entity) {
    if constexpr (std::is_empty_v<Component>) {
      return {};
    } else {
      return registry.get<Component>(entity);
    }
  }

  Registry::common_type entered_;
  std::vector<std::tuple<Entity, Components...>> left_;
  std::vector<entt::scoped_connection> connections_;
};

}  // namespace sprawl
