// Getting in and out of vehicles.
#include <algorithm>

#include "characters/people.hpp"
#include "physics/body_trees.hpp"
#include "scene/concealed.hpp"
#include "scene/foreign.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/spawner.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

Player* player_of(Scene& scene, Entity person) {
  for (Player& player : scene.players().all()) {
    if (character_of(scene, player) == person) {
      return &player;
    }
  }
  return nullptr;
}

bool is_a_players_body(const Scene& scene, Entity entity) {
  return std::ranges::contains(scene.players().all(), entity, &Player::body);
}

/// For a vehicle whose prefab has none.
Entity add_hidden_seat(Scene& scene, Entity vehicle) {
  Pose pose = vehicle_facts(scene, vehicle).value_or(VehicleFacts()).mount;
  const Entity seat = scene.create({pose, vehicle});
  scene.add(seat, NodeName{"seat"});
  scene.add(seat, Seat{.driver = true, .hidden = true});
  return seat;
}

Result<Entity> choose_seat(Scene& scene, Entity vehicle, SeatChoice choice) {
  const std::vector<Entity> seats = seats_of(scene, vehicle);
  const bool drives = choice == SeatChoice::driver;
  if (seats.empty() && !scene.has<Vehicle>(vehicle)) {
    return fail("it is no vehicle, and has no seat");
  }
  if (drives && is_a_players_body(scene, vehicle) && driver_of(scene, vehicle) == no_entity) {
    return fail("a player is driving it");
  }
  if (seats.empty() && drives) {
    return add_hidden_seat(scene, vehicle);
  }
  for (const Entity seat : seats) {
    if (scene.get<Seat>(seat).driver == drives &&
        (drives || occupant_of(scene, seat) == no_entity)) {
      return seat;
    }
  }
  return drives ? fail("it has no driver's seat") : fail("it has no free seat for a passenger");
}

Result<> check_boarding(Scene& scene, Entity person, Entity vehicle) {
  if (!scene.alive(person) || !scene.has<Character>(person)) {
    return fail("only a person, which has a 'character', can get in");
  }
  if (!scene.alive(vehicle) || lies_under(scene, vehicle, person) ||
      scene.has<Character>(vehicle)) {
    return fail("it is no vehicle, and has no seat");
  }
  if (scene.get<Character>(person).dead) {
    return fail("the person is dead");
  }
  if (vehicle_of(scene, person) == vehicle) {
    return {};
  }
  if (scene.has<VehicleState>(vehicle) && scene.get<VehicleState>(vehicle).locked) {
    sound_alarm(scene, vehicle);
    scene.events<LockedOut>().push({person, vehicle});
    return fail("it is locked");
  }
  if (scene.has<Foreign>(person) ||
      leave_to_owner(scene, vehicle, {.kind = Errand::Kind::board, .owner = scene.id_of(person)})) {
    return fail("the two are in different cells");
  }
  return {};
}

void pull_out(Scene& scene, Entity rider, Entity vehicle) {
  constexpr float shove = 2.0F;  // Metres a second.
  leave(scene, rider);
  const Vec3 away =
      level_part(pose_within(scene, rider).position - pose_within(scene, vehicle).position);
  knock_down(scene, rider,
             away * (shove * scene.get<Character>(rider).mass / std::max(glm::length(away), 0.1F)));
}

void board(Scene& scene, const Player& player, Entity person) {
  const Footing stance = scene.get<Character>(person).stance;
  const Entity vehicle = stance == Footing::down || stance == Footing::rising
                             ? no_entity
                             : vehicle_in_reach(scene, person);
  if (vehicle != no_entity && player.body == person) {
    // The events tell of the outcome.
    std::ignore =
        enter(scene, person, vehicle,
              is_a_players_body(scene, vehicle) ? SeatChoice::passenger : SeatChoice::driver);
  }
}

}  // namespace

Result<> enter(Scene& scene, Entity person, Entity vehicle, SeatChoice choice) {
  constexpr float farthest_slide = 6.0F;  // Metres.
  SPRAWL_TRY(check_boarding(scene, person, vehicle));
  const Result<Entity> seat = choose_seat(scene, vehicle, choice);
  SPRAWL_TRY(seat);
  const Entity occupant = occupant_of(scene, *seat);
  if (occupant == person) {
    return {};
  }
  if (occupant != no_entity) {
    pull_out(scene, occupant, vehicle);
  }
  if (seat_of(scene, person) != no_entity) {
    unseat(scene, person);
  }
  Player* player = player_of(scene, person);
  SPRAWL_TRY(reparent(scene, person, *seat));
  if (const Pose local = scene.transforms().local(person);
      glm::length(local.position) > farthest_slide || scene.clock().ticks == 0) {
    scene.transforms().teleport(person, {.scale = local.scale});
  }
  const bool drives = choice == SeatChoice::driver && scene.has<Vehicle>(vehicle);
  scene.events<Boarded>().push({person, vehicle, drives, scene.has<Guided>(vehicle)});
  for (const Entity taken : {person, vehicle}) {
    scene.remove<Guided>(taken);
    keep(scene, taken);
  }
  Character& character = character_in(scene, person);
  take_stance(character, Footing::seated);
  character.limp = false;
  character.wanted_velocity = character.velocity = character.stride = {};
  sound_alarm(scene, vehicle);
  if (drives) {
    start_engine(scene, vehicle);
    if (player != nullptr) {
      player->body = vehicle;
      forget_course(scene, player->id);
    }
  }
  return {};
}

void unseat(Scene& scene, Entity person) {
  const Entity vehicle = vehicle_of(scene, person);
  const bool drove = scene.get<Seat>(seat_of(scene, person)).driver;
  Player* player = player_of(scene, person);
  if (!reparent(scene, person, no_entity)) {
    return;
  }
  if (player != nullptr) {
    player->body = person;
    if (scene.resource<Autopilots>().erase(player->id) > 0) {
      player->input = {.buttons = player->input.buttons};
    }
  }
  if (drove && scene.has<Controls>(vehicle)) {
    scene.registry().get<Controls>(vehicle) = {};
  }
  Character& character = character_in(scene, person);
  take_stance(character, Footing::standing);
  character.jump = false;
  character.velocity = vehicle_velocity(scene, vehicle);
  character.stride = level_part(character.velocity);
  scene.remove<Concealed>(person);
  scene.events<Alighted>().push({person, vehicle});
}

bool leave(Scene& scene, Entity person) {
  constexpr float dive = 2.5F;  // Metres a second, away from the vehicle.
  const Entity vehicle = vehicle_of(scene, person);
  if (vehicle == no_entity) {
    return false;
  }
  Pose place = place_beside(scene, vehicle, seat_of(scene, person));
  const Vec3 away = level_part(place.position - pose_within(scene, person).position);
  unseat(scene, person);
  place.scale = scene.transforms().local(person).scale;
  scene.transforms().teleport(person, place);
  Character& character = character_in(scene, person);
  if (glm::length(character.velocity) > scene.resource<CharacterSettings>().tumbling_speed) {
    const Vec3 change =
        away * (dive / std::max(glm::length(away), 0.1F)) - character.velocity * 0.3F;
    knock_down(scene, person, change * character.mass);
  } else {
    character.velocity = character.stride = {};
  }
  return true;
}

void destroy_body(Scene& scene, const Player& player) {
  const Entity body = player.body;
  const Entity own = character_of(scene, player);
  for (const Entity rider : riders_of(scene, body)) {
    if (rider != own) {
      leave(scene, rider);
    }
  }
  scene.destroy(body);
}

void board_at_players_word(Scene& scene) {
  const auto& orders = scene.resource<PlayerOrders>();
  for (Player& player : scene.players().all()) {
    const Entity person = character_to_heed(scene, player);
    if (person == no_entity) {
      continue;
    }
    if (scene.get<Character>(person).dead) {
      scene.resource<Autopilots>().erase(player.id);
      player.input.throttle_steps = player.input.brake_steps = 0;
      player.input.steer_steps = 0;
      continue;
    }
    const auto ordered = orders.find(player.id);
    if (player.pressed(Button::enter) && (ordered == orders.end() || !ordered->second.frozen) &&
        !leave(scene, person)) {
      board(scene, player, person);
    }
  }
}

void throw_riders_in_crashes(Scene& scene, People& people) {
  const float least = scene.resource<CharacterSettings>().unseating_speed;
  for (const Contact& contact : scene.events<Contact>().read(people.contacts_seen)) {
    if (contact.speed < least || std::abs(contact.normal.y) > 0.7F) {  // A landing is no crash.
      continue;
    }
    for (const auto& [vehicle, way] :
         {std::pair(contact.first, contact.normal), std::pair(contact.second, -contact.normal)}) {
      for (const Entity rider : riders_of(scene, vehicle)) {
        knock_down(
            scene, rider,
            (way * 0.7F + upwards * 0.3F) * contact.speed * scene.get<Character>(rider).mass);
      }
    }
  }
}

}  // namespace sprawl
