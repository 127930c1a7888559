// Where a thing is and how it moves, as the wire holds it.
#pragma once

#include <array>

#include "core/math.hpp"
#include "net/wire.hpp"

namespace sprawl::net {

struct Motion {
  static constexpr double steps_a_metre = 100.0;
  static constexpr float speed_steps = 16.0F;  ///< To a metre a second.
  static constexpr std::int16_t rotation_steps = 2047;

  std::array<std::int32_t, 3> place{};  ///< In the world.
  std::array<std::int16_t, 3> speed{};
  std::array<std::int16_t, 4> turn{0, 0, 0, rotation_steps};

  [[nodiscard]] static Motion of(const DVec3& position, const Quat& rotation, const Vec3& velocity);
  [[nodiscard]] DVec3 position() const {
    return DVec3(place[0], place[1], place[2]) / steps_a_metre;
  }
  [[nodiscard]] Vec3 velocity() const { return Vec3(speed[0], speed[1], speed[2]) / speed_steps; }
  [[nodiscard]] Quat rotation() const;
  [[nodiscard]] bool is_still() const { return speed == std::array<std::int16_t, 3>{}; }

  /// Carried on in a straight line. It uses whole numbers only, so both ends get the same.
  [[nodiscard]] Motion after(std::uint64_t ticks) const {
    Motion later = *this;
    const auto time = static_cast<std::int64_t>(std::min<std::uint64_t>(ticks, 600));
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
      later.place[axis] = static_cast<std::int32_t>(place[axis] + speed[axis] * time * 5 / 48);
    }
    return later;
  }

  bool operator==(const Motion&) const = default;
};

/// Writes how it differs from what the reader would guess.
void write_motion(BitWriter& out, const Motion& motion, const Motion& guess);
[[nodiscard]] Motion read_motion(BitReader& in, const Motion& guess);

}  // namespace sprawl::net
