// The `explode-all` workload: 1,000 cars and 9,000 props in the middle of the default city all blow
// up or break in one tick. Its cost is the worst tick from then until the debris has landed.
#include <algorithm>

#include "blasted_boxes.hpp"
#include "combat/breaking.hpp"
#include "combat/combat.hpp"
#include "combat/components.hpp"
#include "combat/debris.hpp"
#include "combat/explosions.hpp"
#include "default_world.hpp"
#include "jolt_peer.hpp"
#include "measure.hpp"
#include "scene/scene.hpp"
#include "vehicles/handling.hpp"

namespace sprawl::bench {
namespace {

constexpr double plot = 6.0;        ///< Metres; the side of a square for a car, or for nine props.
constexpr double farthest = 300.0;  ///< Metres from the player; all of that is active.
constexpr std::size_t ticks = 420;
/// Of each side, in turn. One stall of the machine would otherwise decide either side's worst.
constexpr int rounds = 5;
constexpr std::array cars{"sedan", "hatchback", "suv", "van"};
constexpr std::array props{"crate", "barrel", "fence"};

/// The ground at a place, unless something is built or grows there.
std::optional<DVec3> open_ground(const PhysicsWorld& physics, const DVec2& place, Vec3 half_size) {
  constexpr float sky = 1000.0F;  // Metres.
  const auto hit = physics.cast_ray(physics.to_local(at_height(place, sky)),
                                    {0.0F, -2.0F * sky, 0.0F}, {.water = true});
  if (!hit || (hit->kind != Hit::road && hit->kind != Hit::terrain) ||
      physics.overlap_box({hit->position + Vec3(0.0F, half_size.y + 0.4F, 0.0F)}, half_size)) {
    return std::nullopt;
  }
  return physics.to_world(hit->position);
}

/// Fills open plots outwards from the player, in turn with a car and with props.
Result<std::vector<Entity>> furnish(Simulation& simulation, const DVec2& centre,
                                    std::size_t count) {
  constexpr int side = 2 * static_cast<int>(farthest / plot);
  std::vector<DVec2> plots;
  plots.reserve(side * side);
  for (int index = 0; index < side * side; ++index) {
    plots.push_back((DVec2(index % side, index / side) - side / 2.0) * plot);
  }
  std::ranges::stable_sort(plots, {}, [](const DVec2& one) { return glm::length(one); });
  std::vector<Entity> made;
  std::size_t car_count = 0;
  for (const DVec2& offset : plots) {
    const bool for_car = car_count * 10 <= made.size() && car_count < count / 10;
    for (int place = 0; place < (for_car ? 1 : 9) && made.size() < count; ++place) {
      const DVec2 within = for_car ? DVec2() : (DVec2(place % 3, place / 3) - 1.0) * 2.0;
      const auto foot = open_ground(simulation.physics(), centre + offset + within,
                                    for_car ? Vec3(1.2F, 1.0F, 2.8F) : Vec3(1.0F, 0.5F, 0.5F));
      if (!foot || (!for_car && made.size() - car_count == count - count / 10)) {
        continue;
      }
      const char* prefab = for_car ? cars.at(car_count++ % cars.size()) : props.at(place % 3);
      const Result<Entity> thing = simulation.spawn(prefab, *foot);
      SPRAWL_TRY(thing);
      made.push_back(*thing);
    }
  }
  if (made.size() < count) {
    return fail("there was room for only {} of {} things", made.size(), count);
  }
  return made;
}

bool is_whole(const Scene& scene, Entity thing) {
  return scene.alive(thing) && !scene.has<Shattered>(thing) &&
         (!scene.has<Health>(thing) || scene.get<Health>(thing).state != Condition::wrecked);
}

/// One tick in which every fuse runs out. The few crates and fences that no blast reaches are
/// broken outright; gives their number.
Result<int> blow_up(Simulation& simulation, std::span<const Entity> things) {
  Scene& scene = simulation.scene();
  for (const Entity thing : things) {
    if (scene.has<Explosive>(thing)) {
      light(scene, thing, 0, 0.0F);
    }
  }
  SPRAWL_TRY(simulation.tick());
  int spared = 0;
  for (const Entity thing : things) {
    if (is_whole(scene, thing) && scene.has<Breakable>(thing)) {
      shatter(scene, thing, {});
      ++spared;
    }
  }
  return spared;
}

Result<double> worst_peer_step(const Trial& trial) {
  JoltPeer peer(trial.threads);
  peer.add_boxes(blasted_boxes(trial.size(10'000)));
  double worst = 0.0;
  for (int step = 0; step < blasted_steps; ++step) {
    Result<> stepped;
    worst = std::max(worst, milliseconds_of([&] { stepped = peer.step(); }));
    SPRAWL_TRY(stepped);
  }
  return worst;
}

/// The worst tick in a city made anew. The peer's cost is left at zero.
Result<Costs> worst_tick(const Trial& trial) {
  Result<WorldSource> city = open_default_city();
  SPRAWL_TRY(city);
  const DVec2 centre = city->manifest.info.tiles.area().centre();
  Jobs jobs(trial.threads);
  Simulation simulation(jobs, {}, std::move(*city));
  Scene& scene = simulation.scene();
  SPRAWL_TRY(simulation.add_player(at_height(centre, 0.0)));
  const Result<std::vector<Entity>> things = furnish(simulation, centre, trial.size(10'000));
  SPRAWL_TRY(things);
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {  // They come to rest.
    SPRAWL_TRY(simulation.tick());
  }

  const auto whole = std::bind_front(is_whole, std::cref(scene));
  if (!std::ranges::all_of(*things, whole)) {
    return fail("some things broke before their time");
  }
  const auto charges =
      std::ranges::count_if(*things, [&](Entity thing) { return scene.has<Explosive>(thing); });

  Result<int> spared;
  std::vector<double> samples{milliseconds_of([&] { spared = blow_up(simulation, *things); })};
  SPRAWL_TRY(spared);
  std::uint64_t seen = 0;
  const auto blasts = std::ranges::distance(scene.events<Explosion>().read(seen));
  if (const auto left = std::ranges::count_if(*things, whole); left > 0 || blasts != charges) {
    return fail("{} of {} charges went off in the tick, and {} things are whole", blasts, charges,
                left);
  }
  DebrisCounts most;
  std::size_t cleared = 0;  // Ticks, after which only the cars' wrecks are left.
  const auto waits = [&](Entity thing) { return scene.alive(thing) && !scene.has<Vehicle>(thing); };
  while (samples.size() < ticks) {
    Result<> ticked;
    samples.push_back(milliseconds_of([&] { ticked = simulation.tick(); }));
    SPRAWL_TRY(ticked);
    cleared = cleared == 0 && std::ranges::none_of(*things, waits) ? samples.size() : cleared;
    const DebrisCounts now = debris_counts(scene);
    most = {0, std::max(most.bodies, now.bodies), std::max(most.flying, now.flying)};
  }
  if (cleared == 0 || most.bodies < trial.size(1000)) {
    return fail("props are left, or only {} pieces were rigid bodies", most.bodies);
  }
  return Costs{percentile(samples, 1.0), 0.0,
               fmt::format("{} blasts in a tick of {:.1f} break all but {}; cleared in {} ticks; "
                           "{} rigid pieces, {} flying; median {:.1f}",
                           blasts, samples.front(), *spared, cleared, most.bodies, most.flying,
                           percentile(samples, 0.5))};
}

}  // namespace

Result<Costs> explode_all(const Trial& trial) {
  std::vector<Costs> ours;
  std::vector<double> peers;
  for (int round = 0; round < rounds; ++round) {
    const Result<Costs> tick = worst_tick(trial);
    SPRAWL_TRY(tick);
    ours.push_back(*tick);
    const Result<double> step = worst_peer_step(trial);
    SPRAWL_TRY(step);
    peers.push_back(*step);
  }
  const double first = peers.front() / ours.front().ours;
  std::ranges::sort(ours, {}, &Costs::ours);
  const Costs& middle = ours[rounds / 2];
  return Costs{middle.ours, percentile(peers, 0.5),
               fmt::format("{}; the first round's ratio is {:.2f}", middle.note, first)};
}

}  // namespace sprawl::bench
