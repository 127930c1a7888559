#include "effects/sprites.hpp"

#include "core/profile.hpp"
#include "effects/particles.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr float faintest = 0.004F;
constexpr float small_area = 0.002F;  ///< Of the picture. Smaller sprites stay, unless they abound.
constexpr float rank_margin = 0.25F;  ///< The share of the ranks kept over which sprites fade out.

struct Candidate {
  ParticleSprite sprite;
  float depth = 0.0F;  ///< Metres.
  float area = 0.0F;   ///< The share of the picture that it covers.
  float rank = 0.0F;
};

/// The share of the picture that a ball may cover. Zero if it is out of view.
float area_of(const ParticleView& view, const Vec3& position, float radius) {
  const Vec3 seen = glm::conjugate(view.rotation) * position;
  const Vec2 half = view.half_extent * std::max(-seen.z, 0.01F);
  const Vec2 margin = radius * glm::sqrt(1.0F + view.half_extent * view.half_extent);
  if (seen.z > radius || glm::any(glm::greaterThan(glm::abs(Vec2(seen)), half + margin))) {
    return 0.0F;
  }
  const Vec2 sides = glm::min(Vec2(seen) + radius, half) - glm::max(Vec2(seen) - radius, -half);
  return std::max(std::max(sides.x, 0.0F) * std::max(sides.y, 0.0F) / (4.0F * half.x * half.y),
                  1e-12F);
}

/// Another number from 0 to 1, for another use.
float reseeded(float seed, float prime) {
  return glm::fract(seed * prime);
}

void set_axis(ParticleSprite& sprite, const ParticleLook& look, const ParticleMotion& motion,
              const ParticleTraits& traits) {
  const float speed = glm::length(motion.velocity);
  sprite.length = sprite.size * look.aspect;
  sprite.axis = look.facing == ParticleFacing::upright ? Vec3(0.0F, 1.0F, 0.0F) : traits.axis;
  if (look.facing == ParticleFacing::motion) {
    // Its head stays where the particle is, and its tail reaches back no further than its birth.
    const float tail = speed * std::min(look.stretch * motion.slowness, motion.age * motion.life);
    sprite.axis = speed > 1e-3F ? motion.velocity / speed : traits.outward;
    sprite.length += tail;
    sprite.position -= sprite.axis * (tail / 2.0F);
  }
}

void set_paint(ParticleSprite& sprite, const ParticleLook& look, const ParticleMotion& motion,
               const ParticleTraits& traits) {
  const float dimming = look.vary * reseeded(traits.seed, 97.0F);
  const float spin = glm::radians(look.spin) * (2.0F * reseeded(traits.seed, 211.0F) - 1.0F);
  sprite.outward = traits.outward;
  sprite.turn =
      2.0F * pi * reseeded(traits.seed, 31.0F) + spin * motion.age * motion.life / motion.slowness;
  sprite.colour = look.colour.at(motion.age) * (1.0F - dimming);
  sprite.opacity = look.opacity.at(motion.age);
  sprite.heat = look.heat.at(motion.age) * (1.0F - 0.5F * dimming);
  sprite.glow = look.glow.at(motion.age);
  sprite.erosion = look.erosion.at(motion.age);
  sprite.cover = look.cover;
  sprite.softness = look.softness * sprite.size;
  sprite.seed = traits.seed;
  sprite.churn = look.churn * motion.age;
  sprite.shape = std::to_underlying(look.shape);
  sprite.facing = std::to_underlying(look.facing);
}

void add_candidates(const Swarm& swarm, const ParticleLook& look, const ParticleView& view,
                    const Vec3& eye, std::vector<Candidate>& candidates) {
  const float lag = (1.0F - view.tick_fraction) * tick_seconds;
  const Vec3 ahead = view.rotation * Vec3(0.0F, 0.0F, -1.0F);
  for (std::size_t index = 0; index < swarm.size(); ++index) {
    const ParticleTraits& traits = swarm.traits(index);
    ParticleMotion motion = swarm.motion(index);
    const float back = std::min(lag, motion.age * motion.life);
    motion.age -= back / motion.life;
    ParticleSprite sprite{.position = motion.position - motion.velocity * back - eye,
                          .size = traits.size * look.growth.at(motion.age)};
    set_axis(sprite, look, motion, traits);
    const float longest = std::max(sprite.size, sprite.length);
    const float area = sprite.size > 0.0F ? area_of(view, sprite.position, longest / 2.0F) : 0.0F;
    if (area <= 0.0F) {
      continue;
    }
    set_paint(sprite, look, motion, traits);
    if (look.facing != ParticleFacing::flat) {  // It fades before the eye passes through it.
      sprite.opacity *= glm::smoothstep(0.1F, 0.6F, glm::dot(sprite.position, ahead) / sprite.size);
    }
    if (sprite.opacity > faintest) {
      const float forward = look.forward * motion.slowness * motion.slowness;
      candidates.push_back({sprite, glm::length(sprite.position) - forward,
                            area * sprite.size * sprite.length / (longest * longest), traits.rank});
    }
  }
}

void add_casters(const Swarm& swarm, const ParticleLook& look, const ParticleView& view,
                 const Vec3& eye, std::vector<ParticleCaster>& casters) {
  for (std::size_t index = 0; look.shadow > 0.0F && index < swarm.size(); ++index) {
    const ParticleMotion motion = swarm.motion(index);
    const Vec3 position = motion.position - eye;
    const float fade = 4.0F * (1.0F - glm::length(position) / view.shadow_distance);
    if (fade > 0.0F) {
      casters.push_back({position, swarm.traits(index).size * look.growth.at(motion.age),
                         look.shadow * look.opacity.at(motion.age) * std::min(fade, 1.0F)});
    }
  }
}

/// Fades out the large sprites of the highest ranks, so that none comes or goes at a stroke.
void hold_overdraw(std::vector<Candidate>& candidates, float overdraw) {
  const float small = std::min(small_area, overdraw / static_cast<float>(candidates.size() + 1));
  float covered = 0.0F;
  for (const Candidate& candidate : candidates) {
    covered += candidate.area > small ? candidate.area : 0.0F;
  }
  const float kept = overdraw / std::max(covered, 1e-6F);
  if (kept * (1.0F - rank_margin) >= 1.0F) {
    return;
  }
  for (Candidate& candidate : candidates) {
    const float fade = glm::smoothstep(0.0F, rank_margin * kept, kept - candidate.rank);
    const float opacity = candidate.sprite.opacity;
    const float denser = 1.0F - std::pow(1.0F - opacity, std::clamp(1.0F / kept, 1.0F, 3.0F));
    const float large = glm::smoothstep(small / 2.0F, small, candidate.area);
    candidate.sprite.opacity =
        glm::mix(opacity, glm::mix(opacity, denser, candidate.sprite.cover) * fade, large);
  }
}

std::vector<ParticleSprite> farthest_first(const std::vector<Candidate>& candidates) {
  std::vector<std::pair<float, std::uint32_t>> order;
  order.reserve(candidates.size());
  for (std::uint32_t index = 0; index < candidates.size(); ++index) {
    if (candidates[index].sprite.opacity > faintest) {
      order.emplace_back(-candidates[index].depth, index);
    }
  }
  std::ranges::sort(order, {}, &std::pair<float, std::uint32_t>::first);
  std::vector<ParticleSprite> sprites;
  sprites.reserve(order.size());
  for (const auto& [depth, index] : order) {
    sprites.push_back(candidates[index].sprite);
  }
  return sprites;
}

Flash flash_of(const Emitter& emitter, const ParticleView& view, const Vec3& eye) {
  const EffectLight& light = *emitter.definition().light;
  const float lag = (1.0F - view.tick_fraction) * tick_seconds;
  const float age = emitter.age - (lag + tick_seconds) / std::sqrt(emitter.scale);
  const float progress = age / light.duration.value_or(emitter.definition().duration);
  const float timed_level = progress < 1.0F ? 1.0F : 0.0F;
  const float phase = age + static_cast<float>(emitter.serial % 64);
  const float waver = 0.5F + 0.2F * std::sin(11.0F * phase) +
                      0.3F * std::sin(27.0F * phase) * std::sin(4.3F * phase);
  const float strength = light.strength.at(progress) * emitter.strength *
                         (light.duration ? timed_level : emitter.level) *
                         (1.0F - light.flicker * waver);
  return {emitter.position - emitter.velocity * lag +
              emitter.axis * (light.offset * emitter.scale) - eye,
          light.radius * emitter.scale, light.colour.at(progress) * strength};
}

std::vector<Flash> flashes_in_view(const Particles& particles, const ParticleView& view,
                                   const Vec3& eye) {
  std::vector<Flash> flashes;
  for (const Emitter* emitter : particles.emitters()) {
    if (!emitter->definition().light) {
      continue;
    }
    const Flash flash = flash_of(*emitter, view, eye);
    if (glm::length(flash.colour) > 1e-4F && area_of(view, flash.position, flash.radius) > 0.0F) {
      flashes.push_back(flash);
    }
  }
  return flashes;
}

}  // namespace

ParticlePicture picture_of(const Particles& particles, const ParticleView& view) {
  SPRAWL_ZONE("sort particles");
  const Vec3 eye = view.eye - particles.origin();
  std::vector<Candidate> candidates;
  std::vector<ParticleCaster> casters;
  candidates.reserve(particles.count());
  for (const std::shared_ptr<EffectSwarms>& swarms : particles.swarms()) {
    for (std::size_t index = 0; index < swarms->layers.size(); ++index) {
      const ParticleLook& look = swarms->definition->layers[index].look;
      add_candidates(swarms->layers[index], look, view, eye, candidates);
      add_casters(swarms->layers[index], look, view, eye, casters);
    }
  }
  hold_overdraw(candidates, view.overdraw);
  return {farthest_first(candidates), std::move(casters), flashes_in_view(particles, view, eye)};
}

}  // namespace sprawl
