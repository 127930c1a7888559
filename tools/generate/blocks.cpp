#include "generate/blocks.hpp"

#include <algorithm>
#include <map>

#include "generate/courtyard_blocks.hpp"
#include "generate/houses.hpp"
#include "generate/industry.hpp"
#include "generate/open_spaces.hpp"
#include "generate/street_roads.hpp"
#include "generate/towers.hpp"

namespace sprawl::city {
namespace {

constexpr double pavement_margin = 0.6;  ///< Metres; room for the builder to round bends.
constexpr double corner_radius = 4.5;    ///< Metres; room for the pavement to round a junction.

/// The largest piece of the face that its streets leave.
Ring ground_of(const Face& face) {
  std::map<StreetKind, std::vector<Polyline>> streets;
  for (std::size_t index = 0; index < face.ring.size(); ++index) {
    std::vector<Polyline>& lines = streets[face.kinds[index]];
    if (lines.empty() || lines.back().back() != face.ring[index]) {
      lines.push_back({face.ring[index]});
    }
    lines.back().push_back(face.ring[(index + 1) % face.ring.size()]);
  }
  const StreetKind narrowest = streets.rbegin()->first;
  streets.erase(narrowest);
  Polygons wider;
  for (const auto& [kind, lines] : streets) {
    std::ranges::move(widened(lines, half_width_of(kind) + pavement_margin),
                      std::back_inserter(wider));
  }
  Ring largest;
  for (const Polygon& inner : offset({face.ring}, -half_width_of(narrowest) - pavement_margin)) {
    for (const Polygon& piece : difference(inner, wider)) {
      if (area(piece) > std::max(signed_area(largest), 100.0)) {
        largest = clockwise(simplified(piece, 0.15).front().outer);
      }
    }
  }
  return largest.empty() ? largest : with_corners_cut(largest, corner_radius);
}

LandUse ground_use(DistrictKind kind) {
  switch (kind) {
    case DistrictKind::downtown:
    case DistrictKind::old_town:
      return LandUse::square;
    case DistrictKind::blocks:
      return LandUse::commercial;
    case DistrictKind::industry:
      return LandUse::industrial;
    case DistrictKind::poor:
      return LandUse::dirt;
    case DistrictKind::villas:
    case DistrictKind::estate:
      return LandUse::park;
    case DistrictKind::woods:
      return LandUse::wood;
    case DistrictKind::farms:
      return LandUse::farmland;
    default:
      return LandUse::residential;
  }
}

/// Now and then a block among homes or offices is given to something that they all use.
bool build_amenity(const Block& block, Site& site) {
  const DistrictKind kind = block.district->kind;
  const float draw = site.random.unit();
  if (kind > DistrictKind::poor || draw > 0.1F) {
    return false;
  }
  const bool central = kind == DistrictKind::downtown || kind == DistrictKind::old_town;
  const std::optional<Frame> frame = frame_inside(block.ground, 3.0);
  if (draw < 0.04F || !frame || std::min(frame->half.x, frame->half.y) < 18.0) {
    build_park(block, site);
  } else if (central || (draw < 0.06F && frame->half.x < 60.0)) {
    site.add_area(central ? LandUse::square : LandUse::park, block.face->ring);
    build_church_square(*frame, site);
  } else {
    site.add_area(draw < 0.08F ? LandUse::grass : LandUse::commercial, block.face->ring);
    (draw < 0.08F ? build_school : build_supermarket)(*frame, site);
  }
  return true;
}

}  // namespace

void build_block(const Face& face, const District& district, const Landscape& landscape,
                 Site& site) {
  const Block block{&face, &district, &landscape, ground_of(face)};
  if (block.ground.empty()) {
    return site.add_area(LandUse::grass, face.ring);
  }
  if (district.kind == DistrictKind::park) {
    return build_park(block, site);
  }
  if (build_amenity(block, site)) {
    return;
  }
  site.add_area(ground_use(district.kind), face.ring);
  switch (district.kind) {
    case DistrictKind::downtown:
      return build_towers(block, site);
    case DistrictKind::old_town:
    case DistrictKind::blocks:
      return build_courtyard_block(block, site);
    case DistrictKind::industry:
      return build_industry(block, site);
    case DistrictKind::woods:
      return;
    case DistrictKind::farms:
      build_fields(block, site);
      return build_houses(block, site);
    default:
      return build_houses(block, site);
  }
}

}  // namespace sprawl::city
