// What an effect's file says: layers of particles, a light and sounds. docs/effects.md explains
// each field. Lengths and times are those at a scale of 1.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/math.hpp"
#include "effects/lights.hpp"

namespace sprawl {

/// Straight lines between keys, and level beyond the first and the last.
template <class Value>
struct KeyedCurve {
  struct Key {
    float time = 0.0F;  ///< From 0 to 1, and greater than the one before.
    Value value{};
  };
  std::vector<Key> keys;  ///< One at least.

  explicit KeyedCurve(Value constant) : keys{{0.0F, constant}} {}

  [[nodiscard]] Value at(float time) const {
    const auto after =
        std::ranges::find_if(keys, [time](const Key& key) { return key.time > time; });
    if (after == keys.begin() || after == keys.end()) {
      return after == keys.begin() ? keys.front().value : keys.back().value;
    }
    const Key& before = *(after - 1);
    return glm::mix(before.value, after->value, (time - before.time) / (after->time - before.time));
  }
};

/// Each particle draws a value between the two.
struct Spread {
  float least = 0.0F;
  float most = 0.0F;
};

/// Twins of those in render/shaders/particle.glsl.
enum class ParticleShape : std::uint8_t {
  puff,
  mist,
  flame,
  spark,
  glow,
  chip,
  ring,
  stain,
  drops
};
enum class ParticleFacing : std::uint8_t { camera, motion, upright, flat };

enum class ParticleLanding : std::uint8_t { none, slide, bounce, vanish };

/// What lies just under an emitter.
enum class Underfoot : std::uint8_t { terrain, road, building, water, air };

struct Underfoots {
  std::uint8_t bits = 0xFF;

  [[nodiscard]] bool has(Underfoot kind) const {
    return (bits >> std::to_underlying(kind) & 1U) != 0;
  }
};

/// When a layer makes particles, and how many.
struct ParticleBirths {
  float start = 0.0F;               ///< Seconds.
  std::optional<float> duration;    ///< Seconds. Without it, for as long as the effect plays.
  int count = 0;                    ///< At once, at the start.
  float rate = 0.0F;                ///< A second.
  float per_metre = 0.0F;           ///< That the source moves.
  std::optional<std::size_t> from;  ///< An earlier layer, whose particles are the sources.
  Underfoots over;
  float reach = 1e5F;  ///< Metres from the eye, beyond which it makes none.
  /// Factors on the rates and on the size, over the duration or the life of the source.
  KeyedCurve<float> amount{1.0F};
  KeyedCurve<float> taper{1.0F};
};

/// Where a particle starts, and how fast.
struct ParticleLaunch {
  bool on_ground = false;
  Spread offset;            ///< Metres along the axis.
  float scatter = 0.0F;     ///< The radius in metres of a disc across the axis.
  Spread angle;             ///< Degrees from the axis.
  Spread distance;          ///< Metres along its own direction.
  Spread speed;             ///< Metres a second.
  float inherit = 0.0F;     ///< The share of the source's velocity that it starts with.
  Spread life{1.0F, 1.0F};  ///< Seconds.
};

struct ParticleForces {
  float gravity = 0.0F;     ///< Metres a second squared, downwards.
  float drag = 0.0F;        ///< The share of its speed through the air that it loses, a second.
  float wind = 1.0F;        ///< A factor.
  float turbulence = 0.0F;  ///< Metres a second at which the air swirls.
  float eddy = 6.0F;        ///< Metres across a swirl.
  ParticleLanding landing = ParticleLanding::none;
};

/// The curves run over a particle's life.
struct ParticleLook {
  ParticleShape shape = ParticleShape::puff;
  ParticleFacing facing = ParticleFacing::camera;
  Spread size{1.0F, 1.0F};  ///< Metres across.
  float aspect = 1.0F;      ///< Its length over its width.
  float stretch = 0.0F;     ///< Seconds of its motion that add to its length.
  float spin = 0.0F;        ///< The most degrees a second, either way.
  float churn = 1.0F;       ///< How far its pattern rolls in its life.
  float vary = 0.0F;        ///< The share by which one may be darker and cooler.
  float cover = 1.0F;       ///< At 0 it only adds light.
  float shadow = 0.0F;      ///< The share of its opacity by which it dims the sun.
  float softness = 0.3F;    ///< The share of its size over which it fades before a surface.
  float forward = 0.0F;     ///< Metres by which it counts as nearer when sorted.
  KeyedCurve<float> growth{1.0F};
  KeyedCurve<Vec3> colour{Vec3(1.0F)};  ///< Linear.
  KeyedCurve<float> opacity{1.0F};
  KeyedCurve<float> heat{0.0F};
  KeyedCurve<float> glow{0.0F};
  KeyedCurve<float> erosion{0.0F};
};

struct ParticleLayer {
  std::string name;
  ParticleBirths births;
  ParticleLaunch launch;
  ParticleForces forces;
  ParticleLook look;
};

struct EffectLight {
  float radius = 10.0F;           ///< Metres.
  float offset = 0.0F;            ///< Metres along the axis.
  std::optional<float> duration;  ///< Seconds. Without it, for as long as the effect plays.
  float flicker = 0.0F;           ///< The share by which it wavers.
  KeyedCurve<Vec3> colour{Vec3(1.0F)};
  KeyedCurve<float> strength{1.0F};
};

/// A decal that the effect leaves behind.
struct EffectMark {
  Decal decal;          ///< Its width is its size in every direction.
  float start = 0.0F;   ///< Seconds.
  float rise = 0.0F;    ///< Seconds.
  float life = 120.0F;  ///< Seconds.
  Underfoots over;
};

struct EffectSound {
  std::string name;
  bool loop = false;
  float start = 0.0F;  ///< Seconds.
  float volume = 1.0F;
  float pitch = 1.0F;
  float full_speed = 0.0F;  ///< Metres a second. Unless this is zero, it is fainter when slower.
  Underfoots over;
};

struct EffectDefinition {
  float duration = 1.0F;   ///< Seconds for which it plays when it is played once.
  float detail = 40.0F;    ///< Metres from the eye within which all its particles are made.
  float reach = 500.0F;    ///< Metres beyond which none is.
  float clearance = 2.5F;  ///< Metres above the ground from which it is over `air`.
  bool upright = false;    ///< Its axis is up, however it is played.
  std::vector<ParticleLayer> layers;
  std::optional<EffectLight> light;
  std::optional<EffectMark> mark;
  std::vector<EffectSound> sounds;
};

inline constexpr std::size_t most_effect_layers = 32;
inline constexpr std::size_t most_effect_sounds = 8;

/// An error names the file, the line and the cause.
[[nodiscard]] Result<EffectDefinition> read_effect(const Path& path);

}  // namespace sprawl
