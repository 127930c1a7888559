// Builds a small map into a scratch folder, and measures the cache by brute force.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "cook/build_world.hpp"
#include "support/scratch_folder.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

inline Map level_map(TileRange tiles, float height = 5.0F) {
  return {.info = {.name = "test", .tiles = tiles},
          .elevation = [height](const DVec2&) { return height; }};
}

inline Building block(StableId id, const Rect& footprint, float height, Roof roof = Roof::flat) {
  return {.id = id,
          .use = roof == Roof::flat ? BuildingUse::apartments : BuildingUse::house,
          .parts = {{.shape = polygon_of(footprint),
                     .top = height,
                     .storeys = static_cast<int>(height / 3.3F),
                     .roof = roof}}};
}

struct Crossing {
  double height = 0.0;
  Hit kind = Hit::terrain;
};

class TestWorld {
 public:
  explicit TestWorld(Map map, int threads = 1) {
    Jobs jobs(threads);
    const Result<> built = build_world(std::move(map), folder(), jobs);
    require(built.has_value(), built ? "" : built.error().message);
    cooked_ = CookedWorld::open(folder()).value();
  }

  [[nodiscard]] const Path& folder() const { return scratch_.path(); }
  const CookedWorld* operator->() const { return cooked_.get(); }

  [[nodiscard]] float ground(const DVec2& point, int level = 0) const {
    const PatchPlace place{Sector::containing(point), level};
    return cooked_->terrain(place)->height_at(cells_in(place, point));
  }

  [[nodiscard]] Cover cover(const DVec2& point, int level = 0) const {
    const PatchPlace place{Sector::containing(point), level};
    const IVec2 sample(glm::round(cells_in(place, point)));
    return cooked_->terrain(place)->cover[sample.y * patch_samples + sample.x];
  }

  /// Every solid surface on the vertical line through `point`, the ground too, from the top down.
  [[nodiscard]] std::vector<Crossing> column(const DVec2& point) const {
    std::vector<Crossing> found{{ground(point)}};
    const auto sectors = SectorRange::touching(Rect{point, point}.grown(sector_overhang));
    for (int index = 0; index < sectors.count(); ++index) {
      const Sector sector = sectors.at(index);
      for (const CollisionMesh& mesh :
           cooked_->contains(sector) ? cooked_->solids(sector)->meshes : SectorSolids{}.meshes) {
        add_crossings(mesh, Vec2(point - sector.corner()), found);
      }
    }
    std::ranges::sort(found, std::greater{}, &Crossing::height);
    return found;
  }

  [[nodiscard]] Crossing top(const DVec2& point) const { return column(point).front(); }

 private:
  static Vec2 cells_in(PatchPlace place, const DVec2& point) {
    return Vec2(point - place.first_sector().corner()) / (terrain_spacing * (1 << place.level));
  }

  static void add_crossings(const CollisionMesh& mesh, Vec2 point, std::vector<Crossing>& found) {
    for (std::size_t index = 0; index < mesh.indices.size(); index += 3) {
      const auto corner = [&](int number) {
        return mesh.vertices[mesh.indices[index + number % 3]];
      };
      Vec3 weights;
      for (int number = 0; number < 3; ++number) {
        weights[number] =
            cross(from_above(corner(number + 1)) - point, from_above(corner(number + 2)) - point);
      }
      const float sum = weights.x + weights.y + weights.z;
      if (std::abs(sum) > 1e-2F && glm::all(glm::greaterThanEqual(weights / sum, Vec3(0.0F)))) {
        found.push_back(
            {glm::dot(weights / sum, Vec3(corner(0).y, corner(1).y, corner(2).y)), mesh.kind});
      }
    }
  }

  ScratchFolder scratch_;
  std::shared_ptr<const CookedWorld> cooked_;
};

}  // namespace sprawl
