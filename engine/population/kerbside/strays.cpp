#include "population/kerbside/strays.hpp"

#include <algorithm>

#include "characters/character.hpp"
#include "scene/dwindling.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl::kerbside {
namespace {

/// Metres.
struct StraySettings {
  double reach = 60.0;      ///< From a stray to a pavement that it makes for.
  double forgotten = 80.0;  ///< From a player, beyond which a person may go once out of sight.
  float height = 1.8F;      ///< Of a person.
};
constexpr StraySettings settings;

/// It runs to the nearest pavement on its own feet, and then along it, away from the player.
std::optional<Pedestrian> lead_back(Scene& scene, const Streets& streets, Entity entity) {
  const DVec3 foot = scene.world_position(entity);
  const DVec3 threat = std::ranges::min(scene.players().all(), {}, [&](const Player& player) {
                         return glm::distance(player.focus, foot);
                       }).focus;
  auto& character = scene.registry().get<Character>(entity);
  const auto pavement = streets.nearest_pavement(foot, settings.reach);
  const WayPlace goal =
      pavement ? pavement->first.at(pavement->second) : WayPlace{foot + (foot - threat)};
  const Vec3 path(goal.position - foot);
  if (!pavement || glm::length(path) > goal.room + 0.6F || character.stance != Footing::standing) {
    character.wanted_velocity = path * (character.run_speed / (glm::length(path) + 1e-3F));
    return std::nullopt;
  }
  character.wanted_velocity = {};
  const Walker walker =
      new_walker(scene.id_of(entity), pavement->first, pavement->second, scene.clock().ticks);
  Pedestrian person = pedestrian_from(walker, entity, foot);
  person.velocity = from_above(character.velocity);
  person.facing = glm::normalize(from_above(scene.transforms().local(entity).forward()) + 1e-4F);
  frighten(person, threat);
  scene.add(entity, Guided{character.velocity});
  return person;
}

}  // namespace

float drawn_within(const Scene& scene, Entity person) {
  return (scene.has<Dwindling>(person) ? scene.get<Dwindling>(person) : Dwindling{}).gone_at;
}

bool is_forgotten(const Scene& scene, Entity person) {
  const DVec3 foot = scene.world_position(person);
  return distance_to_players(scene, foot) > settings.forgotten &&
         !in_plain_view(scene, foot, settings.height, drawn_within(scene, person));
}

std::vector<Pedestrian> guide_strays(Scene& scene, const Streets& streets) {
  std::vector<std::pair<StableId, Entity>> strays;
  for (const Entity entity :
       scene.registry().view<const Character, const Transient>(entt::exclude<Guided>)) {
    if (scene.transforms().parent(entity) == no_entity) {
      strays.emplace_back(scene.id_of(entity), entity);
    }
  }
  std::ranges::sort(strays);
  std::vector<Pedestrian> arrived;
  for (const auto& [id, entity] : strays) {
    const Character& character = scene.get<Character>(entity);
    if (is_forgotten(scene, entity)) {
      scene.destroy(entity);
    } else if (!character.dead && character.stance != Footing::down &&
               character.stance != Footing::rising) {
      if (const std::optional<Pedestrian> person = lead_back(scene, streets, entity)) {
        arrived.push_back(*person);
      }
    }
  }
  return arrived;
}

}  // namespace sprawl::kerbside
