// Smooth random patterns, for the land beyond the world and for the shaders' one texture.
#pragma once

#include <cstdint>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// From -1 to 1, with features about a unit wide. It repeats every `period` units, a power of two.
[[nodiscard]] float layered_noise(const DVec2& point, int layers, std::uint64_t seed,
                                  std::uint32_t period = 1U << 20U);

inline constexpr int noise_texture_side = 256;

/// Four unrelated, tiling patterns in the bytes of each texel; one list for each mip level.
[[nodiscard]] std::vector<std::vector<std::uint8_t>> noise_texture_levels();

}  // namespace sprawl
