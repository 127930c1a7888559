#include "replication/presence.hpp"

#include "vehicles/vehicle_systems.hpp"

namespace sprawl {

void add_presences(Scene& scene) {
  constexpr const char* name = "sprawl.presence";
  const FieldRules unsaved{.saved = false};
  if (!scene.has_component_type(name)) {
    scene.register_component(SchemaOf<Presence>(name)
                                 .field("number", &Presence::number, unsaved)
                                 .field("name", &Presence::name, unsaved)
                                 .field("team", &Presence::team, unsaved)
                                 .field("body", &Presence::body, unsaved)
                                 .field("frozen", &Presence::frozen, unsaved)
                                 .field("autopilot", &Presence::autopilot, unsaved));
  }
}

void update_presences(Scene& scene) {
  const auto& orders = scene.resource<PlayerOrders>();
  const auto& autopilots = scene.resource<Autopilots>();
  for (auto [entity, presence] : scene.registry().storage<Presence>().each()) {
    if (const Player* player = scene.players().find(static_cast<PlayerId>(presence.number))) {
      const auto told = orders.find(player->id);
      const std::tuple now(scene.id_of(player->body), told != orders.end() && told->second.frozen,
                           autopilots.contains(player->id));
      if (auto kept = std::tie(presence.body, presence.frozen, presence.autopilot); kept != now) {
        kept = now;
        scene.touch(entity);
      }
    }
  }
}

}  // namespace sprawl
