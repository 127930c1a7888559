// The most that one model may hold. Beyond any of these it is refused.
#pragma once

#include <cstdint>

namespace sprawl::model_limits {

inline constexpr std::uint64_t file_bytes = 1ULL << 30U;
inline constexpr std::uint64_t triangles = 5'000'000;      ///< Over all nodes.
inline constexpr std::uint64_t morph_deltas = 30'000'000;  ///< Vertices times targets.
inline constexpr std::uint64_t nodes = 20'000;
inline constexpr int depth = 200;
inline constexpr std::uint64_t materials = 20'000;
inline constexpr std::uint64_t bones = 65'535;
inline constexpr int image_side = 16'384;
inline constexpr float metres = 1e6F;  ///< From the origin.

// What reading the file may cost.
inline constexpr std::uint64_t reader_bytes = 8ULL << 30U;
inline constexpr int reader_seconds = 120;  ///< Of processor time.

}  // namespace sprawl::model_limits
