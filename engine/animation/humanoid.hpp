// Finds a humanoid's hips, chest, head and limbs among a rig's joints, by their names and shape.
#pragma once

#include <array>
#include <cstdint>

#include "assets/rig.hpp"

namespace sprawl {

/// A joint for each part, or -1. A limb is three parts in a row, from the body outwards.
struct Humanoid {
  static constexpr std::size_t hips = 0;
  static constexpr std::size_t spine = 1;
  static constexpr std::size_t chest = 2;
  static constexpr std::size_t head = 3;
  static constexpr std::size_t left_arm = 4;
  static constexpr std::size_t right_arm = 7;
  static constexpr std::size_t left_leg = 10;
  static constexpr std::size_t right_leg = 13;
  static constexpr std::size_t part_count = 16;

  std::array<std::int32_t, part_count> joints{};
};

[[nodiscard]] Humanoid find_humanoid(const Rig& rig);

/// Whether it has two arms and two legs, and rests with the arms above the legs as no beast does.
[[nodiscard]] bool is_humanoid(const Rig& rig);

}  // namespace sprawl
