#include "cluster/crossings.hpp"

#include "characters/character.hpp"
#include "combat/components.hpp"
#include "core/log.hpp"
#include "effects/sky.hpp"
#include "physics/body_components.hpp"
#include "population/districts.hpp"
#include "replication/own_state.hpp"
#include "scene/cases.hpp"
#include "scene/foreign.hpp"
#include "scene/hierarchy.hpp"
#include "scene/spawner.hpp"
#include "simulation/fit_changes.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

bool must_stay(const Scene& scene, Entity root) {
  const auto* projectile = scene.registry().try_get<Projectile>(root);
  const auto* person = scene.registry().try_get<Character>(root);
  return (projectile != nullptr && !projectile->resting) || scene.has<Guided>(root) ||
         (person != nullptr && person->limp && !person->dead);
}

/// In a straight line, turning as it did.
void carry_on(Scene& scene, Entity root, float seconds) {
  Pose pose = scene.transforms().local(root);
  pose.position += velocity_of_tree(scene, root) * seconds;
  const Vec3 spin = scene.has<Vehicle>(root) ? scene.get<Vehicle>(root).spin : Vec3();
  if (const float rate = glm::length(spin); rate > 1e-6F) {
    pose.rotation = glm::normalize(glm::angleAxis(rate * seconds, spin / rate) * pose.rotation);
  }
  scene.transforms().teleport(root, pose);
}

}  // namespace

std::vector<Wanderer> find_strays(Scene& scene, double margin) {
  const Rect area = scene.resource<Territory>().area.grown(margin);
  std::map<StableId, Wanderer> trees;
  for (const auto& [id, place] : scene.resource<WorldMemory>().outside(scene, area)) {
    trees[id] = {id, place};
  }
  std::vector<Wanderer> strays;
  for (const Player& player : scene.players().all()) {
    const Entity root = scene.alive(player.body) ? root_of(scene, player.body) : no_entity;
    const DVec2 place =
        root == no_entity
            ? from_above(player.focus)
            : from_above(scene.origin() + DVec3(scene.transforms().local(root).position));
    if (player.id >= first_stand_in || area.contains(place)) {
      continue;
    }
    Wanderer& stray = root == no_entity ? strays.emplace_back() : trees[scene.id_of(root)];
    stray.root = scene.id_of(root);
    stray.place = place;
    stray.players.push_back(std::to_underlying(player.id));
  }
  for (auto& [id, stray] : trees) {
    if (const Entity root = scene.find(id); root == no_entity || !must_stay(scene, root)) {
      strays.push_back(std::move(stray));
    }
  }
  return strays;
}

Vec3 velocity_of_tree(const Scene& scene, Entity root) {
  return scene.has<Vehicle>(root)     ? scene.get<Vehicle>(root).velocity
         : scene.has<Character>(root) ? scene.get<Character>(root).velocity
         : scene.has<Body>(root)      ? scene.get<Body>(root).velocity
                                      : Vec3();
}

Result<> unpack_tree(Scene& scene, std::span<const std::byte> bytes, bool needed, int ticks_late) {
  std::optional<StoredTree> read = from_bytes<StoredTree>(bytes);
  if (!read) {
    return fail("a tree from another cell is damaged");
  }
  WorldChanges changes{.trees = {std::move(*read)}};
  for (const std::string& loss : fit_changes(changes, scene)) {
    log_warning("{}", loss);
  }
  const StoredTree& tree = changes.trees.front();
  const bool present = needed || tree.blueprint.kind == Blueprint::Kind::none ||
                       scene.resource<ActiveSectors>().stream.is_active(tree.sector);
  SPRAWL_TRY(scene.resource<WorldMemory>().take_in(scene, tree, present));
  if (const Entity root = scene.find(tree.id); root != no_entity) {
    carry_on(scene, root, static_cast<float>(ticks_late) * tick_seconds);
  }
  return {};
}

Result<> seat_player(Simulation& simulation, PlayerId id, const DVec3& focus, StableId body,
                     std::span<const std::byte> exact) {
  Scene& scene = simulation.scene();
  if (id >= first_stand_in || scene.players().find(id) != nullptr) {
    return fail("the player {} is here already", std::to_underlying(id));
  }
  scene.players().add_as(id, focus);
  const Sector sector = Sector::containing(from_above(focus));
  if (body != 0 && (scene.find(body) == no_entity ||
                    !scene.resource<ActiveSectors>().stream.is_active(sector))) {
    SPRAWL_TRY(settle_sectors(scene));
  }
  Player& player = *scene.players().find(id);
  player.body = scene.find(body);
  settle_cases(scene);
  SPRAWL_TRY(scene.resource<Cars>().update(scene));
  std::optional<OwnState> now = OwnState::of(scene, player);
  if (std::optional<OwnState> state = OwnState::read(exact); state && now) {
    state->pose() = now->pose();
    state->give_to(scene, player.body);
  }
  return {};
}

void skip_to_tick(Scene& scene, std::uint64_t tick) {
  const std::uint64_t first = scene.clock().ticks / ticks_per_second;
  const auto pass_time = [&](auto& clocks) {
    for (auto& clock : clocks) {
      for (std::uint64_t second = first; second < tick / ticks_per_second; ++second) {
        clock.hour = hour_after_tick(clock.hour, clock.day_minutes, ticks_per_second - 1);
      }
    }
  };
  pass_time(scene.registry().storage<Sky>());
  pass_time(scene.registry().storage<Population>());
  scene.resume(tick, scene.ids_issued());
}

Bytes unseat_player(Simulation& simulation, PlayerId id) {
  Scene& scene = simulation.scene();
  Bytes exact;
  if (const Player* player = scene.players().find(id)) {
    if (const std::optional<OwnState> state = OwnState::of(scene, *player)) {
      state->write(exact);
    }
    simulation.set_autopilot(id, false);
    scene.players().remove(id);
    scene.resource<PlayerOrders>().erase(id);
  }
  return exact;
}

}  // namespace sprawl
