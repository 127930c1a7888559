// All the living particles of one layer, whichever emitter made them. They move eight at a time.
#pragma once

#include <array>

#include "effects/definition.hpp"

namespace sprawl {

struct Air;

inline constexpr float no_floor = -1e6F;

/// The ground under a particle, as a plane.
struct ParticleFloor {
  float height = no_floor;  ///< Metres, at the particle.
  Vec2 slope{};             ///< Its rise for each metre east and south.
};

struct ParticleMotion {
  Vec3 position{};  ///< In the scene.
  Vec3 velocity{};
  float age = 0.0F;   ///< The share of its life that has passed.
  float life = 1.0F;  ///< Seconds.
  /// Larger things take longer. Lengths grow with the square of this, and times and speeds with
  /// this itself, so that an effect keeps its shape under the same gravity.
  float slowness = 1.0F;
  ParticleFloor floor;
};

/// What only drawing needs.
struct ParticleTraits {
  float size = 1.0F;  ///< Metres.
  float seed = 0.0F;  ///< From 0 to 1.
  float rank = 0.0F;  ///< From 0 to 1. The highest are the first to be left out of a picture.
  Vec3 axis{};        ///< Of its emitter.
  Vec3 outward{};     ///< The side of the whole cloud that it is on.
};

class Swarm {
 public:
  void add(const ParticleMotion& motion, const ParticleTraits& traits);
  /// Moves and ages all by one tick, and drops the dead. `seconds` is a clock for the eddies.
  /// The air is that round `eye`, which is in the scene.
  void step(const ParticleForces& forces, const Air& air, const Vec3& eye, float seconds);
  void shift(const Vec3& offset);

  [[nodiscard]] std::size_t size() const { return traits_.size(); }
  [[nodiscard]] ParticleMotion motion(std::size_t index) const;
  [[nodiscard]] const ParticleTraits& traits(std::size_t index) const { return traits_[index]; }

  static constexpr std::size_t lanes = 8;
  static constexpr std::size_t columns = sizeof(ParticleMotion) / sizeof(float);
  /// The floats of `ParticleMotion` in their order, each for several particles.
  using Block = std::array<std::array<float, lanes>, columns>;

 private:
  void put(std::size_t index, const ParticleMotion& motion);
  void drop_dead();

  std::vector<Block> blocks_;
  std::vector<ParticleTraits> traits_;
};

}  // namespace sprawl
