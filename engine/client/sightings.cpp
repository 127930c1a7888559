#include "client/sightings.hpp"

#include "vehicles/cars.hpp"

namespace sprawl {

const VehiclePlan* plan_of(const Scene& scene, Entity entity) {
  const Cars::Entry* car = scene.resource<Cars>().find(scene, entity);
  return car != nullptr ? &car->plan : nullptr;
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
  const auto note = [&](Entity entity) {
    const Pose pose = chassis_pose(scene, entity, 1.0F);
    sightings.push_back(
        {scene.id_of(entity), scene.world_position(entity), pose.up(), entity == watcher->body});
  };
  if (scene.alive(watcher->body)) {
    note(watcher->body);
  }
  const DVec3 centre = sightings.empty() ? watcher->focus : sightings.front().position;
  const SectorLists& lists = simulation.sector_lists();
  std::vector<Listing> near;
  lists.within_radius(Vec3(centre - scene.origin()), radius, Kind::vehicle, near);
  for (const Listing listing : near) {
    if (const Entity entity = lists.thing(listing).entity;
        entity != watcher->body && scene.alive(entity)) {
      note(entity);
    }
  }
  return sightings;
}

}  // namespace sprawl
