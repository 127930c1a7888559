// People who are nobody's: those knocked out of the crowd, drivers who have got out, and the dead.
#pragma once

#include "population/kerbside/steering.hpp"

namespace sprawl::kerbside {

/// Metres from a player beyond which that person is not drawn.
[[nodiscard]] float drawn_within(const Scene& scene, Entity person);

/// Whether that person is far from every player, and could go without being seen to.
[[nodiscard]] bool is_forgotten(const Scene& scene, Entity person);

/// Clears away the strays that are forgotten, and has the living run to a pavement. Returns those
/// that have reached one, which are `Guided` now and have no `look` yet.
[[nodiscard]] std::vector<Pedestrian> guide_strays(Scene& scene, const Streets& streets);

}  // namespace sprawl::kerbside
