#include "cook/woods.hpp"

#include <algorithm>

#include "art/built_in_art.hpp"
#include "cook/building_style.hpp"
#include "core/random.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct WoodSettings {
  double grove = 96.0;  ///< Across a stand of one species, or an avenue.
  double outline_spacing = 128.0 / 6.0;
  float lowest_top = 5.5F;
  float highest_top = 11.5F;
  float rim_depth = 2.0F;    ///< Of the blanket's edge, below the ground.
  float jitter = 0.3F;       ///< Of a corner, as a share of the spacing.
  int most_lone_trees = 20;  ///< In a sector's outline.
  float lone_tree_height = 8.0F;
  float lone_tree_radius = 3.6F;
};
constexpr WoodSettings settings;
constexpr Colour far_leaves = Colour::hex(0x4E7338);

struct TreeTop {
  DVec3 position{};
  bool wooded = false;
  Colour colour;
};

/// Depends only on the place, so that neighbouring blankets meet.
TreeTop tree_top_at(const Site& site, IVec2 node, double spacing) {
  Random random(hash_pair(node.x, node.y));
  const DVec2 shift{random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)};
  const DVec2 point = (DVec2(node) + shift * double{settings.jitter}) * spacing;
  const bool wooded = site.cover.near(point) == Cover::forest && site.under_road.near(point) == 0;
  const float lift =
      wooded ? random.between(settings.lowest_top, settings.highest_top) : -settings.rim_depth;
  return {at_height(point, site.ground.height_at(point) + lift), wooded,
          shaded(far_leaves, random.between(0.78F, 1.12F))};
}

void add_lone_tree(const Placement& tree, MeshBuilder& mesh) {
  const auto at = [&](int corner) {
    const float angle = tree.yaw - static_cast<float>(corner) * pi / 2.0F;
    const Vec2 out = Vec2(std::cos(angle), std::sin(angle)) * settings.lone_tree_radius;
    return FaceCorner{tree.position + at_height(out, 2.0F) * tree.scale};
  };
  const FaceCorner top{tree.position + Vec3(0.0F, settings.lone_tree_height * tree.scale, 0.0F)};
  for (int corner = 0; corner < 4; ++corner) {
    mesh.add_face({at(corner), at(corner + 1), top}, {shaded(far_leaves, 1.15F), Surface::foliage});
  }
}

}  // namespace

float grove_noise(const DVec2& point, std::uint64_t seed) {
  const DVec2 place = point / settings.grove;
  const IVec2 cell(glm::floor(place));
  const Vec2 within = glm::smoothstep(0.0F, 1.0F, Vec2(place - DVec2(cell)));
  const auto at = [&](int east, int south) {
    return Random(hash_pair(hash_pair(cell.x + east, cell.y + south), seed)).unit();
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), within.x), glm::mix(at(0, 1), at(1, 1), within.x),
                  within.y);
}

void add_tree_tops(const Site& site, const Rect& area, double spacing, MeshBuilder& mesh) {
  const IVec2 first(glm::round(area.min / spacing));
  const int side = static_cast<int>(std::round(area.size().x / spacing));
  const DVec3 origin = at_height(area.min, 0.0);
  const auto add = [&](const std::array<TreeTop, 3>& corners) {
    if (std::ranges::any_of(corners, &TreeTop::wooded)) {
      mesh.add_face({{corners[0].position - origin},
                     {corners[1].position - origin},
                     {corners[2].position - origin}},
                    {corners[1].colour, Surface::foliage});
    }
  };
  for (int index = 0; index < side * side; ++index) {
    const auto top = [&](int east, int south) {
      return tree_top_at(site, first + IVec2(index % side + east, index / side + south), spacing);
    };
    const TreeTop north_west = top(0, 0);
    const TreeTop south_east = top(1, 1);
    add({north_west, top(0, 1), south_east});
    add({south_east, top(1, 0), north_west});
  }
}

void add_tree_outlines(const Site& site, TileGeometry& geometry) {
  std::vector<std::uint64_t> species;
  species.reserve(tree_prefabs.size());
  for (const std::string_view name : tree_prefabs) {
    species.push_back(hash_text(name));
  }
  for (SectorGeometry& sector : geometry.sectors()) {
    add_tree_tops(site, sector.sector.area(), settings.outline_spacing, sector.outline);
    std::vector<Placement> lone;
    std::ranges::copy_if(sector.solids.placements, std::back_inserter(lone), [&](const auto& tree) {
      const DVec2 place = sector.sector.corner() + DVec2(from_above(tree.position));
      return std::ranges::contains(species, tree.prefab) && site.cover.near(place) != Cover::forest;
    });
    std::ranges::stable_sort(lone, std::greater{}, &Placement::scale);
    lone.resize(std::min<std::size_t>(lone.size(), settings.most_lone_trees));
    for (const Placement& tree : lone) {
      add_lone_tree(tree, sector.outline);
    }
  }
}

}  // namespace sprawl
