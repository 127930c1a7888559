// The `population` workload: the default city with 20,000 driving cars, 50,000 parked and 50,000
// people, and one player who is driven through its downtown. Its cost is the mean tick.
#include <numeric>

#include "game/game_folders.hpp"
#include "jolt_peer.hpp"
#include "measure.hpp"
#include "population/districts.hpp"
#include "population/generators.hpp"
#include "population/traffic.hpp"
#include "scene/scene.hpp"
#include "simulation/simulation.hpp"
#include "world/cooked_world.hpp"

namespace sprawl::bench {
namespace {

constexpr float everywhere = 16'000.0F;  ///< Metres.
constexpr int yardstick_run = 300;       ///< Steps before the timed ticks, and again after them.
constexpr int filling_ticks = 300;
constexpr int settling_ticks = 1800;  ///< In which queues form.
constexpr int timed_ticks = 1800;

using Places = std::map<StableId, DVec3>;
/// Driving, parked and walking.
using Everyone = std::array<Places, 3>;

Everyone everyone_in(Scene& scene) {
  Everyone all;
  for (const TrafficCar& car : traffic_within(scene, {}, 2.0 * everywhere)) {
    all[0][car.id] = car.position;
  }
  for (const Resident& car : parked_census(scene)) {
    all[1][car.id] = car.position;
  }
  for (const Resident& person : pedestrian_census(scene)) {
    all[2][person.id] = person.position;
  }
  return all;
}

/// The share of `before` that are more than a few steps from there in `after`.
double share_moved(const Places& before, const Places& after) {
  const auto moved = std::ranges::count_if(before, [&](const auto& entry) {
    const auto found = after.find(entry.first);
    return found != after.end() && glm::distance(found->second, entry.second) > 3.0;
  });
  return static_cast<double>(moved) / static_cast<double>(before.size());
}

/// The middle of the downtown sectors.
DVec2 downtown_of(Districts& districts, TileRange tiles) {
  const SectorRange sectors = SectorRange::touching(tiles.area().grown(-1.0));
  DVec3 sum{};
  for (int index = 0; index < sectors.count(); ++index) {
    const DVec2 centre = sectors.at(index).area().centre();
    sum += districts.at(centre).kind == DistrictKind::downtown ? DVec3(centre, 1.0) : DVec3();
  }
  return sum.z > 0.0 ? DVec2(sum) / sum.z : tiles.area().centre();
}

Result<Simulation> populate(Jobs& jobs, const WorldSource& city, const Population& population) {
  Simulation simulation(jobs, {}, city);
  Scene& scene = simulation.scene();
  scene.add(scene.create(), population);
  const Result<PlayerId> player =
      simulation.add_driver(downtown_of(scene.resource<Districts>(), city.manifest.info.tiles));
  SPRAWL_TRY(player);
  simulation.set_autopilot(*player, true);
  for (int tick = 0; tick < filling_ticks; ++tick) {
    SPRAWL_TRY(simulation.tick());
  }
  return simulation;
}

/// Corrects the multipliers until the city holds all that are wanted, and not many more.
Result<Simulation> populate_with(Jobs& jobs, const WorldSource& city,
                                 std::array<std::size_t, 3> wanted) {
  constexpr int most_tries = 6;
  Population population{.radius = everywhere};
  const std::array multipliers{&population.traffic, &population.parked, &population.pedestrians};
  for (int attempt = 1;; ++attempt) {
    Result<Simulation> simulation = populate(jobs, city, population);
    SPRAWL_TRY(simulation);
    const Everyone all = everyone_in(simulation->scene());
    const float margin = wanted[0] < 10'000 ? 1.2F : 1.05F;  // Small numbers drift more.
    bool fits = true;
    for (std::size_t kind = 0; kind < all.size(); ++kind) {
      const float share = static_cast<float>(all[kind].size()) / static_cast<float>(wanted[kind]);
      fits = fits && share >= margin - 0.02F && share < margin + 0.05F;
      *multipliers[kind] *= margin / std::max(share, 0.01F);
    }
    if (fits || attempt == most_tries) {
      return simulation;
    }
  }
}

}  // namespace

Result<Costs> population(const Trial& trial) {
  const Result<WorldSource> city =
      default_city().and_then(CookedWorld::open).and_then(WorldSource::from);
  SPRAWL_TRY(city);
  Jobs jobs(trial.threads);
  const std::array wanted{trial.size(20'000), trial.size(50'000), trial.size(50'000)};
  Result<Simulation> simulation = populate_with(jobs, *city, wanted);
  SPRAWL_TRY(simulation);
  for (int tick = 0; tick < settling_ticks; ++tick) {
    SPRAWL_TRY(simulation->tick());
  }

  const Everyone before = everyone_in(simulation->scene());
  Result<std::vector<double>> yardstick = yardstick_steps(yardstick_run);
  SPRAWL_TRY(yardstick);
  std::vector<double> ticks;
  for (int tick = 0; tick < timed_ticks; ++tick) {
    Result<> ticked;
    ticks.push_back(milliseconds_of([&] { ticked = simulation->tick(); }));
    SPRAWL_TRY(ticked);
  }
  const Result<std::vector<double>> afterwards = yardstick_steps(yardstick_run);
  SPRAWL_TRY(afterwards);
  yardstick->append_range(*afterwards);

  const Everyone after = everyone_in(simulation->scene());
  const double driven = share_moved(before[0], after[0]);
  const double walked = share_moved(before[2], after[2]);
  const std::string note = fmt::format(
      "{} driving, {} parked, {} walking; {:.0f}% and {:.0f}% moved; {} entities; worst {:.1f}",
      after[0].size(), after[1].size(), after[2].size(), 100.0 * driven, 100.0 * walked,
      simulation->scene().entity_count(), percentile(ticks, 1.0));
  for (std::size_t kind = 0; kind < after.size(); ++kind) {
    if (after[kind].size() < wanted[kind] || std::min(driven, walked) < 0.75) {
      return fail("the city is emptier or stiller than the workload: {}", note);
    }
  }
  return Costs{std::reduce(ticks.begin(), ticks.end()) / timed_ticks, percentile(*yardstick, 0.5),
               note};
}

}  // namespace sprawl::bench
