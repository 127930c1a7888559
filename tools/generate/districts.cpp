#include "generate/districts.hpp"

#include <algorithm>
#include <functional>

#include "core/error.hpp"

namespace sprawl::city {
namespace {

/// Turns the suburbs of least `cost` into `kind`, until it has `share` of the city. It always takes
/// one, so that a small city has some of each kind for as long as it has districts.
void claim(std::vector<District>& districts, DistrictKind kind, double share,
           const std::function<double(const District&)>& cost) {
  double wanted = 0.0;
  std::vector<std::pair<double, District*>> free;
  for (District& district : districts) {
    wanted += share * signed_area(district.face.ring);
    if (district.kind == DistrictKind::suburb) {
      free.emplace_back(cost(district), &district);
    }
  }
  std::ranges::sort(free);
  for (bool first = true; const auto& [its_cost, district] : free) {
    const double size = signed_area(district->face.ring);
    if (!std::exchange(first, false) && size / 2.0 > wanted) {
      return;
    }
    district->kind = kind;
    wanted -= size;
  }
}

void assign_kinds(std::vector<District>& districts, const Landscape& landscape) {
  const auto luck = [](const District& district, std::uint64_t draw) {
    return double{Random(district.seed + draw).unit()};
  };
  const auto from = [&](const DVec2& place, double scatter) {
    return [=](const District& district) {
      return glm::distance(district.centre, place) * (1.0 + scatter * luck(district, 1));
    };
  };
  const auto lowness = [&](const District& district) { return -landscape.height(district.centre); };
  const auto by_chance = [&](std::uint64_t draw) {
    return [=](const District& district) { return luck(district, draw); };
  };
  const double side = landscape.side();
  const DVec2 upstream = landscape.river(-0.3 * side);
  const bool large = districts.size() > 40;

  claim(districts, DistrictKind::downtown, large ? 0.032 : 0.08, from(landscape.centre(), 0.0));
  claim(districts, DistrictKind::industry, 0.06, from(landscape.harbour(), 0.2));
  if (large) {
    claim(districts, DistrictKind::industry, 0.025, from(upstream, 0.3));
    claim(districts, DistrictKind::woods, 0.1, lowness);
  }
  claim(districts, DistrictKind::villas, 0.16, lowness);
  claim(districts, DistrictKind::blocks, 0.01, from(landscape.centre(), 0.0));
  claim(districts, DistrictKind::poor, 0.065, from(landscape.harbour(), 0.5));
  claim(districts, DistrictKind::park, 0.006, from(landscape.centre(), 0.3));
  claim(districts, DistrictKind::old_town, 0.025, from(landscape.river(landscape.centre().y), 0.0));
  claim(districts, DistrictKind::blocks, 0.14, from(landscape.centre(), 0.5));
  if (!large) {
    claim(districts, DistrictKind::woods, 0.03, lowness);
    return;
  }
  claim(districts, DistrictKind::farms, 0.04,
        [&](const District& district) { return -from(landscape.centre(), 0.15)(district); });
  claim(districts, DistrictKind::poor, 0.03, from(upstream, 0.6));
  claim(districts, DistrictKind::park, 0.04, by_chance(2));
  claim(districts, DistrictKind::estate, 0.05, by_chance(3));
  claim(districts, DistrictKind::blocks, 0.025, by_chance(4));
}

}  // namespace

Districts::Districts(std::vector<Face> faces, const Landscape& landscape, Random& random) {
  for (Face& face : faces) {
    index_.add(bounds_of(face.ring), districts_.size());
    const DVec2 centre = Frame::around(face.ring).centre;
    districts_.push_back({.face = std::move(face), .centre = centre, .seed = random.next()});
  }
  assign_kinds(districts_, landscape);
}

const District& Districts::around(const Face& block) const {
  const DVec2 point = block.inner_point();
  const std::vector<std::uint32_t> near = index_.near(point, 0.0);
  const auto found = std::ranges::find_if(
      near, [&](std::uint32_t index) { return contains(districts_[index].face.ring, point); });
  require(found != near.end(), "every block lies in a district");
  return districts_[*found];
}

}  // namespace sprawl::city
