// People as points on walkways, which is all that they are when far from every player.
#pragma once

#include "population/districts.hpp"
#include "population/kerbside/streets.hpp"

namespace sprawl::kerbside {

/// What a person keeps in every tier.
struct Walker {
  StableId id = 0;
  Way way;
  float along = 0.0F;         ///< Metres from the way's start.
  float pace = 1.4F;          ///< Metres a second.
  std::uint32_t stepped = 0;  ///< The tick for which `along` holds.
  std::uint32_t draws = 0;
  std::int16_t look = -1;  ///< Its prefab in the crowd's list, once it has been an entity.
  bool forward = true;

  [[nodiscard]] float sense() const { return forward ? 1.0F : -1.0F; }
  /// Metres of the way that it has behind it, and before it.
  [[nodiscard]] float behind() const { return forward ? along : way->length - along; }
  [[nodiscard]] float ahead() const { return way->length - behind(); }
  /// The same in each run.
  [[nodiscard]] Random draw() { return Random(hash_pair(id, ++draws)); }
  /// Where it is on the way, `metres` on from `along`.
  [[nodiscard]] WayPlace place(float metres = 0.0F) const;
  /// On its own side of the way, as it would stand as an entity.
  [[nodiscard]] DVec3 position(float metres = 0.0F) const;
  /// Starts along another way, from the end that is nearer to where its own ends.
  void turn_onto(const Way& next);
};

[[nodiscard]] Walker new_walker(StableId id, const Way& way, float along, std::uint64_t tick);

/// Where it goes on at the end of its way; none at a dead end. With a `threat`, it takes the way
/// that leads farthest from there.
[[nodiscard]] Way choose_way(const Streets& streets, Walker& walker, const DVec3* threat = nullptr);

/// Brings it up to that tick, heedless of lights and of other people.
void stride(const Streets& streets, Walker& walker, std::uint64_t tick);

/// Adds and removes far walkers, where nobody sees it, until each sector has about the number that
/// its district calls for. `Quarter::people` must hold those that are not in `walkers`. A tile that
/// was never filled is filled at once. Players see people for `sight` metres.
void balance(const Scene& scene, const Streets& streets, Districts& districts, float sight,
             std::vector<Walker>& walkers);

}  // namespace sprawl::kerbside
