#include "import/osm_buildings.hpp"

#include <algorithm>

#include "import/building_style.hpp"

namespace sprawl::osm {
namespace {

constexpr double least_area = 0.5;  ///< Square metres.
constexpr double sliver = 0.6;      ///< Metres; half the width of what parts may leave uncovered.
constexpr float podium_height = 15.0F;  ///< Metres.

/// An outline or a part.
struct Footprint {
  const Element* element = nullptr;
  Polygons shapes;  ///< Valid; the largest first.
  std::vector<const Footprint*> parts;
};

Polygons valid_shapes(const Element& element) {
  Polygons shapes;
  for (const Polygon& drawn : element.shapes) {
    for (Polygon& shape : repaired(drawn)) {
      if (area(shape) >= least_area) {
        shapes.push_back(std::move(shape));
      }
    }
  }
  std::ranges::stable_sort(shapes, std::greater(), [](const Polygon& one) { return area(one); });
  return shapes;
}

/// Empty if nothing is in the way.
std::string_view reason_to_skip(const Element& element, const Conversion& conversion) {
  const Tags& tags = element.tags;
  const Rect bounds = element.bounds();
  const Rect ground = conversion.map.info.tiles.area();
  if (!conversion.kept.contains(bounds.centre()) || !ground.contains(bounds.min) ||
      !ground.contains(bounds.max)) {
    return "outside the world";
  }
  const bool no_storey_above = tags["building:levels"] == "0" &&
                               (tags.has("building:levels:underground") || tags.has("layer"));
  const bool has_height = tags.has("building:levels") || tags.has("height");
  if (tags.is("location", {"underground"}) ||
      (!has_height && (is_underground(tags) || no_storey_above))) {
    return "under ground";
  }
  return std::max(bounds.size().x, bounds.size().y) > largest_feature - 1.0 ? "too large" : "";
}

double shared_area(const Polygon& shape, const Polygons& others) {
  double total = 0.0;
  for (const Polygon& other : others) {
    for (const Polygon& common : intersection(shape, other)) {
      total += area(common);
    }
  }
  return total;
}

/// Gives each part to the outline that holds most of it. Returns how many have none.
std::uint64_t assign_parts(std::span<const Footprint> parts, std::span<Footprint> outlines) {
  CellIndex index(64.0);
  for (std::size_t outline = 0; outline < outlines.size(); ++outline) {
    index.add(outlines[outline].element->bounds(), outline);
  }
  std::uint64_t strays = 0;
  for (const Footprint& part : parts) {
    Footprint* owner = nullptr;
    double most = area(part.shapes[0]) / 2.0;
    for (const std::uint32_t outline : index.near(part.element->bounds())) {
      Rect both = outlines[outline].element->bounds();
      both.add(part.element->bounds());
      const double shared = shared_area(part.shapes[0], outlines[outline].shapes);
      if (shared > most && std::max(both.size().x, both.size().y) < largest_feature - 1.0) {
        most = shared;
        owner = &outlines[outline];
      }
    }
    if (owner != nullptr) {
      owner->parts.push_back(&part);
    } else {
      ++strays;
    }
  }
  return strays;
}

/// Adds what the parts that stand on the ground leave of the outline, so that nothing floats.
void add_remainder(Building& building, const Polygons& outline, BuildingPart whole) {
  Polygons covered;
  float lowest_top = whole.top;
  for (const BuildingPart& part : building.parts) {
    if (part.bottom <= whole.bottom) {
      covered.push_back(part.shape);
    } else {
      lowest_top = std::min(lowest_top, part.bottom);
    }
  }
  // An outline's height is that of its tallest part, which is not the height of the rest.
  const auto tallest = std::ranges::max_element(building.parts, {}, &BuildingPart::top);
  if (lowest_top == whole.top && tallest->top >= whole.top && whole.top > 2 * podium_height) {
    lowest_top = podium_height;
  }
  if (const float height = std::max(lowest_top - whole.bottom, 2.5F); lowest_top < whole.top) {
    whole.storeys =
        std::max(static_cast<int>(whole.storeys * height / (whole.top - whole.bottom)), 1);
    whole.top = whole.bottom + height;
    whole.roof = Roof::flat;
  }
  for (const Polygon& shape : outline) {
    for (Polygon& rest : difference(shape, covered)) {
      if (!offset(rest, -sliver).empty()) {
        whole.shape = std::move(rest);
        building.parts.push_back(whole);
      }
    }
  }
}

/// People tag the nearest pure colour, such as #00ffff, which no wall has.
Colour muted(Colour colour) {
  constexpr float widest_spread = 95.0F;  // Between the channels, of 255.
  const Vec3 rgb(colour.red, colour.green, colour.blue);
  const auto [least, most] = std::ranges::minmax({rgb.x, rgb.y, rgb.z});
  const Vec3 shade = glm::clamp(glm::mix(Vec3((rgb.x + rgb.y + rgb.z) / 3.0F), rgb,
                                         widest_spread / std::max(most - least, widest_spread)),
                                48.0F, 238.0F);
  const glm::vec<3, std::uint8_t> bytes(glm::round(shade));
  return {bytes.x, bytes.y, bytes.z};
}

std::optional<Colour> colour_of(const Footprint& outline, Words keys) {
  std::vector<const Footprint*> sources = outline.parts;
  sources.insert(sources.begin(), &outline);
  for (const Footprint* source : sources) {
    for (const std::string_view key : keys) {
      if (const std::optional<Colour> colour = parse_colour(source->element->tags[key])) {
        return muted(*colour);
      }
    }
  }
  return std::nullopt;
}

Building building_of(const Footprint& outline, const Surroundings& surroundings) {
  const Tags& tags = outline.element->tags;
  Building building{
      .id = outline.element->id,
      .name = std::string(tags["name"]),
      .use = use_of(tags, outline.shapes[0], surroundings),
      .wall_colour = colour_of(outline, {"building:colour", "building:color", "building:material"}),
      .roof_colour = colour_of(outline, {"roof:colour", "roof:color", "roof:material"})};
  BuildingPart whole =
      with_tags(plausible_part(building.id, tags, building.use, outline.shapes[0], surroundings),
                tags, building.use);
  const auto add = [&](BuildingPart part, const Polygons& shapes) {
    for (const Polygon& shape : shapes) {
      part.shape = shape;
      building.parts.push_back(part);
    }
  };
  if (outline.parts.empty()) {
    add(whole, outline.shapes);
    return building;
  }
  for (const Footprint* part : outline.parts) {
    add(with_tags({.top = whole.top}, part->element->tags, building.use), part->shapes);
  }
  add_remainder(building, outline.shapes, std::move(whole));
  return building;
}

}  // namespace

void convert_buildings(Conversion& conversion, const Surroundings& surroundings, Jobs& jobs) {
  std::vector<Footprint> outlines;
  std::vector<Footprint> parts;
  for (const Element& element : conversion.extract.areas) {
    const bool is_outline = element.tags.has("building");
    if (!is_outline && !element.tags.has("building:part")) {
      continue;
    }
    const std::string_view reason = reason_to_skip(element, conversion);
    Polygons shapes = reason.empty() ? valid_shapes(element) : Polygons{};
    if (shapes.empty()) {
      ++conversion.skipped[fmt::format("{} {}", is_outline ? "building" : "building part",
                                       reason.empty() ? "with no area" : reason)];
    } else {
      (is_outline ? outlines : parts).push_back({&element, std::move(shapes)});
    }
  }
  for (const Element& line : conversion.extract.lines) {
    if (line.tags.has("building")) {
      ++conversion.skipped["building whose outline is not closed"];
    }
  }
  if (const std::uint64_t strays = assign_parts(parts, outlines); strays > 0) {
    conversion.skipped["building part with no building"] = strays;
  }
  std::vector<Building>& buildings = conversion.map.features.buildings;
  buildings.resize(outlines.size());
  jobs.for_each(outlines.size(), [&](std::size_t index) {
    buildings[index] = building_of(outlines[index], surroundings);
  });
}

}  // namespace sprawl::osm
