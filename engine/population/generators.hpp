// Where vehicles come from that stand and wait: generators that a game places, and those that every
// bay and mooring of the map has. See docs/generators.md. Positions are in world metres.
#pragma once

#include <memory>
#include <string>

#include "population/pedestrians.hpp"
#include "world/street_tile.hpp"

namespace sprawl {

class CookedWorld;

/// "sprawl.generator". Makes a vehicle at its entity, facing the same way.
struct Generator {
  /// The first rule that holds it back, in the order in which they are tried.
  enum class Waiting : std::uint8_t {

    vehicle,
    uses,
    timer,
    player,
    too_close,
    seen,
    ground,
    model,
    car_park,
    space,
  };

  std::string model;       ///< A prefab. Empty draws one that suits the district.
  std::int32_t uses = -1;  ///< Left; -1 for no end.
  // Metres from the nearest player.
  float range = 200.0F;
  float too_close = 40.0F;
  bool hidden = false;  ///< It also waits until no player can see the place.
  // Seconds.
  float timer = 0.0F;   ///< Left.
  float delay = 60.0F;  ///< What the timer is set to when its vehicle is taken, moved or destroyed.
  bool force = false;   ///< Waives the distances and the timer, once.
  // The shares of its vehicles.
  float locked = 0.0F;
  float alarmed = 0.0F;

  StableId vehicle = 0;   ///< The one that stands there.
  std::int32_t made = 0;  ///< How many so far.
  Waiting waiting = Waiting::player;
  std::int32_t timed_to = 0;  ///< The tick for which `timer` holds, so that it runs on in sleep.
};

/// "sprawl.car_park". No generator in this box round its entity fires while it is full.
struct CarPark {
  Vec3 size{40.0F, 10.0F, 40.0F};
  std::int32_t capacity = 20;
};

/// A bay or a mooring of the map.
struct Berth {
  PlaceKind kind = PlaceKind::kerb;
  DVec3 position{};
  Vec3 direction{};
  StableId vehicle = 0;  ///< What its generator keeps there, in any tier.
};

/// Those within `radius` metres of `centre`, seen from above, as far as there is a population.
[[nodiscard]] std::vector<Berth> berths_within(Scene& scene, const DVec2& centre, double radius);
/// The vehicles of all those.
[[nodiscard]] std::vector<Resident> parked_census(Scene& scene);

/// The scene needs `add_vehicles` and `add_districts` first. `world` may be null.
void add_generators(Scene& scene, std::shared_ptr<const CookedWorld> world, std::uint64_t seed);

}  // namespace sprawl
