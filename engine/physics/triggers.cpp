#include "physics/triggers.hpp"

#include <algorithm>
#include <bitset>
#include <charconv>

#include "core/log.hpp"
#include "physics/body_trees.hpp"
#include "physics/internals.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

/// What was last made of a trigger.
struct Volume {
  StableId id = 0;
  Entity entity = no_entity;
  Pose pose;
  Box bounds;
  bool stale = true;  ///< It may have come to hold something, though no body has moved.
  CollisionShape shape;
  std::optional<std::tuple<ShapeKind, Vec3, Vec3, float>> made_from;
};

struct Volumes {
  std::vector<Volume> all;  ///< By stable id, which orders the events.
  std::vector<Entity> players_bodies;
  bool edited = false;

  void note_edit() { edited = true; }
};

/// The squares in which bodies have moved in this step, on a grid that repeats.
class Stirrings {
 public:
  explicit Stirrings(const PhysicsWorld& physics) : any_(!physics.moved().empty()) {
    for (const MovedBody& moved : physics.moved()) {
      const JPH::AABox& box = physics.internals().body(to_jolt(moved.body)).GetWorldSpaceBounds();
      any_square({from_jolt(box.mMin), from_jolt(box.mMax)}, [&](std::size_t square) {
        squares_.set(square);
        return false;
      });
    }
  }

  [[nodiscard]] bool touch(const Box& box) const {
    return any_ && any_square(box, [&](std::size_t square) { return squares_[square]; });
  }

 private:
  static constexpr int side = 256;
  static constexpr float square_size = 4.0F;  ///< Metres.

  template <class Test>
  static bool any_square(const Box& box, Test test) {
    const auto square_at = [](float metres) {
      return static_cast<int>(std::floor(std::fmin(std::fmax(metres / square_size, -1e8F), 1e8F)));
    };
    const glm::ivec2 first(square_at(box.min.x), square_at(box.min.z));
    const glm::ivec2 last =
        glm::min(glm::ivec2(square_at(box.max.x), square_at(box.max.z)), first + (side - 1));
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        if (test((z & (side - 1)) * side + (x & (side - 1)))) {
          return true;
        }
      }
    }
    return false;
  }

  bool any_;
  std::bitset<std::size_t{side} * side> squares_;
};

std::vector<StableId> ids_in(const std::string& text) {
  std::vector<StableId> ids;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next < end; ++next) {
    StableId id = 0;
    next = std::from_chars(next, end, id).ptr;
    if (id != 0) {
      ids.push_back(id);
    }
  }
  std::ranges::sort(ids);
  return ids;
}

bool is_noticed(const Scene& scene, Trigger::Notices notices, Entity body) {
  switch (notices) {
    case Trigger::Notices::vehicles:
      return scene.has<OwnBody>(body);
    case Trigger::Notices::players:
      return std::ranges::contains(scene.players().all(), body, &Player::body);
    default:
      return true;
  }
}

void reshape(Scene& scene, Volume& volume) {
  const Trigger& trigger = scene.get<Trigger>(volume.entity);
  const std::tuple wanted{trigger.shape, trigger.size, trigger.centre, volume.pose.scale};
  if (volume.made_from == wanted) {
    return;
  }
  const bool had_shape = !std::exchange(volume.made_from, wanted) || !volume.shape.empty();
  volume.shape = trigger_shape(scene.resource<ShapeLibrary>(), trigger, volume.pose.scale);
  if (!volume.shape.empty()) {
    const Vec3 half_size(glm::length(volume.shape.bounds().size()) / 2.0F);
    scene.add(volume.entity, TriggerExtent{{Kind::dummy, trigger.centre, half_size}});
  } else if (had_shape) {
    log_warning("the trigger {} is too small or too large once scaled, and notices nothing",
                describe_entity(scene, volume.entity));
  }
}

std::vector<StableId> occupants(Scene& scene, const PhysicsWorld& physics, Volume& volume) {
  reshape(scene, volume);
  const Pose& pose = volume.pose;
  std::vector<StableId> ids;
  volume.bounds = {};
  if (volume.shape.empty() || scene.has<SwitchedOff>(volume.entity) ||
      !(glm::length(pose.position) < farthest_body)) {
    return ids;
  }
  const Box turned = volume.shape.bounds(pose.rotation).grown(0.1F);
  volume.bounds = {pose.position + turned.min, pose.position + turned.max};
  const Trigger::Notices notices = scene.get<Trigger>(volume.entity).notices;
  for (const std::uint64_t owner :
       physics.moving_within(volume.shape, {pose.position, pose.rotation})) {
    const Entity body{owner};
    if (scene.alive(body) && body != body_owner(scene, volume.entity) &&
        is_noticed(scene, notices, body)) {
      ids.push_back(scene.id_of(body));
    }
  }
  std::ranges::sort(ids);
  return ids;
}

void report(Scene& scene, Entity trigger, std::span<const StableId> now,
            Events<TriggerEvent>& events) {
  std::string& inside = scene.registry().get<Trigger>(trigger).inside;
  const std::vector<StableId> before = ids_in(inside);
  if (std::ranges::equal(now, before)) {
    return;
  }
  for (const StableId other : before) {
    if (!std::ranges::binary_search(now, other)) {
      events.push({trigger, scene.find(other), false, other});
    }
  }
  inside.clear();
  for (const StableId other : now) {
    inside += std::to_string(other) + ' ';
    if (!std::ranges::binary_search(before, other)) {
      events.push({trigger, scene.find(other), true, other});
    }
  }
}

void take_up(const Matches<Trigger>& matches, Scene& scene, std::vector<Volume>& volumes) {
  if (!matches.left.empty()) {
    std::vector<Entity> gone;
    for (const auto& [entity, trigger] : matches.left) {
      scene.remove<TriggerExtent>(entity);
      gone.push_back(entity);
    }
    std::ranges::sort(gone);
    std::erase_if(volumes,
                  [&](const Volume& one) { return std::ranges::binary_search(gone, one.entity); });
  }
  const std::ptrdiff_t kept = std::ssize(volumes);
  for (const Entity entity : matches.entered) {
    volumes.push_back({scene.id_of(entity), entity});
  }
  std::ranges::sort(volumes.begin() + kept, volumes.end(), {}, &Volume::id);
  std::ranges::inplace_merge(volumes, volumes.begin() + kept, {}, &Volume::id);
}

/// An empty trigger asks the physics world only if it has changed, or a body has come near it.
void watch_triggers(const Matches<Trigger>& matches, const Matches<BodyExtent>& bodies,
                    Scene& scene, Volumes& volumes, Events<TriggerEvent>& events) {
  take_up(matches, scene, volumes.all);
  if (volumes.all.empty()) {
    return;
  }
  const auto& physics = scene.resource<PhysicsWorld>();
  const std::set<Sector>& unsettled = scene.resource<UnsettledSectors>().sectors;
  const Stirrings stirrings(physics);
  std::vector<Entity> players_bodies;
  std::ranges::transform(scene.players().all(), std::back_inserter(players_bodies), &Player::body);
  const bool all_stale = std::exchange(volumes.players_bodies, players_bodies) != players_bodies ||
                         !bodies.entered.empty() || volumes.edited;
  volumes.edited = false;
  const auto& switched_off = scene.registry().storage<SwitchedOff>();
  for (Volume& volume : volumes.all) {
    const Pose pose = pose_within(scene, volume.entity);
    volume.stale |= std::exchange(volume.pose, pose) != pose || all_stale;
    if (!volume.stale && !stirrings.touch(volume.bounds)) {
      continue;
    }
    volume.stale = true;
    if (!unsettled.contains(Sector::containing(from_above(physics.to_world(pose.position))))) {
      const std::vector<StableId> now = occupants(scene, physics, volume);
      report(scene, volume.entity, now, events);
      volume.stale = !now.empty() || switched_off.contains(volume.entity);
    }
  }
}

}  // namespace

CollisionShape trigger_shape(ShapeLibrary& shapes, const Trigger& trigger, float scale) {
  const ShapePart part{trigger.shape, trigger.size, {}, scale, {trigger.centre * scale}};
  return shapes.shape_of({&part, 1}).value_or(CollisionShape());
}

void add_triggers(Scene& scene) {
  scene.register_component(
      SchemaOf<Trigger>("trigger")
          .field("shape", &Trigger::shape, {.choices = {"box", "sphere", "capsule"}})
          .field("size", &Trigger::size, {.unit = "m", .min = 0.001, .max = 1e4})
          .field("centre", &Trigger::centre, {.unit = "m", .min = -1e4, .max = 1e4})
          .field("notices", &Trigger::notices, {.choices = {"bodies", "vehicles", "players"}})
          .field("inside", &Trigger::inside)
          .server_only({"inside"}));
  auto& volumes = scene.add_resource<Volumes>();
  scene.registry().on_update<Trigger>().connect<&Volumes::note_edit>(volumes);
  scene.registry().on_construct<Reparented>().connect<&Volumes::note_edit>(volumes);
  scene.add_resource<UnsettledSectors>();
  add_system(scene, {.name = "triggers", .phase = Phase::physics, .after = {"physics"}},
             watch_triggers);
}

}  // namespace sprawl
