// The waves on all water: one function of place and time, for what floats and for the renderer.
#pragma once

#include <array>
#include <cmath>

#include "core/math.hpp"

namespace sprawl {

/// In metres and in seconds. The waves repeat in it, so a shader may wrap its place and its clock.
inline constexpr double wave_period = 4096.0;

struct WaveTrain {
  int east = 0;  ///< Whole waves in a period, along X, along Z and in time.
  int south = 0;
  int beats = 0;
  float height = 0.0F;  ///< Metres of a crest above still water.
};

/// 23, 14 and 8 m long, each at the speed that deep water gives it. water.glsl has their twins.
inline constexpr std::array<WaveTrain, 3> wave_trains{
    {{160, 78, 1067, 0.06F}, {-110, 271, 1368, 0.04F}, {470, -203, 1809, 0.02F}}};

struct WaterSurface {
  float height = 0.0F;  ///< Metres above still water.
  Vec2 slope{};         ///< Its rise for each metre along X and Z.
  float rising = 0.0F;  ///< Metres a second.
};

/// `place` is in world metres, and `seconds` is the simulation's clock.
[[nodiscard]] inline WaterSurface wave_at(const DVec2& place, double seconds) {
  constexpr double unit = 2.0 * std::numbers::pi / wave_period;
  WaterSurface surface;
  for (const WaveTrain& train : wave_trains) {
    const DVec2 number = DVec2(train.east, train.south) * unit;
    const double phase = glm::dot(number, place) - train.beats * unit * seconds;
    const double steepness = train.height * std::cos(phase);
    surface.height += train.height * static_cast<float>(std::sin(phase));
    surface.slope += Vec2(number * steepness);
    surface.rising -= static_cast<float>(train.beats * unit * steepness);
  }
  return surface;
}

}  // namespace sprawl
