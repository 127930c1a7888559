#include "combat/projectiles.hpp"

#include "combat/busy.hpp"
#include "combat/explosions.hpp"
#include "combat/flight_path.hpp"
#include "combat/victims.hpp"
#include "effects/effects.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/sounds.hpp"
#include "scene/spawner.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

using OnHit = Projectile::OnHit;
using Outcome = Struck::Outcome;

constexpr int most_hits = 4;            ///< In a tick.
constexpr float fastest = 3000.0F;      ///< Metres a second.
constexpr float least_bounce = 1.0F;    ///< Metres a second. A slower touch is a roll.
constexpr float water_drag = 6.0F;      ///< A second.
constexpr float ricochet_speed = 0.6F;  ///< The share that it keeps.
constexpr float ricochet_force = 0.5F;  ///< The same, of damage and penetration.
constexpr float marginal_harm = 0.5F;   ///< The share of damage of a shot that barely pierces.
constexpr float abyss = -15'000.0F;     ///< Metres.

/// One tick of one projectile. It works on a copy, since a hit may make and destroy entities.
class Flight {
 public:
  Flight(Scene& scene, Entity entity)
      : scene_(scene),
        physics_(scene.resource<PhysicsWorld>()),
        entity_(entity),
        shot_(scene.get<Projectile>(entity)),
        pose_(pose_within(scene, entity)) {}

  /// Whether it has more to do.
  bool run() {
    const bool ages = shot_.launched && shot_.lifetime > 0.0F;
    shot_.age += ages ? tick_seconds : 0.0F;
    const bool expired = ages && shot_.age >= shot_.lifetime;
    const bool held = scene_.transforms().parent(entity_) != no_entity;
    const bool lost = !held && !has_ground();
    if (!held && !lost && !expired && !is_at_rest()) {
      move();
    }
    if (ended_ || expired) {
      end();
    } else if ((lost && ages) || pose_.position.y < abyss) {
      scene_.destroy(entity_);
    } else {
      scene_.registry().get<Projectile>(entity_) = shot_;
      if (new_parent_ != no_entity) {
        std::ignore = reparent(scene_, entity_, new_parent_);
      }
      return ages || !(held || shot_.resting);
    }
    return false;
  }

 private:
  [[nodiscard]] OnHit on_hit() const { return shot_.launched ? shot_.on_hit : OnHit::bounce; }

  /// Outside the active sectors, it would pass through all that is not loaded.
  [[nodiscard]] bool has_ground() const {
    return !scene_.has_resource<Spawner>() ||
           physics_.has_sector(Sector::containing(from_above(physics_.to_world(pose_.position))));
  }

  bool is_at_rest() {
    shot_.resting = shot_.resting && shot_.velocity == Vec3() &&
                    (on_hit() == OnHit::stick ||
                     first_obstacle(scene_, entity_, shot_, pose_.position, {0.0F, -0.05F, 0.0F}));
    return shot_.resting;
  }

  void move() {
    const Vec3 before = shot_.velocity;
    Vec3 after = before * std::exp(-(shot_.sunk ? water_drag : shot_.drag) * tick_seconds);
    after.y -= gravity_of(scene_) * (shot_.launched ? shot_.gravity : 1.0F) * tick_seconds;
    if (shot_.launched && !shot_.sunk && glm::length(before) > 1e-3F) {
      after += glm::normalize(before) * shot_.thrust * tick_seconds;
    }
    shot_.velocity = after * (fastest / std::max(glm::length(after), fastest));
    Vec3 path = (before + shot_.velocity) / 2.0F * tick_seconds;
    float seconds = tick_seconds;
    for (int hits = 0; hits < most_hits && !ended_ && !shot_.resting; ++hits) {
      const std::optional<Obstacle> met =
          first_obstacle(scene_, entity_, shot_, pose_.position, path);
      if (!met) {
        pose_.position += path;
        break;
      }
      pose_.position = met->stop;
      seconds *= 1.0F - met->fraction;
      meet(*met);
      path = shot_.velocity * seconds;
    }
    turn();
    scene_.transforms().set_local(entity_, pose_);
  }

  /// What is pointed faces its way, and what is round tumbles.
  void turn() {
    const float speed = glm::length(shot_.velocity);
    if (speed < 0.2F) {
      return;
    }
    const Vec3 way = shot_.velocity / speed;
    if (shot_.radius == 0.0F && shot_.launched) {
      pose_.rotation = facing(way);
    } else if (const Vec3 axle(way.z, 0.0F, -way.x); glm::length(axle) > 0.1F) {
      const float angle = std::min(speed * 4.0F, 12.0F) * tick_seconds;
      pose_.rotation = glm::normalize(glm::angleAxis(angle, glm::normalize(axle)) * pose_.rotation);
    }
  }

  void meet(const Obstacle& met) {
    if (met.surface == Hit::water) {
      tell(Outcome::splash, met);
      play_effect(scene_, "splash", met.point, met.normal, shot_.mass > 1.0F ? 1.0F : 0.4F);
      shot_.sunk = true;
      shot_.velocity *= 0.3F;
      ended_ = on_hit() == OnHit::stop;
      return;
    }
    if (on_hit() == OnHit::stop) {
      strike(met);
    } else if (on_hit() == OnHit::stick) {
      stick(met);
    } else {
      bounce(met);
    }
    shot_.shooter = 0;
  }

  void bounce(const Obstacle& met) {
    const Vec3 relative = shot_.velocity - met.velocity;
    const float closing = -glm::dot(relative, met.normal);
    if (closing <= 0.0F) {
      return;
    }
    const float rebound = closing > least_bounce ? closing * shot_.bounce : 0.0F;
    const Vec3 along = relative + met.normal * closing;
    const float grip = shot_.friction * (closing + rebound);
    const Vec3 slide = glm::length(along) > grip ? along - glm::normalize(along) * grip : Vec3();
    shot_.velocity = met.velocity + slide + met.normal * rebound;
    shot_.resting = met.fixed && shot_.velocity == Vec3() && met.normal.y > 0.5F;
    if (closing > least_bounce) {
      tell(Outcome::bounce, met);
      sound_at(met);
      damage(scene_, met.entity, shot_.launched ? shot_.damage : 0.0F, Harm::shot, shot_.owner);
    }
  }

  void stick(const Obstacle& met) {
    tell(Outcome::stick, met);
    sound_at(met);
    damage(scene_, met.entity, shot_.damage, Harm::shot, shot_.owner);
    pose_.rotation = facing(met.normal) * glm::angleAxis(-pi / 2.0F, Vec3(1.0F, 0.0F, 0.0F));
    shot_.velocity = {};
    shot_.resting = true;
    new_parent_ = met.entity;
    if (const Entity root = met.entity != no_entity ? root_of(scene_, met.entity) : no_entity;
        root != no_entity && scene_.has<Transient>(root)) {
      const auto* state = scene_.registry().try_get<VehicleState>(root);
      if (scene_.get<Transient>(root).prefab.empty()) {  // Debris, which soon goes.
        new_parent_ = no_entity;
      } else if (state != nullptr && state->engine != VehicleState::Engine::running) {
        keep(scene_, root);  // A parked car is now worth saving.
      }
    }
  }

  void strike(const Obstacle& met) {
    const float speed = glm::length(shot_.velocity);
    const Vec3 way = speed > 1e-3F ? shot_.velocity / speed : -met.normal;
    const Vec3 normal = met.plate ? met.plate->normal : met.normal;
    const float square = std::max(-glm::dot(way, normal), 1e-3F);
    const bool hard = met.plate || (met.fixed && met.surface != Hit::terrain &&
                                    nearest_with<Health>(scene_, met.entity) == no_entity);
    if (hard && square < std::cos(glm::radians(shot_.ricochet))) {
      glance(met, glm::reflect(way, normal) * speed);
      return;
    }
    Outcome outcome = Outcome::hit;
    float points = shot_.damage;
    if (met.plate) {
      const Armour armour = scene_.get<Armour>(met.plate->node);
      const float spent = met.plate->thickness / square / std::max(shot_.penetration, 1e-3F);
      outcome = spent <= 1.0F ? Outcome::pierce : Outcome::blocked;
      points *= spent <= 1.0F ? armour.harm * (1.0F - spent * (1.0F - marginal_harm)) : 0.0F;
    }
    if (met.entity != no_entity && (!met.plate || met.plate->thickness <= shot_.penetration)) {
      damage_track(scene_, met.entity, met.point, shot_.damage);
    }
    tell(outcome, met);
    play_effect(scene_, shot_.effect, met.point, met.normal);
    if (met.entity != no_entity) {
      if (points > 0.0F) {
        set_off(scene_, met.entity, shot_.owner);
      }
      damage(scene_, met.entity, points, Harm::shot, shot_.owner);
      jolt(scene_, met.entity, met.body, shot_.velocity * shot_.mass, met.point);
    }
    ended_ = true;
  }

  void glance(const Obstacle& met, const Vec3& velocity) {
    // A plate may slope more than the surface that stands for it, which must not be met again.
    const float inwards = std::min(glm::dot(velocity, met.normal), 0.0F);
    shot_.velocity = (velocity - 1.1F * inwards * met.normal) * ricochet_speed;
    shot_.damage *= ricochet_force;
    shot_.penetration *= ricochet_force;
    tell(Outcome::ricochet, met);
    play_effect(scene_, "ricochet", met.point, shot_.velocity);
  }

  void end() {
    if (!scene_.has<Explosive>(entity_)) {
      scene_.destroy(entity_);
      return;
    }
    scene_.remove<Projectile>(entity_);
    light(scene_, entity_, shot_.owner, 0.0F);
  }

  void sound_at(const Obstacle& met) {
    if (!shot_.sound.empty()) {
      scene_.events<SoundEvent>().push({shot_.sound, 0, scene_.origin() + DVec3(met.point)});
    }
  }

  void tell(Outcome outcome, const Obstacle& met) {
    scene_.events<Struck>().push(
        {outcome, scene_.id_of(entity_),
         scene_.has<NodeName>(entity_) ? scene_.get<NodeName>(entity_).text : "",
         scene_.id_of(met.entity), shot_.owner, scene_.origin() + DVec3(met.point), met.normal});
  }

  Scene& scene_;
  const PhysicsWorld& physics_;
  Entity entity_;
  Projectile shot_;
  Pose pose_;
  Entity new_parent_ = no_entity;
  bool ended_ = false;
};

void fly(Scene& scene, Busy<Projectile>& busy) {
  if (const auto& all = scene.registry().storage<Projectile>(); !all.empty()) {
    for (const Entity entity : scene.transforms().moved()) {  // A script may have lifted one.
      if (all.contains(entity)) {
        busy.wake(entity);
      }
    }
  }
  busy.visit(
      [&](Entity entity) { return scene.has<SwitchedOff>(entity) || Flight(scene, entity).run(); });
}

}  // namespace

void add_projectiles(Scene& scene) {
  auto& busy = scene.add_resource<Busy<Projectile>>(scene);
  busy.wake_on<Reparented>();
  scene.schedule().add_closer("projectiles", Phase::update, [&] { fly(scene, busy); });
}

}  // namespace sprawl
