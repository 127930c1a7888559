// Which breakables a tick's blasts break. Threads judge them, and they then break in the blasts'
// order.
#include <algorithm>
#include <ranges>

#include "combat/blasts.hpp"
#include "combat/breakables.hpp"
#include "combat/breaking.hpp"
#include "combat/components.hpp"
#include "combat/explosions.hpp"
#include "scene/scene.hpp"
#include "world/sector_lists.hpp"

namespace sprawl {
namespace {

constexpr float blast_speed = 14.0F;         ///< Metres a second, of what is at the centre.
constexpr std::size_t cleared_at_once = 60;  ///< In the tick of the blasts.
constexpr std::size_t cleared_a_tick = 200;  ///< In each after it.
constexpr std::size_t props_a_job = 128;
constexpr std::uint32_t unbroken = ~0U;

/// A breakable near the blasts.
struct Prop {
  Entity entity = no_entity;  ///< If it is no fixture.
  Box bounds;
  float strength = 0.0F;  ///< The damage that breaks it. Below zero if it is broken already.
  std::uint32_t broken_by = unbroken;
};

/// What the judges read, instead of a scene that is changing.
struct Survey {
  std::vector<Fixture> fixtures;
  std::vector<Prop> props;    ///< One for each of the fixtures, and then the others by entity.
  std::vector<Entity> spent;  ///< Charges that their own blast destroys, in ascending order.

  /// Infinite if it cannot break.
  [[nodiscard]] float strength_of(Entity entity) const {
    const auto entities = std::span(props).subspan(fixtures.size());
    const auto found = std::ranges::lower_bound(entities, entity, {}, &Prop::entity);
    return std::ranges::binary_search(spent, entity)            ? 0.0F
           : found != entities.end() && found->entity == entity ? found->strength
                                                                : INFINITY;
  }
};

void survey_fixtures(Scene& scene, std::span<const Box> areas, Survey& survey) {
  for (const Box& area : areas) {
    for (const Fixture& fixture : fixtures_within(scene.resource<PhysicsWorld>(), area)) {
      if (const Breakable* breakable = breakable_of(scene, fixture)) {
        survey.fixtures.push_back(fixture);
        survey.props.push_back({no_entity, fixture.bounds, breakable->blast});
      }
    }
  }
}

void survey_entities(const Scene& scene, const Blasts& blasts, Survey& survey) {
  const auto& lists = scene.resource<SectorLists>();
  std::vector<Listing> listings;
  std::vector<Listing> some;
  for (const Box& area : blasts.areas()) {
    some.clear();
    lists.within_box(area, Kind::object, some);
    listings.append_range(some);
  }
  std::ranges::sort(listings);
  listings.erase(std::ranges::unique(listings).begin(), listings.end());
  std::vector<Prop>& props = survey.props;
  props.reserve(props.size() + listings.size());
  for (const Listing listing : listings) {
    const Thing thing = lists.thing(listing);
    if (const Entity entity = breakable_of(scene, thing.entity); entity != no_entity) {
      props.push_back({entity, thing.bounds,
                       scene.has<Shattered>(entity) ? -1.0F : scene.get<Breakable>(entity).blast});
    }
  }
  if (const auto entities = std::span(props).subspan(survey.fixtures.size());
      !std::ranges::is_sorted(entities, {}, &Prop::entity)) {
    std::ranges::sort(entities, {}, &Prop::entity);
  }
  for (std::size_t index = 0; index < blasts.size(); ++index) {
    if (!scene.has<Health>(blasts[index].source)) {
      survey.spent.push_back(blasts[index].source);
    }
  }
  std::ranges::sort(survey.spent);
}

/// The ticks that a prop waits, after so many others.
int wait_of(std::size_t count) {
  return count < cleared_at_once
             ? 0
             : pause_after_blasts + static_cast<int>((count - cleared_at_once) / cleared_a_tick);
}

Vec3 eye_of(const Blast& blast) {
  return blast.centre + Vec3(0.0F, 0.3F, 0.0F);
}

float share_of(const Blast& blast, const Prop& prop) {
  return blast.share_at(prop.bounds.nearest(blast.centre));
}

/// One thing that has blown up, or that the blast breaks too, is no shield.
bool is_shielded(const Survey& survey, const PhysicsWorld& physics, const Prop& prop,
                 const Blast& blast) {
  constexpr float own = 0.1F;  // Metres round its bounds, within which a ray has reached it.
  const Vec3 from = eye_of(blast);
  const Vec3 path = prop.bounds.centre() - from;
  const Vec3 half_size = prop.bounds.size() / 2.0F + own;
  const Vec3 inside = half_size / glm::max(glm::abs(path), Vec3(1e-6F));
  const float outside = 1.0F - std::min({inside.x, inside.y, inside.z});  // A share of the path.
  const auto wall = outside > 0.0F ? physics.cast_ray(from, path * outside,
                                                      {.moving = false, .except = blast.body})
                                   : std::nullopt;
  if (!wall) {
    return false;
  }
  const bool gives_way = survey.strength_of(Entity{physics.owner(wall->body)}) <=
                         std::max(blast.damage * blast.share_at(wall->position), 0.0F);
  return !gives_way || physics.cast_ray(wall->position, from + path * outside - wall->position,
                                        {.moving = false, .except = wall->body});
}

/// Finds for each the strongest blast that breaks it.
void judge(const Survey& survey, const PhysicsWorld& physics, const Blasts& blasts,
           std::span<Prop> props) {
  std::vector<std::uint32_t> near;
  std::vector<std::pair<float, std::uint32_t>> blows;
  for (Prop& prop : props) {
    blasts.reaching(prop.bounds, near);
    blows.clear();
    for (const std::uint32_t index : near) {
      const float points = blasts[index].damage * share_of(blasts[index], prop);
      if (points > 0.0F && points >= prop.strength && prop.strength >= 0.0F) {
        blows.emplace_back(points, index);
      }
    }
    while (!blows.empty() && prop.broken_by == unbroken) {
      const auto strongest = std::ranges::max_element(blows);
      if (!is_shielded(survey, physics, prop, blasts[strongest->second])) {
        prop.broken_by = strongest->second;
      }
      blows.erase(strongest);
    }
  }
}

/// In the blasts' order, and then by stable id.
std::vector<std::uint32_t> those_broken(const Scene& scene, const Survey& survey) {
  std::vector<std::tuple<std::uint32_t, StableId, std::uint32_t>> broken;
  broken.reserve(survey.props.size());
  for (std::uint32_t index = 0; index < survey.props.size(); ++index) {
    if (const Prop& prop = survey.props[index]; prop.broken_by != unbroken) {
      broken.emplace_back(prop.broken_by,
                          index < survey.fixtures.size() ? survey.fixtures[index].placement.id
                                                         : scene.id_of(prop.entity),
                          index);
    }
  }
  std::ranges::sort(broken);
  return broken | std::views::elements<2> | std::ranges::to<std::vector>();
}

}  // namespace

void strike_props(Scene& scene, const Blasts& blasts, const std::function<void()>& reading,
                  const std::function<void()>& changing) {
  Survey survey;
  survey_fixtures(scene, blasts.areas(), survey);  // It may read prefabs.
  scene.resource<Jobs>().for_each(
      2, [&](std::size_t job) { job == 0 ? reading() : survey_entities(scene, blasts, survey); });
  const auto& physics = scene.resource<PhysicsWorld>();
  const std::span props(survey.props);
  scene.resource<Jobs>().for_each(
      1 + (props.size() + props_a_job - 1) / props_a_job, [&](std::size_t job) {
        if (job == 0) {
          changing();
        } else {
          const std::span rest = props.subspan((job - 1) * props_a_job);
          judge(survey, physics, blasts, rest.first(std::min(rest.size(), props_a_job)));
        }
      });
  std::size_t count = 0;
  for (const std::uint32_t index : those_broken(scene, survey)) {
    const Prop& prop = props[index];  // One may be there twice, or go with its parent.
    const Blast& blast = blasts[prop.broken_by];
    const Vec3 path = prop.bounds.centre() - eye_of(blast);
    const Vec3 push = path / (glm::length(path) + 0.01F) * (blast_speed * share_of(blast, prop));
    if (index < survey.fixtures.size()) {
      uproot(scene, survey.fixtures[index], push);
    } else if (scene.alive(prop.entity) && scene.has<Breakable>(prop.entity) &&
               !scene.has<Shattered>(prop.entity)) {
      break_entity(scene, prop.entity, prop.bounds, push, wait_of(count++));
    }
  }
}

}  // namespace sprawl
