#include "client/sightings.hpp"

#include "vehicles/cars.hpp"

namespace sprawl {

const VehiclePlan* plan_of(const Scene& scene, Entity entity) {
  return scene.resource<Cars>().plan_of(scene, entity);
}

Pose chassis_pose(const Scene& scene, Entity entity, float fraction) {
  const VehiclePlan* plan = plan_of(scene, entity);
  return compose(scene.transforms().between_ticks(entity, fraction),
                 plan != nullptr ? plan->mount : Pose());
}

std::vector<Sighting> vehicles_near(const Simulation& simulation, PlayerId player, float radius) {
  const Scene& scene = simulation.scene();
  const Player* watcher = scene.players().find(player);
  if (watcher == nullptr) {
    return {};
  }
  std::vector<Sighting> sightings;
  const ComponentType* people = scene.component_type("sprawl.character");
  const auto is_person = [&](Entity entity) {
    return people != nullptr && people->storage->contains(entity);
  };
  const auto note = [&](Entity entity) {
    const Pose pose = chassis_pose(scene, entity, 1.0F);
    std::string_view kind = is_person(entity) ? "pedestrian" : "car";
    if (scene.has<Vehicle>(entity)) {
      kind = vehicle_kind_names.at(std::to_underlying(scene.get<Vehicle>(entity).kind));
    }
    sightings.push_back({scene.id_of(entity), scene.world_position(entity), pose.up(),
                         entity == watcher->body, kind});
  };
  if (scene.alive(watcher->body)) {
    note(watcher->body);
  }
  const DVec3 centre = sightings.empty() ? watcher->focus : sightings.front().position;
  const SectorLists& lists = simulation.sector_lists();
  std::vector<Listing> near;
  lists.within_radius(Vec3(centre - scene.origin()), radius, Kind::vehicle | Kind::pedestrian,
                      near);
  for (const Listing listing : near) {
    const Thing thing = lists.thing(listing);
    if (thing.entity != watcher->body && scene.alive(thing.entity) &&
        (thing.kind == Kind::vehicle ||
         (is_person(thing.entity) && scene.transforms().parent(thing.entity) == no_entity))) {
      note(thing.entity);
    }
  }
  return sightings;
}

}  // namespace sprawl
