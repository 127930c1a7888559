// The life that districts have unless a game says otherwise.
#pragma once

#include <span>
#include <string_view>

#include "population/districts.hpp"

namespace sprawl {

struct UsualPrefab {
  std::string_view name;
  // Weights in the poorest and in the richest district, and their multiple in each kind.
  float poor = 1.0F;
  float rich = 1.0F;
  std::array<float, district_kind_count> by_kind{1.0F, 1.0F, 1.0F, 1.0F, 1.0F};
};

[[nodiscard]] Locality usual_life(DistrictKind kind, float hour);
[[nodiscard]] std::span<const UsualPrefab> usual_prefabs(Role role);
[[nodiscard]] float weight_in(const UsualPrefab& prefab, const Locality& place);

}  // namespace sprawl
