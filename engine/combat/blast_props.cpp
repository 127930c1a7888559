// Which breakables a tick's blasts break. Threads judge them, and they then break in the blasts'
// order.
#include <algorithm>
#include <numeric>
#include <ranges>

#include "combat/blasts.hpp"
#include "combat/breakables.hpp"
#include "combat/breaking.hpp"
#include "combat/components.hpp"
#include "combat/explosions.hpp"
#include "combat/near_blasts.hpp"
#include "core/ranking.hpp"
#include "physics/body_systems.hpp"
#include "physics/fixed_nearby.hpp"
#include "scene/scene.hpp"
#include "world/sector_lists.hpp"

namespace sprawl {
namespace {

constexpr float blast_speed = 14.0F;         ///< Metres a second, of what is at the centre.
constexpr std::size_t cleared_at_once = 60;  ///< In the tick of the blasts.
constexpr std::size_t cleared_a_tick = 200;  ///< In each after it.
constexpr float patch_size = 12.0F;          ///< Metres.
constexpr std::size_t patches_a_job = 16;
constexpr std::uint32_t unbroken = ~0U;

/// A breakable near the blasts.
struct Prop {
  Entity entity = no_entity;  ///< If it is no fixture.
  Box bounds;
  StableId id = 0;
  float strength = 0.0F;  ///< The damage that breaks it. Below zero if it is broken already.
  BodyId body = BodyId::none;
  std::uint32_t broken_by = unbroken;
};

struct Place {
  std::uint32_t patch = 0;
  std::uint32_t prop = 0;
};

/// What the judges read, instead of a scene that is changing.
struct Survey {
  std::vector<Fixture> fixtures;
  std::vector<Prop> props;    ///< One for each of the fixtures, and then the others.
  std::vector<Place> places;  ///< Of the props, by patch.
  std::vector<std::span<const Place>> patches;
  BodySet flimsy;
};

void survey_fixtures(Scene& scene, std::span<const Box> areas, Survey& survey) {
  for (const Box& area : areas) {
    for (const Fixture& fixture : fixtures_within(scene.resource<PhysicsWorld>(), area)) {
      if (const Breakable* breakable = breakable_of(scene, fixture)) {
        survey.fixtures.push_back(fixture);
        survey.props.push_back({no_entity, fixture.bounds, fixture.placement.id, breakable->blast});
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
  sort_by_key(listings, std::to_underlying<Listing>);
  listings.erase(std::ranges::unique(listings).begin(), listings.end());
  std::vector<Prop>& props = survey.props;
  props.reserve(props.size() + listings.size());
  for (const Listing listing : listings) {
    const Thing thing = lists.thing(listing);
    if (const Entity entity = breakable_of(scene, thing.entity); entity != no_entity) {
      props.push_back({entity, thing.bounds,
                       entity == thing.entity ? thing.id : scene.id_of(entity),
                       scene.has<Shattered>(entity) ? -1.0F : scene.get<Breakable>(entity).blast,
                       body_of(scene, entity)});
    }
  }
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

/// From the blast's eye to just outside the prop. Zero if the eye is that near already.
Vec3 path_to(const Prop& prop, const Blast& blast) {
  constexpr float own = 0.1F;  // Metres round its bounds, within which a ray has reached it.
  const Vec3 path = prop.bounds.centre() - eye_of(blast);
  const Vec3 inside = (prop.bounds.size() / 2.0F + own) / glm::max(glm::abs(path), Vec3(1e-6F));
  return path * std::max(1.0F - std::min({inside.x, inside.y, inside.z}), 0.0F);
}

/// Finds for each prop the strongest blast that breaks it. Each thread has its own.
class PropJudge {
 public:
  PropJudge(Survey& survey, const PhysicsWorld& physics, const Blasts& blasts)
      : survey_(survey), blasts_(blasts), walls_(physics, survey.flimsy) {}

  /// As if there were no walls.
  void weigh(std::span<const Place> patch) {
    Box bounds;
    for (const Place& place : patch) {
      bounds.add(survey_.props[place.prop].bounds);
    }
    near_.gather(blasts_, bounds);
    for (const Place& place : patch) {
      if (Prop& prop = survey_.props[place.prop]; prop.strength >= 0.0F) {
        near_.weigh(prop.bounds);
        prop.broken_by = near_.take_strongest(prop.strength).value_or(unbroken);
      }
    }
  }

  /// They stand close together, so one search for walls serves them all.
  void heed_walls(std::span<const Place> patch) {
    Box rays;
    for (const Place& place : patch) {
      if (const Prop& prop = survey_.props[place.prop]; prop.broken_by != unbroken) {
        rays.add(eye_of(blasts_[prop.broken_by]));
        rays.add(eye_of(blasts_[prop.broken_by]) + path_to(prop, blasts_[prop.broken_by]));
      }
    }
    if (rays.empty()) {
      return;
    }
    walls_.gather(rays.grown(0.01F));
    std::vector<Prop*> shielded;
    for (const Place& place : patch) {
      if (Prop& prop = survey_.props[place.prop]; is_shielded(prop)) {
        shielded.push_back(&prop);
      }
    }
    for (Prop* prop : shielded) {
      try_the_weaker(*prop);
    }
  }

 private:
  void try_the_weaker(Prop& prop) {
    const std::uint32_t tried = prop.broken_by;
    near_.gather(blasts_, prop.bounds);
    near_.weigh(prop.bounds);
    do {
      prop.broken_by = near_.take_strongest(prop.strength).value_or(unbroken);
    } while (prop.broken_by == tried || is_shielded(prop));
  }

  [[nodiscard]] bool is_shielded(const Prop& prop) {
    if (prop.broken_by == unbroken) {
      return false;
    }
    const Blast& blast = blasts_[prop.broken_by];
    const Vec3 path = path_to(prop, blast);
    return path != Vec3() && walls_.stops(eye_of(blast), path);
  }

  Survey& survey_;
  const Blasts& blasts_;
  FixedNearby walls_;
  NearBlasts near_;
};

/// What has blown up, is broken, or is within reach of a blast that breaks it, is no shield.
void find_the_flimsy(const Blasts& blasts, Survey& survey) {
  for (std::size_t index = 0; index < blasts.size(); ++index) {
    survey.flimsy.add(blasts[index].body);
  }
  for (const Prop& prop : std::span(survey.props).subspan(survey.fixtures.size())) {
    if (prop.broken_by != unbroken || prop.strength < 0.0F) {
      survey.flimsy.add(prop.body);
    }
  }
}

void divide_into_patches(Survey& survey) {
  Box all;
  for (const Prop& prop : survey.props) {
    all.add(prop.bounds.centre());
  }
  if (survey.props.empty()) {
    return;
  }
  const Vec2 corner = from_above(all.min);
  const auto columns = static_cast<std::uint32_t>(all.size().x / patch_size) + 1;
  survey.places.reserve(survey.props.size());
  for (std::uint32_t index = 0; index < survey.props.size(); ++index) {
    const glm::uvec2 patch((from_above(survey.props[index].bounds.centre()) - corner) / patch_size);
    survey.places.push_back({patch.y * columns + patch.x, index});
  }
  sort_by_key(survey.places, &Place::patch);
  const auto together = [](const Place& one, const Place& next) { return one.patch == next.patch; };
  for (const auto patch : survey.places | std::views::chunk_by(together)) {
    survey.patches.emplace_back(patch);
  }
}

void judge_props(Jobs& jobs, const PhysicsWorld& physics, const Blasts& blasts, Survey& survey) {
  divide_into_patches(survey);
  const auto shares = survey.patches | std::views::chunk(patches_a_job);
  const auto for_each_patch = [&](void (PropJudge::*step)(std::span<const Place>)) {
    jobs.for_each(shares.size(), [&](std::size_t job) {
      PropJudge judge(survey, physics, blasts);
      for (const std::span<const Place> patch : shares[static_cast<std::ptrdiff_t>(job)]) {
        (judge.*step)(patch);
      }
    });
  };
  for_each_patch(&PropJudge::weigh);
  find_the_flimsy(blasts, survey);
  for_each_patch(&PropJudge::heed_walls);
}

/// In the blasts' order, and then by stable id.
std::vector<std::uint32_t> those_broken(const Survey& survey, std::size_t blast_count) {
  std::vector<std::uint32_t> starts(blast_count + 1);
  for (const Prop& prop : survey.props) {
    if (prop.broken_by != unbroken) {
      ++starts[prop.broken_by];
    }
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> broken(starts.back());
  for (std::uint32_t index = 0; index < survey.props.size(); ++index) {
    if (const std::uint32_t blast = survey.props[index].broken_by; blast != unbroken) {
      broken[--starts[blast]] = index;
    }
  }
  for (std::size_t blast = 0; blast < blast_count; ++blast) {
    std::ranges::sort(
        broken.begin() + starts[blast], broken.begin() + starts[blast + 1], {},
        [&](std::uint32_t index) { return std::pair(survey.props[index].id, index); });
  }
  return broken;
}

}  // namespace

struct BlastProps::Case {
  const PhysicsWorld& physics;
  const Blasts& blasts;
  Survey survey;
  std::vector<std::uint32_t> broken;
};

BlastProps::BlastProps(Scene& scene, const Blasts& blasts)
    : case_(std::make_unique<Case>(scene.resource<PhysicsWorld>(), blasts)) {
  survey_fixtures(scene, blasts.areas(), case_->survey);
}

BlastProps::~BlastProps() = default;

void BlastProps::survey(const Scene& scene) {
  survey_entities(scene, case_->blasts, case_->survey);
}

void BlastProps::judge(Jobs& jobs) {
  judge_props(jobs, case_->physics, case_->blasts, case_->survey);
  case_->broken = those_broken(case_->survey, case_->blasts.size());
}

void BlastProps::strike(Scene& scene) const {
  const auto& [physics, blasts, survey, broken] = *case_;
  std::size_t count = 0;
  for (const std::uint32_t index : broken) {
    const Prop& prop = survey.props[index];  // One may be there twice, or go with its parent.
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
