// What scripts ask about the traffic. python/sprawl/_traffic.py is its public face.
#include "population/traffic.hpp"
#include "script/module.hpp"
#include "script/scripted_game.hpp"

namespace sprawl {
namespace {

using Self = const ScriptedGame&;

constexpr double widest_query = 100'000.0;  ///< Metres.

nb::tuple as_tuple(const TrafficCar& car) {
  return nb::make_tuple(car.id, car.prefab, car.position, car.direction, car.speed,
                        car.seconds_waited);
}

nb::list cars_near(Self game, const DVec3& point, double radius) {
  nb::list found;
  for (const TrafficCar& car :
       traffic_within(game.scene(), from_above(point), within(radius, 0, widest_query, "radius"))) {
    found.append(as_tuple(car));
  }
  return found;
}

nb::list lights_near(Self game, const DVec3& point, double radius) {
  nb::list found;
  for (const TrafficLight& light :
       lights_within(game.scene(), from_above(point), within(radius, 0, widest_query, "radius"))) {
    found.append(nb::make_tuple(light.position, light.direction, static_cast<int>(light.aspect)));
  }
  return found;
}

}  // namespace

void bind_traffic(nb::module_& module) {
  module.def("traffic_count", [](Self game) { return traffic_count(game.scene()); })
      .def("traffic_near", &cars_near)
      .def("traffic_lights", &lights_near)
      .def("traffic_car", [](Self game, StableId id) -> nb::object {
        const std::optional<TrafficCar> car = find_in_traffic(game.scene(), id);
        return car ? nb::object(as_tuple(*car)) : nb::none();
      });
}

}  // namespace sprawl
