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
#include "physics/nearby_bodies.hpp"
#include "physics/physics_world.hpp"
#include "scene/hierarchy.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

constexpr float full_push_mass = 1500.0F;  ///< Kilograms. What is heavier is pushed less.
constexpr float lift = 0.9F;               ///< How far upwards a push leans, as a tangent.
constexpr int most_pushes = 3;  ///< Of one tick's blasts, or a car park would be sent into the sky.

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

/// What all the blasts do to one thing.
struct Fate {
  std::span<const Target> targets;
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

/// Any number of threads may use it, while the scene stays as it is.
class Judge {
 public:
  Judge(const Scene& scene, const Blasts& blasts)
      : scene_(scene),
        physics_(scene.resource<PhysicsWorld>()),
        blasts_(blasts),
        eye_heights_(blasts.size()) {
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
    if (scene_.has<Vehicle>(blast.source)) {  // Its middle is well off the ground.
      return blast.centre;
    }
    float height = eye_heights_[index].load(std::memory_order_relaxed);
    if (height == unknown && blast.body != BodyId::none &&
        glm::all(
            glm::greaterThanEqual(box_of(physics_, blast.body).half_size, Vec3(rise.y - 0.01F)))) {
      height = blast.centre.y;
      eye_heights_[index].store(height, std::memory_order_relaxed);
    } else if (height == unknown) {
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
    const Entity holder = nearest_with<Health>(scene_, fate.targets.front().entity);
    if (holder == no_entity) {
      return;
    }
    const bool has_tracks = scene_.has<Tracks>(fate.targets.front().entity);
    const float shield = scene_.has<Armour>(holder) ? scene_.get<Armour>(holder).blast : 1.0F;
    float left = scene_.get<Health>(holder).immune ? 0.0F : scene_.get<Health>(holder).points;
    if (left <= 0.0F && !has_tracks) {
      return;
    }
    offer(blows, &Blast::damage, [&](std::uint32_t blast, const Victim& victim, float points) {
      fate.wounds.push_back({scene_.id_of(holder), blast, points * shield});
      if (has_tracks) {
        fate.track_wounds.emplace_back(victim.nearest, points * shield);
      }
      left -= points * shield;
      return left > 0.0F || has_tracks;
    });
  }

  void push(Fate& fate, std::span<Blow> blows) {
    if (!can_be_pushed(scene_, fate.targets.front().entity)) {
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
    if (sensitive_charge(scene_, fate.targets.front().entity) == no_entity) {
      return;
    }
    offer(blows, &Blast::damage, [&](std::uint32_t blast, const Victim& victim, float /*points*/) {
      if (victim.entity != blasts_[blast].source) {
        fate.lit_by = blasts_[blast].owner;
      }
      return !fate.lit_by;
    });
  }

  const Scene& scene_;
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

}  // namespace

std::vector<Target> targets_of(Scene& scene, const Blasts& blasts) {
  const auto goes_with_its_blast = [&](Entity entity) {
    const auto* charge = scene.registry().try_get<Explosive>(entity);
    return charge != nullptr && charge->lit && charge->fuse == 0.0F &&
           scene.get<Health>(entity).remove_after == 0.0F && !holds_player(scene, entity);
  };
  return targets_within(scene, blasts.areas(), [&](Entity entity) {
    if (const Entity holder = nearest_with<Health>(scene, entity); holder != no_entity) {
      return holder != entity || !(goes_with_its_blast(entity) || is_leaving(scene, entity));
    }
    return can_be_pushed(scene, entity) || sensitive_charge(scene, entity) != no_entity;
  });
}

void strike_victims(Scene& scene, const Blasts& blasts, std::span<const Target> targets) {
  std::vector<Fate> fates;
  for (std::span rest(targets); !rest.empty(); rest = rest.subspan(fates.back().targets.size())) {
    const auto is_another = [&](const Target& target) { return target.id != rest.front().id; };
    fates.push_back({{rest.begin(), std::ranges::find_if(rest, is_another)}});
  }
  Judge judge(scene, blasts);
  in_runs(scene, fates.size(), 32, [&](std::size_t first, std::size_t end) {
    judge.decide(std::span(fates).subspan(first, end - first));
  });

  std::vector<Wound> wounds;
  for (const Fate& fate : fates) {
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
  deal_wounds(scene, blasts, std::move(wounds));
}

}  // namespace sprawl
