// Reads a person or a vehicle as navigation sees it, and works its controls.
#pragma once

#include "navigation/steering.hpp"
#include "scene/entity.hpp"

namespace sprawl {
class Scene;
struct Player;
}  // namespace sprawl

namespace sprawl::navigation {

/// The vehicle that the entity is, rides in or is part of; or else the person; or else its root.
[[nodiscard]] Entity carrier_of(const Scene& scene, Entity entity);

/// Nothing for what is neither a person nor a vehicle.
[[nodiscard]] std::optional<Traveller> traveller_of(Scene& scene, Entity entity, bool hurries);

/// Whether it is dead, wrecked or seated.
[[nodiscard]] bool is_out_of_action(const Scene& scene, Entity entity);

[[nodiscard]] Hindrance hindrance_of(const Scene& scene, const Blocker& blocker, float shoves);

/// Through the input of `player`, whose body it is, or else through its components.
void apply(Scene& scene, Entity entity, Player* player, const Motion& motion);

}  // namespace sprawl::navigation
