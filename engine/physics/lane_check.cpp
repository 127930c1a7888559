#include "physics/lane_check.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "physics/survey.hpp"
#include "world/road_graph.hpp"

namespace sprawl {
namespace {

/// Drives a car's outline along one lane.
class LaneSweep {
 public:
  LaneSweep(const PhysicsWorld& physics, const LaneCheckSettings& settings)
      : physics_(physics), settings_(settings) {}

  void sweep(const LaneView& lane, LaneReport& report) {
    const int strides = static_cast<int>(std::ceil(lane->length / settings_.stride));
    const float stride = lane->length / static_cast<float>(strides);
    bool was_bad = false;
    for (int index = 0; index < strides; ++index) {
      const float along = (static_cast<float>(index) + 0.5F) * stride;
      const DVec3 position = lane.position_at(along);
      const std::optional<BadPlace> bad =
          fault_at(physics_.to_local(position), lane.direction_at(along), stride);
      if (bad && !was_bad) {
        report.places.push_back({bad->fault, bad->met, position, 0.0F, lane->road});
      }
      if (bad) {
        report.places.back().metres += stride;
        report.bad_metres += stride;
      }
      was_bad = bad.has_value();
    }
    report.metres += lane->length;
  }

 private:
  std::optional<BadPlace> fault_at(const Vec3& centre, const Vec3& ahead, float stride) {
    constexpr float reach = 0.5F;  // Metres above and below the lane in which a wheel finds a road.
    const Vec3 level_right = glm::normalize(at_height(right_of(from_above(ahead)), 0.0F));
    std::array<Vec3, 2> wheels{};
    std::optional<BadPlace> bad;
    for (const int wheel : {0, 1}) {
      const Vec3 place = centre + level_right * (wheel == 0 ? -1.0F : 1.0F) * settings_.half_track;
      const auto hit = physics_.cast_ray(place + Vec3(0, reach, 0), Vec3(0, -2 * reach, 0));
      const std::optional<float> before = std::exchange(offsets_[wheel], std::nullopt);
      if (!hit || hit->kind != Hit::road) {
        bad = BadPlace{LaneFault::gap};
        continue;
      }
      wheels[wheel] = hit->position;
      const float offset = hit->position.y - centre.y;
      offsets_[wheel] = offset;
      if (!bad && before && std::abs(offset - *before) > settings_.highest_step) {
        bad = BadPlace{LaneFault::step};
      }
    }
    if (bad) {
      return bad;
    }
    if (std::abs(ahead.y) > settings_.steepest * glm::length(from_above(ahead))) {
      return BadPlace{LaneFault::steep};
    }
    const Vec3 up = glm::normalize(glm::cross(wheels[1] - wheels[0], ahead));
    const Vec3 half_size(settings_.half_width,
                         (settings_.height - settings_.ground_clearance) / 2.0F, stride / 2.0F);
    const BodyPose pose{
        (wheels[0] + wheels[1]) / 2.0F + up * (settings_.ground_clearance + half_size.y),
        glm::quatLookAt(ahead, up)};
    if (const auto hit = physics_.overlap_box(pose, half_size)) {
      return BadPlace{LaneFault::obstacle, hit->kind};
    }
    return std::nullopt;
  }

  const PhysicsWorld& physics_;
  const LaneCheckSettings& settings_;
  std::array<std::optional<float>, 2> offsets_;  ///< Of the road above the lane, a stride ago.
};

Result<LaneReport> check_tile(const std::shared_ptr<const CookedWorld>& world, Tile tile,
                              const LaneCheckSettings& settings) {
  RoadGraph graph(world);
  std::vector<LaneView> lanes = graph.lanes_in(tile);
  SPRAWL_TRY(graph.status());
  std::erase_if(lanes, [](const LaneView& lane) { return !lane->for_vehicles(); });
  LaneReport report;
  if (lanes.empty()) {
    return report;
  }
  Rect area;
  for (const LaneView& lane : lanes) {
    for (std::size_t index = 0; index < lane.point_count(); ++index) {
      area.add(from_above(lane.point(index)));
    }
  }
  Survey survey(world);
  SPRAWL_TRY(survey.cover(area.grown(settings.half_width + settings.stride)));
  for (const LaneView& lane : lanes) {
    LaneSweep(survey.physics(), settings).sweep(lane, report);
  }
  return report;
}

}  // namespace

Result<LaneReport> check_lanes(const std::shared_ptr<const CookedWorld>& world, Jobs& jobs,
                               const LaneCheckSettings& settings) {
  const TileRange tiles = world->info().tiles;
  std::vector<LaneReport> parts(tiles.count());
  Progress progress("Checking roads", parts.size());
  SPRAWL_TRY(jobs.try_each(parts.size(), [&](std::size_t index) {
    progress.advance();
    return check_tile(world, tiles.at(static_cast<int>(index)), settings)
        .transform([&](LaneReport part) { parts[index] = std::move(part); });
  }));
  LaneReport report;
  for (const LaneReport& part : parts) {
    report.metres += part.metres;
    report.bad_metres += part.bad_metres;
    report.places.append_range(part.places);
  }
  std::ranges::stable_sort(report.places, std::greater{}, &BadPlace::metres);
  return report;
}

}  // namespace sprawl
