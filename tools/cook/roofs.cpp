#include "cook/roofs.hpp"

#include <algorithm>

#include "cook/skeleton.hpp"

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
  double area_per_plant = 220.0;        ///< Square metres of flat roof for each box on it.
  int most_plant = 4;
  float chimney_share = 0.55F;  ///< Of houses.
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
                           corner.y * std::hypot(1.0, pitch)}};
    }
  }
  if (count >= 3) {
    works.faces.add(
        std::span(corners).first(count),
        face.gable ? Material{works.style.wall} : Material{works.style.tiles, Surface::roof_tiles},
        works.main_layers());
  }
}

/// Near the ridge, on the first slope.
void add_chimney(BuildingWorks& works, const Skeleton& skeleton, double base, double pitch) {
  const auto slope = std::ranges::find(skeleton.faces, false, &RoofFace::gable);
  const auto& [low_left, low_right, high_right, high_left] = slope->corners;
  const double along = works.random.between(0.25F, 0.75F);
  const DVec3 foot =
      glm::mix(glm::mix(low_left, low_right, along), glm::mix(high_left, high_right, along), 0.8);
  const double height = base + foot.y * pitch;
  if (foot.y > 1.5) {
    works.faces.add_block(rectangle_at(from_above(foot), slope->eaves.direction(), {0.42, 0.28}),
                          {height - 0.5, height + 1.3}, {shaded(works.style.wall, 0.85F)},
                          only_near);
  }
}

std::optional<double> add_pitched_roof(BuildingWorks& works, const BuildingPart& part,
                                       const Polygon& shape, double top) {
  if (shape.outer.size() > settings.most_pitched_corners) {
    return std::nullopt;
  }
  const bool hall = works.style.facade == Facade::shed;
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
    works.faces.add_top(plateau, top, {shaded(works.style.tiles, 0.85F), Surface::roof_flat},
                        works.main_layers());
  }
  works.faces.add_top(shape, base, {}, only_solid);  // Stops a ray that slips between slopes.
  works.faces.add_strip(shape, base - settings.cove_height, eaves, base, {works.style.trim},
                        only_near);
  if (works.building.use == BuildingUse::house && works.random.chance(settings.chimney_share)) {
    add_chimney(works, *skeleton, base, pitch);
  }
  return base;
}

/// Lift housings and air conditioners, and a mast on a tower.
void add_plant(BuildingWorks& works, const BuildingPart& part, const Polygon& shape, double deck) {
  constexpr float mast_height = 90.0F;  // Metres of building from which there may be one.
  const Rect bounds = bounds_of(shape.outer);
  const DVec2 along = main_direction(shape.outer);
  const int wanted =
      std::min(settings.most_plant, static_cast<int>(area(shape) / settings.area_per_plant + 0.4));
  Random& random = works.random;
  Polygons placed;
  for (int tries = 0; tries < 4 * wanted && std::ssize(placed) < wanted; ++tries) {
    const bool housing = placed.empty() && part.storeys > 3;
    const DVec2 centre = bounds.min + bounds.size() * DVec2{random.unit(), random.unit()};
    const DVec2 half_size =
        DVec2{random.between(0.9F, 1.7F), random.between(0.7F, 1.1F)} * (housing ? 2.0 : 1.0);
    const Polygon box = rectangle_at(centre, along, half_size);
    const Polygon room = rectangle_at(centre, along, half_size + 1.0);
    if (!std::ranges::all_of(room.outer, [&](const DVec2& at) { return contains(shape, at); }) ||
        std::ranges::any_of(placed, [&](const Polygon& at) { return come_within(at, box, 0.5); })) {
      continue;
    }
    placed.push_back(box);
    works.faces.add_block(box, {deck, deck + (housing ? 2.8 : 1.2)},
                          {housing ? works.style.trim : Colour::hex(0xB4B8BA)}, only_near);
    if (housing && part.top > mast_height && random.chance(0.5F)) {
      works.faces.add_walls(rectangle_at(centre, along, {0.3, 0.3}), {deck, deck + 0.13 * part.top},
                            {Colour::hex(0xD8D8D8)}, {.near = true, .outline = true});
    }
  }
}

double add_flat_roof(BuildingWorks& works, const BuildingPart& part, const Polygon& shape,
                     double top) {
  const Material felt{works.style.felt, Surface::roof_flat};
  const Polygon inner = outset(shape, -settings.parapet_width);
  if (area(inner) < settings.smallest_with_parapet || part.top - part.bottom < 3.4F ||
      works.building.use == BuildingUse::tank) {
    works.faces.add_top(shape, top, felt, works.main_layers());
    return top;
  }
  const Material trim{works.style.trim};
  const double deck = top - settings.parapet_height;
  const double wall_top = top - settings.cornice_height;
  works.faces.add_walls(shape, {wall_top, top}, trim, only_near);
  works.faces.add_strip(shape, top, inner, deck, trim, only_near);
  works.faces.add_top(inner, deck, felt, only_near);
  works.faces.add_top(shape, wall_top, felt, {.solid = true, .outline = works.seen_from_afar});
  add_plant(works, part, shape, deck);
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
