// Finds somewhere to launch a boat.
#pragma once

#include "scene/players.hpp"
#include "vehicles/car.hpp"

namespace sprawl {

class CookedWorld;
class Scene;

[[nodiscard]] bool is_boat(Scene& scene, const std::string& prefab);

/// A place afloat, near `near`, that faces along the water. Moves the player's focus there, and
/// waits for the sectors round it. Fails in a world with no water.
[[nodiscard]] Result<Stance> find_open_water(Scene& scene, const CookedWorld& world, Player& player,
                                             const DVec2& near);

}  // namespace sprawl
