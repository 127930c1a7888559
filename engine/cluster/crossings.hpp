// Trees and players on their way from one cell to another. All of this is for between ticks.
#pragma once

#include "simulation/simulation.hpp"

namespace sprawl {

/// A tree with the players who are in it, or a player who has no body.
struct Wanderer {
  StableId root = 0;
  DVec2 place{};  ///< World metres.
  std::vector<std::uint32_t> players;
};

/// Those more than `margin` metres outside the scene's `Territory`. What flies or has fallen stays
/// until it is at rest.
[[nodiscard]] std::vector<Wanderer> find_strays(Scene& scene, double margin);

[[nodiscard]] Vec3 velocity_of_tree(const Scene& scene, Entity root);

/// Makes a tree from the bytes of a `StoredTree`, and carries it on by the ticks since it was
/// packed. Unless it is `needed`, it sleeps where the world does.
[[nodiscard]] Result<> unpack_tree(Scene& scene, std::span<const std::byte> bytes, bool needed,
                                   int ticks_late);

/// Adds a player at the wheel of `body`, which may be zero or asleep at `focus`. `exact` is empty,
/// or an `OwnState`, of which all but the pose counts.
[[nodiscard]] Result<> seat_player(Simulation& simulation, PlayerId id, const DVec3& focus,
                                   StableId body, std::span<const std::byte> exact);
/// Removes a player but not its body, and gives that `OwnState`.
Bytes unseat_player(Simulation& simulation, PlayerId id);

/// Leaves out the ticks until then, but not the time of day that they would have passed.
void skip_to_tick(Scene& scene, std::uint64_t tick);

}  // namespace sprawl
