#include "physics/body_book.hpp"

#include <algorithm>
#include <set>

#include "core/log.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/foreign.hpp"
#include "scene/hierarchy.hpp"
#include "scene/mirrored.hpp"

namespace sprawl {
namespace {

Hit hit_of(Collider::Surface surface) {
  constexpr std::array hits{Hit::object, Hit::road, Hit::terrain, Hit::building};
  return hits.at(std::to_underlying(surface));
}

NewBody settings_of(const Body& body) {
  NewBody made{.kind = body.kind,
               .mass = body.mass,
               .friction = body.friction,
               .bounce = body.bounce,
               .layer = body.layer,
               .reports = body.contacts,
               .may_sleep = body.may_sleep};
  for (const float layer : body.ignores) {
    made.ignored |= 1U << static_cast<unsigned>(std::clamp(layer, 0.0F, 31.0F));
  }
  if (body.kind == BodyKind::dynamic) {
    made.velocity = {body.velocity, body.spin};
  }
  made.awake = body.kind == BodyKind::dynamic &&
               (body.awake || !body.may_sleep || body.velocity != Vec3() || body.spin != Vec3());
  return made;
}

/// A body that may turn takes the room of its sphere.
Extent extent_of(const NewBody& body, float scale) {
  if (body.kind != BodyKind::fixed) {
    const Box box = body.shape.bounds();
    return {Kind::object, box.centre() / scale, Vec3(glm::length(box.size()) / 2.0F)};
  }
  const Box box = body.shape.bounds(body.pose.rotation);
  return {body.surface == Hit::object ? Kind::object : Kind::building,
          glm::conjugate(body.pose.rotation) * box.centre() / scale, box.size() / 2.0F};
}

void sort_unique(std::vector<Entity>& entities) {
  std::ranges::sort(entities);
  entities.erase(std::ranges::unique(entities).begin(), entities.end());
}

}  // namespace

template <class Component>
void BodyBook::listen(Registry& registry) {
  for (auto sink : {registry.on_construct<Component>(), registry.on_update<Component>(),
                    registry.on_destroy<Component>()}) {
    connections_.emplace_back(sink.template connect<&BodyBook::note>(*this));
  }
}

BodyBook::BodyBook(Scene& scene) {
  listen<Body>(scene.registry());
  listen<Collider>(scene.registry());
  listen<OwnBody>(scene.registry());
  listen<SwitchedOff>(scene.registry());
  listen<Reparented>(scene.registry());
}

void BodyBook::note(const Registry& /*registry*/, Entity entity) {
  const std::scoped_lock lock(noting_);
  changed_.push_back(entity);
}

BodyId BodyBook::body_of(Entity entity) const {
  const std::size_t index = index_of(entity);
  return index < bodies_.size() && bodies_[index].first == entity ? bodies_[index].second
                                                                  : BodyId::none;
}

void BodyBook::note_moved_statics(const Scene& scene) {
  constexpr double rounding = 2e-3;  // Metres, from shifts of the origin.
  if (statics_ == 0) {
    return;
  }
  for (const Entity entity : scene.transforms().moved()) {
    if (!scene.has<BodyExtent>(entity)) {
      continue;
    }
    const auto found = entries_.find(entity);
    if (found == entries_.end() || found->second.kind != BodyKind::fixed || !scene.alive(entity)) {
      continue;
    }
    const Entry& entry = found->second;
    const Pose now = pose_within(scene, entity);
    if (glm::distance(scene.origin() + DVec3(now.position), entry.position) > rounding ||
        now.rotation != entry.pose.rotation || now.scale != entry.pose.scale) {
      changed_.push_back(entity);
    }
  }
}

std::vector<Entity> BodyBook::take_stale_owners(const Scene& scene) {
  std::vector<Entity> touched = std::exchange(changed_, {});
  sort_unique(touched);
  // A body that comes or goes takes over colliders, or leaves them to another.
  for (std::size_t index = touched.size(); index-- > 0;) {
    const Entity entity = touched[index];
    if (const auto old = entries_.find(entity); old != entries_.end()) {
      touched.append_range(old->second.colliders);
    }
    if (scene.alive(entity) && (scene.has<Body>(entity) || scene.has<OwnBody>(entity))) {
      touched.append_range(scene.transforms().subtree(entity));
    }
  }
  std::vector<Entity> stale;
  for (const Entity entity : touched) {
    if (entries_.contains(entity)) {
      stale.push_back(entity);
    }
    if (const auto old = owners_.find(entity); old != owners_.end()) {
      stale.push_back(old->second);
    }
    if (scene.alive(entity) && (scene.has<Collider>(entity) || scene.has<Body>(entity))) {
      stale.push_back(body_owner(scene, entity));
    }
  }
  sort_unique(stale);
  std::ranges::sort(stale, {}, [&](Entity entity) {
    return scene.alive(entity) ? scene.id_of(entity) : entries_.at(entity).id;
  });
  return stale;
}

void BodyBook::remove(Scene& scene, PhysicsWorld& physics, Entity owner) {
  if (body_of(owner) != BodyId::none) {
    bodies_[index_of(owner)].second = BodyId::none;
  }
  const auto node = entries_.extract(owner);
  if (node.empty()) {
    return;
  }
  const Entry& entry = node.mapped();
  if (entry.body != BodyId::none) {
    physics.remove_body(entry.body);
  }
  for (const Entity collider : entry.colliders) {
    owners_.erase(collider);
  }
  statics_ -= entry.kind == BodyKind::fixed ? 1 : 0;
  kinematic_.erase(entry.id);
  if (scene.alive(owner) && !scene.has<OwnBody>(owner)) {
    scene.remove<BodyExtent>(owner);
  }
}

std::optional<NewBody> BodyBook::plan(Scene& scene, Entity owner) {
  constexpr float bare_friction = 0.8F;  // As the ground's.
  if (!scene.alive(owner) || scene.has<OwnBody>(owner)) {
    return std::nullopt;
  }
  std::vector<Entity> colliders = colliders_of(scene, owner);
  if (colliders.empty()) {
    const auto has_collider = [&](Entity entity) { return scene.has<Collider>(entity); };
    if (scene.has<Body>(owner) &&
        std::ranges::none_of(scene.transforms().subtree(owner), has_collider)) {
      log_warning("the entity {} gets no body: there is no collider at or under it",
                  describe_entity(scene, owner));
    }
    return std::nullopt;
  }
  NewBody body = scene.has<Body>(owner)
                     ? settings_of(scene.get<Body>(owner))
                     : NewBody{.kind = BodyKind::fixed, .friction = bare_friction};
  const Pose pose = pose_within(scene, owner);
  Result<CollisionShape> shape = shape_of_colliders(scene, owner, colliders, {.scale = pose.scale},
                                                    body.kind == BodyKind::dynamic);
  if (!shape || !(glm::length(pose.position) < farthest_body)) {
    log_warning("the entity {} gets no body: {}", describe_entity(scene, owner),
                shape ? "it is too far away" : shape.error().message);
    return std::nullopt;
  }
  if (body.kind == BodyKind::dynamic &&
      (scene.has_resource<Mirrored>() || scene.has<Foreign>(owner))) {
    body.kind = BodyKind::kinematic;
    body.velocity = {};
  }
  body.shape = std::move(*shape);
  body.pose = {pose.position, pose.rotation};
  body.surface = hit_of(scene.get<Collider>(colliders.front()).surface);
  body.owner = std::to_underlying(owner);

  for (const Entity collider : colliders) {
    owners_[collider] = owner;
  }
  statics_ += body.kind == BodyKind::fixed ? 1 : 0;
  entries_[owner] = {.id = scene.id_of(owner),
                     .kind = body.kind,
                     .position = scene.origin() + DVec3(pose.position),
                     .pose = pose,
                     .colliders = std::move(colliders)};
  return body;
}

void BodyBook::update(Scene& scene, PhysicsWorld& physics) {
  note_moved_statics(scene);
  if (changed_.empty()) {
    return;
  }
  const std::vector<Entity> stale = take_stale_owners(scene);
  std::set<Entity> remade;
  for (const Entity owner : stale) {
    if (entries_.contains(owner)) {
      remade.insert(owner);
    }
    remove(scene, physics, owner);
  }
  std::vector<NewBody> planned;
  for (const Entity owner : stale) {
    if (std::optional<NewBody> body = plan(scene, owner)) {
      body->awake |= remade.contains(owner);  // Its new shape may not rest as the old one did.
      planned.push_back(std::move(*body));
    }
  }
  const Result<std::vector<BodyId>> bodies = physics.add_bodies(planned);
  if (!bodies) {
    log_warning("{}, so they are left out", bodies.error().message);
    return;
  }
  for (std::size_t index = 0; index < planned.size(); ++index) {
    const Entity owner{planned[index].owner};
    Entry& entry = entries_.at(owner);
    entry.body = (*bodies)[index];
    bodies_.resize(std::max<std::size_t>(bodies_.size(), index_of(owner) + 1),
                   {no_entity, BodyId::none});
    bodies_[index_of(owner)] = {owner, entry.body};
    if (entry.kind == BodyKind::kinematic) {
      kinematic_[entry.id] = owner;
    }
    scene.add(owner, BodyExtent{extent_of(planned[index], entry.pose.scale)});
    scene.transforms().watch(owner);
  }
}

}  // namespace sprawl
