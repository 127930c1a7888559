// The hour that a scene's pictures show.
#pragma once

#include <optional>

namespace sprawl {

class Scene;

/// The sky's, or else the population's; it moves smoothly. None if the scene has neither.
[[nodiscard]] std::optional<float> time_of_day(const Scene& scene, float tick_fraction);

}  // namespace sprawl
