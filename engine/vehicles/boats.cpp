// A boat floats on four points, each lifted by the depth of the wave over it.
#include <algorithm>

#include "effects/waves.hpp"
#include "physics/water.hpp"
#include "scene/cases.hpp"
#include "vehicles/kinds.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr float gravity = 9.81F;  ///< Metres a second squared.
/// Metres from a player. Towards it the waves fade for a boat, which then comes to rest and sleeps.
constexpr float calm_beyond = 150.0F;

/// How the hull's speed and turn tilt and lift the level at which it floats.
struct Trim {
  float lift = 0.0F;  ///< Metres.
  Vec2 slope{};       ///< Along the chassis's X and Z.
};

Trim trim_of(const Cars::Entry& live, const Boat& boat) {
  constexpr float bow_up = 0.07F;  // Radians, on the way to planing.
  const float pace = std::clamp(live.car.speed() / boat.top_speed, 0.0F, 1.0F);
  const float bank = glm::radians(boat.bank) * live.car.steering() * std::min(2.0F * pace, 1.0F);
  return {0.35F * boat.draught * pace * pace, {-bank, -bow_up * std::sin(0.8F * pi * pace)}};
}

/// Returns the share of its points that are in the water.
float buoy(const Scene& scene, const Cars::Entry& live, const Boat& boat, float level,
           BodyVelocity& velocity) {
  constexpr float damping = 0.35F;  // 1 is critical.
  const ChassisSettings& chassis = live.plan.settings.chassis;
  const BodyPose pose = live.car.chassis().pose();
  const Vec3 centre{0.0F, chassis.hull.mass_height,
                    (0.5F - chassis.hull.front_weight) * chassis.layout.wheelbase()};
  const Vec3 squares = chassis.layout.bounds.size() * chassis.layout.bounds.size();
  const Vec3 inertia =
      (Vec3(squares.x + squares.y + squares.z) - squares) / 12.0F;  // A kilogram's.
  const float swell = std::clamp(
      3.0F * (1.0F - distance_to_players(scene, pose.position) / calm_beyond), 0.0F, 1.0F);
  const Trim trim = trim_of(live, boat);
  const float deepest = std::max(chassis.layout.bounds.max.y, 1.5F * boat.draught);
  const float sound = glm::mix(1.0F, 0.6F * boat.draught / deepest, boat.flooded);
  const BodyVelocity before = velocity;
  float wet = 0.0F;
  for (std::size_t corner = 0; corner < wheel_count; ++corner) {
    const Vec3 point = at_height(from_above(chassis.layout.hubs[corner]), 0.0F);
    const Vec3 place = pose.position + pose.rotation * point;
    const WaterSurface wave =
        wave_at(from_above(scene.origin() + DVec3(place)), scene.clock().seconds());
    const float depth =
        level + swell * wave.height - place.y + trim.lift + glm::dot(trim.slope, from_above(point));
    if (depth <= 0.0F) {
      continue;
    }
    const Vec3 arm = pose.rotation * (point - centre);
    const float sinking = swell * wave.rising - (before.linear + glm::cross(before.angular, arm)).y;
    const float lift = gravity * sound * std::min(depth, deepest) / boat.draught +
                       2.0F * damping * std::sqrt(gravity / boat.draught) * sinking;
    const float load = corner < 2 ? chassis.hull.front_weight : 1.0F - chassis.hull.front_weight;
    const Vec3 push = up * (std::max(lift, 0.0F) * load / 2.0F * tick_seconds);
    velocity.linear += push;
    velocity.angular +=
        pose.rotation * (glm::conjugate(pose.rotation) * glm::cross(arm, push) / inertia);
    wet += 1.0F / wheel_count;
  }
  return wet;
}

void propel(const Cars::Entry& live, const Boat& boat, float power, bool held,
            BodyVelocity& velocity) {
  // The shares of its sideways speed, and of the error in its turn, that it loses in a second.
  constexpr float keel_grip = 2.5F;
  constexpr float rudder_grip = 4.0F;
  constexpr float steerage_way = 4.0F;  // Metres a second, from which the rudder has its full bite.
  constexpr float astern = 0.5F;        // The share of its thrust.
  const Vec3 bow = live.car.stance().facing;
  if (std::abs(bow.y) > 0.9F) {
    return;
  }
  const Vec2 forward = glm::normalize(from_above(bow));
  const float speed = glm::dot(from_above(velocity.linear), forward);
  const float drift = glm::dot(from_above(velocity.linear), right_of(forward));
  const float thrust = boat.thrust / live.plan.settings.chassis.hull.mass;
  const float drag = std::max(thrust, 0.5F) / boat.top_speed *
                         (0.4F + 0.6F * std::abs(speed) / boat.top_speed) *
                         (speed < 0.0F ? 3.0F : 1.0F) +
                     (held ? 1.0F : boat.flooded);
  const float gain = thrust * power * (power < 0.0F ? astern : 1.0F) * tick_seconds -
                     speed * std::min(drag * tick_seconds, 1.0F);
  velocity.linear +=
      at_height(forward * gain - right_of(forward) * (drift * keel_grip * tick_seconds), 0.0F);

  const float bite = std::clamp(speed / steerage_way + 0.6F * power, -1.0F, 1.0F);
  const float rate = std::min(glm::radians(boat.turn_rate),
                              live.plan.settings.steering.cornering / std::max(speed, 1.0F));
  velocity.angular.y +=
      (-live.car.steering() * bite * rate - velocity.angular.y) * rudder_grip * tick_seconds;
}

void flood(Scene& scene, Entity entity) {
  if (!scene.has<Switch>(entity) || scene.get<Switch>(entity).state != "wrecked") {
    return;
  }
  Boat& boat = scene.registry().get_or_emplace<Boat>(entity);
  if (boat.sink_seconds > 0.0F) {
    boat.flooded = std::min(boat.flooded + tick_seconds / boat.sink_seconds, 1.0F);
  }
}

}  // namespace

float distance_to_players(const Scene& scene, const Vec3& place) {
  float nearest = farthest_body;
  for (const Player& player : scene.players().to_judge(from_above(scene.origin() + DVec3(place)))) {
    nearest = std::min(nearest, glm::distance(Vec3(player.focus - scene.origin()), place));
  }
  return nearest;
}

void sail(Scene& scene, const Cars::Entry& boat, float power, bool held) {
  auto& physics = scene.resource<PhysicsWorld>();
  const Chassis& chassis = boat.car.chassis();
  const std::optional<float> level = still_water_level(physics, chassis.pose().position);
  if (!level) {
    return;
  }
  const auto settings = part_of<Boat>(scene, boat.entity);
  BodyVelocity velocity = chassis.velocity();
  if (buoy(scene, boat, settings, *level, velocity) == 0.0F) {
    return;
  }
  flood(scene, boat.entity);
  const Vec3 deck = chassis.pose().rotation * up;
  propel(boat, settings, deck.y > 0.0F && settings.flooded < 1.0F ? power : 0.0F, held, velocity);
  physics.set_velocity(chassis.body(), velocity);
}

void stir_boats(Scene& scene, Cars& cars) {
  constexpr std::uint64_t ticks_between = 30;
  if (scene.clock().ticks % ticks_between != 0) {
    return;
  }
  for (const StableId id : cars.boats) {
    Cars::Entry& boat = cars.live.at(id);
    const Vec3 keel = boat.car.chassis().pose().position;
    if (!boat.car.chassis().awake() && distance_to_players(scene, keel) < 0.9F * calm_beyond &&
        scene.alive(boat.entity) && part_of<Boat>(scene, boat.entity).flooded < 1.0F &&
        still_water_level(scene.resource<PhysicsWorld>(), keel).value_or(keel.y) > keel.y) {
      cars.rouse(scene, boat);
    }
  }
}

}  // namespace sprawl
