#include "effects/births.hpp"

#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr float least_share = 0.12F;      ///< That distance alone leaves.
constexpr float crowding_metres = 40.0F;  ///< Each further one takes the room left once more.
constexpr float first_rank = 0.1F;  ///< The highest that a lone particle, such as a flash, has.
constexpr float golden_share = 0.618034F;

/// Fewer particles are larger, so that they cover nearly as much.
float growth_for(float share) {
  return std::pow(std::max(share, least_share), -0.22F);
}

ParticleFloor floor_at(const EffectGround& ground, const Vec3& position) {
  const Vec2 slope = -from_above(ground.normal) / std::max(ground.normal.y, 0.7F);
  return {ground.position.y + glm::dot(slope, from_above(position - ground.position)), slope};
}

/// Its Y is `axis`.
Mat3 axes_round(const Vec3& axis) {
  const Vec3 side = glm::normalize(
      glm::cross(axis, std::abs(axis.z) < 0.9F ? Vec3(0.0F, 0.0F, 1.0F) : Vec3(1.0F, 0.0F, 0.0F)));
  return {side, axis, glm::cross(side, axis)};
}

Vec3 level_direction(float turns) {
  return {std::cos(2.0F * pi * turns), 0.0F, std::sin(2.0F * pi * turns)};
}

}  // namespace

float Births::share(const EffectDefinition& effect, const ParticleLayer& layer,
                    const Source& source) const {
  const float scale = source.slowness * source.slowness;
  const float distance = glm::distance(source.position, eye_) / (zoom_ * scale);
  if (count_ >= most_ || distance > std::min(effect.reach, layer.births.reach)) {
    return 0.0F;
  }
  const float room = 2.0F * static_cast<float>(most_ - count_) / static_cast<float>(most_);
  return std::max(effect.detail / std::max(distance, effect.detail), least_share) *
         (room < 1.0F ? std::pow(room, 0.25F + distance / crowding_metres) : 1.0F);
}

float Births::flow(const ParticleBirths& births, const Source& source, float progress) {
  const float speed = glm::length(source.velocity) / source.slowness;
  return (births.rate + births.per_metre * speed) * births.amount.at(progress) * tick_seconds /
         source.slowness;
}

std::optional<Births::Source> Births::source_of(const Emitter& emitter,
                                                const ParticleLayer& layer) {
  const bool grounded = layer.launch.on_ground;
  if (!layer.births.over.has(emitter.over) || (grounded && emitter.over == Underfoot::air)) {
    return std::nullopt;
  }
  Source source{emitter.position, emitter.velocity, emitter.axis, std::sqrt(emitter.scale)};
  if (emitter.ground) {
    source.floor = floor_at(*emitter.ground, emitter.position);
  }
  if (grounded) {
    source.position.y = source.floor.height;
    source.axis = emitter.ground->normal;
  }
  return source;
}

void Births::emit(Emitter& emitter, float passing) {
  const EffectDefinition& effect = emitter.definition();
  for (std::size_t index = 0; index < effect.layers.size(); ++index) {
    const ParticleLayer& layer = effect.layers[index];
    const ParticleBirths& births = layer.births;
    const float since = emitter.age - births.start;
    const bool begun = emitter.age + passing > births.start;
    const bool bursts = births.count > 0 && begun && since <= 0.0F;
    const bool flows = begun && births.rate + births.per_metre > 0.0F &&
                       (births.duration ? since < *births.duration : emitter.plays());
    const std::optional<Source> source =
        !births.from && (bursts || flows) ? source_of(emitter, layer) : std::nullopt;
    const float kept = source ? share(effect, layer, *source) : 0.0F;
    if (kept * emitter.strength <= 0.0F) {
      continue;
    }
    Swarm& swarm = emitter.swarms->layers[index];
    const float progress = since / births.duration.value_or(effect.duration);
    const float taper = births.taper.at(progress);
    if (bursts) {
      const float wanted = static_cast<float>(births.count) * emitter.strength;
      const float made = std::ceil(wanted * kept);
      make(layer, swarm, *source, static_cast<int>(made),
           taper * growth_for(std::min(made / wanted, 1.0F)), true);
    }
    if (flows) {
      float& owed = emitter.owed[index];
      owed += flow(births, *source, progress) * emitter.strength * kept;
      const float made = std::floor(owed);
      owed -= made;
      make(layer, swarm, *source, static_cast<int>(made), taper * growth_for(kept), false);
    }
  }
}

void Births::emit_trails(EffectSwarms& swarms) {
  const EffectDefinition& effect = *swarms.definition;
  for (std::size_t index = 0; index < effect.layers.size(); ++index) {
    const ParticleLayer& layer = effect.layers[index];
    if (!layer.births.from) {
      continue;
    }
    const Swarm& sources = swarms.layers[*layer.births.from];
    for (std::size_t one = 0; one < sources.size(); ++one) {
      const ParticleMotion motion = sources.motion(one);
      const Source source{motion.position, motion.velocity, sources.traits(one).axis,
                          motion.slowness, motion.floor};
      const float kept = motion.age > 0.0F ? share(effect, layer, source) : 0.0F;
      const float wanted = flow(layer.births, source, motion.age) * kept;
      if (const int made = static_cast<int>(std::min(wanted, 1000.0F) + random_.unit()); made > 0) {
        make(layer, swarms.layers[index], source, made,
             layer.births.taper.at(motion.age) * growth_for(kept), false);
      }
    }
  }
}

void Births::make(const ParticleLayer& layer, Swarm& swarm, const Source& source, int count,
                  float size, bool burst) {
  const ParticleLaunch& launch = layer.launch;
  const Mat3 axes = axes_round(source.axis);
  const float scale = source.slowness * source.slowness;
  const Spread rises{std::cos(glm::radians(launch.angle.most)),
                     std::cos(glm::radians(launch.angle.least))};
  const float first_bearing = random_.unit();
  for (int index = 0; index < count && count_ < most_; ++index, ++count_) {
    // Bearings that step by the golden angle leave no gaps, however few there are.
    const auto number = static_cast<float>(index);
    const float turns = first_bearing + number * golden_share + 0.1F * random_.unit();
    const float rise = draw(rises);
    const Vec3 direction =
        axes * (level_direction(turns) * std::sqrt(1.0F - rise * rise) + Vec3(0.0F, rise, 0.0F));
    const Vec3 aside = axes * level_direction(random_.unit()) * std::sqrt(random_.unit());
    const Vec3 velocity =
        direction * (draw(launch.speed) * source.slowness) + source.velocity * launch.inherit;
    const float share = (number + random_.unit()) / static_cast<float>(count);
    const float early = burst ? 0.0F : share * tick_seconds;
    const Vec3 offset = scale * (source.axis * draw(launch.offset) + aside * launch.scatter +
                                 direction * draw(launch.distance)) +
                        (velocity - source.velocity) * early;
    const float life = draw(launch.life) * source.slowness;
    ParticleFloor floor = source.floor;
    floor.height += glm::dot(floor.slope, from_above(offset));
    swarm.add({source.position + offset, velocity, early / life, life, source.slowness, floor},
              {.size = draw(layer.look.size) * scale * size,
               .seed = random_.unit(),
               .rank = burst ? (number + first_rank * random_.unit()) / static_cast<float>(count)
                             : random_.unit(),
               .axis = source.axis,
               .outward = direction});
  }
}

}  // namespace sprawl
