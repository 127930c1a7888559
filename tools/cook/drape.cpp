#include "cook/drape.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres.
struct DrapeSettings {
  double tolerance = 0.025;  ///< Between a face and the ground that it follows.
  double shortest_side = 3.0;
  double longest_side = 48.0;  ///< So that no face reaches far out of its sector.
};
constexpr DrapeSettings settings;

/// Metres from the first corner towards the second, and towards the fourth.
DVec2 size_of(const Drape::Quad& quad) {
  return {std::max(glm::distance(quad[0], quad[1]), glm::distance(quad[3], quad[2])),
          std::max(glm::distance(quad[0], quad[3]), glm::distance(quad[1], quad[2]))};
}

}  // namespace

bool Drape::has_ground(const DVec2& point) const {
  return site_->water.shore().near(point) > 0.0F && site_->cover.near(point) != Cover::hole;
}

bool Drape::lies_flat(const Quad& quad) const {
  std::array<DVec3, 4> corners{};
  std::ranges::transform(quad, corners.begin(), [&](const DVec2& corner) {
    return at_height(corner, site_->ground.height_at(corner));
  });
  const IVec2 steps = glm::max(IVec2(glm::ceil(size_of(quad) / double{terrain_spacing})), 2);
  for (int index = 0; index < (steps.x + 1) * (steps.y + 1); ++index) {
    const DVec2 share = DVec2(IVec2(index % (steps.x + 1), index / (steps.x + 1))) / DVec2(steps);
    const DVec3 side = share.x > share.y ? corners[1] : corners[3];
    const DVec3 point = corners[0] + (side - corners[0]) * std::max(share.x, share.y) +
                        (corners[2] - side) * std::min(share.x, share.y);
    if (std::abs(site_->ground.height_at(from_above(point)) - point.y) > settings.tolerance ||
        !has_ground(from_above(point))) {
      return false;
    }
  }
  return true;
}

void Drape::add(const Quad& quad, const Coat& coat) {
  const DVec2 size = size_of(quad);
  const double side = std::max(size.x, size.y);
  if (side > settings.longest_side || (side > settings.shortest_side && !lies_flat(quad))) {
    const auto middle = [&](int from, int to) { return (quad[from] + quad[to]) / 2.0; };
    if (size.x > size.y) {
      add(Quad{quad[0], middle(0, 1), middle(3, 2), quad[3]}, coat);
      add(Quad{middle(0, 1), quad[1], quad[2], middle(3, 2)}, coat);
    } else {
      add(Quad{quad[0], quad[1], middle(1, 2), middle(0, 3)}, coat);
      add(Quad{middle(0, 3), middle(1, 2), quad[2], quad[3]}, coat);
    }
    return;
  }
  const DVec2 centre = (quad[0] + quad[2]) / 2.0;
  if (!has_ground(centre)) {
    return;
  }
  SectorGeometry& sector = sector_near(centre);
  std::array<FaceCorner, 4> corners;
  std::ranges::transform(quad, corners.begin(), [&](const DVec2& corner) {
    return FaceCorner{sector.local(at_height(corner, site_->ground.height_at(corner) + coat.lift))};
  });
  sector.flat.add_face(std::span(corners).first(quad[2] == quad[3] ? 3 : 4), coat.material);
}

void Drape::add(const Polygon& shape, const Coat& coat) {
  for (Triangle corners : triangulate(shape)) {
    // With its sharpest corner last, a sliver is divided along its length.
    const auto side = [&](int from) {
      return glm::distance(corners[from], corners[(from + 1) % 3]);
    };
    std::ranges::rotate(corners, corners.begin() + std::ranges::min({0, 1, 2}, {}, side));
    add(Quad{corners[0], corners[1], corners[2], corners[2]}, coat);
  }
}

void Drape::add_line(const Edge& edge, double width, const Coat& coat) {
  add(quads_along(std::array{edge.from, edge.to}, -width / 2.0, width / 2.0).front(), coat);
}

SectorGeometry& Drape::sector_near(const DVec2& point) const {
  return *geometry_->sector_at(geometry_->tile().area().grown(-1.0).nearest(point));
}

std::vector<Drape::Quad> quads_along(std::span<const DVec2> line, double left, double right) {
  constexpr double sharpest_mitre = 0.5;  // The cosine of the turn.
  const auto across = [&](std::size_t segment) {
    return Edge{line[segment], line[segment + 1]}.outwards();
  };
  const auto mitre = [&](std::size_t segment, std::size_t other) {
    const double cosine = other < line.size() - 1 ? glm::dot(across(segment), across(other)) : -1.0;
    return cosine > sharpest_mitre ? (across(segment) + across(other)) / (1.0 + cosine)
                                   : across(segment);
  };
  std::vector<Drape::Quad> quads;
  for (std::size_t segment = 0; segment + 1 < line.size(); ++segment) {
    const DVec2 start = mitre(segment, segment - 1);  // Wraps round to no segment at all.
    const DVec2 end = mitre(segment, segment + 1);
    quads.push_back({line[segment] + start * right, line[segment + 1] + end * right,
                     line[segment + 1] + end * left, line[segment] + start * left});
  }
  return quads;
}

}  // namespace sprawl
