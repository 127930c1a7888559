#include "effects/particles.hpp"

#include "core/profile.hpp"
#include "effects/air.hpp"
#include "effects/births.hpp"
#include "effects/effects.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr float level_seconds = 0.3F;    ///< In which a lasting light rises and falls.
constexpr float probe_metres = 1.0F;     ///< That an emitter moves before it looks down again.
constexpr float fastest_emitter = 1500;  ///< Metres a second. Anything faster has jumped.
constexpr float longest_step = 3.0F;     ///< Metres in a tick, if it has been put there.
constexpr float sound_speed = 343.3F;    ///< Metres a second.
constexpr float farthest_sound = 3000;   ///< Metres.
constexpr std::uint64_t eddy_period = 1000 * ticks_per_second;

bool is_finite(const Vec3& vector) {
  return std::isfinite(glm::dot(vector, vector));
}

float scale_within_limits(float scale) {
  return std::clamp(scale, smallest_effect_scale, largest_effect_scale);
}

/// What a script puts somewhere in each tick has no motion of its own, yet should leave a trail.
void follow(Emitter& emitter, const Scene& scene, Entity entity) {
  const Vec3 position = scene.transforms().world(entity).position;
  const Vec3 before = scene.transforms().between_ticks(entity, 0.0F).position;
  const Vec3 step = position - std::exchange(emitter.position, position);
  const bool carried = emitter.seconds > 0.0F && glm::length(step) < longest_step;
  emitter.velocity = (carried ? step : position - before) / tick_seconds;
  if (!(glm::length(emitter.velocity) < fastest_emitter)) {
    emitter.velocity = {};
  }
}

void look_down(Emitter& emitter, const EffectSurroundings& around) {
  if (!emitter.probed_at || glm::distance(*emitter.probed_at, emitter.position) > probe_metres) {
    emitter.probed_at = emitter.position;
    emitter.ground = around.ground(emitter.position);
  }
  const bool near = emitter.ground && emitter.position.y - emitter.ground->position.y <=
                                          emitter.definition().clearance * emitter.scale;
  emitter.over = near ? emitter.ground->kind : Underfoot::air;
}

bool is_spent(const Emitter& emitter) {
  const EffectDefinition& effect = emitter.definition();
  const auto has_more = [&](const ParticleLayer& layer) {
    return emitter.age <= layer.births.start + layer.births.duration.value_or(0.0F);
  };
  const bool shines = effect.light && emitter.age < effect.light->duration.value_or(0.0F);
  const bool marks = effect.mark && emitter.age <= effect.mark->start + 0.2F;
  return !emitter.plays() && emitter.level <= 0.0F && emitter.sounds_due == 0 && !shines &&
         (emitter.stopped || (!marks && std::ranges::none_of(effect.layers, has_more)));
}

}  // namespace

std::optional<Emitter> Particles::begin(const std::string& name, const EffectSurroundings& around) {
  const std::shared_ptr<const EffectDefinition> effect = around.effect(name);
  if (effect == nullptr) {
    return std::nullopt;
  }
  auto swarms = std::ranges::find(swarms_, effect, &EffectSwarms::definition);
  if (swarms == swarms_.end()) {
    swarms = swarms_.insert(swarms, std::make_shared<EffectSwarms>(
                                        name, effect, std::vector<Swarm>(effect->layers.size())));
  }
  Emitter emitter{.swarms = *swarms, .serial = ++emitters_begun_};
  for (std::size_t index = 0; index < effect->sounds.size(); ++index) {
    emitter.sounds_due |= effect->sounds[index].loop ? 0U : 1U << index;
  }
  emitter.owed.resize(effect->layers.size());
  std::ranges::generate(emitter.owed, [this] { return random_.unit(); });
  return emitter;
}

void Particles::follow_origin(const DVec3& origin) {
  const Vec3 offset = std::exchange(origin_, origin) - origin;
  if (offset == Vec3()) {
    return;
  }
  for (const std::shared_ptr<EffectSwarms>& swarms : swarms_) {
    for (Swarm& swarm : swarms->layers) {
      swarm.shift(offset);
    }
  }
  for (Emitter* emitter : by_distance_) {
    emitter->position += offset;
    emitter->probed_at.reset();
  }
}

void Particles::follow_played(const Scene& scene) {
  std::erase_if(played_, is_spent);
  for (Emitter& emitter : played_) {
    emitter.velocity = {};
    if (const Entity entity = emitter.entity == 0 ? no_entity : scene.find(emitter.entity);
        entity != no_entity) {
      follow(emitter, scene, entity);
    }
  }
}

void Particles::follow_components(const Scene& scene, const EffectSurroundings& around) {
  std::map<StableId, Emitter> before = std::exchange(held_, {});
  for (const Entity entity : switched_on_effects(scene)) {
    const auto& effect = scene.get<Effect>(entity);
    if (!effect.playing || effect.name.empty()) {
      continue;
    }
    const StableId id = scene.id_of(entity);
    Emitter* emitter = nullptr;
    if (const auto known = before.find(id);
        known != before.end() && known->second.held && known->second.swarms->name == effect.name) {
      emitter = &held_.insert(before.extract(known)).position->second;
    } else if (std::optional<Emitter> begun = begin(effect.name, around)) {
      emitter = &held_.emplace(id, std::move(*begun)).first->second;
    } else {
      continue;
    }
    const Pose& pose = scene.transforms().world(entity);
    follow(*emitter, scene, entity);
    emitter->entity = id;
    emitter->held = true;
    emitter->axis = pose.up();
    emitter->scale = scale_within_limits(effect.scale * pose.scale);
    emitter->strength = effect.strength;
  }
  for (auto& [id, emitter] : before) {
    emitter.stopped = true;
    played_.push_back(std::move(emitter));
  }
}

void Particles::restart_held() {
  for (auto& [id, emitter] : held_) {
    emitter.held = false;
  }
}

void Particles::take_event(const EffectEvent& event, const EffectSurroundings& around) {
  const Vec3 position = event.position - origin_;
  if (event.stops) {
    for (Emitter& emitter : played_) {
      emitter.stopped |= emitter.entity == event.entity && emitter.swarms->name == event.name;
    }
    return;
  }
  if (played_.size() >= settings_.most_played || !is_finite(position) ||
      !is_finite(event.direction) || !(event.scale > 0.0F)) {
    return;
  }
  if (std::optional<Emitter> emitter = begin(event.name, around)) {
    const float length = glm::length(event.direction);
    emitter->entity = event.entity;
    emitter->position = position;
    emitter->axis = length > 1e-6F ? event.direction / length : emitter->axis;
    emitter->scale = scale_within_limits(event.scale);
    played_.push_back(std::move(*emitter));
  }
}

void Particles::cue_sounds(Emitter& emitter) {
  const std::vector<EffectSound>& sounds = emitter.definition().sounds;
  if (emitter.distance > farthest_sound) {
    emitter.sounds_due = 0;
    return;
  }
  for (std::size_t index = 0; index < sounds.size(); ++index) {
    const EffectSound& sound = sounds[index];
    const float start = sound.start * std::sqrt(emitter.scale);
    const std::uint32_t bit = 1U << index;
    const bool arrives = (emitter.sounds_due & bit) != 0 &&
                         emitter.seconds >= start + emitter.distance / sound_speed;
    const bool holds = sound.loop && emitter.plays() && emitter.seconds >= start;
    if (arrives || (emitter.stopped && emitter.seconds < start)) {
      emitter.sounds_due &= ~bit;
    }
    const float pace = sound.full_speed > 0.0F
                           ? std::min(glm::length(emitter.velocity) / sound.full_speed, 1.0F)
                           : 1.0F;
    const float volume = sound.volume * pace * std::sqrt(emitter.scale * emitter.strength);
    if ((arrives || holds) && sound.over.has(emitter.over) && volume > 0.01F) {
      cues_.push_back({&sound, emitter.serial * most_effect_sounds + index,
                       origin_ + DVec3(emitter.position), volume,
                       sound.pitch * std::pow(emitter.scale, -0.2F)});
    }
  }
}

void Particles::run(Emitter& emitter, const EffectSurroundings& around) {
  const float passing = tick_seconds / std::sqrt(emitter.scale);
  const float reach = emitter.definition().reach * emitter.scale * around.zoom;
  if (emitter.definition().upright) {
    emitter.axis = {0.0F, 1.0F, 0.0F};
  }
  if (!emitter.stopped && emitter.distance <= reach) {
    look_down(emitter, around);
    Births(random_, count_, settings_.most_particles, around.eye - origin_, around.zoom)
        .emit(emitter, passing);
  }
  emitter.age += passing;
  emitter.seconds += tick_seconds;
  const float change = (emitter.plays() ? tick_seconds : -tick_seconds) / level_seconds;
  emitter.level = std::clamp(emitter.level + change, 0.0F, 1.0F);
  cue_sounds(emitter);
}

void Particles::tick(const Scene& scene, const EffectSurroundings& around) {
  SPRAWL_ZONE("particles");
  follow_origin(scene.origin());
  follow_played(scene);
  follow_components(scene, around);
  for (const EffectEvent& event : scene.resource<Events<EffectEvent>>().read(events_seen_)) {
    take_event(event, around);
  }
  std::erase_if(swarms_, [](const std::shared_ptr<EffectSwarms>& swarms) {
    return swarms.use_count() == 1 && std::ranges::none_of(swarms->layers, &Swarm::size);
  });

  const float seconds = static_cast<float>(scene.clock().ticks % eddy_period) * tick_seconds;
  const Vec3 eye = around.eye - origin_;
  const Air air = swarms_.empty() ? Air{} : weather_of(scene).round(around.eye);
  count_ = 0;
  for (const std::shared_ptr<EffectSwarms>& swarms : swarms_) {
    for (std::size_t index = 0; index < swarms->layers.size(); ++index) {
      swarms->layers[index].step(swarms->definition->layers[index].forces, air, eye, seconds);
      count_ += swarms->layers[index].size();
    }
  }

  // The nearest have the first turn, since there may not be room for all.
  const auto list = [&](Emitter& emitter) {
    emitter.distance = glm::distance(emitter.position, eye);
    by_distance_.push_back(&emitter);
  };
  by_distance_.clear();
  cues_.clear();
  std::ranges::for_each(played_, list);
  for (auto& [id, emitter] : held_) {
    list(emitter);
  }
  std::ranges::sort(by_distance_, {}, [](const Emitter* emitter) {
    return std::pair(emitter->distance, emitter->serial);
  });
  for (Emitter* emitter : by_distance_) {
    run(*emitter, around);
  }
  for (const std::shared_ptr<EffectSwarms>& swarms : swarms_) {
    Births(random_, count_, settings_.most_particles, eye, around.zoom).emit_trails(*swarms);
  }
}

}  // namespace sprawl
