// What other rooms ask of a vehicle, and do to one.
#include "physics/body_trees.hpp"
#include "scene/foreign.hpp"
#include "scene/spawner.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

VehicleFacts facts_in(const VehiclePlan& plan, VehicleKind kind) {
  const ChassisSettings& chassis = plan.settings.chassis;
  return {kind, plan.mount, chassis.layout.bounds, chassis.layout.wheelbase(), chassis.hull.mass};
}

}  // namespace

std::optional<VehicleFacts> vehicle_facts(Scene& scene, Entity vehicle) {
  if (!scene.alive(vehicle) || !scene.has<Vehicle>(vehicle)) {
    return std::nullopt;
  }
  const VehicleKind kind = scene.get<Vehicle>(vehicle).kind;
  const auto& cars = scene.resource<Cars>();
  if (const VehiclePlan* plan = cars.plan_of(scene, vehicle)) {
    return facts_in(*plan, kind);
  }
  const Result<VehiclePlan> plan = cars.plan(scene, vehicle);
  return plan ? std::optional(facts_in(*plan, kind)) : std::nullopt;
}

float steer_limit(const Scene& scene, Entity vehicle, float speed) {
  const VehiclePlan* plan = scene.resource<Cars>().plan_of(scene, vehicle);
  if (plan == nullptr) {
    return 0.0F;
  }
  const VehicleKind kind = scene.get<Vehicle>(vehicle).kind;
  if (kind != VehicleKind::tank && kind != VehicleKind::boat) {
    return plan->settings.steer_limit(speed);
  }
  const float rate = kind == VehicleKind::tank ? part_of<Tracks>(scene, vehicle).turn_rate
                                               : part_of<Boat>(scene, vehicle).turn_rate;
  const float pace = std::max(std::abs(speed), 2.0F);
  return std::atan(plan->settings.chassis.layout.wheelbase() *
                   std::min(glm::radians(rate), plan->settings.steering.cornering / pace) / pace);
}

BodyId vehicle_body(const Scene& scene, Entity vehicle) {
  if (const Cars::Entry* live = scene.resource<Cars>().find(scene, vehicle)) {
    return live->car.chassis().body();
  }
  const bool guided = scene.alive(vehicle) && scene.has<GuidedBody>(vehicle);
  return guided ? scene.get<GuidedBody>(vehicle).body : BodyId::none;
}

void push_vehicle(Scene& scene, Entity vehicle, const Vec3& velocity, const Vec3& spin) {
  if (!scene.alive(vehicle) || !scene.has<Vehicle>(vehicle) ||
      !std::isfinite(glm::length(velocity) + glm::length(spin)) ||
      leave_to_owner(scene, vehicle,
                     {.kind = Errand::Kind::push, .push = velocity, .spin = spin})) {
    return;
  }
  scene.remove<Guided>(vehicle);
  auto& motion = scene.registry().get<Vehicle>(vehicle);  // An edit would make it anew.
  motion.velocity = glm::clamp(motion.velocity + velocity, -200.0F, 200.0F);
  motion.spin = glm::clamp(motion.spin + spin, -20.0F, 20.0F);
  motion.awake = true;
  if (const Cars::Entry* live = scene.resource<Cars>().find(scene, vehicle)) {
    scene.resource<PhysicsWorld>().set_velocity(live->car.chassis().body(),
                                                {motion.velocity, motion.spin});
  }
  sound_alarm(scene, vehicle);
}

void start_engine(Scene& scene, Entity vehicle) {
  if (scene.alive(vehicle) && scene.has<VehicleState>(vehicle) &&
      scene.get<VehicleState>(vehicle).engine == VehicleState::Engine::off) {
    scene.edit<VehicleState>(
        vehicle, [](VehicleState& state) { state.engine = VehicleState::Engine::running; });
  }
}

void kill_engine(Scene& scene, Entity vehicle) {
  if (scene.alive(vehicle) && scene.has<Vehicle>(vehicle)) {
    VehicleState state = part_of<VehicleState>(scene, vehicle);
    state.engine = VehicleState::Engine::dead;
    scene.add(vehicle, state);
  }
}

void sound_alarm(Scene& scene, Entity vehicle) {
  if (scene.alive(vehicle) && scene.has<VehicleState>(vehicle) &&
      scene.get<VehicleState>(vehicle).alarm == VehicleState::Alarm::armed) {
    scene.edit<VehicleState>(vehicle, [](VehicleState& state) {
      state.alarm = VehicleState::Alarm::sounding;
      state.alarm_sounded = 0.0F;
    });
  }
}

bool damage_track(Scene& scene, Entity tank, const Vec3& point, float damage) {
  constexpr float track_height = 0.6F;  // Of the hull's.
  constexpr float track_inside = 0.6F;  // Of half its width.
  const VehiclePlan* plan = scene.resource<Cars>().plan_of(scene, tank);
  if (plan == nullptr || !scene.has<Tracks>(tank)) {
    return false;
  }
  const Box& hull = plan->settings.chassis.layout.bounds;
  const Vec3 at = inverse(compose(pose_within(scene, tank), plan->mount)).apply(point);
  if (!(at.y < track_height * hull.max.y && std::abs(at.x) > track_inside * hull.max.x)) {
    return false;
  }
  scene.edit<Tracks>(tank, [&](Tracks& tracks) {
    float& taken = at.x < 0.0F ? tracks.left_damage : tracks.right_damage;
    taken = std::fmin(taken + std::fmax(damage, 0.0F), tracks.strength);
    if (taken >= tracks.strength) {
      (at.x < 0.0F ? tracks.left_broken : tracks.right_broken) = true;
      tracks.repaired = 0.0F;
    }
  });
  return true;
}

}  // namespace sprawl
