// The handle of a thing in a scene. Files, scripts and packets use its `StableId` instead.
#pragma once

#include <cstdint>

namespace sprawl {

/// An index in the low half. The high half counts how often that index has been reused.
enum class Entity : std::uint64_t {};

inline constexpr Entity no_entity{~std::uint64_t{0}};
inline constexpr std::uint32_t most_entities = (1U << 24U) - 1;

/// Small and dense, so it suits arrays. No two living entities share one.
[[nodiscard]] constexpr std::uint32_t index_of(Entity entity) {
  return static_cast<std::uint32_t>(entity);
}

[[nodiscard]] constexpr std::uint32_t version_of(Entity entity) {
  return static_cast<std::uint32_t>(static_cast<std::uint64_t>(entity) >> 32U);
}

[[nodiscard]] constexpr Entity entity_from(std::uint32_t index, std::uint32_t version) {
  return Entity{std::uint64_t{version} << 32U | index};
}

}  // namespace sprawl
