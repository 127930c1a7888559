// Ways through the lane graph for vehicles. A route lists lanes in order, each following the last.
#pragma once

#include "core/random.hpp"
#include "world/road_graph.hpp"

namespace sprawl {

using Route = std::vector<LaneId>;

struct RouteSettings {
  float turning_radius = 4.5F;     ///< Metres. Lanes that bend more sharply are avoided.
  float junction_seconds = 2.0F;   ///< Added for each junction.
  float service_road_cost = 4.0F;  ///< Times the time that it takes to drive one.
};

/// The quickest, with both ends included. Empty if there is none.
[[nodiscard]] Route find_route(RoadGraph& graph, LaneId from, LaneId to,
                               const RouteSettings& settings = {});

/// The nearest place on a road. The point's height picks between levels, unless it is far from
/// any. `facing` may be zero.
[[nodiscard]] std::optional<LanePlace> road_near(RoadGraph& graph, const DVec3& point,
                                                 const Vec3& facing, double radius);

/// A route that ends part of the way along its last lane.
struct Passage {
  Route lanes;
  float end = 0.0F;  ///< Metres.
};

/// The quickest from `start` metres along `from` to abreast of the place on a road that is nearest
/// to `point`, in whichever lane and direction. It has no lanes if there is none.
[[nodiscard]] Passage find_passage(RoadGraph& graph, LaneId from, float start, const DVec3& point,
                                   const RouteSettings& settings = {});

/// The next leg of an endless tour: from `from`, which comes first, to a random lane about a
/// kilometre away from which there is a way back. Where there is no way back, it goes as far as it
/// can; at a dead end it holds `from` alone.
[[nodiscard]] Route tour_leg(RoadGraph& graph, LaneId from, Random& random,
                             const RouteSettings& settings = {});

/// A place in a busy part of the world, on a main road if there is one, from which a tour can
/// start. Nothing if the world has no roads.
[[nodiscard]] std::optional<LanePlace> pick_start(RoadGraph& graph, const WorldManifest& world,
                                                  Random& random,
                                                  const RouteSettings& settings = {});

}  // namespace sprawl
