#include "render/foliage_ground.hpp"

#include "world/cooked_world.hpp"
#include "world/painted_foliage.hpp"

namespace sprawl {
namespace {

constexpr int texels_a_metre = FoliageGround::texels_a_metre;
constexpr int margin = 4 * texels_a_metre;  ///< Texels round a sector in which things count.
constexpr int map_side = sector_size * texels_a_metre + 2 * margin;
constexpr int straight = 5;  ///< A step to the next texel, in the units of `FoliageGround::room`,
constexpr int diagonal = 7;  ///< and one over its corner.
constexpr float buried = 0.15F;  ///< Metres under the terrain from which a face does not count.
constexpr float lead = 24.0F;    ///< Metres by which sectors are loaded early.
constexpr int kept_sectors = 3;  ///< Away from the last one read, whose faces are remembered.

/// From each texel to the nearest that is built over.
class RoomMap {
 public:
  explicit RoomMap(const TerrainPatch& terrain) : terrain_(terrain) {}

  [[nodiscard]] std::uint8_t& at(IVec2 texel) { return room_[texel.y * map_side + texel.x]; }

  /// Blocks every texel that the face touches, seen from above.
  void block(const std::array<Vec3, 3>& face, const Vec2& offset) {
    std::array<Vec2, 3> corners{};
    Bounds<Vec2> bounds;
    for (int index = 0; index < 3; ++index) {
      corners[index] = (from_above(face[index]) + offset) * float{texels_a_metre} + float{margin};
      bounds.add(corners[index]);
    }
    const float area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const float top = std::max({face[0].y, face[1].y, face[2].y});
    const IVec2 first = glm::max(glm::floor(bounds.min), 0.0F);
    const IVec2 last = glm::min(glm::floor(bounds.max), float{map_side - 1});
    for (IVec2 texel = first; texel.y <= last.y; ++texel.y) {
      for (texel.x = first.x; texel.x <= last.x; ++texel.x) {
        if (at(texel) != 0 && touches(corners, area, Vec2(texel) + 0.5F) &&
            top + buried > terrain_.height_at(cells_of(texel))) {
          at(texel) = 0;
        }
      }
    }
  }

  /// Blocks paving, the beds of water and holes.
  void block_barren_covers() {
    for (IVec2 texel{}; texel.y < map_side; ++texel.y) {
      for (texel.x = 0; texel.x < map_side; ++texel.x) {
        const Vec2 cells = cells_of(texel);
        const IVec2 cell = glm::min(IVec2(cells), patch_cells - 1);
        float barren = 0.0F;
        for (const IVec2 corner : {IVec2(0, 0), IVec2(1, 0), IVec2(0, 1), IVec2(1, 1)}) {
          const IVec2 sample = cell + corner;
          if (const Cover cover = terrain_.cover[sample.y * patch_samples + sample.x];
              cover >= Cover::paved) {
            const Vec2 weights = 1.0F - glm::abs(cells - Vec2(sample));
            barren += cover == Cover::hole ? 1.0F : weights.x * weights.y;
          }
        }
        at(texel) = barren > 0.35F ? 0 : at(texel);
      }
    }
  }

  /// A chamfer transform: one sweep from the north-west, and one back.
  void measure() {
    constexpr int first = map_side + 1;
    constexpr int last = map_side * map_side - 1 - first;
    for (const int way : {1, -1}) {
      for (int index = way > 0 ? first : last; index >= first && index <= last; index += way) {
        const int behind = index - way * map_side;
        room_[index] =
            std::min({int{room_[index]}, std::min(room_[index - way], room_[behind]) + straight,
                      std::min(room_[behind - 1], room_[behind + 1]) + diagonal});
      }
    }
  }

 private:
  static Vec2 cells_of(IVec2 texel) {
    return glm::clamp((Vec2(texel - margin) + 0.5F) / (texels_a_metre * terrain_spacing), 0.0F,
                      float{patch_cells});
  }

  static bool touches(const std::array<Vec2, 3>& corners, float area, const Vec2& centre) {
    for (int index = 0; index < 3; ++index) {
      const Vec2 edge = (corners[(index + 1) % 3] - corners[index]) * (area < 0.0F ? -1.0F : 1.0F);
      if (cross(edge, centre - corners[index]) < -0.5F * (std::abs(edge.x) + std::abs(edge.y))) {
        return false;
      }
    }
    return true;
  }

  const TerrainPatch& terrain_;
  std::vector<std::uint8_t> room_ =
      std::vector<std::uint8_t>(std::size_t{map_side} * map_side, (margin - 1) * straight);
};

FoliagePlot survey(const TerrainPatch& terrain, RoomMap& room, IVec2 plot) {
  constexpr int cells = plot_side * patch_cells / sector_size;
  constexpr int texels = plot_side * texels_a_metre;
  FoliagePlot found{.lowest = std::numeric_limits<float>::max(),
                    .highest = std::numeric_limits<float>::lowest()};
  for (int index = 0; index < (cells + 1) * (cells + 1); ++index) {
    const IVec2 sample = plot * cells + IVec2(index % (cells + 1), index / (cells + 1));
    const int place = sample.y * patch_samples + sample.x;
    found.covers |= 1U << std::to_underlying(terrain.cover[place]);
    found.lowest = std::min(found.lowest, terrain.heights[place]);
    found.highest = std::max(found.highest, terrain.heights[place]);
  }
  if ((found.covers >> std::to_underlying(Cover::field) & 1U) != 0) {
    found.covers |= 1U << std::to_underlying(Cover::meadow);  // Between its parcels.
  }
  for (int index = 0; index < texels * texels; ++index) {
    if (room.at(plot * texels + margin + IVec2(index % texels, index / texels)) > 0) {
      return found;
    }
  }
  return {};
}

FoliageGrounds::Loaded pack(const TerrainPatch& terrain, RoomMap& room) {
  FoliageGrounds::Loaded loaded{std::make_unique<FoliageGround>()};
  loaded.ground->heights = terrain.heights;
  std::ranges::copy(terrain.cover, loaded.ground->cover.begin());
  for (int row = 0; row < FoliageGround::side; ++row) {
    std::copy_n(&room.at({margin - 1, margin - 1 + row}), FoliageGround::side,
                &loaded.ground->room[static_cast<std::size_t>(row) * FoliageGround::side]);
  }
  for (int index = 0; index < std::ssize(loaded.plots); ++index) {
    loaded.plots[index] = survey(terrain, room, {index % plots_per_side, index / plots_per_side});
  }
  return loaded;
}

}  // namespace

std::vector<Wish<Sector>> FoliageGrounds::wishes(const DVec3& eye) const {
  const DVec2 below = from_above(eye);
  const double reach = distance_ + lead;
  const auto sectors = SectorRange::touching(Rect{below, below}.grown(reach * keep_remoteness));
  std::vector<Wish<Sector>> wishes;
  for (int index = 0; index < sectors.count(); ++index) {
    if (const Sector sector = sectors.at(index); world_->contains(sector)) {
      const int tile = world_->info().tiles.index_of(tile_of(sector));
      const double above = std::max(eye.y - world_->manifest().tiles[tile].highest, 0.0);
      const auto remoteness = static_cast<float>(
          glm::length(at_height(sector.area().nearest(below) - below, above)) / reach);
      if (remoteness <= keep_remoteness) {
        wishes.push_back({sector, remoteness});
      }
    }
  }
  return wishes;
}

/// All that is solid or lies on the ground. Walls are left out, since their tops stand for them.
Result<const FoliageGrounds::Faces*> FoliageGrounds::faces_of(Sector sector) const {
  if (const auto known = faces_.find(sector); known != faces_.end()) {
    return &known->second;
  }
  const Result<SectorSolids> solids = world_->solids(sector);
  SPRAWL_TRY(solids);
  const Result<SectorLook> look = world_->look(sector);
  SPRAWL_TRY(look);
  Faces& faces = faces_[sector];
  const auto add = [&](const std::vector<std::uint32_t>& indices, const auto& corner) {
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
      const std::array face{corner(indices[first]), corner(indices[first + 1]),
                            corner(indices[first + 2])};
      if (std::abs(cross(from_above(face[1] - face[0]), from_above(face[2] - face[0]))) > 1e-3F) {
        faces.push_back(face);
      }
    }
  };
  for (const CollisionMesh& mesh : solids->meshes) {
    add(mesh.indices, [&](std::uint32_t index) { return mesh.vertices[index]; });
  }
  add(look->flat.indices, [&](std::uint32_t index) { return look->flat.vertices[index].position; });
  return &faces;
}

Result<FoliageGrounds::Loaded> FoliageGrounds::read(Sector sector) const {
  Result<TerrainPatch> terrain = world_->terrain({sector});
  SPRAWL_TRY(terrain);
  const auto painted = world_->tile_piece<PaintedFoliage>(tile_of(sector), painted_foliage_piece);
  SPRAWL_TRY(painted);
  for (const PaintedFoliage::Sample& sample : painted->samples) {
    if (sample.sector == index_in_tile(sector) && terrain->cover.at(sample.place) < Cover::bed) {
      terrain->cover.at(sample.place) = sample.cover;
    }
  }
  std::erase_if(faces_, [sector](const auto& known) {
    return std::max(std::abs(known.first.x - sector.x), std::abs(known.first.z - sector.z)) >
           kept_sectors;
  });
  RoomMap room(*terrain);
  room.block_barren_covers();
  const auto around = SectorRange::touching(sector.area().grown(sector_overhang));
  for (int index = 0; index < around.count(); ++index) {
    if (const Sector other = around.at(index); world_->contains(other)) {
      const Result<const Faces*> faces = faces_of(other);
      SPRAWL_TRY(faces);
      for (const std::array<Vec3, 3>& face : **faces) {
        room.block(face, other.corner() - sector.corner());
      }
    }
  }
  room.measure();
  return pack(*terrain, room);
}

bool FoliageGrounds::install(gpu::Recording& recording, Sector sector, const Loaded& loaded) {
  Held& held = held_[sector] = {gpu::Buffer(device_, sizeof(FoliageGround), gpu::Memory::device),
                                loaded.plots};
  recording.upload(recording.scratch_with(std::span(loaded.ground.get(), 1)), held.ground, 0);
  return true;
}

void FoliageGrounds::evict(Sector sector) {
  evicted_.push_back(std::move(held_.extract(sector).mapped().ground));
}

void FoliageGrounds::retire(gpu::Recording& recording) {
  for (gpu::Buffer& buffer : std::exchange(evicted_, {})) {
    recording.retire(std::move(buffer));
  }
}

}  // namespace sprawl
