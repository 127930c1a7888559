// Parking bays beside the carriageway, which take nothing from its lanes.
#include <algorithm>

#include "cook/pavement.hpp"
#include "core/random.hpp"
#include "roads/road_faces.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct BaySettings {
  float street_share = 0.75F;  ///< Of the sides of streets, which may have bays.
  double length = 6.0;
  double from_junction = 9.0;
  double from_post = 1.2;
  double middle = 1.0;  ///< From the kerb.
  double kerb_stone = 0.2;
  double line_width = 0.12;
  double sharpest_bend = 0.12;  ///< From the middle of a bay to the line between its ends.
  double steepest = 0.2;        ///< Rise over run.
  double building_reach = 30.0;
  double run_out = 1.5;  ///< Of the wider pavement, beyond the bays.
  double taper = 2.0;
  double deepest_step = 0.6;  ///< From the wider pavement down to the ground.
  double probe_spacing = 1.0;
};
constexpr BaySettings settings;

constexpr Material bay_material{Colour::hex(0x66686D), Surface::asphalt};
constexpr Material line_material{Colour::hex(0xDCDCD6)};

bool is_narrow(const Pavement& pavement) {
  return pavement.width() < width_with_bays - 0.05;
}

bool can_widen(const Site& site, const Clutter& clutter, const DVec3& edge) {
  const DVec2 point = from_above(edge);
  const double step = edge.y - site.ground.height_at(point);
  return step > 0.0 && step < settings.deepest_step && site.water.shore().near(point) > 2.0F &&
         site.land_use.near(point) != LandUse::car_park && site.cover.near(point) != Cover::hole &&
         !clutter.has_strip(point, 0.3) && !site.roads.covers(point, 0.5);
}

/// Whether the pavement is there, under the open sky, with room behind for people to pass a car.
bool has_room(const Site& site, const Clutter& clutter, const Pavement& pavement, double along) {
  const DVec2 middle = pavement.plan_at(along, settings.middle);
  const DVec3 edge = pavement.at(along, width_with_bays - 0.1);
  if (!site.source.tile().area().grown(-width_with_bays).contains(middle) ||
      site.footprints.covers(from_above(edge), 0.0) || site.footprints.covers(middle, 0.9) ||
      (is_narrow(pavement) && !can_widen(site, clutter, edge))) {
    return false;
  }
  bool paved = false;
  for (const RoadPatch& patch : site.roads.patches(Rect{middle, middle}.grown(bay_edge))) {
    const double distance = distance_to(patch.shape, middle);
    if ((patch.carriageway || patch.on_bridge) && distance < settings.middle - 0.1) {
      return false;
    }
    paved |= distance == 0.0;
  }
  return paved;
}

bool is_straight(const Pavement& pavement, double along) {
  const DVec3 start = pavement.at(along, 0.0);
  const DVec3 end = pavement.at(along + settings.length, 0.0);
  return std::abs(end.y - start.y) < settings.steepest * settings.length &&
         glm::distance((start + end) / 2.0, pavement.at(along + settings.length / 2.0, 0.0)) <
             settings.sharpest_bend;
}

/// Where each bay starts. They stand in the middle of the gaps between the posts.
std::vector<double> find_bays(const Site& site, const Clutter& clutter, const Pavement& pavement) {
  const double margin = is_narrow(pavement) ? settings.run_out + settings.taper : 0.0;
  const auto fits = [&](double start) {
    const auto probes = static_cast<int>((settings.length + 2.0 * margin) / settings.probe_spacing);
    for (int probe = 0; probe <= probes; ++probe) {
      if (!has_room(site, clutter, pavement, start - margin + probe * settings.probe_spacing)) {
        return false;
      }
    }
    return is_straight(pavement, start) &&
           site.footprints.covers(pavement.plan_at(start, 0.0), settings.building_reach);
  };
  std::vector<DVec2> posts = clutter.posts_on(pavement, width_with_bays + 0.3);
  posts.emplace_back(pavement.length() + settings.from_post, 0.0);
  std::vector<double> starts;
  double from = settings.from_junction;
  for (const DVec2& post : posts) {
    const double to =
        std::min(post.x - settings.from_post, pavement.length() - settings.from_junction);
    const auto count = static_cast<int>((to - from) / settings.length);
    for (int bay = 0; bay < count; ++bay) {
      const double start = (from + to) / 2.0 + (bay - count / 2.0) * settings.length;
      if (fits(start)) {
        starts.push_back(start);
      }
    }
    from = std::max(from, post.x + settings.from_post);
  }
  return starts;
}

/// Those that come within `gap` metres of each other become one.
std::vector<Interval> joined(std::span<const Interval> parts, double gap) {
  std::vector<Interval> result;
  for (const Interval& part : parts) {
    if (!result.empty() && part.from <= result.back().to + gap) {
      result.back().to = part.to;
    } else {
      result.push_back(part);
    }
  }
  return result;
}

/// Its ends, and the pavement's bends between them.
std::vector<double> marks_in(const Pavement& pavement, const Interval& part) {
  std::vector marks{part.from};
  std::ranges::copy_if(pavement.bends(), std::back_inserter(marks),
                       [&](double along) { return along > part.from && along < part.to; });
  marks.push_back(part.to);
  return marks;
}

void paint(const Pavement& pavement, const Interval& part, const Material& material, double lift,
           TileGeometry& geometry) {
  const std::vector<double> marks = marks_in(pavement, part);
  const auto at = [&](std::size_t mark, double across) {
    return RoadCorner{pavement.at(marks[mark], across) + DVec3(0.0, lift, 0.0)};
  };
  for (std::size_t next = 1; next < marks.size(); ++next) {
    add_road_face(geometry,
                  {at(next - 1, bay_edge), at(next, bay_edge), at(next, settings.kerb_stone),
                   at(next - 1, settings.kerb_stone)},
                  material, {.solid = false});
  }
}

void widen(const Pavement& pavement, const Interval& bays, TileGeometry& geometry) {
  std::vector<double> marks =
      marks_in(pavement, {bays.from - settings.run_out, bays.to + settings.run_out});
  marks.insert(marks.begin(), marks.front() - settings.taper);
  marks.push_back(marks.back() + settings.taper);
  const auto at = [&](std::size_t mark, bool outer) {
    const bool wide = outer && mark > 0 && mark + 1 < marks.size();
    const double across = wide ? width_with_bays : pavement.width() - (outer ? 0.0 : 0.02);
    return RoadCorner{pavement.at(marks[mark], across), Vec2(across, marks[mark])};
  };
  for (std::size_t next = 1; next < marks.size(); ++next) {
    const RoadCorner start = at(next - 1, true);
    const RoadCorner end = at(next, true);
    add_road_face(geometry, {start, end, at(next, false), at(next - 1, false)}, paving_material,
                  {});
    const double depth = settings.deepest_step + 0.2;
    add_wall(geometry, start.position, end.position, start.position.y - depth,
             end.position.y - depth, {});
  }
}

ParkingPlace place_in(const Pavement& pavement, double start, bool backwards, Tile tile) {
  const DVec3 rear = pavement.at(start + 1.5, settings.middle);
  const DVec3 front = pavement.at(start + settings.length - 1.5, settings.middle);
  const DVec3 outward = pavement.at(start, 1.0) - pavement.at(start, 0.0);
  const Vec3 normal(glm::normalize(glm::cross(outward, front - rear)));
  return {
      .id = hash_pair(pavement.lane().key, static_cast<std::uint64_t>(start)),
      .position = Vec3((rear + front) / 2.0 - at_height(tile.corner(), 0.0)),
      .rotation = standing_on(normal, Vec2(from_above(backwards ? rear - front : front - rear)))};
}

}  // namespace

std::vector<ParkingPlace> add_kerb_bays(const Site& site, const Clutter& clutter,
                                        Pavement& pavement, bool backwards,
                                        TileGeometry& geometry) {
  const Lane& lane = pavement.lane();
  if (lane.on_bridge || lane.road_class == RoadClass::motorway ||
      !Random(lane.key).chance(settings.street_share)) {
    return {};
  }
  std::vector<ParkingPlace> places;
  std::vector<Interval> bays;
  for (const double start : find_bays(site, clutter, pavement)) {
    places.push_back(place_in(pavement, start, backwards, geometry.tile()));
    bays.push_back({start, start + settings.length});
  }
  pavement.bays = joined(bays, 0.01);
  for (const Interval& row : pavement.bays) {
    paint(pavement, row, bay_material, 0.008, geometry);
    const auto count = static_cast<int>(std::round((row.to - row.from) / settings.length));
    for (int line = 0; line <= count; ++line) {
      const double along = row.from + line * settings.length - settings.line_width / 2.0;
      paint(pavement, {along, along + settings.line_width}, line_material, 0.016, geometry);
    }
  }
  if (is_narrow(pavement)) {
    for (const Interval& rows : joined(bays, 2.0 * (settings.run_out + settings.taper))) {
      widen(pavement, rows, geometry);
    }
  }
  return places;
}

}  // namespace sprawl
