#include "ui/map_painter.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Each covers those before it.
enum class Ink : std::uint8_t { land, green, water, building, service, street, main, motorway };

constexpr std::array palette{map_land,
                             Colour::hex(0x26402F),
                             Colour::hex(0x24557D),
                             Colour::hex(0x3D4755),
                             Colour::hex(0x66717F),
                             Colour::hex(0x939DAB),
                             Colour::hex(0xD3D9E1),
                             Colour::hex(0xE9C77B)};

constexpr int samples = 4;  ///< Along a texel's side.
constexpr int bitmap_side = map_square_texels + 2;
constexpr int cover_level = 2;
constexpr double cover_spacing = terrain_spacing * (1 << cover_level);  ///< Metres.
constexpr std::size_t kept_tiles = 64;
constexpr float thinnest_road = 1.5F;  ///< Texels.
constexpr float lane_overlap = 0.8F;   ///< Metres, which close the gaps between lanes.

struct Facet {
  std::array<Vec2, 3> corners;
  Ink ink;
};

struct Stroke {
  Vec2 from;
  Vec2 to;
  float width;
  Ink ink;
};

struct Greenery {
  DVec2 corner;
  std::vector<bool> green;  ///< As a patch's samples.
};

Ink ink_of(RoadClass road) {
  if (road == RoadClass::motorway) {
    return Ink::motorway;
  }
  return road <= RoadClass::secondary ? Ink::main
         : road == RoadClass::service ? Ink::service
                                      : Ink::street;
}

/// A square's inks, at several samples to a texel. Its positions are samples.
class Sheet {
 public:
  static constexpr int side = bitmap_side * samples;

  /// The polygon must be convex.
  void fill(std::span<const Vec2> corners, Ink ink) {
    PixelBox box;
    for (const Vec2 corner : corners) {
      box.add(corner);
    }
    if (box.max.x < 0.0F || box.min.x > side) {
      return;
    }
    for (int row = first_from(box.min.y), end = first_from(box.max.y); row < end; ++row) {
      const float y = static_cast<float>(row) + 0.5F;
      float left = box.max.x;
      float right = box.min.x;
      for (Vec2 from = corners.back(); const Vec2 to : corners) {
        if ((from.y <= y) != (to.y <= y)) {
          // From its upper end, so that the polygons on both sides of an edge agree about it.
          const auto [top, bottom] = from.y < to.y ? std::pair(from, to) : std::pair(to, from);
          const float x = top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
          left = std::min(left, x);
          right = std::max(right, x);
        }
        from = to;
      }
      for (int at = row * side + first_from(left), last = row * side + first_from(right); at < last;
           ++at) {
        inks_[at] = std::max(inks_[at], ink);
      }
    }
  }

  /// Its ends are nearly round.
  void stroke(Vec2 from, Vec2 to, float width, Ink ink) {
    const Vec2 along = (from != to ? glm::normalize(to - from) : Vec2(1, 0)) * (width / 2.0F);
    const Vec2 across = right_of(along);
    const Vec2 cap = along * 0.87F;
    fill(std::array{to + across, to + cap + across / 2.0F, to + cap - across / 2.0F, to - across,
                    from - across, from - cap - across / 2.0F, from - cap + across / 2.0F,
                    from + across},
         ink);
  }

  /// Fills each cell as far as halfway to its corners that are not green.
  void plant(const std::vector<bool>& green, Vec2 corner, float spacing) {
    constexpr std::array<IVec2, 5> round{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    const auto is_green = [&](IVec2 at) { return green[at.y * patch_samples + at.x]; };
    const IVec2 first = glm::clamp(-corner / spacing, 0.0F, float{patch_cells});
    const IVec2 end = glm::clamp((float{side} - corner) / spacing + 1.0F, 0.0F, float{patch_cells});
    std::vector<Vec2> outline;
    for (IVec2 cell = first; cell.y < end.y; ++cell.y) {
      for (cell.x = first.x; cell.x < end.x; ++cell.x) {
        outline.clear();
        for (std::size_t edge = 0; edge < 4; ++edge) {
          const IVec2 from = cell + round[edge];
          const IVec2 to = cell + round[edge + 1];
          if (is_green(from)) {
            outline.push_back(corner + Vec2(from) * spacing);
          }
          if (is_green(from) != is_green(to)) {
            outline.push_back(corner + Vec2(from + to) / 2.0F * spacing);
          }
        }
        fill(outline, Ink::green);
      }
    }
  }

  [[nodiscard]] Bitmap averaged() const {
    Bitmap bitmap{.size = IVec2(bitmap_side)};
    bitmap.texels.reserve(std::size_t{4} * bitmap_side * bitmap_side);
    for (int texel = 0; texel < bitmap_side * bitmap_side; ++texel) {
      const int first = (texel / bitmap_side * side + texel % bitmap_side) * samples;
      glm::ivec4 sum(0);
      for (int sample = 0; sample < samples * samples; ++sample) {
        const Colour colour =
            palette[std::to_underlying(inks_[first + sample / samples * side + sample % samples])];
        sum += glm::ivec4(colour.red, colour.green, colour.blue, colour.alpha);
      }
      for (int channel = 0; channel < 4; ++channel) {
        bitmap.texels.push_back(static_cast<std::uint8_t>(sum[channel] / (samples * samples)));
      }
    }
    return bitmap;
  }

 private:
  /// The first row or column whose middle lies at `place` or beyond.
  static int first_from(float place) {
    return static_cast<int>(std::ceil(std::clamp(place - 0.5F, 0.0F, float{side})));
  }

  std::vector<Ink> inks_ = std::vector<Ink>(std::size_t{side} * side);
};

}  // namespace

/// Metres from the tile's corner.
struct MapPainter::TileShapes {
  Tile tile;
  std::vector<Facet> facets;
  std::vector<Stroke> strokes;
  std::vector<Greenery> greenery;

  void add_roofs_and_water(const Mesh& mesh, Vec2 offset) {
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
      const auto corner = [&](std::size_t index) {
        return offset + from_above(mesh.vertices[mesh.indices[first + index]].position);
      };
      const Surface surface = mesh.vertices[mesh.indices[first]].material.surface;
      if (surface == Surface::water || surface == Surface::roof_flat ||
          surface == Surface::roof_tiles) {
        facets.push_back({{corner(0), corner(1), corner(2)},
                          surface == Surface::water ? Ink::water : Ink::building});
      }
    }
  }

  void add_roads(const LaneTile& lanes) {
    for (const Lane& lane : lanes.lanes) {
      const std::span<const Vec3> points = lanes.points_of(lane);
      // Or else a main road would sprout a stub at each turning.
      const bool turns = lane.kind == LaneKind::junction &&
                         glm::distance(points.front(), points.back()) < 0.97F * lane.length;
      const Ink ink = std::min(ink_of(lane.road_class), turns ? Ink::street : Ink::motorway);
      for (std::size_t index = 1; lane.for_vehicles() && index < points.size(); ++index) {
        strokes.push_back({from_above(points[index - 1]), from_above(points[index]),
                           lane.width + lane_overlap, ink});
      }
    }
  }

  void add_cover(const TerrainPatch& patch, DVec2 corner) {
    greenery.push_back({corner});
    for (const Cover cover : patch.cover) {
      greenery.back().green.push_back(cover <= Cover::field);
    }
  }

  /// `origin` is the sheet's corner, and `scale` its samples to a metre.
  void paint(Sheet& sheet, DVec2 origin, float scale) const {
    const Vec2 offset = tile.corner() - origin;
    const auto place = [&](Vec2 point) { return (point + offset) * scale; };
    for (const Greenery& patch : greenery) {
      sheet.plant(patch.green, place(patch.corner), static_cast<float>(cover_spacing) * scale);
    }
    for (const auto& [corners, ink] : facets) {
      sheet.fill(std::array{place(corners[0]), place(corners[1]), place(corners[2])}, ink);
    }
    for (const Stroke& stroke : strokes) {
      const float thinnest = thinnest_road * samples * (stroke.ink >= Ink::main ? 1.0F : 0.4F);
      sheet.stroke(place(stroke.from), place(stroke.to), std::max(stroke.width * scale, thinnest),
                   stroke.ink);
    }
  }
};

MapPainter::MapPainter(std::shared_ptr<const CookedWorld> world) : world_(std::move(world)) {}
MapPainter::~MapPainter() = default;

Result<const MapPainter::TileShapes*> MapPainter::shapes_of(Tile tile) {
  if (const auto kept = std::ranges::find(tiles_, tile, &TileShapes::tile); kept != tiles_.end()) {
    tiles_.splice(tiles_.begin(), tiles_, kept);
    return &tiles_.front();
  }
  const Result<TileOutlines> outlines = world_->outlines(tile);
  SPRAWL_TRY(outlines);
  const Result<LaneTile> lanes = world_->lanes(tile);
  SPRAWL_TRY(lanes);
  TileShapes shapes{tile};
  shapes.add_roads(*lanes);
  for (int index = 0; std::cmp_less(index, outlines->sectors.size()); ++index) {
    const PatchPlace place{sector_in_tile(tile, index), cover_level};
    const DVec2 offset = place.sector.corner() - tile.corner();
    shapes.add_roofs_and_water(outlines->sectors[index], offset);
    if (place.first_sector() == place.sector) {
      const Result<TerrainPatch> patch = world_->terrain(place);
      SPRAWL_TRY(patch);
      shapes.add_cover(*patch, offset);
    }
  }
  if (tiles_.size() == kept_tiles) {
    tiles_.pop_back();
  }
  return &tiles_.emplace_front(std::move(shapes));
}

Result<Bitmap> MapPainter::paint(const MapSquare& square) {
  const double texel = square.side() / map_square_texels;
  const Rect area = square.area().grown(texel);
  const TileRange tiles = TileRange::touching(area.grown(lane_overhang));
  Sheet sheet;
  for (int index = 0; index < tiles.count(); ++index) {
    if (world_->info().tiles.contains(tiles.at(index))) {
      const Result<const TileShapes*> shapes = shapes_of(tiles.at(index));
      SPRAWL_TRY(shapes);
      (*shapes)->paint(sheet, area.min, static_cast<float>(samples / texel));
    }
  }
  return sheet.averaged();
}

}  // namespace sprawl
