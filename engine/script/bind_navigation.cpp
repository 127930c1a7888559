// Binds sight, and the plan of a journey. Journeys themselves are components.
#include "navigation/journey.hpp"
#include "navigation/sight.hpp"
#include "script/game_class.hpp"
#include "simulation/placement.hpp"

namespace sprawl {

void bind_navigation(GameClass& game) {
  using Self = const ScriptedGame&;
  game.def("sees_entity",
           [](Self self, StableId watcher, StableId target) {
             return can_see(self.scene(), self.entity(watcher), self.entity(target));
           })
      .def("sees_point",
           [](Self self, StableId watcher, const DVec3& point) {
             accept(check_place(point));
             return can_see(self.scene(), self.entity(watcher), point);
           })
      .def("way_ahead", [](Self self, StableId traveller) {
        return way_ahead(self.scene(), self.entity(traveller));
      });
}

}  // namespace sprawl
