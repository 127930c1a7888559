// Which particle effects play in a scene, and where. The simulation only keeps these; a client
// makes the particles, the light and the sound. See docs/effects.md.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/hash.hpp"
#include "core/math.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

inline constexpr float smallest_effect_scale = 0.01F;
inline constexpr float largest_effect_scale = 100.0F;

/// Plays at its entity and along that one's +Y, unless it is switched off.
struct Effect {
  std::string name;
  bool playing = true;
  float scale = 1.0F;     ///< Multiplies sizes and distances.
  float strength = 1.0F;  ///< Multiplies the number of particles, the light and the volume.
};

/// Plays an effect once, or cuts that short.
struct EffectEvent {
  std::string name;
  DVec3 position{};  ///< World metres.
  Vec3 direction{0.0F, 1.0F, 0.0F};
  float scale = 1.0F;
  StableId entity = 0;  ///< If there is one, the effect goes with it for as long as it lives.
  bool stops = false;
};

/// Plays it once. `position` is in the scene, and `direction` need not be of unit length.
void play_effect(Scene& scene, std::string_view name, const Vec3& position,
                 const Vec3& direction = {0.0F, 1.0F, 0.0F}, float scale = 1.0F);

/// The entities that have an `Effect` and are not switched off, in no order.
[[nodiscard]] std::span<const Entity> switched_on_effects(const Scene& scene);

/// Registers the component and the verbs, and those of wind.hpp.
void add_effects(Scene& scene);

}  // namespace sprawl
