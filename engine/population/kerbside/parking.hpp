// The generators of the map's bays and moorings. What stands in each follows from the seed, so
// nothing is held of them until a player is near.
#pragma once

#include "population/districts.hpp"
#include "population/generators.hpp"
#include "population/kerbside/pull_in.hpp"

namespace sprawl::kerbside {

/// A resource.
class Parking {
 public:
  explicit Parking(Scene& scene);

  /// Moves the cars that are pulling in. Call it before the physics.
  void steer_arrivals();
  /// Call it when the sector lists are up to date.
  void update();
  [[nodiscard]] std::vector<Berth> berths(const DVec2& centre, double radius);

 private:
  struct Place {
    const NearTile* tile = nullptr;
    const ParkingPlace* cooked = nullptr;
    float demand = 0.0F;  ///< The share of such places in its sector that are taken.

    [[nodiscard]] DVec3 position() const { return tile->to_world(cooked->position); }
  };
  struct Occupant {
    Entity entity = no_entity;
    DVec3 home{};
    float rank = 0.0F;  ///< It stays while the demand is above this.
    float demand = 1.0F;
  };
  struct Arrival {
    StableId place = 0;
    Entity car = no_entity;
    PullIn way;
  };
  /// Of a place whose vehicle has been taken.
  struct Turnover {
    Tile tile;
    std::uint64_t tick = 0;
  };

  template <class Visit>
  void for_each_place(Sector sector, const Visit& visit);
  [[nodiscard]] std::vector<Sector> sectors_near_players(double reach) const;
  [[nodiscard]] std::uint64_t seed_of(const Place& place) const;
  [[nodiscard]] bool is_wanted(const Place& place) const;
  [[nodiscard]] bool is_vacated(StableId place) const;
  void vacate(StableId place, const DVec3& home);
  void end_vacancies();
  [[nodiscard]] bool stays(StableId place, const Occupant& occupant);
  void fill(Sector sector, int& budget);
  [[nodiscard]] bool generate(const Place& place);
  void invite_cars();
  void invite_to(const Place& place);
  void switch_off(Entity car);

  Scene& scene_;
  Streets& streets_;
  Districts& districts_;
  Depot& depot_;
  std::map<StableId, Occupant> occupants_;  ///< By place.
  std::map<StableId, Turnover> turnovers_;
  std::vector<Arrival> arrivals_;
  std::vector<Sector> near_;  ///< Those within range of a player.
};

}  // namespace sprawl::kerbside
