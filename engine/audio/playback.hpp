// What a caller says about a sound that it plays.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/hash.hpp"
#include "core/math.hpp"

namespace sprawl {

/// Each sound is in one, and `master` scales them all.
enum class SoundGroup : std::uint8_t { master, music, ambience, effects, vehicles, interface };

inline constexpr std::array<std::string_view, 6> sound_group_names{
    "master", "music", "ambience", "effects", "vehicles", "interface"};

inline constexpr float loudest_volume = 4.0F;
inline constexpr float lowest_pitch = 0.05F;
inline constexpr float highest_pitch = 8.0F;
inline constexpr float longest_fade = 600.0F;  ///< Seconds.

/// Never used twice. One whose sound has ended is harmless.
enum class SoundId : std::uint64_t { none };

/// What may change while a sound plays.
struct Tuning {
  float volume = 1.0F;  ///< A factor on the sound's own, as is `pitch`.
  float pitch = 1.0F;
  float tone = 1.0F;  ///< The share of the treble that is kept.
  /// World metres. With neither this nor `entity`, it goes straight to the speakers.
  std::optional<DVec3> position;
  /// It follows this. Once that has gone, a loop ends and another sound stays where it was.
  StableId entity = 0;
  Vec3 offset{};  ///< Metres from the entity, on its own axes.
};

struct SoundPlayback {
  Tuning tuning;
  bool loop = false;
  float fade = 0.0F;                ///< Seconds in which it rises.
  std::optional<SoundGroup> group;  ///< In place of the sound's own.
};

}  // namespace sprawl
