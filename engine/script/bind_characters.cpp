// Binds people: their seats, their falls, and the news of both.
#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "script/game_class.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

using Self = const ScriptedGame&;

/// A resource: how far scripts have read each of the room's events.
struct PeopleInboxes {
  std::uint64_t alighted = 0;
  std::uint64_t boarded = 0;
  std::uint64_t locked_out = 0;
  std::uint64_t run_over = 0;
  std::uint64_t landed = 0;
};

Entity person_of(Self game, StableId id) {
  const Entity entity = game.entity(id);
  if (!game.scene().has<Character>(entity)) {
    throw ScriptFailure("only a person, which has a 'character', can do that");
  }
  return entity;
}

/// Each is an event's name, a person, a vehicle or zero, and a number.
nb::list take_news(Self game) {
  nb::list news;
  Scene& scene = game.scene();
  auto& seen = scene.has_resource<PeopleInboxes>() ? scene.resource<PeopleInboxes>()
                                                   : scene.add_resource<PeopleInboxes>();
  const auto tell = [&](const char* name, Entity person, Entity vehicle, float number) {
    news.append(nb::make_tuple(name, scene.id_of(person), scene.id_of(vehicle), number));
  };
  for (const Alighted& event : scene.events<Alighted>().read(seen.alighted)) {
    tell("alighted", event.person, event.vehicle, 0.0F);
  }
  for (const Boarded& event : scene.events<Boarded>().read(seen.boarded)) {
    tell("boarded", event.person, event.vehicle, 0.0F);
  }
  for (const LockedOut& event : scene.events<LockedOut>().read(seen.locked_out)) {
    tell("locked_out", event.person, event.vehicle, 0.0F);
  }
  for (const RunOver& event : scene.events<RunOver>().read(seen.run_over)) {
    tell("run_over", event.person, event.vehicle, event.speed);
  }
  for (const HardLanding& event : scene.events<HardLanding>().read(seen.landed)) {
    tell("hard_landing", event.person, no_entity, event.speed);
  }
  return news;
}

bool enter_vehicle(Self game, StableId person, StableId vehicle, bool passenger) {
  if (!game.scene().has<Vehicle>(game.entity(vehicle)) &&
      seats_of(game.scene(), game.entity(vehicle)).empty()) {
    throw ScriptFailure("a person can enter only a vehicle, or something with a 'seat'");
  }
  const Result<> entered = enter(game.changing(), person_of(game, person), game.entity(vehicle),
                                 passenger ? SeatChoice::passenger : SeatChoice::driver);
  return entered.has_value();
}

std::vector<StableId> riders(Self game, StableId vehicle) {
  std::vector<StableId> ids;
  for (const Entity rider : riders_of(game.scene(), game.entity(vehicle))) {
    ids.push_back(game.scene().id_of(rider));
  }
  return ids;
}

/// Binds a function from one entity to another.
template <auto Relation>
StableId related(Self game, StableId id) {
  return game.scene().id_of(Relation(game.scene(), game.entity(id)));
}

}  // namespace

void bind_characters(GameClass& game) {
  game.def("take_people_news", take_news)
      .def("enter", enter_vehicle)
      .def("get_out",
           [](Self self, StableId id) { return leave(self.changing(), person_of(self, id)); })
      .def("knock_down",
           [](Self self, StableId id, const Vec3& velocity) {
             const Entity person = person_of(self, id);
             knock_down(self.changing(), person,
                        velocity * self.scene().get<Character>(person).mass);
           })
      .def("gesture",
           [](Self self, StableId id, const std::string& clip) {
             play_gesture(self.changing(), person_of(self, id), clip);
           })
      .def("riders", riders)
      .def("driver_of", related<driver_of>)
      .def("vehicle_of", related<vehicle_of>)
      .def("vehicle_in_reach", related<vehicle_in_reach>)
      .def("character_of",
           [](Self self, std::uint32_t number) {
             return self.scene().id_of(character_of(self.scene(), self.player(number)));
           })
      .def("set_body", [](Self self, std::uint32_t number,
                          StableId id) { self.player(number).body = self.changing().find(id); })
      .def("aim", [](Self self, std::uint32_t number) { return self.player(number).input.aim(); })
      .def("set_aim", [](Self self, std::uint32_t number, const Vec3& direction) {
        std::ignore = self.changing();
        self.player(number).input.aim_along(direction);
      });
}

}  // namespace sprawl
