// The `streaming` workload: a player crosses the default city at 80 m/s, in real time, so that the
// loading thread has only the time that it has in a game. Its cost is the 99th-percentile tick.
#include "default_world.hpp"
#include "jolt_peer.hpp"
#include "measure.hpp"
#include "scene/scene.hpp"

namespace sprawl::bench {
namespace {

constexpr double speed = 80.0;      ///< Metres a second.
constexpr int yardstick_run = 300;  ///< Steps before the crossing, and again after it.

bool has_ground(const PhysicsWorld& physics, const DVec2& place) {
  constexpr float sky = 5000.0F;  // Metres.
  return physics.cast_ray(physics.to_local(at_height(place, sky)), {0.0F, -2.0F * sky, 0.0F})
      .has_value();
}

/// The milliseconds of each tick on the way.
Result<std::vector<double>> cross(Simulation& simulation, const DVec2& from, const DVec2& to) {
  const Result<PlayerId> player = simulation.add_player(at_height(from, 0.0));
  SPRAWL_TRY(player);
  const auto ticks = static_cast<int>(glm::distance(from, to) / speed * ticks_per_second);
  std::vector<double> samples;
  FrameLimiter limiter(ticks_per_second);
  for (int tick = 1; tick <= ticks; ++tick) {
    limiter.wait();
    const DVec2 place = glm::mix(from, to, static_cast<double>(tick) / ticks);
    simulation.scene().players().find(*player)->focus = at_height(place, 0.0);
    Result<> ticked;
    samples.push_back(milliseconds_of([&] { ticked = simulation.tick(); }));
    SPRAWL_TRY(ticked);
    if (tick % ticks_per_second == 0 && !has_ground(simulation.physics(), place)) {
      return fail("there was no ground under the player at {}, {}", place.x, place.y);
    }
  }
  return samples;
}

}  // namespace

Result<Costs> streaming(const Trial& trial) {
  Result<WorldSource> city = open_default_city();
  SPRAWL_TRY(city);
  // From the west edge to the east, through the middle, and askew so that rows change too.
  const Rect area = city->manifest.info.tiles.area().grown(-sector_size / 2.0);
  const DVec2 half_way = (area.max - area.min) * DVec2(0.5, 0.125) * (trial.tenth ? 0.1 : 1.0);
  Jobs jobs(trial.threads);
  Simulation simulation(jobs, {}, std::move(*city));

  Result<std::vector<double>> yardstick = yardstick_steps(yardstick_run);
  SPRAWL_TRY(yardstick);
  const auto ticks = cross(simulation, area.centre() - half_way, area.centre() + half_way);
  SPRAWL_TRY(ticks);
  const Result<std::vector<double>> afterwards = yardstick_steps(yardstick_run);
  SPRAWL_TRY(afterwards);
  yardstick->append_range(*afterwards);

  const StreamStatistics stream = simulation.streaming();
  if (stream.stalls > 0) {
    return fail("{} of {} sectors were waited for", stream.stalls, stream.activations);
  }
  return Costs{percentile(*ticks, 0.99), percentile(*yardstick, 0.5),
               fmt::format("{} ticks, {} sectors; median {:.3f}, worst {:.2f}", ticks->size(),
                           stream.activations, percentile(*ticks, 0.5), percentile(*ticks, 1.0))};
}

}  // namespace sprawl::bench
