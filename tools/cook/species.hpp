// Which species of tree grows where.
#pragma once

#include "art/trees.hpp"
#include "cook/site.hpp"

namespace sprawl {

enum class Habitat : std::uint8_t { street, garden, park, wood, scrub };

/// Streets and woods keep to one species for a stretch. `id` is the tree's.
[[nodiscard]] Species species_at(const Site& site, const DVec3& foot, Habitat habitat, StableId id);

}  // namespace sprawl
