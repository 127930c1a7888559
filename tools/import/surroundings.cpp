#include "import/surroundings.hpp"

#include <algorithm>

namespace sprawl::osm {

Surroundings::Surroundings(const Conversion& conversion) : conversion_(&conversion) {
  constexpr double larger_than_a_house = 150.0;  // Square metres.
  constexpr double most_usual_storeys = 12.0;    // One tower does not make a district of towers.
  for (const Element& element : conversion.extract.areas) {
    const DVec2 centre = element.bounds().centre();
    if (!element.tags.has("building") || !conversion.kept.contains(centre)) {
      continue;
    }
    Totals& totals = cells_[Cell::containing(centre)];
    const double size = area(element.shapes[0]);
    totals.built_area += size;
    const double storeys = parse_number(element.tags["building:levels"]).value_or(0.0);
    if (storeys >= 1.0 && size > larger_than_a_house) {
      totals.storeys += std::min(storeys, most_usual_storeys);
      ++totals.with_storeys;
    }
  }
  for (const Element& way : conversion.extract.lines) {
    if (!way.tags.is("highway", {"residential", "living_street", "tertiary", "secondary"})) {
      continue;
    }
    for (const Polyline& part : parts_within(way.line, conversion.kept)) {
      const Polyline steps = subdivided(part, 32.0);
      for (std::size_t next = 1; next < steps.size(); ++next) {
        cells_[Cell::containing(steps[next])].street_metres +=
            glm::distance(steps[next - 1], steps[next]);
      }
    }
  }
  for (std::size_t index = 0; const Area& land : conversion.map.features.areas) {
    if (land.use <= LandUse::industrial) {
      zones_.add(bounds_of(land.shape.outer), index);
    }
    ++index;
  }
  for (std::size_t index = 0; const Element& node : conversion.extract.nodes) {
    if (node.tags.has("shop") && conversion.kept.contains(node.line[0])) {
      shops_.add(node.bounds(), index);
    }
    ++index;
  }
}

Surroundings::Totals Surroundings::totals_around(const DVec2& point, int cells) const {
  const Cell centre = Cell::containing(point);
  Totals sum;
  for (int x = centre.x - cells; x <= centre.x + cells; ++x) {
    const auto end = cells_.upper_bound({x, centre.z + cells});
    for (auto cell = cells_.lower_bound({x, centre.z - cells}); cell != end; ++cell) {
      sum.built_area += cell->second.built_area;
      sum.street_metres += cell->second.street_metres;
      sum.storeys += cell->second.storeys;
      sum.with_storeys += cell->second.with_storeys;
    }
  }
  return sum;
}

double Surroundings::built_share(const DVec2& point) const {
  const DVec2 size = 3.0 * Cell{}.area().size();
  return totals_around(point, 1).built_area / (size.x * size.y);
}

bool Surroundings::is_in_town(const DVec2& point) const {
  constexpr double least_built_share = 0.04;
  constexpr double least_street_metres = 1200.0;  // In a square of 320 m: blocks of about 170 m.
  return built_share(point) > least_built_share ||
         totals_around(point, 2).street_metres > least_street_metres;
}

std::optional<double> Surroundings::usual_storeys(const DVec2& point) const {
  const Totals totals = totals_around(point, 3);
  return totals.with_storeys >= 3 ? std::optional(totals.storeys / totals.with_storeys)
                                  : std::nullopt;
}

std::optional<LandUse> Surroundings::zone(const DVec2& point) const {
  std::optional<LandUse> use;
  for (const std::uint32_t index : zones_.near(point, 0.0)) {
    const Area& land = conversion_->map.features.areas[index];
    if (land.use > use && contains(land.shape, point)) {
      use = land.use;
    }
  }
  return use;
}

bool Surroundings::holds_shop(const Polygon& footprint) const {
  return std::ranges::any_of(shops_.near(bounds_of(footprint.outer)), [&](std::uint32_t index) {
    return contains(footprint, conversion_->extract.nodes[index].line[0]);
  });
}

}  // namespace sprawl::osm
