// Makes a tick's new particles: fewer and larger ones far away, and when there are many already.
#pragma once

#include "effects/particles.hpp"

namespace sprawl {

class Births {
 public:
  /// It adds to `count` those that it makes. `eye` is in the scene.
  Births(Random& random, std::size_t& count, std::size_t most, const Vec3& eye, float zoom)
      : random_(random), count_(count), most_(most), eye_(eye), zoom_(zoom) {}

  /// For the tick in which the emitter ages from `age` by `passing`.
  void emit(Emitter& emitter, float passing);
  /// For the layers whose sources are other particles.
  void emit_trails(EffectSwarms& swarms);

 private:
  struct Source {
    Vec3 position{};
    Vec3 velocity{};
    Vec3 axis{};
    float slowness = 1.0F;
    ParticleFloor floor;
  };

  /// The share of its particles that a layer makes there.
  [[nodiscard]] float share(const EffectDefinition& effect, const ParticleLayer& layer,
                            const Source& source) const;
  /// How many a source would make in this tick, when `progress` of its time has passed.
  [[nodiscard]] static float flow(const ParticleBirths& births, const Source& source,
                                  float progress);
  [[nodiscard]] static std::optional<Source> source_of(const Emitter& emitter,
                                                       const ParticleLayer& layer);
  /// A burst starts at the source, and a flow is strewn over the source's way in the tick.
  void make(const ParticleLayer& layer, Swarm& swarm, const Source& source, int count, float size,
            bool burst);
  [[nodiscard]] float draw(Spread spread) { return random_.between(spread.least, spread.most); }

  Random& random_;
  std::size_t& count_;
  std::size_t most_;
  Vec3 eye_;
  float zoom_;
};

}  // namespace sprawl
