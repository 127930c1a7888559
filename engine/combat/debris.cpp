#include "combat/debris.hpp"

#include <algorithm>
#include <ranges>

#include "combat/blasts.hpp"
#include "combat/debris_kinds.hpp"
#include "core/random.hpp"
#include "core/ranking.hpp"
#include "physics/physics_world.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl {
namespace {

constexpr float gravity = 9.81F;
constexpr float density = 400.0F;  ///< Kilograms a cubic metre, of a piece's box.
constexpr std::uint64_t sinking_ticks = 90;
constexpr std::size_t most_waiting = 20'000;

struct Piece {
  Entity entity = no_entity;
  const DebrisKind* kind = nullptr;
  std::uint64_t last_tick = 0;
  BodyId body = BodyId::none;
  BodyVelocity velocity;       ///< Without a body.
  std::optional<float> floor;  ///< Metres; where it will land. Sought once it falls.
};

/// Where a tick takes a piece that has no body.
struct Flight {
  enum class End : std::uint8_t { gone, aloft, landed };
  Pose pose;
  End end = End::gone;
};

/// On the entity of a piece that is a rigid body.
struct RigidPiece {};

struct Debris {
  DebrisKinds kinds;
  std::vector<Scatter> waiting;
  bool unsorted = false;
  std::vector<Piece> rigid;
  std::vector<Piece> flying;
  std::vector<Flight> flights;  ///< Of the flying; kept for its memory.
  std::vector<Piece> lying;     ///< A heap, with the first to go on top.
  std::vector<Piece> sinking;

  [[nodiscard]] std::size_t size() const {
    return rigid.size() + flying.size() + lying.size() + sinking.size();
  }
};

bool goes_later(const Piece& first, const Piece& second) {
  return std::pair(first.last_tick, first.entity) > std::pair(second.last_tick, second.entity);
}

double remoteness(const Scene& scene, const DVec3& place) {
  double nearest = std::numeric_limits<double>::max();
  for (const Player& player : scene.players().to_judge(from_above(place))) {
    nearest = std::min(nearest, glm::dot(player.focus - place, player.focus - place));
  }
  return nearest;
}

void scatter_pieces(Scene& scene, const Scatter& scatter, std::vector<Piece>& made) {
  Random random(hash_pair(scene.clock().ticks, scene.ids_issued()));
  const auto anywhere = [&] {
    return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
  };
  const float lifetime = scene.resource<DebrisSettings>().lifetime / tick_seconds;
  for (const DebrisKind& kind : scene.resource<Debris>().kinds.in(scene, scatter.pieces)) {
    for (int count = 0; count < kind.count; ++count) {
      const Vec3 offset = anywhere();
      const Entity entity =
          scene.create({{Vec3(scatter.centre - scene.origin()) + offset * scatter.half_size,
                         Quat(anywhere() * pi), kind.scale}});
      scene.add(entity, Render{kind.mesh, scatter.tint});
      scene.add<Transient>(entity);
      const Vec3 away{offset.x, 0.8F + 0.4F * offset.y, offset.z};
      const Vec3 velocity = scatter.velocity * random.between(0.6F, 1.1F) + away * scatter.burst;
      const auto ticks = static_cast<std::uint64_t>(lifetime * random.between(0.75F, 1.25F));
      made.push_back({entity,
                      &kind,
                      scene.clock().ticks + ticks,
                      BodyId::none,
                      {velocity, anywhere() * 9.0F}});
    }
  }
}

std::vector<Piece> make_pieces(Scene& scene, Debris& debris, const DebrisSettings& settings) {
  if (std::exchange(debris.unsorted, false)) {  // The nearest last.
    sort_by_key(debris.waiting,
                [&](const Scatter& one) { return rank_key(-remoteness(scene, one.centre)); });
  }
  std::vector<Piece> made;
  for (; !debris.waiting.empty() && made.size() < settings.pieces_a_tick;
       debris.waiting.pop_back()) {
    if (debris.size() + made.size() < settings.most_pieces) {
      scatter_pieces(scene, debris.waiting.back(), made);
    }
  }
  return made;
}

void drop_body(Scene& scene, PhysicsWorld& physics, Piece& piece) {
  piece.velocity = physics.velocity(piece.body);
  physics.remove_body(std::exchange(piece.body, BodyId::none));
  if (scene.alive(piece.entity)) {
    scene.remove<RigidPiece>(piece.entity);
  }
}

/// Of the rigid pieces and the new ones, the nearest are rigid from now on.
void share_out_bodies(Scene& scene, Debris& debris, std::vector<Piece> pieces, std::size_t most) {
  auto& physics = scene.resource<PhysicsWorld>();
  pieces.append_range(std::exchange(debris.rigid, {}));
  std::vector<std::uint64_t> keys;
  for (const Piece& piece : pieces) {
    const DVec3 place = physics.to_world(scene.transforms().local(piece.entity).position);
    keys.push_back(rank_key(remoteness(scene, place)));
  }
  std::vector<NewBody> bodies;
  std::vector<Piece> promoted;
  for (const std::uint32_t index : ranked(keys)) {
    Piece& piece = pieces[index];
    const bool near = debris.rigid.size() + promoted.size() < most;
    if (near && piece.body != BodyId::none) {
      debris.rigid.push_back(piece);
    } else if (near && physics.check_room(bodies.size() + 1)) {
      const Pose& pose = scene.transforms().local(piece.entity);
      const Vec3 size = piece.kind->half_size * 2.0F;
      bodies.push_back({.shape = piece.kind->shape,
                        .pose = {pose.position, pose.rotation},
                        .velocity = piece.velocity,
                        .mass = std::clamp(density * size.x * size.y * size.z, 0.5F, 40.0F),
                        .friction = 0.8F,
                        .bounce = 0.2F,
                        .owner = std::to_underlying(piece.entity)});
      promoted.push_back(piece);
    } else {
      if (piece.body != BodyId::none) {
        drop_body(scene, physics, piece);
      }
      debris.flying.push_back(piece);
    }
  }
  const std::vector<BodyId> added = physics.add_bodies(bodies).value();
  for (std::size_t index = 0; index < added.size(); ++index) {
    debris.rigid.emplace_back(promoted[index]).body = added[index];
    scene.add<RigidPiece>(promoted[index].entity);
  }
}

/// A small body can be thrown or squeezed through the ground, and is then put back on it.
Vec3 kept_above_ground(PhysicsWorld& physics, const MovedBody& moved) {
  constexpr float safe_speed = 3.0F;  // Metres a second.
  constexpr Vec3 up{0.0F, 1.0F, 0.0F};
  const auto hit = moved.velocity.linear.y < -safe_speed
                       ? physics.cast_ray(moved.pose.position, up * 2.0F, {.moving = false})
                       : std::nullopt;
  if (!hit || (hit->kind != Hit::terrain && hit->kind != Hit::road)) {
    return moved.pose.position;
  }
  const Vec3 above = hit->position + up * 0.2F;
  physics.set_pose(moved.body, {above, moved.pose.rotation});
  physics.set_velocity(moved.body, {glm::reflect(moved.velocity.linear, up) * 0.2F, {}});
  return above;
}

void follow_bodies(Scene& scene, Debris& debris) {
  auto& physics = scene.resource<PhysicsWorld>();
  const auto& rigid = scene.registry().storage<RigidPiece>();
  for (const MovedBody& moved : physics.moved()) {
    if (const Entity entity{moved.owner}; rigid.contains(entity)) {
      scene.transforms().set_position(entity, kept_above_ground(physics, moved));
      scene.transforms().set_rotation(entity, moved.pose.rotation);
    }
  }
  std::erase_if(debris.rigid, [&](Piece& piece) {
    if (piece.last_tick > scene.clock().ticks && rigid.contains(piece.entity)) {
      return false;
    }
    drop_body(scene, physics, piece);
    debris.sinking.push_back(piece);
    return true;
  });
}

/// Looks down where it would be after falling a little, so that one ray does for the whole flight.
float find_floor(const PhysicsWorld& physics, const Vec3& position, const Vec3& velocity) {
  constexpr float deepest = 300.0F;  // Metres.
  const Vec3 ahead = position + Vec3(velocity.x, 1.0F, velocity.z) * 0.6F;
  const auto hit = physics.cast_ray(ahead, {0.0F, -deepest, 0.0F}, {.moving = false});
  return hit ? hit->position.y : position.y - deepest;
}

Flight fly(const PhysicsWorld& physics, Piece& piece, Pose pose) {
  Vec3& velocity = piece.velocity.linear;
  velocity.y -= gravity * tick_seconds;
  pose.position += velocity * tick_seconds;
  pose.rotation =
      glm::normalize(Quat(1.0F, piece.velocity.angular * (tick_seconds / 2.0F)) * pose.rotation);
  if (!piece.floor && velocity.y < 0.0F) {
    piece.floor = find_floor(physics, pose.position, velocity) + piece.kind->half_size.y;
  }
  const bool landed = piece.floor && pose.position.y <= *piece.floor;
  if (landed) {
    pose.position.y = *piece.floor;
    pose.rotation = glm::angleAxis(piece.velocity.angular.y, Vec3(0.0F, 1.0F, 0.0F));
  }
  return {pose, landed ? Flight::End::landed : Flight::End::aloft};
}

void move_the_flying(Scene& scene, Debris& debris) {
  const auto& physics = scene.resource<PhysicsWorld>();
  Transforms& transforms = scene.transforms();
  debris.flights.resize(debris.flying.size());
  in_runs(scene, debris.flying.size(), 1024, [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      Piece& piece = debris.flying[index];
      debris.flights[index] = scene.alive(piece.entity)
                                  ? fly(physics, piece, transforms.local(piece.entity))
                                  : Flight();
    }
  });
  std::size_t aloft = 0;
  for (const auto& [piece, flight] : std::views::zip(debris.flying, debris.flights)) {
    if (flight.end != Flight::End::gone) {
      transforms.set_local(piece.entity, flight.pose);
    }
    if (flight.end == Flight::End::aloft) {
      debris.flying[aloft++] = piece;
    } else {
      debris.lying.push_back(piece);
      std::ranges::push_heap(debris.lying, goes_later);
    }
  }
  debris.flying.resize(aloft);
}

void move_without_bodies(Scene& scene, Debris& debris) {
  const std::uint64_t now = scene.clock().ticks;
  if (!debris.flying.empty()) {
    move_the_flying(scene, debris);
  }
  for (; !debris.lying.empty() && debris.lying.front().last_tick <= now; debris.lying.pop_back()) {
    std::ranges::pop_heap(debris.lying, goes_later);
    debris.sinking.emplace_back(debris.lying.back()).last_tick = now;
  }
  std::erase_if(debris.sinking, [&](const Piece& piece) {
    if (!scene.alive(piece.entity) || now >= piece.last_tick + sinking_ticks) {
      scene.destroy(piece.entity);
      return true;
    }
    const float step = 2.0F * glm::length(piece.kind->half_size) / sinking_ticks;
    scene.transforms().set_position(
        piece.entity, scene.transforms().local(piece.entity).position - Vec3(0.0F, step, 0.0F));
    return false;
  });
}

void update_debris(Scene& scene, Debris& debris) {
  if (!debris.rigid.empty()) {
    follow_bodies(scene, debris);
  }
  move_without_bodies(scene, debris);
  if (!debris.waiting.empty()) {
    const auto& settings = scene.resource<DebrisSettings>();
    share_out_bodies(scene, debris, make_pieces(scene, debris, settings), settings.most_bodies);
  }
}

}  // namespace

void throw_debris(Scene& scene, Scatter scatter) {
  auto& debris = scene.resource<Debris>();
  if (!scatter.pieces.empty() && scene.has_resource<Events<Scatter>>()) {
    scene.events<Scatter>().push(scatter);
  }
  if (!scatter.pieces.empty() && debris.waiting.size() < most_waiting) {
    debris.waiting.push_back(std::move(scatter));
    debris.unsorted = true;
  }
}

void expect_debris(Scene& scene, std::size_t scatters) {
  if (auto& waiting = scene.resource<Debris>().waiting; scatters > waiting.capacity()) {
    waiting.reserve(2 * scatters);
  }
}

DebrisCounts debris_counts(const Scene& scene) {
  const auto& debris = scene.resource<Debris>();
  return {debris.waiting.size(), debris.rigid.size(), debris.flying.size(),
          debris.lying.size() + debris.sinking.size()};
}

void add_debris(Scene& scene) {
  scene.add_resource<DebrisSettings>();
  auto& debris = scene.add_resource<Debris>();
  scene.schedule().add_closer("debris", Phase::update,
                              [&scene, &debris] { update_debris(scene, debris); });
}

}  // namespace sprawl
