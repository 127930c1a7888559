// The `bodies` workload: 10,000 boxes of 1 m, 2 m apart, blasted at once. None may sleep. Sprawl's
// step is a whole tick of a simulation, which ends with each entity at its body's pose.
#include <cmath>

#include "blasted_boxes.hpp"
#include "core/random.hpp"
#include "jolt_peer.hpp"
#include "measure.hpp"
#include "physics/body_systems.hpp"
#include "scene/scene.hpp"
#include "simulation/simulation.hpp"

namespace sprawl::bench {
namespace {

constexpr int steps = blasted_steps;
constexpr float spacing = 2.0F;       ///< Metres.
constexpr float blast_speed = 20.0F;  ///< Metres a second, at most.

Entity add_entity(Scene& scene, const BoxBody& box) {
  // Bodies are made in order of id, and the same order makes Jolt's results the same.
  const Entity entity = scene.create({.pose = {box.pose.position}, .id = scene.entity_count() + 1});
  scene.add(entity, Collider{.size = 2.0F * box.half_size});
  scene.add(entity, Body{.kind = box.mass > 0.0F ? BodyKind::dynamic : BodyKind::fixed,
                         .mass = box.mass,
                         .friction = box.friction,
                         .may_sleep = box.may_sleep,
                         .velocity = box.velocity});
  return entity;
}

}  // namespace

std::vector<BoxBody> blasted_boxes(std::size_t count) {
  Random random(3);
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
  std::vector<BoxBody> boxes;
  boxes.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 place = (Vec2(index % side, index / side) + 0.5F - Vec2(side) / 2.0F) * spacing;
    const Vec3 away = at_height(glm::normalize(place), random.between(0.3F, 1.0F));
    boxes.push_back({.pose = {at_height(place, 0.5F)},
                     .velocity = glm::normalize(away) * blast_speed * random.between(0.25F, 1.0F),
                     .may_sleep = false});
  }
  return boxes;
}

Result<Costs> bodies(const Trial& trial) {
  const std::vector<BoxBody> boxes = blasted_boxes(trial.size(10'000));
  JoltPeer peer(trial.threads);
  peer.add_boxes(boxes);
  Jobs jobs(trial.threads);
  Simulation simulation(jobs);
  add_entity(simulation.scene(), level_ground);
  std::vector<Entity> entities;
  entities.reserve(boxes.size());
  for (const BoxBody& box : boxes) {
    entities.push_back(add_entity(simulation.scene(), box));
  }

  // A step each in turn. Sprawl makes its bodies in its first tick, which counts against it.
  Costs costs;
  for (int step = 0; step < steps; ++step) {
    Result<> stepped;
    costs.ours += milliseconds_of([&] { stepped = simulation.tick(); }) / steps;
    SPRAWL_TRY(stepped);
    costs.peer += milliseconds_of([&] { stepped = peer.step(); }) / steps;
    SPRAWL_TRY(stepped);
  }

  const std::vector<Vec3> expected = peer.positions();
  for (std::size_t box = 0; box < boxes.size(); ++box) {
    const Vec3 position = simulation.scene().transforms().world(entities[box]).position;
    if (position != expected[box]) {
      return fail("the two sides put box {} {} m apart", box,
                  glm::distance(position, expected[box]));
    }
  }
  return costs;
}

}  // namespace sprawl::bench
