// The `explode-all` workload: 1,000 cars and 9,000 props in the middle of the default city all lose
// their last point in one tick. Its cost is the worst tick from then until the last has gone off
// and the debris has had time to land.
#include <algorithm>

#include "blasted_boxes.hpp"
#include "combat/breakables.hpp"
#include "combat/combat.hpp"
#include "combat/components.hpp"
#include "combat/debris.hpp"
#include "default_world.hpp"
#include "jolt_peer.hpp"
#include "measure.hpp"
#include "scene/scene.hpp"

namespace sprawl::bench {
namespace {

constexpr double plot = 6.0;        ///< Metres; the side of a square for a car, or for nine props.
constexpr double farthest = 300.0;  ///< Metres from the player; all of that is active.
constexpr int ticks = 420;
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
  return scene.alive(thing) && scene.has<Health>(thing) &&
         scene.get<Health>(thing).state != Condition::wrecked;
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

}  // namespace

Result<Costs> explode_all(const Trial& trial) {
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

  std::vector<double> samples;
  int last_tick = 0;
  DebrisCounts most;
  for (int tick = 0; tick < ticks; ++tick) {
    Result<> ticked;
    samples.push_back(milliseconds_of([&] {
      for (const Entity thing : tick == 0 ? std::span(*things) : std::span<const Entity>()) {
        damage(scene, thing, 1e6F, Harm::blast);
      }
      ticked = simulation.tick();
    }));
    SPRAWL_TRY(ticked);
    const DebrisCounts now = debris_counts(scene);
    most = {0, std::max(most.bodies, now.bodies), std::max(most.flying, now.flying)};
    const bool going = std::ranges::any_of(*things, std::bind_front(is_whole, std::cref(scene)));
    last_tick = going ? tick + 1 : last_tick;
  }
  if (last_tick == ticks || most.bodies < trial.size(1000)) {
    return fail("not all went off, or only {} pieces were rigid bodies", most.bodies);
  }
  const Result<double> peer = worst_peer_step(trial);
  SPRAWL_TRY(peer);
  return Costs{
      percentile(samples, 1.0), *peer,
      fmt::format("all off in {:.1f} s; {} rigid pieces, {} flying; median {:.1f}",
                  last_tick * tick_seconds, most.bodies, most.flying, percentile(samples, 0.5))};
}

}  // namespace sprawl::bench
