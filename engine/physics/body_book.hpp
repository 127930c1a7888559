// Keeps one physics body for each entity that should have one, and makes it anew when its
// components change.
#pragma once

#include <entt/signal/sigh.hpp>

#include <map>
#include <mutex>
#include <unordered_map>

#include "physics/body_components.hpp"
#include "physics/physics_world.hpp"
#include "scene/scene.hpp"

namespace sprawl {

/// A resource.
class BodyBook {
 public:
  explicit BodyBook(Scene& scene);

  /// Removes and makes bodies, in order of stable id, for all that has changed since the last call.
  void update(Scene& scene, PhysicsWorld& physics);
  [[nodiscard]] BodyId body_of(Entity entity) const;
  [[nodiscard]] const std::map<StableId, Entity>& kinematic() const { return kinematic_; }

 private:
  struct Entry {
    BodyId body = BodyId::none;
    StableId id = 0;
    BodyKind kind = BodyKind::fixed;
    DVec3 position{};  ///< In the world, when it was made.
    Pose pose;
    std::vector<Entity> colliders;
  };

  template <class Component>
  void listen(Registry& registry);
  void note(const Registry& registry, Entity entity);
  void note_moved_statics(const Scene& scene);
  [[nodiscard]] std::vector<Entity> take_stale_owners(const Scene& scene);
  void remove(Scene& scene, PhysicsWorld& physics, Entity owner);
  [[nodiscard]] std::optional<NewBody> plan(Scene& scene, Entity owner);

  std::mutex noting_;  ///< Systems that run side by side may edit different components.
  std::vector<Entity> changed_;
  std::unordered_map<Entity, Entry> entries_;
  std::unordered_map<Entity, Entity> owners_;  ///< Of the colliders in use.
  /// Of the entries again, by `index_of` their entities, since this is asked for most.
  std::vector<std::pair<Entity, BodyId>> bodies_;
  std::size_t statics_ = 0;
  std::map<StableId, Entity> kinematic_;
  std::vector<entt::scoped_connection> connections_;
};

}  // namespace sprawl
