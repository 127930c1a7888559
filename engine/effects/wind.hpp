// The winds of a scene, and the waves that explosions send through its air. They move trees,
// foliage and particles, and nothing that is simulated. See docs/wind.md.
#pragma once

#include "core/math.hpp"

namespace sprawl {

class Scene;

inline constexpr float strongest_wind = 200.0F;  ///< Metres a second. Waves have the same limit.
inline constexpr float widest_wave = 2000.0F;    ///< Metres of radius.
inline constexpr float slowest_wave = 5.0F;      ///< Metres a second.
inline constexpr float fastest_wave = 1000.0F;

/// Without a box it blows everywhere, in place of the default breeze. Winds add up.
struct Wind {
  Vec3 direction{1.0F, 0.0F, 0.0F};  ///< That it blows towards, in its node's axes. Of any length.
  float strength = 5.0F;             ///< Metres a second.
  float gusts = 0.5F;                ///< The share of that by which it rises and falls.
  Vec3 box{};                        ///< Metres along each side, round its node.
  float edge = 2.0F;     ///< Metres inside the box over which it comes to full strength.
  float shelter = 0.0F;  ///< The share of the wind outside that the box keeps out.
  Vec3 drift{};          ///< Metres that its gusts have travelled, wrapped.
};

/// An expanding front. As a component, it waits for the action `fire_wave`.
struct BlastWave {
  float radius = 60.0F;    ///< Metres at which it has faded to nothing.
  float strength = 30.0F;  ///< Metres a second of the air in the front, at the centre.
  float speed = 70.0F;     ///< Metres a second of the front.
};

/// A scene that has `Events` of this hears of each `fire_wave`.
struct WaveEvent {
  DVec3 centre{};
  BlastWave wave;
};

/// `centre` is in world metres. It costs the same however many are fired.
void fire_wave(Scene& scene, const DVec3& centre, const BlastWave& wave);

/// That of an explosion which does harm within `radius`, and pushes by `push` metres a second.
[[nodiscard]] BlastWave wave_of_explosion(float radius, float push);

/// Metres a second at a point in the world, with gusts but no waves. Rules may depend on it.
[[nodiscard]] Vec3 wind_at(const Scene& scene, const DVec3& point);

/// Registers the components and the verb.
void add_wind(Scene& scene);

}  // namespace sprawl
