#include "cook/furniture.hpp"

#include "core/random.hpp"

namespace sprawl {
namespace {

struct FurnitureSettings {
  double panel = 2.4;             ///< Metres; the length of the built-in fence.
  double inset = 0.6;             ///< Metres inside the area's edge.
  int panels_between_gates = 14;  ///< A gate is three panels wide.
  double yard_plot = 32.0;        ///< Metres; the side of a square with at most one pile.
  float pile_share = 0.45F;
  double crate_spacing = 1.25;  ///< Metres.
};
constexpr FurnitureSettings settings;

StableId id_at(const DVec2& point, std::string_view prefab) {
  return hash_text(prefab, hash_pair(std::llround(point.x * 10.0), std::llround(point.y * 10.0)));
}

void add_fence(const Area& area, Tile tile, std::vector<Furnishing>& found) {
  const Ring& ring = area.shape.outer;
  for (std::size_t corner = 0; corner < ring.size(); ++corner) {
    const DVec2 start = ring[corner];
    const DVec2 side = ring[(corner + 1) % ring.size()] - start;
    const double length = glm::length(side);
    const int panels = static_cast<int>(length / settings.panel);
    // An area is cut at the tile's edge, and goes on beyond it.
    if (panels < 2 || !tile.area().grown(-0.01).contains(start + side / 2.0)) {
      continue;
    }
    const DVec2 along = side / length;
    const DVec2 across = DVec2(-along.y, along.x) * settings.inset;
    const DVec2 inward = contains(area.shape, start + side / 2.0 + across) ? across : -across;
    for (int panel = 0; panel < panels; ++panel) {
      const DVec2 point =
          start + inward + side / 2.0 + along * (settings.panel * (panel + 0.5 - panels / 2.0));
      if (panel % (settings.panels_between_gates + 3) < settings.panels_between_gates) {
        found.push_back({id_at(point, "fence"), "fence", point,
                         static_cast<float>(std::atan2(-along.y, along.x)), 0.4});
      }
    }
  }
}

void add_crates(const Area& area, std::vector<Furnishing>& found) {
  const Rect bounds = bounds_of(area.shape.outer);
  const IVec2 first(glm::floor(bounds.min / settings.yard_plot));
  const IVec2 last(glm::floor(bounds.max / settings.yard_plot));
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      Random random(hash_text("crate", hash_pair(x, z)));
      const DVec2 within{random.between(0.1F, 0.8F), random.between(0.1F, 0.8F)};
      const DVec2 pile = (DVec2(x, z) + within) * settings.yard_plot;
      if (!random.chance(settings.pile_share) || !contains(area.shape, pile)) {
        continue;
      }
      for (std::uint32_t crate = 0, count = 2 + random.below(5); crate < count; ++crate) {
        const DVec2 point = pile + DVec2(crate % 3, crate / 3) * settings.crate_spacing;
        found.push_back(
            {id_at(point, "crate"), "crate", point, random.between(-0.25F, 0.25F), 1.5});
      }
    }
  }
}

}  // namespace

std::vector<Furnishing> furnish(const Area& area, Tile tile) {
  std::vector<Furnishing> found;
  if (area.use == LandUse::pitch || area.use == LandUse::industrial) {
    add_fence(area, tile, found);
  }
  if (area.use == LandUse::industrial) {
    add_crates(area, found);
  }
  return found;
}

}  // namespace sprawl
