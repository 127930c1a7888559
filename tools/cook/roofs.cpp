#include "cook/roofs.hpp"

#include <algorithm>

#include "cook/roof_clutter.hpp"
#include "cook/slope_clutter.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct RoofSettings {
  double pitch = 0.72;            ///< Rise over run, where the building's height allows it.
  double shallowest_pitch = 0.4;  ///< Of homes, which give up storey height for it.
  double hall_pitch = 0.22;       ///< Of factories and sheds.
  double longest_run = 8.0;       ///< Of a slope. A wider roof is level in the middle.
  double lowest_storey = 2.7;
  double eaves_overhang = 0.4;
  double gable_overhang = 0.15;
  double cove_height = 0.22;  ///< Of the moulding under the eaves.
  std::size_t most_pitched_corners = 80;
  double parapet_height = 0.6;
  double parapet_width = 0.35;
  double cornice_height = 0.8;
  double smallest_with_parapet = 50.0;  ///< Square metres.
  double cornice_reach = 0.5;
  double coping_reach = 0.08;
  double canopy_thickness = 0.45;
  double post_spacing = 9.0;
};
constexpr RoofSettings settings;

bool is_party_wall(const BuildingWorks& works, const Edge& edge) {
  return works.site.footprints.covers(edge.at(0.5) + edge.outwards() * 0.4, 0.0, works.building.id);
}

/// The ends of wings: walls shared with a neighbour first, so that a terrace has one long ridge,
/// then the shortest.
std::vector<bool> choose_gables(const BuildingWorks& works, const Ring& ring, Roof roof) {
  constexpr double square_enough = -0.8;  // The sine of the turn at each corner.
  const std::size_t count = ring.size();
  std::vector<std::pair<double, std::size_t>> candidates;
  for (std::size_t index = 0; index < count; ++index) {
    const Edge before = edge_of(ring, index + count - 1);
    const Edge edge = edge_of(ring, index);
    const Edge after = edge_of(ring, index + 1);
    if (cross(before.direction(), edge.direction()) > square_enough ||
        cross(edge.direction(), after.direction()) > square_enough) {
      continue;
    }
    if (works.in_one_sector && is_party_wall(works, edge)) {
      candidates.emplace_back(-edge.length(), index);
    } else if (roof == Roof::gabled &&
               edge.length() < 1.3 * std::max(before.length(), after.length())) {
      candidates.emplace_back(edge.length(), index);
    }
  }
  std::ranges::sort(candidates);
  std::vector<bool> gables(count);
  for (const auto& [rank, index] : candidates) {
    gables[index] = !gables[(index + 1) % count] && !gables[(index + count - 1) % count];
  }
  return gables;
}

/// The shape with its eaves. Roofs of a terrace meet without overlapping.
Polygon eaves_of(const BuildingWorks& works, const Polygon& shape,
                 const std::vector<bool>& gables) {
  Polygon eaves = outset(shape, settings.eaves_overhang);
  const std::size_t count = shape.outer.size();
  for (std::size_t index = 0; index < count; ++index) {
    if (!gables[index]) {
      continue;
    }
    const Edge gable = edge_of(shape.outer, index);
    const double overhang =
        works.in_one_sector && is_party_wall(works, gable) ? 0.0 : settings.gable_overhang;
    const auto shift_beside = [&](std::size_t side) {
      return corner_shift(gable.outwards(), overhang, edge_of(shape.outer, side).outwards(),
                          settings.eaves_overhang);
    };
    eaves.outer[index] = gable.from + shift_beside(index + count - 1);
    eaves.outer[(index + 1) % count] = gable.to + shift_beside(index + 1);
  }
  return eaves;
}

void add_roof_face(BuildingWorks& works, const RoofFace& face, double base, double pitch) {
  std::array<WorldCorner, 4> corners;
  std::size_t count = 0;
  for (const DVec3& corner : face.corners) {
    const DVec2 point = from_above(corner);
    const DVec3 position = at_height(point, base + corner.y * pitch);
    if (count == 0 || glm::distance(position, corners[count - 1].position) > 1e-3) {
      corners[count++] = {position,
                          {glm::dot(point - face.eaves.from, face.eaves.direction()),
                           corner.y * (face.gable ? pitch : std::hypot(1.0, pitch))}};
    }
  }
  if (count >= 3) {
    works.faces.add(std::span(corners).first(count),
                    face.gable ? works.style.blank_wall() : works.style.pitched_roof(),
                    works.main_layers());
  }
}

std::optional<double> add_pitched_roof(BuildingWorks& works, const BuildingPart& part,
                                       const Polygon& shape, double top) {
  if (shape.outer.size() > settings.most_pitched_corners) {
    return std::nullopt;
  }
  const bool hall = works.style.family == Family::shed;
  const std::vector<bool> gables = choose_gables(works, shape.outer, part.roof);
  const Polygon eaves = eaves_of(works, shape, gables);
  const std::optional<Skeleton> skeleton =
      skeleton_of(eaves, gables, settings.longest_run * (hall ? 3.0 : 1.0));
  if (!skeleton || skeleton->rise < settings.eaves_overhang) {
    return std::nullopt;
  }
  const double height = part.top - part.bottom;
  const double spare = (height - part.storeys * settings.lowest_storey) / skeleton->rise;
  const double wanted =
      hall ? settings.hall_pitch : std::clamp(spare, settings.shallowest_pitch, settings.pitch);
  const double pitch = std::min(wanted, 0.42 * height / skeleton->rise);
  const double base = top - pitch * skeleton->rise;

  for (const RoofFace& face : skeleton->faces) {
    add_roof_face(works, face, base, pitch);
  }
  for (const Polygon& plateau : skeleton->plateaus) {
    works.faces.add_top(
        plateau, top,
        {shaded(works.style.tiles, 0.85F), Surface::roof_flat, {std::to_underlying(Decking::felt)}},
        works.main_layers());
    add_roof_clutter(works, part, plateau, top);
  }
  works.faces.add_top(shape, base, {}, only_solid);  // Stops a ray that slips between slopes.
  works.faces.add_strip(shape, base - settings.cove_height, eaves, base, {works.style.trim},
                        only_near);
  add_slope_clutter(works, part, *skeleton, base, pitch);
  return base;
}

/// A coping on the parapet. On an old building it stands out as a cornice, but not over a
/// neighbour.
void add_cornice(BuildingWorks& works, const Polygon& shape, const Polygon& inner, double top) {
  const bool old = works.style.is_old();
  const double reach = old ? settings.cornice_reach : settings.coping_reach;
  Polygon rim = outset(shape, reach);
  const auto reach_of = [&](const Edge& edge) {
    return works.in_one_sector && is_party_wall(works, edge) ? 0.01 : reach;
  };
  for (std::size_t corner = 0; corner < shape.outer.size(); ++corner) {
    const Edge before = edge_of(shape.outer, corner + shape.outer.size() - 1);
    const Edge after = edge_of(shape.outer, corner);
    const DVec2 shift =
        corner_shift(before.outwards(), reach_of(before), after.outwards(), reach_of(after));
    if (glm::length(shift) < 2.0 * reach) {
      rim.outer[corner] = after.from + shift;
    }
  }
  const Material trim{works.style.trim};
  const double high = top + 0.04;
  const double low = top - 0.24;
  works.faces.add_strip(shape, old ? low - 0.3 : low, rim, low, trim, large_fitting);
  works.faces.add_walls(rim, {low, high}, trim, large_fitting);
  works.faces.add_strip(rim, high, inner, high, trim, large_fitting);
  works.faces.add_strip(inner, high, inner, top - settings.parapet_height,
                        {shaded(works.style.trim, 0.85F)}, large_fitting);
}

double add_flat_roof(BuildingWorks& works, const BuildingPart& part, const Polygon& shape,
                     double top) {
  const Material felt = works.style.flat_roof();
  const Polygon inner = outset(shape, -settings.parapet_width);
  if (area(inner) < settings.smallest_with_parapet || part.top - part.bottom < 3.4F ||
      works.building.use == BuildingUse::tank) {
    works.faces.add_top(shape, top, felt, works.main_layers());
    return top;
  }
  const Material trim{works.style.trim};
  const double deck = top - settings.parapet_height;
  const double wall_top = top - settings.cornice_height;
  works.faces.add_walls(shape, {wall_top, top},
                        works.style.is_glass() ? finished(works.style.trim, Finish::louvres) : trim,
                        only_near);
  // As a roof, so that the bake takes buildings that touch for one.
  works.faces.add_strip(shape, top, inner, deck, {works.style.trim, Surface::roof_flat}, only_near);
  works.faces.add_top(inner, deck, felt, only_near);
  works.faces.add_top(shape, wall_top, felt, {.solid = true, .outline = works.seen_from_afar});
  add_cornice(works, shape, inner, top);
  add_roof_clutter(works, part, inner, deck);
  return wall_top;
}

}  // namespace

double add_roof(BuildingWorks& works, const BuildingPart& part, const Polygon& shape, double top) {
  if (part.roof != Roof::flat) {
    if (const std::optional<double> eaves = add_pitched_roof(works, part, shape, top)) {
      return *eaves;
    }
  }
  return add_flat_roof(works, part, shape, top);
}

void add_canopy(BuildingWorks& works, const Polygon& shape, Span span) {
  const Material paint{Colour::hex(0xE4E2DC)};
  const double underside = span.top - settings.canopy_thickness;
  works.faces.add_top(shape, span.top, {works.style.felt, Surface::roof_flat}, works.main_layers());
  works.faces.add_walls(shape, {underside, span.top}, paint, near_and_solid);
  works.faces.add_underside(shape, underside, paint, near_and_solid);

  std::optional<DVec2> last_post;
  for_each_edge(outset(shape, -0.5), [&](const Edge& edge) {
    const int posts = static_cast<int>(std::ceil(edge.length() / settings.post_spacing));
    for (int post = 0; post < posts; ++post) {
      const DVec2 place = edge.at(1.0 * post / posts);
      if ((!last_post || glm::distance(*last_post, place) > 2.0) &&
          !works.site.roads.covers(place, 0.3)) {
        works.faces.add_walls(rectangle_at(place, edge.direction(), {0.13, 0.13}),
                              {span.bottom, underside}, paint, near_and_solid);
        last_post = place;
      }
    }
  });
}

}  // namespace sprawl
