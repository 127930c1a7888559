// Which of a built-in mesh's lamps are lit. A `Surface::lamp` gives its role in `detail`.
#pragma once

#include <cstdint>

namespace sprawl {

/// Beside a `Render`, which must be edited for a change to show. It reaches mesh.vert in the
/// tint's alpha, which built-in surfaces have no other use for. Nothing is saved of it.
struct LampGlow {
  static constexpr std::uint8_t dark = 1;  ///< The headlamps and the tail lamps are out.
  static constexpr std::uint8_t brakes = 2;
  static constexpr std::uint8_t indicators = 4;
  static constexpr std::uint8_t first_siren = 8;
  static constexpr std::uint8_t second_siren = 16;
  static constexpr std::uint8_t reversing = 32;

  std::uint8_t bits = 0;
};

}  // namespace sprawl
