// What scripts ask about pedestrians and parking. python/sprawl/_kerbside.py is its public face.
#include "characters/character.hpp"
#include "population/generators.hpp"
#include "scene/dwindling.hpp"
#include "scene/spawner.hpp"
#include "script/module.hpp"
#include "script/scripted_game.hpp"

namespace sprawl {
namespace {

constexpr double widest_query = 100'000.0;  ///< Metres.

nb::list pedestrians_near(const ScriptedGame& game, const DVec3& point, double radius) {
  nb::list found;
  for (const Resident& person : pedestrian_census(game.scene(), from_above(point),
                                                  within(radius, 0, widest_query, "radius"))) {
    found.append(nb::make_tuple(person.id, person.position));
  }
  return found;
}

nb::list berths_near(const ScriptedGame& game, const DVec3& point, double radius) {
  nb::list found;
  for (const Berth& berth :
       berths_within(game.scene(), from_above(point), within(radius, 0, widest_query, "radius"))) {
    found.append(nb::make_tuple(static_cast<int>(berth.kind), berth.position, berth.direction,
                                berth.vehicle));
  }
  return found;
}

/// For tests: the places and drawn sizes of the population's vehicles and unseated people, by id.
nb::dict population_drawn(const ScriptedGame& game) {
  const Scene& scene = game.scene();
  nb::dict found;
  for (const Entity entity : scene.registry().view<const Transient>()) {
    if (scene.registry().any_of<Dwindling, Character>(entity) &&
        scene.transforms().parent(entity) == no_entity) {
      found[nb::int_(scene.id_of(entity))] = nb::make_tuple(
          scene.world_position(entity), drawn_size(scene, entity), scene.has<Character>(entity));
    }
  }
  return found;
}

}  // namespace

void bind_kerbside(nb::module_& module) {
  module.def("pedestrians_near", &pedestrians_near)
      .def("berths_near", &berths_near)
      .def("population_drawn", &population_drawn);
}

}  // namespace sprawl
