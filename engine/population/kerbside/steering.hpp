// How a person who is an entity walks: round other people and things, over crossings when it is
// safe, and away from danger. Positions are in world metres.
#pragma once

#include "population/kerbside/walkers.hpp"
#include "world/sector_lists.hpp"

namespace sprawl::kerbside {

struct Pedestrian : Walker {
  Entity entity = no_entity;
  Way next;  ///< Chosen shortly before the end of `way`.
  DVec3 foot{};
  double ground = 0.0;  ///< The height that `foot` tends to.
  // Metres a second.
  Vec2 velocity{};
  Vec2 wanted{};
  Vec2 facing{};  ///< Of unit length.
  Vec2 gaze{};    ///< What it turns to when it stands.
  DVec3 threat{};
  // Seconds.
  float afraid = 0.0F;   ///< Left.
  float resting = 0.0F;  ///< Left.
  float waited = 0.0F;   ///< At a kerb.
  float stuck = 0.0F;
  int ticks_to_think = 0;
  bool crosses = false;  ///< It has left the kerb, or is about to.
};

[[nodiscard]] Pedestrian pedestrian_from(const Walker& walker, Entity entity, const DVec3& foot);

/// Decides where it goes in the next `seconds`. `nearby` is only room to work in.
void think(Scene& scene, const Streets& streets, Pedestrian& person, float seconds,
           std::vector<Listing>& nearby);

/// One tick of that.
void walk(Scene& scene, Pedestrian& person);

/// It runs from there for some seconds.
void frighten(Pedestrian& person, const DVec3& threat);

/// Whether it is on the road, or is stepping onto it.
[[nodiscard]] bool is_crossing(const Pedestrian& person);

}  // namespace sprawl::kerbside
