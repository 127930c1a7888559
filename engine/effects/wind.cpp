#include "effects/wind.hpp"

#include <algorithm>

#include "effects/air.hpp"
#include "scene/actions.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr Vec3 breeze{1.1F, 0.0F, -0.5F};  ///< Metres a second, where no wind blows everywhere.
constexpr float breeze_gusts = 0.6F;
constexpr float gust_lead = 3.0F;  ///< Metres a second by which gusts outrun their wind.

constexpr std::size_t most_waves = 256;
constexpr float joining_seconds = 0.15F;       ///< Waves so close in time,
constexpr float joining_radii = 0.12F;         ///< and in place, become one.
constexpr float metres_a_second_old = 100.0F;  ///< When waves must go, so far counts as so old.

struct FiredWave {
  DVec3 centre{};
  BlastWave wave;
  std::uint64_t tick = 0;
  float remoteness = 0.0F;  ///< Metres from the nearest player, when it was fired.

  [[nodiscard]] float age(const Clock& clock) const {
    return static_cast<float>(clock.ticks - tick) * tick_seconds;
  }
  [[nodiscard]] float life() const { return wave.radius / wave.speed + wave_settling; }
};

/// A resource. Nothing that is simulated reads it, so it is neither saved nor hashed.
class FiredWaves {
 public:
  [[nodiscard]] const std::vector<FiredWave>& all() const { return all_; }

  void add(const FiredWave& fired, const Clock& clock) {
    if (fired.remoteness >= hopeless_ || join(fired, clock)) {
      return;
    }
    all_.push_back(fired);
    if (all_.size() > most_waves) {
      const auto staleness = [&](const FiredWave& one) {
        return one.age(clock) * metres_a_second_old + one.remoteness;
      };
      FiredWave& stalest = *std::ranges::max_element(all_, {}, staleness);
      hopeless_ = staleness(stalest);
      stalest = fired;
      all_.pop_back();
    }
  }

  void end_tick(const Clock& clock) {
    std::erase_if(all_, [&](const FiredWave& fired) { return fired.age(clock) > fired.life(); });
    hopeless_ = std::numeric_limits<float>::max();
  }

 private:
  bool join(const FiredWave& fired, const Clock& clock) {
    for (FiredWave& other : all_) {
      const DVec3 apart = other.centre - fired.centre;
      const float reach = joining_radii * std::min(other.wave.radius, fired.wave.radius);
      if (glm::dot(apart, apart) <= reach * reach && other.age(clock) <= joining_seconds) {
        other.wave.radius = std::max(other.wave.radius, fired.wave.radius);
        other.wave.strength = std::max(other.wave.strength, fired.wave.strength);
        return true;
      }
    }
    return false;
  }

  std::vector<FiredWave> all_;
  /// The remoteness from which no wave finds room in this tick, so that thousands cost little.
  float hopeless_ = std::numeric_limits<float>::max();
};

bool is_boxed(const Wind& wind) {
  return wind.box != Vec3();
}

Vec3 heading_of(const Scene& scene, Entity entity, const Wind& wind) {
  const float length = glm::length(wind.direction);
  return length > 1e-6F ? scene.transforms().world(entity).rotation * wind.direction / length
                        : Vec3();
}

Vec3 gust_velocity(const Vec3& heading, float strength) {
  return heading * (strength + gust_lead);
}

void blow(Scene& scene) {
  for (auto [entity, wind] : scene.registry().view<Wind>(entt::exclude<SwitchedOff>).each()) {
    if (!is_boxed(wind)) {
      const Vec3 step =
          gust_velocity(heading_of(scene, entity, wind), wind.strength) * tick_seconds;
      wind.drift = at_height(glm::mod(from_above(wind.drift + step), gust_period), 0.0F);
    }
  }
  scene.resource<FiredWaves>().end_tick(scene.clock());
}

bool perform_fire_wave(Scene& scene, Entity entity, const Action& action) {
  const Entity target = find_target(scene, entity, action.target,
                                    [&](Entity node) { return scene.has<BlastWave>(node); });
  if (target != no_entity) {
    BlastWave wave = scene.get<BlastWave>(target);
    wave.radius *= scene.transforms().world(target).scale;
    fire_wave(scene, scene.world_position(target), wave);
  }
  return target != no_entity;
}

/// In order of id, since sums must not depend on the order of storage.
std::vector<Entity> blowing_winds(const Scene& scene) {
  const auto view = scene.registry().view<const Wind>(entt::exclude<SwitchedOff>);
  std::vector<Entity> winds(view.begin(), view.end());
  std::ranges::sort(winds, {}, [&](Entity entity) { return scene.id_of(entity); });
  return winds;
}

void add_open_wind(Weather& weather, const Wind& wind, const Vec3& heading) {
  weather.steady += heading * wind.strength;
  weather.gusty += heading * wind.strength * wind.gusts;
  weather.travel += from_above(gust_velocity(heading, wind.strength));
  weather.drift += from_above(wind.drift);
}

WindBox box_of(const Wind& wind, const Pose& pose, const Vec3& heading) {
  const Vec3 half = wind.box * (pose.scale / 2.0F);
  return {.to_box = glm::mat3_cast(glm::conjugate(pose.rotation)),
          .half_size = half,
          .edge = std::max(std::min({wind.edge * pose.scale, half.x, half.y, half.z}), 1e-3F),
          .velocity = heading * wind.strength,
          .gusts = wind.gusts,
          .shelter = wind.shelter};
}

}  // namespace

void fire_wave(Scene& scene, const DVec3& centre, const BlastWave& wave) {
  if (!scene.has_resource<FiredWaves>() || !(wave.radius > 0.0F && wave.strength > 0.0F)) {
    return;
  }
  if (scene.has_resource<Events<WaveEvent>>()) {
    scene.events<WaveEvent>().push({centre, wave});
  }
  FiredWave fired{centre, wave, scene.clock().ticks, widest_wave};
  fired.wave.radius = std::min(wave.radius, widest_wave);
  for (const Player& player : scene.players().to_judge(from_above(centre))) {
    fired.remoteness =
        std::min(fired.remoteness, static_cast<float>(glm::distance(player.focus, centre)));
  }
  scene.resource<FiredWaves>().add(fired, scene.clock());
}

BlastWave wave_of_explosion(float radius, float push) {
  constexpr BlastWave usual;
  return {.radius = usual.radius * radius / 8.0F,
          .strength = std::min(usual.strength * push / 9.0F, strongest_wind)};
}

Weather weather_of(const Scene& scene, float tick_fraction) {
  Weather weather;
  if (!scene.has_resource<FiredWaves>()) {
    return weather;
  }
  const std::vector<Entity> winds = blowing_winds(scene);
  for (const Entity entity : winds) {
    const auto& wind = scene.get<Wind>(entity);
    const Vec3 heading = heading_of(scene, entity, wind);
    if (is_boxed(wind)) {
      weather.boxes.emplace_back(scene.world_position(entity),
                                 box_of(wind, scene.transforms().world(entity), heading));
    } else {
      add_open_wind(weather, wind, heading);
    }
  }
  if (weather.boxes.size() == winds.size()) {
    add_open_wind(weather, {.strength = glm::length(breeze), .gusts = breeze_gusts},
                  glm::normalize(breeze));
    weather.drift = DVec2(weather.travel) * scene.clock().seconds();
  }
  const float lag = (1.0F - tick_fraction) * tick_seconds;
  weather.drift -= weather.travel * lag;
  for (const FiredWave& fired : scene.resource<FiredWaves>().all()) {
    const float age = fired.age(scene.clock()) - lag;
    const float strength = fired.wave.strength * glm::smoothstep(0.0F, 2.0F, fired.life() - age);
    weather.waves.emplace_back(fired.centre,
                               WaveFront{{}, age, fired.wave.radius, strength, fired.wave.speed});
  }
  return weather;
}

Vec3 wind_at(const Scene& scene, const DVec3& point) {
  Air air = weather_of(scene).round(point);
  air.wave_count = 0;
  const Air::Vectors velocities = air.at({}, {});
  return {velocities[0][0], velocities[1][0], velocities[2][0]};
}

void add_wind(Scene& scene) {
  const auto between = [](const char* unit, double least, double most) {
    return FieldRules{.unit = unit, .min = least, .max = most};
  };
  scene.register_component(
      SchemaOf<Wind>("sprawl.wind")
          .field("direction", &Wind::direction, between("", -1e6, 1e6))
          .field("strength", &Wind::strength, between("m/s", 0, strongest_wind))
          .field("gusts", &Wind::gusts, between("", 0, 1))
          .field("box", &Wind::box, between("m", 0, 1e5))
          .field("edge", &Wind::edge, between("m", 0, 1e5))
          .field("shelter", &Wind::shelter, between("", 0, 1))
          .field("drift", &Wind::drift, between("m", -2 * gust_period, 2 * gust_period))
          .server_only({"drift"}));
  scene.register_component(
      SchemaOf<BlastWave>("sprawl.wave")
          .field("radius", &BlastWave::radius, between("m", 0, widest_wave))
          .field("strength", &BlastWave::strength, between("m/s", 0, strongest_wind))
          .field("speed", &BlastWave::speed, between("m/s", slowest_wave, fastest_wave)));
  scene.add_resource<FiredWaves>();
  define_verb(scene, Verb::fire_wave, perform_fire_wave);
  scene.schedule().add_closer("wind", Phase::late, [&scene] { blow(scene); });
}

}  // namespace sprawl
