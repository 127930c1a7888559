#include "combat/explosions.hpp"

#include <algorithm>
#include <mutex>

#include "combat/blasts.hpp"
#include "combat/busy.hpp"
#include "combat/debris.hpp"
#include "combat/hazards.hpp"
#include "combat/health.hpp"
#include "core/random.hpp"
#include "core/ranking.hpp"
#include "effects/effects.hpp"
#include "effects/wind.hpp"
#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/render_feed.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

constexpr float danger_reach = 5.0F;      ///< Radii.
constexpr float effect_radius = 8.0F;     ///< Metres, of the blast that an effect is drawn for.
constexpr float least_raised = 0.29F;     ///< Metres each way from its middle.
constexpr std::size_t most_shown = 1000;  ///< Of a tick's blasts. No client has room for more.

/// A charge whose fuse has run out.
struct Due {
  Blast blast;
  StableId id = 0;
  float distance = 0.0F;  ///< Metres to the nearest player.
};

Due due_of(const Scene& scene, Entity entity) {
  const auto& charge = scene.get<Explosive>(entity);
  const BodyExtent* extent = scene.registry().try_get<BodyExtent>(entity);
  const Vec3 centre = pose_within(scene, entity).apply(extent != nullptr ? extent->centre : Vec3());
  const BodyId body = body_of(scene, entity);
  const bool raised = (body != BodyId::none && extent != nullptr &&
                       glm::all(glm::greaterThanEqual(extent->half_size, Vec3(least_raised)))) ||
                      scene.has<Vehicle>(entity);
  double nearest = 1e9;
  for (const Player& player : scene.players().all()) {
    nearest = std::min(nearest, glm::distance(scene.origin() + DVec3(centre), player.focus));
  }
  return {{centre, charge.radius, charge.damage, charge.push, charge.owner, entity, body, raised},
          scene.id_of(entity),
          static_cast<float>(nearest)};
}

/// All that a charge does by itself, before its blast reaches anything.
void go_off(Scene& scene, const Blast& blast, bool shown) {
  const Entity entity = blast.source;
  auto& charge = scene.registry().get<Explosive>(entity);
  const DVec3 place = scene.origin() + DVec3(blast.centre);
  charge.lit = false;
  if (scene.has<Health>(entity)) {
    if (auto& health = scene.registry().get<Health>(entity); health.points > 0.0F) {
      health.last_attacker = charge.owner;
      health.last_cause = Harm::blast;
    }
    wreck(scene, entity);
  }
  if (shown) {
    play_effect(
        scene, charge.effect, blast.centre, {0.0F, 1.0F, 0.0F},
        charge.radius > 0.0F ? std::clamp(charge.radius / effect_radius, 0.25F, 4.0F) : 1.0F);
    fire_wave(scene, place, wave_of_explosion(blast.radius, blast.push));
  }
  throw_debris(scene,
               {.centre = place + DVec3(0.0, 0.5, 0.0),
                .pieces = charge.pieces,
                .velocity = {0.0F, charge.push * 0.7F, 0.0F},
                .burst = charge.push,
                .tint = scene.has<Render>(entity) ? scene.get<Render>(entity).tint : Colour()});
  if (!charge.leaves.empty()) {
    leave_on_ground(scene, charge.leaves, blast.centre, charge.owner, blast.body);
  }
}

/// The nearest to a player come first, since a client has room for only so many effects.
std::vector<Due> burn_fuses(Scene& scene, Busy<Explosive>& busy) {
  std::vector<Entity> burnt;
  busy.visit([&](Entity entity) {
    auto& charge = scene.registry().get<Explosive>(entity);
    if (charge.lit && !scene.has<SwitchedOff>(entity) && count_down(charge.fuse)) {
      burnt.push_back(entity);
    }
    return charge.lit;
  });
  if (burnt.empty()) {
    return {};
  }
  std::vector<Due> due(burnt.size());
  in_runs(scene, due.size(), 256, [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      due[index] = due_of(scene, burnt[index]);
    }
  });
  sort_by_key(due, [](const Due& one) { return rank_key(one.distance); });
  if (const int most = rules_of(scene).blasts_a_tick; most > 0 && most < std::ssize(due)) {
    due.resize(most);
  }
  return due;
}

/// It leaves the fixed bodies as they are, since other threads are casting rays at them.
void let_off(Scene& scene, std::span<const Due> due) {
  auto& explosions = scene.events<Explosion>();
  auto& dangers = scene.events<Danger>();
  explosions.expect(due.size());
  dangers.expect(due.size());
  scene.events<Destroyed>().expect(due.size());
  expect_debris(scene, due.size());
  for (std::size_t index = 0; index < due.size(); ++index) {
    const Blast& blast = due[index].blast;
    const DVec3 place = scene.origin() + DVec3(blast.centre);
    explosions.push({place, blast.radius, blast.damage, blast.push, blast.owner, due[index].id});
    go_off(scene, blast, index < most_shown);
    if (blast.radius > 0.0F) {
      dangers.push({place, blast.radius * danger_reach});
    }
  }
}

void remove_spent(Scene& scene, std::span<const Due> due) {
  for (const Due& one : due) {
    const Entity entity = one.blast.source;
    if (scene.alive(entity) && !scene.has<Health>(entity) &&
        !std::ranges::contains(scene.players().all(), entity, &Player::body)) {
      scene.destroy(entity);
    }
  }
}

void go_off_together(Scene& scene, std::span<const Due> due) {
  if (due.empty()) {
    return;
  }
  std::vector<Blast> reaching;
  reaching.reserve(due.size());
  for (const Due& one : due) {
    if (one.blast.radius > 0.0F) {
      reaching.push_back(one.blast);
    }
  }
  const Blasts blasts(std::move(reaching));
  // Whichever thread first needs a survey makes it. Both are made before the scene changes.
  std::unique_ptr<BlastVictims> victims;
  std::once_flag victims_found;
  const auto survey_victims = [&]() -> BlastVictims& {
    std::call_once(victims_found, [&] { victims = std::make_unique<BlastVictims>(scene, blasts); });
    return *victims;
  };
  BlastProps props(scene, blasts);
  std::once_flag props_found;
  const auto survey_props = [&] { std::call_once(props_found, [&] { props.survey(scene); }); };
  auto& jobs = scene.resource<Jobs>();
  jobs.for_each(2 + BlastVictims::shares, [&](std::size_t job) {
    if (job == 0) {
      survey_victims();
      survey_props();
      let_off(scene, due);
    } else if (job == 1) {
      survey_props();
      props.judge(jobs);
    } else {
      survey_victims().judge(job - 2);
    }
  });
  victims->strike(scene);
  remove_spent(scene, due);
  props.strike(scene);
}

}  // namespace

void explode(Scene& scene, const Explosion& explosion) {
  scene.add(scene.create({{Vec3(explosion.position - scene.origin())}}),
            Explosive{.radius = explosion.radius,
                      .damage = explosion.damage,
                      .push = explosion.push,
                      .lit = true,
                      .owner = explosion.owner});
}

void light(Scene& scene, Entity entity, StableId owner, float seconds) {
  constexpr float longest_fuse = 86'400.0F;
  if (leave_to_owner(scene, entity,
                     {.kind = Errand::Kind::light, .amount = seconds, .owner = owner})) {
    return;
  }
  scene.edit<Explosive>(entity, [&](Explosive& charge) {
    charge.fuse = std::min(seconds, charge.lit ? charge.fuse : longest_fuse);
    charge.owner = (charge.lit && charge.owner != 0) || owner == 0 ? charge.owner : owner;
    charge.lit = true;
  });
}

Entity sensitive_charge(const Scene& scene, Entity entity) {
  entity = nearest_with<Explosive>(scene, entity);
  return entity != no_entity && scene.get<Explosive>(entity).sensitive && !scene.has<Health>(entity)
             ? entity
             : no_entity;
}

void set_off(Scene& scene, Entity entity, StableId owner) {
  if (entity = sensitive_charge(scene, entity); entity != no_entity) {
    light(scene, entity, owner, Random(scene.id_of(entity)).between(0.08F, 0.25F));
  }
}

void add_explosions(Scene& scene) {
  auto& busy = scene.add_resource<Busy<Explosive>>(scene);
  scene.schedule().add_closer("explosions", Phase::update,
                              [&] { go_off_together(scene, burn_fuses(scene, busy)); });
}

}  // namespace sprawl
