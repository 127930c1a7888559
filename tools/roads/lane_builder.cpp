#include "roads/lane_builder.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace sprawl {
namespace {

constexpr float walking_speed = 1.4F;  // Metres a second.

struct DraftLane {
  Lane lane;
  std::vector<DVec3> points;
  std::vector<LaneId> next;
  std::vector<LaneId> conflicts;
};

Tile tile_of(const Road& road) {
  return Tile::containing(bounds_of(road.points).centre());
}

LaneId id_of(Tile tile, LaneKind kind, StableId owner, std::uint64_t part) {
  return {tile, hash_pair(hash_pair(owner, static_cast<std::uint64_t>(kind)), part)};
}

/// Whether two vehicles on these paths could touch.
bool paths_meet(std::span<const DVec2> first, std::span<const DVec2> second) {
  constexpr double vehicle_width = 2.0;  // Metres.
  for (std::size_t one = 0; one + 1 < first.size(); ++one) {
    for (std::size_t other = 0; other + 1 < second.size(); ++other) {
      const std::array ends{first[one], first[one + 1], second[other], second[other + 1]};
      const auto straddles = [&](int line, int pair) {
        const DVec2 step = ends[line + 1] - ends[line];
        return cross(step, ends[pair] - ends[line]) * cross(step, ends[pair + 1] - ends[line]) <
               0.0;
      };
      if ((straddles(0, 2) && straddles(2, 0)) ||
          distance_to_segment(ends[0], ends[1], ends[3]) < vehicle_width ||
          distance_to_segment(ends[2], ends[3], ends[1]) < vehicle_width) {
        return true;
      }
    }
  }
  return false;
}

class LaneBuilder {
 public:
  LaneBuilder(const Network& network, Tile tile) : network_(network), tile_(tile) {}

  LaneTile build(std::span<const Verge> verges) && {
    for (int stretch = 0; std::cmp_less(stretch, network_.ribbons.size()); ++stretch) {
      if (!network_.layout.stretches[stretch].inner) {
        add_road_lanes({stretch, 0});
        add_road_lanes({stretch, 1});
        add_crossing({stretch, 0});
        add_crossing({stretch, 1});
      }
    }
    for (std::size_t junction = 0; junction < network_.shapes.size(); ++junction) {
      add_turns(junction);
    }
    for (const Verge& verge : verges) {
      add_pavement(verge);
    }
    link_footways();
    return pack();
  }

 private:
  /// The lane that leaves a junction by `arm`.
  [[nodiscard]] LaneId leaving(const Arm& arm, int from_kerb) const {
    const Road& road = network_.road_of(arm);
    return id_of(tile_of(road), LaneKind::road, road.id, 2 * from_kerb + arm.end);
  }
  [[nodiscard]] LaneId arriving(const Arm& arm, int from_kerb) const {
    return leaving({arm.stretch, 1 - arm.end}, from_kerb);
  }
  [[nodiscard]] LaneId crossing_at(const Arm& arm) const {
    const Road& road = network_.road_of(arm);
    return id_of(tile_of(road), LaneKind::crossing, road.id, arm.end);
  }

  /// Null if the lane belongs to another tile.
  DraftLane* draft(LaneId id) { return id.tile == tile_ ? &drafts_[id.key] : nullptr; }

  DraftLane* describe(LaneId id, LaneKind kind, const Road& road) {
    DraftLane* found = draft(id);
    if (found != nullptr) {
      const bool driven = kind <= LaneKind::junction;
      found->lane = {.key = id.key,
                     .road = road.id,
                     .width = driven ? road.lane_width : road.pavement_width,
                     .speed_limit = driven ? road.speed_limit : walking_speed,
                     .kind = kind,
                     .road_class = road.road_class,
                     .on_bridge = road.structure == Structure::bridge};
    }
    return found;
  }

  void add_road_lanes(const Arm& start) {
    const Stretch& stretch = network_.layout.stretches[start.stretch];
    for (int from_kerb = 0; from_kerb < stretch.lanes_leaving(start.end); ++from_kerb) {
      DraftLane* lane = describe(leaving(start, from_kerb), LaneKind::road, *stretch.road);
      if (lane == nullptr) {
        return;
      }
      lane->lane.from_kerb = static_cast<std::uint8_t>(from_kerb);
      const double offset = network_.lane_offset(*stretch.road, from_kerb);
      for (const Station& station : network_.ribbons[start.stretch].stations) {
        if (station.shapes) {
          lane->points.push_back(station.at(start.end == 0 ? offset : -offset));
        }
      }
      if (start.end == 1) {
        std::ranges::reverse(lane->points);
      }
    }
  }

  void add_turns(std::size_t junction) {
    const JunctionShape& shape = network_.shapes[junction];
    const auto id_for = [&](const Turn& turn) {
      return id_of(Tile::containing(network_.layout.junctions[junction].place), LaneKind::junction,
                   arriving(turn.from, turn.from_lane).key, leaving(turn.to, turn.to_lane).key);
    };
    for (const Turn& turn : shape.turns) {
      const LaneId exit = leaving(turn.to, turn.to_lane);
      if (DraftLane* entry = draft(arriving(turn.from, turn.from_lane))) {
        entry->next.push_back(turn.path.empty() ? exit : id_for(turn));
      }
      if (turn.path.empty()) {
        continue;
      }
      DraftLane* lane = describe(id_for(turn), LaneKind::junction, network_.road_of(turn.from));
      for (const Arm& arm : {turn.from, turn.to}) {
        if (network_.ribbons[arm.stretch].crossings[arm.end]) {
          if (DraftLane* crossing = draft(crossing_at(arm))) {
            crossing->conflicts.push_back(id_for(turn));
          }
          if (lane != nullptr) {
            lane->conflicts.push_back(crossing_at(arm));
          }
        }
      }
      if (lane == nullptr) {
        continue;
      }
      lane->next.push_back(exit);
      for (const DVec2& point : turn.path) {
        lane->points.push_back(shape.plane.lift(point));
      }
      for (const Turn& other : shape.turns) {
        const bool same_lane = other.path.front() == turn.path.front();
        if (!same_lane && paths_meet(turn.path, other.path)) {
          lane->conflicts.push_back(id_for(other));
        }
      }
    }
  }

  void add_crossing(const Arm& arm) {
    if (!network_.ribbons[arm.stretch].crossings[arm.end]) {
      return;
    }
    footways_[verge_end(network_, arm, true)].push_back(crossing_at(arm));
    footways_[verge_end(network_, arm, false)].push_back(crossing_at(arm));
    const Road& road = network_.road_of(arm);
    if (DraftLane* lane = describe(crossing_at(arm), LaneKind::crossing, road)) {
      const std::vector<Station>& stations = network_.ribbons[arm.stretch].stations;
      const Station& first = stations[arm.end == 0 ? 0 : stations.size() - 2];
      const Station& second = stations[arm.end == 0 ? 1 : stations.size() - 1];
      const auto middle = [&](double right) { return (first.at(right) + second.at(right)) / 2.0; };
      const DVec3 kerb(0.0, network_.settings.kerb_height, 0.0);
      const double half = road.half_width();
      const double pavement = half + road.pavement_width / 2.0;
      lane->points = {middle(-pavement) + kerb, middle(-half), middle(half),
                      middle(pavement) + kerb};
      lane->lane.width = static_cast<float>(network_.settings.crossing_width);
    }
  }

  void add_pavement(const Verge& verge) {
    if (verge.in_tunnel || !verge.mostly_paved()) {
      return;
    }
    const Tile owner = verge.at_junction ? Tile::containing(from_above(verge.points[0].kerb))
                                         : tile_of(*verge.road);
    const LaneId id = id_of(owner, LaneKind::pavement, verge.id, 0);
    footways_[verge.ends[0]].push_back(id);
    footways_[verge.ends[1]].push_back(id);
    if (DraftLane* lane = describe(id, LaneKind::pavement, *verge.road)) {
      lane->lane.width = verge.points[0].width;
      for (const VergePoint& point : verge.points) {
        if (point.shapes) {
          lane->points.push_back((point.out(0.0, network_.settings.kerb_height) +
                                  pavement_edge(point, network_.settings)) /
                                 2.0);
        }
      }
    }
  }

  void link_footways() {
    for (const auto& [place, meeting] : footways_) {
      for (const LaneId id : meeting) {
        if (DraftLane* lane = draft(id)) {
          std::ranges::remove_copy(meeting, std::back_inserter(lane->next), id);
        }
      }
    }
  }

  [[nodiscard]] LaneTile pack() const {
    LaneTile packed;
    const auto add_links = [&](const std::vector<LaneId>& links) {
      packed.links.append_range(links);
      return Run{static_cast<std::uint32_t>(packed.links.size() - links.size()),
                 static_cast<std::uint32_t>(links.size())};
    };
    for (const auto& [key, drafted] : drafts_) {
      Lane lane = drafted.lane;
      lane.points = {static_cast<std::uint32_t>(packed.points.size()),
                     static_cast<std::uint32_t>(drafted.points.size())};
      for (std::size_t index = 0; index < drafted.points.size(); ++index) {
        Vec3 point(drafted.points[index] - at_height(tile_.corner(), 0.0));
        if (index > 0) {
          // Users divide by a segment's length, so none may have none.
          point.x += from_above(point) == from_above(packed.points.back()) ? 1e-3F : 0.0F;
          lane.length += glm::distance(packed.points.back(), point);
        }
        packed.points.push_back(point);
      }
      lane.next = add_links(drafted.next);
      lane.conflicts = add_links(drafted.conflicts);
      packed.lanes.push_back(lane);
    }
    return packed;
  }

  const Network& network_;
  Tile tile_;
  std::map<StableId, DraftLane> drafts_;
  std::map<StableId, std::vector<LaneId>> footways_;  ///< Those that meet at each verge end.
};

}  // namespace

LaneTile make_lanes(const Network& network, std::span<const Verge> verges, Tile tile) {
  return LaneBuilder(network, tile).build(verges);
}

}  // namespace sprawl
