// What a tick's blasts do to people, vehicles and bodies. Threads work out the blows, which are
// then dealt in order of stable id.
#include <algorithm>
#include <atomic>

#include "characters/character.hpp"
#include "combat/blasts.hpp"
#include "combat/busy.hpp"
#include "combat/explosions.hpp"
#include "combat/health.hpp"
#include "combat/victims.hpp"
#include "physics/body_components.hpp"
#include "physics/physics_world.hpp"
#include "scene/hierarchy.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

constexpr float full_push_mass = 1500.0F;  ///< Kilograms. What is heavier is pushed less.
constexpr float lift = 0.9F;               ///< How far upwards a push leans, as a tangent.
constexpr int most_pushes = 3;  ///< Of one tick's blasts, or a car park would be sent into the sky.

using EntitySet = Registry::common_type;

/// What one blast does to one thing.
struct Blow {
  std::uint32_t blast = 0;
  const Target* target = nullptr;  ///< The nearest of the thing's boxes.
  float share = 0.0F;              ///< By distance alone.
  float exposure = -1.0F;          ///< Below zero until it is needed, since it takes rays.
  float rank = 0.0F;
};

struct Wound {
  StableId health = 0;
  std::uint32_t blast = 0;
  float points = 0.0F;
};

/// What can be done to a thing. The judges read this, instead of a scene that is changing.
struct Frailty {
  StableId health = 0;  ///< Of the entity that holds it, if any.
  float points = 0.0F;  ///< That are left to lose.
  float shield = 1.0F;
  bool has_tracks = false;
  bool movable = false;
  bool sensitive = false;
};

/// What all the blasts do to one thing.
struct Fate {
  std::span<const Target> targets;
  Frailty frailty;
  std::vector<Wound> wounds;
  std::vector<std::pair<Vec3, float>> track_wounds;
  Victim pushed;    ///< As the strongest push sees it.
  Vec3 velocity{};  ///< For what is light.
  std::optional<StableId> lit_by;
};

bool can_be_pushed(const Scene& scene, Entity entity) {
  return (scene.has<Body>(entity) && scene.get<Body>(entity).kind == BodyKind::dynamic) ||
         scene.has<Vehicle>(entity) || scene.has<Character>(entity);
}

/// `sources` are about to be wrecked by their own charges.
Frailty frailty_of(const Scene& scene, Entity entity, const EntitySet& sources) {
  Frailty frailty{.has_tracks = scene.has<Tracks>(entity),
                  .movable = can_be_pushed(scene, entity),
                  .sensitive = sensitive_charge(scene, entity) != no_entity};
  if (const Entity holder = nearest_with<Health>(scene, entity); holder != no_entity) {
    const auto& health = scene.get<Health>(holder);
    frailty.health = scene.id_of(holder);
    frailty.points = health.immune || sources.contains(holder) ? 0.0F : health.points;
    frailty.shield = scene.has<Armour>(holder) ? scene.get<Armour>(holder).blast : 1.0F;
  }
  return frailty;
}

/// Any number of threads may use it, while the fixed bodies stay as they are.
class Judge {
 public:
  Judge(const PhysicsWorld& physics, const Blasts& blasts)
      : physics_(physics), blasts_(blasts), eye_heights_(blasts.size()) {
    for (std::atomic<float>& height : eye_heights_) {
      height.store(unknown, std::memory_order_relaxed);
    }
  }

  void decide(std::span<Fate> fates) {
    std::vector<std::uint32_t> near;
    std::vector<Blow> blows;
    for (Fate& fate : fates) {
      find_blows(fate.targets, near, blows);
      hurt(fate, blows);
      push(fate, blows);
      ignite(fate, blows);
    }
  }

 private:
  static constexpr float unknown = std::numeric_limits<float>::max();

  void find_blows(std::span<const Target> targets, std::vector<std::uint32_t>& near,
                  std::vector<Blow>& blows) const {
    blows.clear();
    for (const Target& target : targets) {
      blasts_.reaching(target.bounds(), near);
      for (const std::uint32_t index : near) {
        const Blast& blast = blasts_[index];
        if (const float share = blast.share_at(target.nearest(blast.centre)); share > 0.0F) {
          blows.push_back({index, &target, share});
        }
      }
    }
    if (targets.size() > 1) {
      std::ranges::stable_sort(blows, {},
                               [](const Blow& blow) { return std::pair(blow.blast, -blow.share); });
      blows.erase(std::ranges::unique(blows, {}, &Blow::blast).begin(), blows.end());
    }
  }

  /// A blast on the ground reaches over kerbs and bumps. Threads that race find the same height.
  Vec3 eye_of(std::uint32_t index) {
    constexpr Vec3 rise{0.0F, 0.3F, 0.0F};
    const Blast& blast = blasts_[index];
    if (blast.raised) {
      return blast.centre;
    }
    float height = eye_heights_[index].load(std::memory_order_relaxed);
    if (height == unknown) {
      const auto floor = physics_.cast_ray(blast.centre + rise, -2.0F * rise,
                                           {.moving = false, .except = blast.body});
      const bool is_floor = floor && (floor->kind == Hit::terrain || floor->kind == Hit::road ||
                                      floor->position.y < blast.centre.y + 0.02F);
      height = is_floor ? floor->position.y + rise.y : blast.centre.y;
      eye_heights_[index].store(height, std::memory_order_relaxed);
    }
    return {blast.centre.x, height, blast.centre.z};
  }

  /// Gives `take` the blows that no wall stops, the strongest first, for as long as it wants more.
  void offer(std::span<Blow> blows, float Blast::* strength, const auto& take) {
    for (Blow& blow : blows) {
      blow.rank = blow.share * (blasts_[blow.blast].*strength);
    }
    const auto is_weaker = [](const Blow& first, const Blow& second) {
      return first.rank != second.rank ? first.rank < second.rank : first.blast > second.blast;
    };
    std::ranges::make_heap(blows, is_weaker);
    for (; !blows.empty() && blows.front().rank > 0.0F; blows = blows.first(blows.size() - 1)) {
      std::ranges::pop_heap(blows, is_weaker);
      Blow& blow = blows.back();
      const Blast& blast = blasts_[blow.blast];
      const Victim victim = blow.target->seen_from(blast.centre);
      if (blow.exposure < 0.0F) {
        blow.exposure = victim.entity == blast.source
                            ? 1.0F
                            : exposure_of(physics_, victim, eye_of(blow.blast), blast.body);
      }
      if (blow.exposure > 0.0F && !take(blow.blast, victim, blow.rank * blow.exposure)) {
        return;
      }
    }
  }

  void hurt(Fate& fate, std::span<Blow> blows) {
    const bool has_tracks = fate.frailty.has_tracks;
    const float shield = fate.frailty.shield;
    float left = fate.frailty.points;
    if (fate.frailty.health == 0 || (left <= 0.0F && !has_tracks)) {
      return;
    }
    offer(blows, &Blast::damage, [&](std::uint32_t blast, const Victim& victim, float points) {
      fate.wounds.push_back({fate.frailty.health, blast, points * shield});
      if (has_tracks) {
        fate.track_wounds.emplace_back(victim.nearest, points * shield);
      }
      left -= points * shield;
      return left > 0.0F || has_tracks;
    });
  }

  void push(Fate& fate, std::span<Blow> blows) {
    if (!fate.frailty.movable) {
      return;
    }
    int count = 0;
    offer(blows, &Blast::push, [&](std::uint32_t blast, const Victim& victim, float speed) {
      const Vec3 away = victim.centre - blasts_[blast].centre;
      const Vec3 way = away / std::max(glm::length(away), 0.5F) + Vec3(0.0F, lift, 0.0F);
      fate.velocity += way / std::max(glm::length(way), lift) * speed;
      fate.pushed = count == 0 ? victim : fate.pushed;
      return ++count < most_pushes;
    });
  }

  void ignite(Fate& fate, std::span<Blow> blows) {
    if (!fate.frailty.sensitive) {
      return;
    }
    offer(blows, &Blast::damage, [&](std::uint32_t blast, const Victim& victim, float /*points*/) {
      if (victim.entity != blasts_[blast].source) {
        fate.lit_by = blasts_[blast].owner;
      }
      return !fate.lit_by;
    });
  }

  const PhysicsWorld& physics_;
  const Blasts& blasts_;
  std::vector<std::atomic<float>> eye_heights_;
};

/// Of each blast, a `Health` takes the worst of what reaches its parts. The hardest comes first.
void deal_wounds(Scene& scene, const Blasts& blasts, std::vector<Wound> wounds) {
  const auto cause = [](const Wound& wound) { return std::pair(wound.health, wound.blast); };
  std::ranges::sort(wounds, {},
                    [&](const Wound& wound) { return std::pair(cause(wound), -wound.points); });
  wounds.erase(std::ranges::unique(wounds, {}, cause).begin(), wounds.end());
  std::ranges::stable_sort(
      wounds, {}, [](const Wound& wound) { return std::pair(wound.health, -wound.points); });
  for (const Wound& wound : wounds) {
    damage(scene, scene.find(wound.health), wound.points, Harm::blast, blasts[wound.blast].owner);
  }
}

std::vector<Target> targets_of(Scene& scene, const Blasts& blasts, const EntitySet& sources) {
  const auto& healths = scene.registry().storage<Health>();
  const auto& bodies = scene.registry().storage<Body>();
  const auto& charges = scene.registry().storage<Explosive>();
  const auto& vehicles = scene.registry().storage<Vehicle>();
  const auto& people = scene.registry().storage<Character>();
  return targets_within(scene, blasts.areas(), [&](Entity entity) {
    if (healths.contains(entity)) {
      const bool goes = healths.get(entity).remove_after == 0.0F && sources.contains(entity);
      return goes ? holds_player(scene, entity) : !is_leaving(scene, entity);
    }
    const bool is_inert = !bodies.contains(entity) && !charges.contains(entity) &&
                          !vehicles.contains(entity) && !people.contains(entity) &&
                          scene.transforms().parent(entity) == no_entity;
    return !is_inert &&  // Most things are, and that is quick to see.
           (nearest_with<Health>(scene, entity) != no_entity || can_be_pushed(scene, entity) ||
            sensitive_charge(scene, entity) != no_entity);
  });
}

}  // namespace

struct BlastVictims::Case {
  Case(const PhysicsWorld& physics, const Blasts& all) : blasts(all), judge(physics, all) {}

  const Blasts& blasts;
  Judge judge;
  std::vector<Target> targets;
  std::vector<Fate> fates;
};

BlastVictims::BlastVictims(Scene& scene, const Blasts& blasts)
    : case_(std::make_unique<Case>(scene.resource<PhysicsWorld>(), blasts)) {
  EntitySet sources;
  for (std::size_t index = 0; index < blasts.size(); ++index) {
    sources.push(blasts[index].source);
  }
  case_->targets = targets_of(scene, blasts, sources);
  std::vector<Fate>& fates = case_->fates;
  fates.reserve(case_->targets.size());
  for (std::span rest(case_->targets); !rest.empty();
       rest = rest.subspan(fates.back().targets.size())) {
    const auto is_another = [&](const Target& target) { return target.id != rest.front().id; };
    fates.push_back({{rest.begin(), std::ranges::find_if(rest, is_another)},
                     frailty_of(scene, rest.front().entity, sources)});
  }
}

BlastVictims::~BlastVictims() = default;

void BlastVictims::judge(std::size_t share) {
  const std::size_t first = case_->fates.size() * share / shares;
  const std::size_t end = case_->fates.size() * (share + 1) / shares;
  case_->judge.decide(std::span(case_->fates).subspan(first, end - first));
}

void BlastVictims::strike(Scene& scene) const {
  std::vector<Wound> wounds;
  for (const Fate& fate : case_->fates) {
    const Entity entity = fate.targets.front().entity;
    wounds.append_range(fate.wounds);
    for (const auto& [place, points] : fate.track_wounds) {
      damage_track(scene, entity, place, points);
    }
    if (fate.pushed.entity != no_entity) {
      const float share = std::min(1.0F, full_push_mass / mass_of(scene, entity));
      shove(scene, fate.pushed, fate.velocity * share);
    }
    if (fate.lit_by) {
      set_off(scene, entity, *fate.lit_by);
    }
  }
  deal_wounds(scene, case_->blasts, std::move(wounds));
}

}  // namespace sprawl
