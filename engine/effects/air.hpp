// The moving air at one moment: what particles and shaders need of a scene's winds and waves.
// `Air`, its parts and its formulas have twins in render/shaders/wind.glsl.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

class Scene;

/// One of the ripples that add up to the pattern of gusts.
struct GustTrain {
  Vec2 turns{};        ///< For each metre east and south.
  float phase = 0.0F;  ///< Turns.
  float rate = 0.0F;   ///< Turns a second.
  Vec2 share{};        ///< Of the gusts, along the wind and across it.
};

struct WindBox {
  Vec3 centre{};
  Mat3 to_box{1.0F};
  Vec3 half_size{};
  float edge = 1.0F;
  Vec3 velocity{};
  float gusts = 0.0F;
  float shelter = 0.0F;
};

struct WaveFront {
  Vec3 centre{};
  float age = 0.0F;  ///< Seconds.
  float radius = 1.0F;
  float strength = 0.0F;
  float speed = 1.0F;
};

/// Metres after which the pattern of gusts repeats.
inline constexpr float gust_period = 1024.0F;
/// Seconds for which a wave is kept once it has faded, so that what it has shaken comes to rest.
inline constexpr float wave_settling = 7.0F;

/// Positions are relative to the point that it was taken at.
struct Air {
  Vec3 steady{};  ///< Metres a second, outside any box.
  Vec3 gusty{};   ///< What the strongest gust adds to that.
  std::uint32_t box_count = 0;
  std::uint32_t wave_count = 0;
  std::array<GustTrain, 4> gusts{};
  std::array<WindBox, 8> boxes{};
  std::array<WaveFront, 16> waves{};

  using Lanes = std::array<float, 8>;
  using Vectors = std::array<Lanes, 3>;

  /// Metres a second at several places. A wave blows only on what is older than itself, so that an
  /// explosion does not scatter its own smoke. `ages` are in seconds.
  [[nodiscard]] Vectors at(const Vectors& places, const Lanes& ages) const;
};

/// All of a scene's air, which it does not refer to. Places are in world metres.
struct Weather {
  Vec3 steady{};
  Vec3 gusty{};
  DVec2 drift{};  ///< Metres that the gusts have travelled.
  Vec2 travel{};  ///< Their velocity.
  std::vector<std::pair<DVec3, WindBox>> boxes;
  std::vector<std::pair<DVec3, WaveFront>> waves;

  /// With the boxes and the waves that matter most there.
  [[nodiscard]] Air round(const DVec3& point) const;
};

/// `tick_fraction` of the way from the tick before to the last. It is calm without `add_wind`.
[[nodiscard]] Weather weather_of(const Scene& scene, float tick_fraction = 1.0F);

}  // namespace sprawl
