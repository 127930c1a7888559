// Picks a velocity that keeps a person clear of what is about, and on its way. Everything is seen
// from above, and relative to the person.
#pragma once

#include <span>

#include "core/math.hpp"

namespace sprawl::kerbside {

/// A person is a point, and anything else a box.
struct Hindrance {
  Vec2 centre{};
  Vec2 velocity{};
  Vec2 half_size{};  ///< Along `axis`, and across it.
  Vec2 axis{1.0F, 0.0F};
};

struct Passage {
  Vec2 direction{};
  float offset = 0.0F;  ///< Metres that the person is to the right of its middle.
  float room = 0.0F;    ///< Metres to either side of that.
};

/// `berth` is the metres to keep between the middles of two people.
[[nodiscard]] Vec2 avoid(const Vec2& preferred, const Vec2& present, const Passage& passage,
                         std::span<const Hindrance> hindrances, float berth);

}  // namespace sprawl::kerbside
