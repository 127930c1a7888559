#include "population/kerbside/parking.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "population/traffic.hpp"
#include "scene/dwindling.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "world/sector_lists.hpp"

namespace sprawl::kerbside {
namespace {

/// Metres from the nearest player, unless stated.
struct ParkingSettings {
  float range = 260.0F;
  float fringe = 40.0F;  ///< Of the range, where a vehicle is too small to be noticed.
  float lag = 30.0F;
  float too_close = 40.0F;
  float height = 1.5F;  ///< Metres; of a vehicle.
  /// The shares that are taken where most is parked, by `PlaceKind`.
  std::array<float, 3> demand{0.55F, 0.65F, 0.6F};
  float most_in_sector = 50.0F;  ///< Vehicles, with no multiplier.
  // Shares of cars in the poorest district, and in the richest.
  std::array<float, 2> locked{0.1F, 0.25F};
  std::array<float, 2> alarmed{0.05F, 0.35F};
  float vacancy = 60.0F;  ///< Seconds.
  float moved = 1.0F;     ///< Metres from its place, beyond which a vehicle does not come back.
  int most_in_tick = 6;
  std::uint64_t round = 8;              ///< Ticks in which each sector has its turn,
  std::uint64_t round_among_many = 56;  ///< and the same with many players.

  float inviting = 110.0F;
  float pull_in_chance = 0.1F;    ///< For each car and each free bay that it could take.
  std::size_t most_arrivals = 2;  ///< At once, for each player.
  std::uint64_t inviting_round = 20;
};
constexpr ParkingSettings settings;

/// Stands for a place whose vehicle has been taken. It is an entity, so that it is saved.
struct Vacancy {
  float seconds = settings.vacancy;  ///< Left.
};

StableId vacancy_of(StableId place) {
  return hash_pair(place, place);
}

}  // namespace

Parking::Parking(Scene& scene)
    : scene_(scene),
      streets_(scene.resource<Streets>()),
      districts_(scene.resource<Districts>()),
      depot_(scene.resource<Depot>()) {
  scene.register_component(SchemaOf<Vacancy>("sprawl.vacancy")
                               .field("seconds", &Vacancy::seconds, {.unit = "s", .min = 0})
                               .server_only());
}

template <class Visit>
void Parking::for_each_place(Sector sector, const Visit& visit) {
  const NearTile* tile = streets_.find(tile_of(sector));
  if (tile == nullptr) {
    return;
  }
  const auto places = run_of(tile->places, tile->places_by_sector[index_in_tile(sector)]);
  const float parked = places.empty() ? 0.0F : districts_.at(sector.area().centre()).parked;
  const float most = settings.most_in_sector / static_cast<float>(places.size() + 1);
  for (const ParkingPlace& place : places) {
    const float usual = settings.demand[std::to_underlying(place.kind)];
    visit(Place{tile, &place,
                parked * (place.kind == PlaceKind::car_park ? std::min(usual, most) : usual)});
  }
}

std::vector<Sector> Parking::sectors_near_players(double reach) const {
  std::vector<Sector> sectors;
  for (const Player& player : scene_.players().all()) {
    const DVec2 focus = from_above(player.focus);
    const SectorRange range = SectorRange::touching(Rect{focus, focus}.grown(reach));
    for (int index = 0; index < range.count(); ++index) {
      sectors.push_back(range.at(index));
    }
  }
  std::ranges::sort(sectors);
  sectors.erase(std::ranges::unique(sectors).begin(), sectors.end());
  return sectors;
}

/// It decides the model and the colour, which are the same at each visit until the vehicle is
/// taken.
std::uint64_t Parking::seed_of(const Place& place) const {
  const auto turnover = turnovers_.find(place.cooked->id);
  return hash_pair(hash_pair(streets_.seed(), place.cooked->id),
                   turnover != turnovers_.end() ? turnover->second.tick : 0);
}

bool Parking::is_vacated(StableId place) const {
  return scene_.find(vacancy_of(place)) != no_entity;
}

bool Parking::is_wanted(const Place& place) const {
  return Random(streets_.seed() ^ place.cooked->id).chance(place.demand) &&
         !is_vacated(place.cooked->id);
}

void Parking::vacate(StableId place, const DVec3& home) {
  turnovers_[place] = {Tile::containing(from_above(home)), scene_.clock().ticks + 1};
  if (!is_vacated(place)) {
    scene_.add<Vacancy>(
        scene_.create({.pose = {Vec3(home - scene_.origin())}, .id = vacancy_of(place)}));
  }
}

void Parking::end_vacancies() {
  std::vector<Entity> ended;
  for (auto [entity, vacancy] : scene_.registry().view<Vacancy>().each()) {
    vacancy.seconds = std::max(vacancy.seconds - tick_seconds, 0.0F);
    if (vacancy.seconds == 0.0F) {
      ended.push_back(entity);
    }
  }
  for (const Entity entity : ended) {
    scene_.destroy(entity);
  }
  for (const std::unique_ptr<NearTile>& tile : streets_.dropped()) {
    std::erase_if(turnovers_, [&](const auto& entry) { return entry.second.tile == tile->tile; });
  }
}

bool Parking::stays(StableId place, const Occupant& occupant) {
  const Entity vehicle = occupant.entity;
  if (!scene_.alive(vehicle) || !scene_.has<Transient>(vehicle)) {
    vacate(place, occupant.home);
    return false;
  }
  const DVec3 position = scene_.world_position(vehicle);
  const double distance = distance_to_players(scene_, position);
  // One that has pulled in is drawn as far out as the traffic is.
  const float reach =
      std::max(settings.range + settings.lag, scene_.get<Dwindling>(vehicle).gone_at);
  const bool unwanted = !districts_.populated() || occupant.rank >= occupant.demand;
  if (distance <= reach && (!unwanted || distance < settings.too_close ||
                            in_plain_view(scene_, position, settings.height, reach))) {
    return true;
  }
  const auto* state = scene_.registry().try_get<VehicleState>(vehicle);
  if (glm::length(from_above(position - occupant.home)) > settings.moved ||
      (state != nullptr && state->engine == VehicleState::Engine::dead)) {
    vacate(place, occupant.home);
  }
  scene_.destroy(vehicle);
  return false;
}

bool Parking::generate(const Place& place) {
  const DVec3 position = place.position();
  const Pose pose{Vec3(position - scene_.origin()), place.cooked->rotation};
  const bool moored = place.cooked->kind == PlaceKind::mooring;
  Random random(seed_of(place));
  const VehicleModel* model = depot_.model(
      districts_.draw(from_above(position), moored ? Role::moored : Role::parked, random));
  const StableId id = hash_pair(seed_of(place), place.tile->salt);
  if (model == nullptr || (moored ? !model->floats() : !fits_a_bay(model->facts)) ||
      scene_.find(id) != no_entity || !depot_.has_ground(pose.position) ||
      !streets_.may_appear(scene_, position, settings.height, settings.range - settings.fringe) ||
      !depot_.is_clear(model->facts, pose) || depot_.in_full_car_park(pose.position)) {
    return false;
  }
  const float wealth = districts_.at(from_above(position)).wealth;
  const auto share = [&](const std::array<float, 2>& shares) {
    return model->facts.kind == VehicleKind::car ? std::lerp(shares[0], shares[1], wealth) : 0.0F;
  };
  const Entity vehicle =
      depot_.deliver(*model, {id, pose, share(settings.locked), share(settings.alarmed)}, random);
  if (vehicle == no_entity) {
    return false;
  }
  scene_.add(vehicle, Dwindling{settings.range - settings.fringe});
  if (!moored) {  // A boat rides the waves.
    scene_.add<Guided>(vehicle);
  }
  occupants_[place.cooked->id] = {vehicle, position,
                                  Random(streets_.seed() ^ place.cooked->id).unit(), place.demand};
  return true;
}

void Parking::fill(Sector sector, int& budget) {
  const bool newcomer = streets_.has_newcomer();
  const std::uint64_t rounds = scene_.clock().ticks / settings.round;
  for_each_place(sector, [&](const Place& place) {
    if (const auto held = occupants_.find(place.cooked->id); held != occupants_.end()) {
      held->second.demand = place.demand;
      return;
    }
    if (budget <= 0 || !is_wanted(place)) {
      return;
    }
    const double distance = distance_to_players(scene_, place.position());
    // One that was left empty at the fringe is blocked or in view, and is tried less often.
    const bool is_due = distance > settings.range - settings.fringe ||
                        (distance > settings.too_close && (rounds + place.cooked->id) % 8 == 0);
    if (distance <= settings.range && (newcomer || is_due) && generate(place)) {
      --budget;
    }
  });
}

void Parking::update() {
  const std::uint64_t tick = scene_.clock().ticks;
  end_vacancies();
  if (tick % settings.round == 0) {
    std::erase_if(occupants_, [&](const auto& entry) { return !stays(entry.first, entry.second); });
  }
  if (!districts_.populated()) {
    return;
  }
  const bool newcomer = streets_.has_newcomer();
  int budget = newcomer ? std::numeric_limits<int>::max()
                        : settings.most_in_tick * static_cast<int>(scene_.players().all().size());
  const bool many = scene_.players().are_many();
  const std::uint64_t round = many ? settings.round_among_many : settings.round;
  if (!many || tick % round == 0) {
    near_ = sectors_near_players(settings.range);
  }
  for (std::uint64_t turn = tick; const Sector sector : near_) {
    if (newcomer || turn++ % round == 0) {
      fill(sector, budget);
    }
  }
  if (tick % settings.inviting_round == 0 && !many) {
    invite_cars();
  }
}

void Parking::invite_cars() {
  for (const Sector sector : sectors_near_players(settings.inviting)) {
    for_each_place(sector, [&](const Place& place) {
      if (arrivals_.size() < settings.most_arrivals * scene_.players().all().size() &&
          place.cooked->kind == PlaceKind::kerb && place.demand > 0.0F &&
          distance_to_players(scene_, place.position()) < settings.inviting &&
          !occupants_.contains(place.cooked->id) && !is_vacated(place.cooked->id)) {
        invite_to(place);
      }
    });
  }
}

void Parking::invite_to(const Place& place) {
  constexpr float behind = 26.0F;  // Metres from the bay to the middle of where its cars come from.
  const Pose bay{Vec3(place.position() - scene_.origin()), place.cooked->rotation};
  const auto& lists = scene_.resource<SectorLists>();
  std::vector<Listing> found;
  lists.within_radius(bay.apply({0.0F, 0.0F, behind}), behind / 2.0F, Kind::vehicle, found);
  std::ranges::sort(found, {}, [&](Listing listing) { return lists.thing(listing).id; });
  for (const Listing listing : found) {
    const Thing car = lists.thing(listing);
    if (!Random(hash_pair(car.id, place.cooked->id)).chance(settings.pull_in_chance) ||
        !scene_.alive(car.entity) || !scene_.has<Guided>(car.entity)) {
      continue;
    }
    const std::optional<PullIn> way =
        PullIn::plan(scene_, car.entity, place.position(), bay.rotation);
    if (way && !depot_.in_full_car_park(bay.position) && take_from_traffic(scene_, car.entity)) {
      arrivals_.push_back({place.cooked->id, car.entity, *way});
      occupants_[place.cooked->id] = {car.entity, place.position()};
      return;
    }
  }
}

/// The driver gets out on the side of the pavement, and walks off.
void Parking::switch_off(Entity car) {
  for (const Entity node : scene_.transforms().subtree(car)) {
    if (scene_.alive(node) && scene_.has<Character>(node)) {
      scene_.destroy(node);
    }
  }
  if (scene_.has<VehicleState>(car)) {
    scene_.edit<VehicleState>(
        car, [](VehicleState& state) { state.engine = VehicleState::Engine::off; });
  }
  constexpr float clearance = 0.35F;  // Metres from the door to the middle of a person.
  if (const std::optional<VehicleFacts> facts = vehicle_facts(scene_, car)) {
    add_passer_by(scene_, scene_.world_position(car), facts->bounds.size().x / 2.0F + clearance);
  }
}

void Parking::steer_arrivals() {
  std::erase_if(arrivals_, [&](Arrival& arrival) {
    if (!scene_.alive(arrival.car) || !scene_.has<Guided>(arrival.car)) {
      return true;
    }
    const PullIn::Progress progress = arrival.way.steer(scene_, arrival.car);
    if (progress == PullIn::Progress::parked) {
      switch_off(arrival.car);
    } else if (progress == PullIn::Progress::blocked) {
      // It is an obstacle like any other now, which goes as soon as nobody looks.
      scene_.remove<Guided>(arrival.car);
      occupants_[arrival.place].rank = std::numeric_limits<float>::max();
    }
    return progress != PullIn::Progress::moving;
  });
}

std::vector<Berth> Parking::berths(const DVec2& centre, double radius) {
  std::vector<Berth> found;
  const auto add = [&](const Place& place) {
    const DVec3 position = place.position();
    if (glm::distance(from_above(position), centre) > radius) {
      return;
    }
    StableId vehicle = 0;
    if (const auto held = occupants_.find(place.cooked->id); held != occupants_.end()) {
      vehicle = scene_.id_of(held->second.entity);
    } else if (distance_to_players(scene_, position) > settings.range - settings.fringe &&
               is_wanted(place)) {
      vehicle = hash_pair(seed_of(place), place.tile->salt);
    }
    found.push_back(
        {place.cooked->kind, position, place.cooked->rotation * Vec3(0, 0, -1), vehicle});
  };
  for (const auto& [tile, near] : streets_.tiles()) {
    for (int index = 0; index < sectors_per_tile; ++index) {
      for_each_place(sector_in_tile(tile, index), add);
    }
  }
  return found;
}

}  // namespace sprawl::kerbside
