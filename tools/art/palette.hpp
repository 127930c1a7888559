// The materials that the built-in vehicles and props share.
#pragma once

#include "assets/mesh.hpp"

namespace sprawl::palette {

inline constexpr Material paint{Colour::hex(0xFFFFFF), Surface::paint};
inline constexpr Material glass{Colour::hex(0x1C2830), Surface::glass};
inline constexpr Material black{Colour::hex(0x161719)};
inline constexpr Material plastic{Colour::hex(0x2C2E31)};
inline constexpr Material rubber{Colour::hex(0x232426)};
inline constexpr Material white{Colour::hex(0xE8E6DC)};
inline constexpr Material chrome{Colour::hex(0xC8CCD0), Surface::metal};
inline constexpr Material steel{Colour::hex(0x4A5055)};
inline constexpr Material gunmetal{Colour::hex(0x3A3D42), Surface::metal};
inline constexpr Material wood{Colour::hex(0xB58B57)};

// A vehicle's state switches these by their numbers.
inline constexpr Material head_lamp{Colour::hex(0xFFF6E0), Surface::lamp, {1}};
inline constexpr Material tail_lamp{Colour::hex(0xC4120E), Surface::lamp, {2}};
inline constexpr Material indicator{Colour::hex(0xE8901C), Surface::lamp, {3}};
inline constexpr Material red_beacon{Colour::hex(0xE01814), Surface::lamp, {4}};
inline constexpr Material blue_beacon{Colour::hex(0x1848F0), Surface::lamp, {5}};
inline constexpr Material reversing_lamp{Colour::hex(0xE6E6E6), Surface::lamp, {6}};

constexpr Material glossy(std::uint32_t rgb) {
  return {Colour::hex(rgb), Surface::paint};
}

/// It takes the tint, but has no shine.
constexpr Material dull(std::uint32_t rgb) {
  return {Colour::hex(rgb), Surface::paint, {1}};
}

}  // namespace sprawl::palette
