#include "generate/site.hpp"

#include <algorithm>

namespace sprawl::city {

Building& Site::add_building(BuildingUse use, Palette walls, Palette roofs) {
  const auto colour = [&](Palette palette) {
    return palette.empty() ? std::nullopt : std::optional(Colour::hex(random.pick(palette)));
  };
  return features.buildings.emplace_back(Building{
      .id = random.next(), .use = use, .wall_colour = colour(walls), .roof_colour = colour(roofs)});
}

void Site::add_area(LandUse use, Ring ring) {
  features.areas.push_back({.id = random.next(), .use = use, .shape = {std::move(ring)}});
}

void Site::add_strip(StripUse use, double width, Polyline points) {
  features.strips.push_back({random.next(), use, static_cast<float>(width), std::move(points)});
}

void Site::add_tree(const DVec2& position) {
  features.props.push_back({random.next(), "tree", position});
}

void Site::add_trees_around(const Ring& ring, double spacing) {
  const Polyline spots = Track(closed_line(ring)).resampled(spacing);
  for (const DVec2& spot : std::span(spots).subspan(1)) {
    add_tree(spot);
  }
}

BuildingPart storeys_of(Ring ring, int storeys, double storey_height, Roof roof, float bottom) {
  const double rise = roof == Roof::flat ? 0.0 : 2.4;
  return {.shape = {std::move(ring)},
          .bottom = bottom,
          .top = static_cast<float>(bottom + storeys * storey_height + rise),
          .storeys = storeys,
          .roof = roof};
}

StreetKind Block::street_at(const DVec2& point) const {
  const Ring& ring = face->ring;
  StreetKind kind = StreetKind::lane;
  double least = std::numeric_limits<double>::max();
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const DVec2 foot = nearest_on_segment(ring[index], ring[(index + 1) % ring.size()], point);
    if (const double distance = glm::distance(foot, point); distance < least) {
      least = distance;
      kind = face->kinds[index];
    }
  }
  return kind;
}

std::vector<Ring> lots_of(const Ring& ring, double largest, Random& random) {
  if (std::abs(signed_area(ring)) <= largest) {
    return {clockwise(ring)};
  }
  const Frame frame = Frame::around(ring);
  const double cut = random.between(-0.22F, 0.22F);
  std::vector<Ring> lots;
  for (const double side : {-1.0, 1.0}) {
    const Frame half = frame.part({cut + 2.0 * side, 0.0}, {2.0, 2.0});
    for (const Polygon& piece : intersection({ring}, {half.corners()})) {
      std::ranges::move(lots_of(piece.outer, largest, random), std::back_inserter(lots));
    }
  }
  return lots;
}

}  // namespace sprawl::city
