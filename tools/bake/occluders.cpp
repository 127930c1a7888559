#include "bake/occluders.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Metres.
struct OccluderSettings {
  float widest_seam = 0.04F;  ///< Walls closer than this count as touching.
  /// From a roof's solid top to the part that stands on it. The parapet closes this gap.
  float highest_seam = 0.95F;
  float probe_spacing = 0.5F;  ///< Along a wall.
  int bucket_size = 4;
};
constexpr OccluderSettings settings;

Vec3 normal_of(const Triangle& triangle) {
  const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  return normal / std::max(glm::length(normal), 1e-12F);
}

Triangle moved(Triangle triangle, Vec2 offset) {
  for (Vec3& corner : triangle) {
    corner += at_height(offset, 0.0F);
  }
  return triangle;
}

/// Calls `visit` with the index of each square of `size` that the bounds touch, in a square grid.
void for_each_square(const Bounds<Vec2>& bounds, int size, int side, const auto& visit) {
  const IVec2 first = glm::max(IVec2(glm::floor(bounds.min / static_cast<float>(size))), 0);
  const IVec2 last = glm::min(IVec2(glm::floor(bounds.max / static_cast<float>(size))), side - 1);
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      visit(z * side + x);
    }
  }
}

/// Tells what a vertical line meets.
class Columns {
 public:
  struct Column {
    float top = no_occluder;  ///< It is solid from the ground up to here.
    bool covered = false;     ///< By a building, whether or not that reaches the ground.
  };

  Columns(const Vicinity& vicinity, int metres)
      : side_(metres / settings.bucket_size), buckets_(static_cast<std::size_t>(side_) * side_) {
    for (int index = 0; index < vicinity.sectors().count(); ++index) {
      const Sector sector = vicinity.sectors().at(index);
      add(vicinity.shapes(sector), vicinity.offset_of(sector));
    }
    std::ranges::stable_sort(faces_, {}, &Face::height);
    for (std::uint32_t index = 0; index < faces_.size(); ++index) {
      Bounds<Vec2> bounds;
      std::ranges::for_each(faces_[index].corners, [&](Vec2 corner) { bounds.add(corner); });
      for_each_square(bounds, settings.bucket_size, side_,
                      [&](int bucket) { buckets_[bucket].push_back(index); });
    }
  }

  [[nodiscard]] Column at(Vec2 point) const {
    const IVec2 bucket = glm::clamp(IVec2(point) / settings.bucket_size, 0, side_ - 1);
    Column column;
    float roof = no_occluder;
    bool hollow = false;
    for (const std::uint32_t index : buckets_[bucket.y * side_ + bucket.x]) {
      const Face& face = faces_[index];
      if (!face.covers(point)) {
        continue;
      }
      if (face.role == Role::roof) {
        roof = face.height;
      } else if (face.role == Role::top) {
        column = {hollow ? column.top : face.height, true};
      } else {
        hollow = hollow || face.height > column.top + settings.highest_seam;
      }
    }
    column.top = std::min(column.top, roof);
    return column;
  }

 private:
  enum class Role {
    top,   ///< A level top of a building's collision. Slopes are left out, since they overhang.
    roof,  ///< Shows that the building is drawn as it collides.
    air,   ///< An underside, or the floor of a tunnel.
  };

  struct Face {
    std::array<Vec2, 3> corners{};  ///< Each edge has the face on its right.
    float height = 0.0F;
    Role role = Role::top;

    [[nodiscard]] bool covers(Vec2 point) const {
      const auto inside = [&](Vec2 from, Vec2 to) {
        return cross(to - from, point - from) >= -1e-3F;
      };
      return inside(corners[0], corners[1]) && inside(corners[1], corners[2]) &&
             inside(corners[2], corners[0]);
    }
  };

  void add(const SectorTriangles& shapes, Vec2 offset) {
    for (const Triangle& triangle : shapes.solid) {
      if (const float up = normal_of(triangle).y; up > 0.9999F || up < -0.05F) {
        add(moved(triangle, offset), up > 0.0F ? Role::top : Role::air);
      }
    }
    for (const Triangle& triangle : shapes.roofs) {
      add(moved(triangle, offset), Role::roof);
    }
    for (const Triangle& triangle : shapes.buried) {
      add(moved(triangle, offset), Role::air);
    }
  }

  void add(const Triangle& triangle, Role role) {
    Face face{{from_above(triangle[0]), from_above(triangle[1]), from_above(triangle[2])},
              std::min({triangle[0].y, triangle[1].y, triangle[2].y}),
              role};
    const float area = cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
    if (area < 0.0F) {
      std::swap(face.corners[1], face.corners[2]);
    }
    if (std::abs(area) > 0.01F) {
      faces_.push_back(face);
    }
  }

  int side_;
  std::vector<Face> faces_;  ///< Lowest first, and so are the buckets.
  std::vector<std::vector<std::uint32_t>> buckets_;
};

/// Each texel takes the lowest of its corners.
void sample_corners(const Columns& columns, Occluders& occluders) {
  for (int z = 0; z <= occluders.side; ++z) {
    for (int x = 0; x <= occluders.side; ++x) {
      const Vec2 corner(IVec2(x, z) * occluder_texel);
      const float top = columns.at(corner).top;
      for_each_square(
          {corner - 0.5F, corner + 0.5F}, occluder_texel, occluders.side,
          [&](int texel) { occluders.tops[texel] = std::min(occluders.tops[texel], top); });
    }
  }
}

/// A gap that slips between the corners has walls, so it is found by looking just outside each.
void probe_wall(const Columns& columns, const Triangle& wall, Occluders& occluders) {
  const Vec2 outwards = glm::normalize(from_above(normal_of(wall)));
  const auto along = [&](const Vec3& corner) {
    return cross(outwards, from_above(corner - wall[0]));
  };
  const auto [first, last] = std::ranges::minmax(wall, {}, along);
  const int probes = 1 + static_cast<int>((along(last) - along(first)) / settings.probe_spacing);
  for (int probe = 0; probe < probes; ++probe) {
    const float share = (static_cast<float>(probe) + 0.5F) / static_cast<float>(probes);
    const Vec2 point = from_above(glm::mix(first, last, share));
    const Bounds<Vec2> stretch = Bounds<Vec2>{point, point}.grown(settings.probe_spacing / 2.0F);
    for_each_square(stretch.grown(wall_clearance), 1, occluders.side * occluder_texel,
                    [&](int metre) { occluders.built[metre] = true; });
    for_each_square(stretch, occluder_texel, occluders.side, [&](int texel) {
      if (float& top = occluders.tops[texel]; top > no_occluder) {
        top = std::min(top, columns.at(point + outwards * settings.widest_seam).top);
      }
    });
  }
}

/// Where the terrain has a hole, a line of sight may pass under whatever stands there.
void open_holes(const TerrainPatch& ground, Vec2 offset, Occluders& occluders) {
  for (int sample = 0; sample < patch_samples * patch_samples; ++sample) {
    if (ground.cover[sample] == Cover::hole) {
      const Vec2 point =
          offset + Vec2(IVec2(sample % patch_samples, sample / patch_samples)) * terrain_spacing;
      for_each_square({point - 0.5F, point + 0.5F}, occluder_texel, occluders.side,
                      [&](int texel) { occluders.tops[texel] = no_occluder; });
    }
  }
}

}  // namespace

Occluders find_occluders(const Vicinity& vicinity) {
  const int metres = vicinity.sectors().columns() * sector_size;
  const int side = metres / occluder_texel;
  Occluders occluders{side, std::vector(static_cast<std::size_t>(side) * side, -no_occluder),
                      std::vector<bool>(static_cast<std::size_t>(metres) * metres)};
  const Columns columns(vicinity, metres);
  sample_corners(columns, occluders);
  for (int index = 0; index < vicinity.sectors().count(); ++index) {
    const Sector sector = vicinity.sectors().at(index);
    for (const Triangle& triangle : vicinity.shapes(sector).solid) {
      if (const Vec3 normal = normal_of(triangle); glm::length(from_above(normal)) > 0.999F) {
        probe_wall(columns, moved(triangle, vicinity.offset_of(sector)), occluders);
      }
    }
    for (const TerrainPatch& ground : vicinity.shapes(sector).ground) {
      open_holes(ground, vicinity.offset_of(sector), occluders);
    }
  }
  constexpr int margin = occluding_rings * sector_size;
  for (int z = margin; z < metres - margin; ++z) {
    for (int x = margin; x < metres - margin; ++x) {
      if (!occluders.is_built({x, z}) && columns.at(Vec2(x, z) + 0.5F).covered) {
        occluders.built[z * metres + x] = true;
      }
    }
  }
  return occluders;
}

}  // namespace sprawl
