// How a person gets about: on the ground, through the air, in water and up a bank.
#include <algorithm>

#include "characters/people.hpp"
#include "effects/effects.hpp"
#include "effects/waves.hpp"
#include "physics/body_trees.hpp"
#include "scene/spawner.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

constexpr float gravity = 9.81F;       ///< Metres a second squared.
constexpr float fastest_fall = 55.0F;  ///< Metres a second.
constexpr float climb_speed = 2.4F;    ///< Metres a second.
constexpr float turn_rate = 12.0F;     ///< Radians a second.
constexpr float sunk_share = 0.72F;    ///< Of a swimmer's height.

Vec3 at_most(const Vec3& vector, float length) {
  return glm::length(vector) > length ? vector * (length / glm::length(vector)) : vector;
}

/// One person's move in one tick.
class Step {
 public:
  Step(Scene& scene, Person& person, Walker& walker, const Vec3& feet)
      : scene_(scene),
        physics_(scene.resource<PhysicsWorld>()),
        person_(person),
        walker_(walker),
        character_(character_in(scene, person.entity)),
        feet_(feet),
        helpless_(character_.stance == Footing::down || character_.stance == Footing::rising),
        wanted_(helpless_
                    ? Vec3()
                    : at_most(level_part(character_.wanted_velocity), character_.sprint_speed)),
        support_(walker.stand_at(feet, character_.stance != Footing::down)) {}

  /// Returns where the feet get to.
  Vec3 take() {
    const float afloat = person_.build.height * (character_.dead ? 0.1F : sunk_share);
    const float depth = this->depth();
    const bool rises = character_.stance != Footing::standing &&
                       character_.velocity.y > support_.velocity.y + 0.1F;
    if (character_.stance == Footing::climbing) {
      climb();
    } else if (depth > afloat * (character_.stance == Footing::swimming ? 0.88F : 1.0F)) {
      swim(depth - afloat, depth);
    } else if (support_.firm && !rises) {
      tread();
      if (depth > 0.1F && character_.stance == Footing::standing) {
        look_for_a_bank(depth);
      }
    } else {
      fly();
    }
    person_.resting =
        support_.fixed && character_.stride == Vec3() && character_.velocity == Vec3();
    return feet_;
  }

 private:
  /// Metres of water over its feet.
  [[nodiscard]] float depth() const {
    const std::optional<float> still = water_above(physics_, feet_ + upwards * 0.05F);
    if (!still) {
      return 0.0F;
    }
    const DVec2 place = from_above(physics_.to_world(feet_));
    return *still + wave_at(place, scene_.clock().seconds()).height - feet_.y;
  }

  void stand(Footing stance) {
    if (!helpless_) {
      take_stance(character_, stance);
    }
  }

  void strive(const Vec3& goal, float acceleration) {
    character_.stride += at_most(goal - character_.stride, acceleration * tick_seconds);
  }

  [[nodiscard]] bool has_ground(const Vec3& point) const {
    return !scene_.has_resource<Spawner>() ||
           physics_.has_sector(Sector::containing(from_above(physics_.to_world(point))));
  }

  /// Returns the velocity that it has made good. It stops short of where the active world ends.
  Vec3 move(Vec3 velocity, bool steps) {
    constexpr float margin = 2.0F;  // Metres.
    for (const Vec3 axis : {Vec3(1.0F, 0.0F, 0.0F), Vec3(0.0F, 0.0F, 1.0F)}) {
      if (!has_ground(feet_ + axis * glm::sign(velocity) * margin)) {
        velocity -= axis * velocity;
      }
    }
    const Vec3 before = std::exchange(feet_, walker_.move(velocity, tick_seconds, steps));
    const Vec3 made = at_most((feet_ - before) / tick_seconds, 2.0F * fastest_fall);
    const float pace =
        std::min(glm::length(level_part(made - support_.velocity)), glm::length(character_.stride));
    person_.pace = glm::mix(person_.pace, pace, 0.3F);
    support_ = walker_.support();
    return made;
  }

  void leap() {
    character_.velocity.y =
        support_.velocity.y + std::sqrt(2.0F * gravity * character_.jump_height);
    character_.stride += level_part(support_.velocity);
    character_.jump = false;
    take_stance(character_, Footing::airborne);
    fly();
  }

  void tread() {
    constexpr float skid = 9.0F;  // Metres a second squared, of one who is down.
    stand(Footing::standing);
    strive(wanted_, helpless_ ? skid : character_.acceleration);
    if (character_.jump && !helpless_) {
      leap();
      return;
    }
    const Vec3 carried = support_.velocity;
    character_.velocity = level_part(move(character_.stride + carried, true)) + upwards * carried.y;
    if (!support_.firm) {
      character_.stride += level_part(carried);
    }
  }

  void fly() {
    constexpr int grace_ticks = 7;    // After a brink, in which it may still jump.
    constexpr float control = 0.2F;   // The share of its acceleration that it has in the air.
    constexpr float scraping = 3.0F;  // Metres a second, by which a steep slope may hold it back.
    const bool just_left =
        character_.stance == Footing::standing ||
        (character_.stance == Footing::airborne && character_.ticks < grace_ticks);
    if (character_.jump && just_left && character_.velocity.y <= 0.0F) {
      leap();
      return;
    }
    stand(Footing::airborne);
    if (wanted_ != Vec3()) {
      strive(wanted_, character_.acceleration * control);
    }
    const float before = character_.velocity.y;
    const float rise = std::max(before - gravity * tick_seconds, -fastest_fall);
    const Vec3 made = move(character_.stride + upwards * (before + rise) / 2.0F, false);
    character_.velocity = level_part(made);
    if (support_.firm && rise <= support_.velocity.y) {
      land(support_.velocity.y - rise);
    } else {
      character_.velocity.y =
          rise > 0.0F ? std::min(rise, std::max(made.y, 0.0F)) : std::max(rise, made.y - scraping);
    }
  }

  void land(float speed) {
    character_.stride -= level_part(support_.velocity);
    character_.velocity.y = support_.velocity.y;
    stand(Footing::standing);
    if (speed > scene_.resource<CharacterSettings>().hard_landing && !helpless_) {
      scene_.events<HardLanding>().push({person_.entity, speed});
      knock_down(scene_, person_.entity, {});
    }
  }

  /// `sunk` is the metres by which it is below where it would float.
  void swim(float sunk, float depth) {
    constexpr float splash_speed = 3.0F;  // Metres a second.
    if (character_.stance != Footing::swimming && character_.velocity.y < -splash_speed &&
        !character_.dead) {
      play_effect(scene_, "splash", feet_ + upwards * depth);
    }
    if (!character_.dead) {
      take_stance(character_, Footing::swimming);
    }
    strive(at_most(wanted_, character_.swim_speed), character_.acceleration / 4.0F);
    const float rise = glm::mix(character_.velocity.y, std::clamp(4.0F * sunk, -2.0F, 2.0F), 0.12F);
    const Vec3 made = level_part(move(character_.stride + upwards * rise, false));
    character_.velocity = made + upwards * rise;
    if (sunk < 0.3F) {
      look_for_a_bank(depth);
    }
  }

  /// One who is in that depth of water, and is held up by something, climbs it if that can be done.
  void look_for_a_bank(float depth) {
    const Vec3& stride = character_.stride;
    const bool blocked = glm::dot(character_.velocity, stride) < 0.4F * glm::dot(stride, stride);
    if (blocked && wanted_ != Vec3() && has_ledge(depth + character_.climb_height)) {
      take_stance(character_, Footing::climbing);
    }
  }

  /// Whether there is a top just ahead, above its feet by up to `reach` metres, with room on it.
  [[nodiscard]] bool has_ledge(float reach) const {
    const Vec3 ahead = glm::normalize(wanted_) * (person_.build.radius + 0.25F);
    const HitFilter others{.except = person_.capsule};
    const auto top = physics_.cast_ray(feet_ + ahead + upwards * reach, upwards * -reach, others);
    return top && !physics_.cast_ray(top->position - ahead + upwards * 0.5F, ahead, others);
  }

  void climb() {
    const float left = character_.climb_height + person_.build.height -
                       climb_speed * tick_seconds * static_cast<float>(character_.ticks);
    if (wanted_ == Vec3() || left <= 0.0F || !has_ledge(left + 0.5F)) {
      character_.velocity.y = 1.0F;
      fly();
      return;
    }
    character_.stride = glm::normalize(wanted_) * character_.walk_speed;
    character_.velocity = move(character_.stride + upwards * climb_speed, false);
  }

  Scene& scene_;
  const PhysicsWorld& physics_;
  Person& person_;
  Walker& walker_;
  Character& character_;
  Vec3 feet_;
  bool helpless_;
  Vec3 wanted_;
  Support support_;
};

/// Upright, and a step nearer to the way that it wants to face.
Quat turned(const Character& character, const Pose& pose) {
  const bool able = character.stance != Footing::down && character.stance != Footing::rising;
  Vec3 goal = character.aiming ? level_part(character.aim) : Vec3();
  goal = goal != Vec3() ? goal : level_part(character.facing);
  goal = goal != Vec3() || character.aiming ? goal : level_part(character.wanted_velocity);
  const float yaw = yaw_of(pose.forward());
  const float gap = able && goal != Vec3() ? std::remainder(yaw_of(goal) - yaw, 2.0F * pi) : 0.0F;
  if (std::abs(gap) < 1e-4F && pose.up().y > 0.99999F) {
    return pose.rotation;
  }
  constexpr float most = turn_rate * tick_seconds;
  return glm::angleAxis(yaw + std::clamp(gap, -most, most), upwards);
}

/// The surface above one who is falling with nothing at all below.
std::optional<Vec3> way_back(const PhysicsWorld& physics, const Vec3& feet) {
  constexpr float sky = 20'000.0F;  // Metres.
  constexpr HitFilter ground{.water = true, .moving = false};
  if (physics.cast_ray(feet, upwards * -sky, ground)) {
    return std::nullopt;
  }
  for (int tried = 0; tried < 64; ++tried) {  // It may have gone through a hole.
    const auto turn = static_cast<float>(tried);
    const Vec3 aside = Vec3(std::cos(2.4F * turn), 0.0F, std::sin(2.4F * turn)) * turn;
    if (const auto top = physics.cast_ray(level_part(feet) + aside + upwards * sky,
                                          upwards * -2.0F * sky, ground)) {
      return top->position;
    }
  }
  return std::nullopt;
}

}  // namespace

void read_players_intents(Scene& scene) {
  constexpr float aiming_haste = 1.3F;  // Of a walk.
  const auto& orders = scene.resource<PlayerOrders>();
  for (const Player& player : scene.players().all()) {
    const Entity person = character_to_heed(scene, player);
    if (person == no_entity) {
      continue;
    }
    Character& character = character_in(scene, person);
    const auto ordered = orders.find(player.id);
    const bool free = ordered == orders.end() || !ordered->second.frozen;
    const PlayerInput& input = player.input;
    const Vec3 way{input.steer(), 0.0F, input.brake() - input.throttle()};
    const float speed = input.held(Button::aim)      ? character.walk_speed * aiming_haste
                        : input.held(Button::sprint) ? character.sprint_speed
                                                     : character.run_speed;
    const Quat heading =
        glm::angleAxis(static_cast<float>(input.yaw_steps) * pi / 32768.0F, upwards);
    character.aim = input.aim();
    character.aiming =
        free && player.body == person && (input.held(Button::aim) || input.held(Button::fire));
    character.wanted_velocity = free && player.body == person && way != Vec3()
                                    ? heading * at_most(way, 1.0F) * speed
                                    : Vec3();
    character.jump |= free && player.pressed(Button::jump);
  }
}

void walk(Scene& scene, Person& person) {
  constexpr std::uint64_t resting_ticks = 6;  // Between moves of one who stands still.
  constexpr float abyss = 15'000.0F;          // Metres.
  auto& physics = scene.resource<PhysicsWorld>();
  Character& character = character_in(scene, person.entity);
  const Pose pose = pose_within(scene, person.entity);
  BodyPose next{pose.position, turned(character, pose)};
  const bool has_ground =
      pose.position.y > -abyss &&
      (!scene.has_resource<Spawner>() ||
       physics.has_sector(Sector::containing(from_above(physics.to_world(pose.position)))));
  const bool stirs = !person.resting || character.jump || character.velocity != Vec3() ||
                     character.stride != Vec3() || character.wanted_velocity != Vec3() ||
                     person.has_turn(scene, resting_ticks);
  if (has_ground && stirs) {
    Walker& walker = person.walker ? *person.walker
                                   : person.walker.emplace(physics, person.build,
                                                           std::to_underlying(person.entity));
    next.position = Step(scene, person, walker, pose.position).take();
  }
  person.pace = person.resting ? 0.0F : person.pace;
  character.jump = false;
  if (character.stance != Footing::standing && !(character.dead && person.resting)) {
    character.ticks = std::min(character.ticks + 1, most_stance_ticks);
  }
  const bool may_be_lost = character.velocity.y < -5.0F && person.has_turn(scene, 15);
  const std::optional<Vec3> back = may_be_lost ? way_back(physics, next.position) : std::nullopt;
  if (back) {
    character.velocity = character.stride = {};
    move_entity(scene, person.entity, {*back, next.rotation});
    scene.transforms().teleport(person.entity, Pose(scene.transforms().local(person.entity)));
  } else if (next.position != pose.position || next.rotation != pose.rotation) {
    move_entity(scene, person.entity, next);
  }
}

}  // namespace sprawl
