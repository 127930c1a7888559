#include "audio/vehicle_sounds.hpp"

#include <ranges>

#include "scene/cases.hpp"
#include "scene/sounds.hpp"
#include "simulation/simulation.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "vehicles/wheel_slip.hpp"

namespace sprawl {
namespace {

using Heard = VehicleSounds::Heard;

constexpr float loop_fade = 0.15F;  ///< Seconds.
constexpr Vec3 up{0.0F, 1.0F, 0.0F};

// Metres a second.
constexpr float full_tyre_speed = 35.0F;
constexpr float full_wind_speed = 55.0F;

/// From 0 to 1.
float share(float value, float from, float to) {
  return std::clamp((value - from) / std::max(to - from, 1e-3F), 0.0F, 1.0F);
}

/// The mean, over the wheels, of how fast each tread moves over the ground, from 0 to 1.
float slide_of(const Cars::Entry& live, const ChassisMotion& motion,
               const std::vector<float>& angles_before) {
  return std::ranges::fold_left(wheel_slides(live, motion, angles_before), 0.0F, std::plus()) /
         wheel_count;
}

bool is_over_terrain(const PhysicsWorld& physics, const BodyPose& chassis) {
  const std::optional<SurfaceHit> below =
      physics.cast_ray(chassis.position + up * 0.5F, up * -2.0F, {.moving = false});
  return below && below->kind == Hit::terrain;
}

void measure(const Simulation& simulation, const Cars::Entry& live, Heard& heard) {
  const Chassis& chassis = live.car.chassis();
  const ChassisMotion motion = chassis.motion();
  const EngineSettings& engine = live.plan.settings.chassis.engine;
  const float rpm = std::max(simulation.scene().get<Vehicle>(live.entity).rpm, engine.idle_rpm);
  const std::uint64_t tick = simulation.scene().clock().ticks;
  Running& running = heard.running;
  if (std::exchange(heard.tick, tick) + 1 != tick) {  // It is new, or a save was loaded.
    heard.wheel_angles.clear();
    running.rpm = rpm;
  }
  const float grounded = static_cast<float>(chassis.wheels_on_ground()) / wheel_count;
  const bool soft = is_over_terrain(simulation.physics(), motion.pose);

  running.rpm = lagging(running.rpm, rpm, 0.04F);
  running.revs = share(running.rpm, engine.idle_rpm, engine.top_rpm);
  running.throttle = lagging(running.throttle, live.throttle, 0.1F);
  running.speed = lagging(running.speed, glm::length(motion.velocity.linear), 0.05F);
  running.slide = lagging(running.slide, slide_of(live, motion, heard.wheel_angles), 0.07F);
  running.on_hard = lagging(running.on_hard, soft ? 0.0F : grounded, 0.07F);
  running.on_soft = lagging(running.on_soft, soft ? grounded : 0.0F, 0.07F);
  heard.wheel_angles.assign(motion.wheel_angles.begin(), motion.wheel_angles.end());
}

/// A guided vehicle has no engine to measure, so this changes gear for it.
void imagine(const Scene& scene, Entity entity, Heard& heard) {
  constexpr float speed_a_gear = 7.0F;  // Metres a second.
  const GuidedBody& guided = scene.get<GuidedBody>(entity);
  const EngineSettings& engine = guided.plan->settings.chassis.engine;
  const float speed = std::abs(scene.get<Vehicle>(entity).speed);
  const float gear = std::floor(speed / speed_a_gear) + 1.0F;
  const float rpm = glm::mix(engine.idle_rpm, engine.top_rpm, 0.4F * speed / (gear * speed_a_gear));
  Running& running = heard.running;
  running.rpm = running.rpm == 0.0F ? rpm : lagging(running.rpm, rpm, 0.15F);
  running.revs = share(running.rpm, engine.idle_rpm, engine.top_rpm);
  running.throttle = lagging(running.throttle, 0.5F * share(-guided.braking, 0.0F, 2.0F), 0.2F);
  running.speed = speed;
  running.slide = running.on_soft = 0.0F;
  running.on_hard = 1.0F;
}

/// A recording of the same engine in another mood. A built-in one would not suit a game's own.
const SoundEntry* companion(const Mixer& mixer, const SoundEntry* engine, const char* ending) {
  const SoundEntry* found = engine ? mixer.library().find(engine->name + ending) : nullptr;
  return found && found->file.parent_path() == engine->file.parent_path() ? found : nullptr;
}

void hold(Mixer& mixer, HeldLoop& loop, const SoundEntry* entry, const Tuning& tuning) {
  loop.hold(mixer, entry, {.tuning = tuning, .fade = loop_fade, .group = SoundGroup::vehicles});
}

void play_engine(Mixer& mixer, Heard& heard, const VehicleSound& sounds, StableId id, bool runs) {
  const Running& running = heard.running;
  const SoundEntry* pulling = runs ? mixer.find_or_warn(sounds.engine) : nullptr;
  const SoundEntry* coasting = companion(mixer, pulling, "_coast");
  const SoundEntry* idling = companion(mixer, pulling, "_idle");
  const float idle = idling ? 1.0F - share(running.revs, 0.02F, 0.2F) : 0.0F;
  const float coast = coasting ? 1.0F - running.throttle : 0.0F;
  const float volume =
      sounds.volume * (0.55F + 0.45F * running.throttle) * (0.6F + 0.4F * running.revs);
  const auto layer = [&](HeldLoop& loop, const SoundEntry* entry, float power) {
    hold(mixer, loop, entry,
         {.volume = volume * std::sqrt(std::max(power, 0.0F)),
          .pitch = entry ? sounds.pitch * running.rpm / entry->rpm : 1.0F,
          .tone = std::min(0.3F + 0.7F * running.throttle, 1.0F),
          .entity = id});
  };
  layer(heard.idling, idling, idle);
  layer(heard.coasting, coasting, (1.0F - idle) * coast);
  layer(heard.pulling, pulling, (1.0F - idle) * (1.0F - coast));
}

void play_motion(Mixer& mixer, Heard& heard, const VehicleSound& sounds, StableId id) {
  const Running& running = heard.running;
  const auto layer = [&](HeldLoop& loop, const std::string& name, float volume, float pitch) {
    hold(mixer, loop, mixer.find_or_warn(name),
         {.volume = sounds.volume * volume, .pitch = pitch, .entity = id});
  };
  const float pace = share(running.speed, 0.0F, full_tyre_speed);
  const float rush = share(running.speed, 0.0F, full_wind_speed);
  const float slide = std::min(2.0F * running.slide, 1.0F);  // One axle makes a full skid.
  layer(heard.skid, sounds.skid, running.on_hard * slide, 0.9F + 0.1F * (pace + running.slide));
  layer(heard.road, sounds.road, running.on_hard * pace, 0.7F + 0.5F * pace);
  layer(heard.gravel, sounds.gravel, running.on_soft * std::min(1.5F * pace + 0.5F * slide, 1.0F),
        0.75F + 0.5F * pace);
  layer(heard.wind, sounds.wind, rush * rush, 0.7F + 0.6F * rush);
}

void play_signals(Mixer& mixer, Heard& heard, const VehicleState& state, StableId id) {
  const auto layer = [&](HeldLoop& loop, const char* name, bool on) {
    on = on && state.engine != VehicleState::Engine::dead;
    hold(mixer, loop, on ? mixer.find_or_warn(name) : nullptr, {.entity = id});
  };
  layer(heard.alarm, "alarm", state.alarm == VehicleState::Alarm::sounding);
  layer(heard.siren, "siren", state.siren);
  layer(heard.horn, "horn", state.horn);
}

bool is_within_reach(Mixer& mixer, const VehicleSound& sounds, const DVec3& position) {
  const double distance = glm::distance(position, mixer.hearer.position);
  return std::ranges::any_of(
      std::array{&sounds.engine, &sounds.skid, &sounds.road, &sounds.gravel, &sounds.wind},
      [&](const std::string* name) {
        const SoundEntry* entry = mixer.find_or_warn(*name);
        return entry != nullptr && distance < entry->reach;
      });
}

bool is_driven(const Scene& scene, Entity vehicle) {
  return std::ranges::contains(scene.players().all(), vehicle, &Player::body) ||
         scene.has<Controls>(vehicle);
}

bool is_running(const Scene& scene, Entity vehicle) {
  return scene.has<VehicleState>(vehicle)
             ? scene.get<VehicleState>(vehicle).engine == VehicleState::Engine::running
             : is_driven(scene, vehicle);
}

bool is_signalling(const VehicleState& state) {
  return state.alarm == VehicleState::Alarm::sounding || state.siren || state.horn;
}

/// The nearest of those that make a sound, and all that a player drives.
std::vector<Entity> loudest_vehicles(const Scene& scene, const DVec3& ears) {
  constexpr std::size_t most_heard = 8;
  constexpr double signal_carry = 6.0;  // How many times as far as an engine.
  const auto& cars = scene.resource<Cars>();
  std::vector<std::pair<double, Entity>> found;
  for (const Entity entity : scene.registry().view<Vehicle>()) {
    const bool signals = is_signalling(part_of<VehicleState>(scene, entity));
    if (signals || is_running(scene, entity) || cars.awake.contains(scene.id_of(entity))) {
      const double distance = glm::distance(scene.world_position(entity), ears);
      const bool own = std::ranges::contains(scene.players().all(), entity, &Player::body);
      found.emplace_back(own ? 0.0 : distance / (signals ? signal_carry : 1.0), entity);
    }
  }
  std::ranges::sort(found);
  return {std::from_range, found | std::views::take(most_heard) | std::views::values};
}

}  // namespace

void VehicleSounds::tick(const Simulation& simulation, Mixer& mixer) {
  const Scene& scene = simulation.scene();
  for (const Entity entity : loudest_vehicles(scene, mixer.hearer.position)) {
    const Cars::Entry* live = scene.resource<Cars>().find(scene, entity);
    const auto sounds = part_of<VehicleSound>(scene, entity);
    const auto state = part_of<VehicleState>(scene, entity);
    if ((live == nullptr && !scene.has<GuidedBody>(entity)) || scene.has<SwitchedOff>(entity) ||
        !(is_signalling(state) || is_within_reach(mixer, sounds, scene.world_position(entity)))) {
      continue;
    }
    const StableId id = scene.id_of(entity);
    Heard& heard = heard_[id];
    heard.current = true;
    if (live != nullptr) {
      measure(simulation, *live, heard);
    } else {
      imagine(scene, entity, heard);
    }
    play_engine(mixer, heard, sounds, id, is_running(scene, entity));
    play_motion(mixer, heard, sounds, id);
    play_signals(mixer, heard, state, id);
  }
  for (auto entry = heard_.begin(); entry != heard_.end();) {
    Heard& heard = entry->second;
    if (std::exchange(heard.current, false)) {
      ++entry;
      continue;
    }
    for (HeldLoop* loop : {&heard.pulling, &heard.coasting, &heard.idling, &heard.skid, &heard.road,
                           &heard.gravel, &heard.wind, &heard.alarm, &heard.siren, &heard.horn}) {
      loop->stop(mixer);
    }
    entry = heard_.erase(entry);
  }
}

}  // namespace sprawl
