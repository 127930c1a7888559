// The emitters and particles that one viewer sees. They follow a scene and never change it.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/random.hpp"
#include "effects/swarm.hpp"

namespace sprawl {

class Scene;
struct EffectEvent;

struct ParticleSettings {
  std::size_t most_particles = 30'000;  ///< From half of this on, far emitters make fewer.
  std::size_t most_played = 4096;       ///< Effects that are played once, at a time.
};

struct EffectGround {
  Vec3 position{};  ///< In the scene.
  Vec3 normal{0.0F, 1.0F, 0.0F};
  Underfoot kind = Underfoot::terrain;
};

/// What particles need to know besides the scene.
struct EffectSurroundings {
  DVec3 eye{};  ///< World metres.
  float zoom = 1.0F;
  /// Null for a name that cannot be played.
  std::function<std::shared_ptr<const EffectDefinition>(const std::string&)> effect;
  /// The ground under a point in the scene.
  std::function<std::optional<EffectGround>(const Vec3&)> ground;
};

/// An effect's particles, by layer. It lasts for as long as they or its emitters do.
struct EffectSwarms {
  std::string name;
  std::shared_ptr<const EffectDefinition> definition;
  std::vector<Swarm> layers;
};

struct Emitter {
  std::shared_ptr<EffectSwarms> swarms;
  std::uint64_t serial = 0;
  StableId entity = 0;
  Vec3 position{};  ///< In the scene.
  Vec3 velocity{};
  Vec3 axis{0.0F, 1.0F, 0.0F};
  float scale = 1.0F;
  float strength = 1.0F;
  bool held = false;  ///< By a component, so that it does not end by itself.
  bool stopped = false;
  float age = 0.0F;       ///< Seconds of its definition, which pass more slowly at a larger scale.
  float seconds = 0.0F;   ///< Real ones.
  float level = 0.0F;     ///< Rises to 1 while it plays, and then falls.
  float distance = 0.0F;  ///< Metres from the eye.
  std::optional<Vec3> probed_at;
  std::optional<EffectGround> ground;
  Underfoot over = Underfoot::air;
  std::uint32_t sounds_due = 0;  ///< A bit for each that has yet to reach the eye.
  std::vector<float> owed;       ///< For each layer, the fraction of a particle.

  [[nodiscard]] const EffectDefinition& definition() const { return *swarms->definition; }
  /// Whether what has no duration of its own goes on.
  [[nodiscard]] bool plays() const { return !stopped && (held || age < definition().duration); }
};

/// A sound that starts in this tick, or a loop that is to be heard in it.
struct EffectCue {
  const EffectSound* sound = nullptr;
  std::uint64_t key = 0;  ///< The same in each tick of a loop.
  DVec3 position{};       ///< World metres.
  float volume = 1.0F;
  float pitch = 1.0F;
};

class Particles {
 public:
  explicit Particles(const ParticleSettings& settings = {}) : settings_(settings) {}

  /// Call it once after each tick, always with the same scene.
  void tick(const Scene& scene, const EffectSurroundings& around);
  /// After an edit: components start again, with the effects that their names then have.
  void restart_held();

  [[nodiscard]] const std::vector<std::shared_ptr<EffectSwarms>>& swarms() const { return swarms_; }
  /// The nearest first.
  [[nodiscard]] const std::vector<Emitter*>& emitters() const { return by_distance_; }
  /// Likewise, for the latest tick.
  [[nodiscard]] const std::vector<EffectCue>& cues() const { return cues_; }
  [[nodiscard]] const DVec3& origin() const { return origin_; }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  [[nodiscard]] std::optional<Emitter> begin(const std::string& name,
                                             const EffectSurroundings& around);
  void follow_origin(const DVec3& origin);
  void follow_played(const Scene& scene);
  void follow_components(const Scene& scene, const EffectSurroundings& around);
  void take_event(const EffectEvent& event, const EffectSurroundings& around);
  void run(Emitter& emitter, const EffectSurroundings& around);
  void cue_sounds(Emitter& emitter);

  ParticleSettings settings_;
  DVec3 origin_{};
  std::uint64_t events_seen_ = 0;
  std::uint64_t emitters_begun_ = 0;
  std::size_t count_ = 0;
  Random random_;
  std::vector<std::shared_ptr<EffectSwarms>> swarms_;
  std::map<StableId, Emitter> held_;
  std::vector<Emitter> played_;  ///< And those that components have let go of.
  std::vector<Emitter*> by_distance_;
  std::vector<EffectCue> cues_;
};

}  // namespace sprawl
