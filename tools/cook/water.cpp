#include "cook/water.hpp"

#include <algorithm>
#include <map>

#include "cook/rings.hpp"

namespace sprawl {
namespace {

/// Metres, unless stated.
struct WaterSettings {
  float depth = 3.5F;
  float bank_slope = 0.55F;   ///< Rise over run.
  float bank_width = 14.0F;   ///< Beyond this, the land is left as it was.
  float widening = 0.6F;      ///< Of the waterline, so that a narrow stream still holds water.
  float rim_height = 0.4F;    ///< Above the water, where the land around it is lower.
  float rim_width = 5.0F;     ///< More than the overlaps, which it hides.
  double near_overlap = 2.5;  ///< Of the surface under its banks.
  double far_overlap = 4.0;
  float river_drop = 1.5F;     ///< Below the land, so that a river meets the sea at its level.
  double river_square = 32.0;  ///< A river's level follows the land at the corners of these.
};
constexpr WaterSettings settings;

float bank_height(float land, float level, float from_shore) {
  const float bank = level + std::max(from_shore * settings.bank_slope, -settings.depth);
  if (from_shore <= 0.0F) {
    return bank;
  }
  const float rim = std::min(bank, level + settings.rim_height);
  const float fade = glm::smoothstep(settings.rim_width, settings.bank_width, from_shore);
  return glm::mix(std::clamp(land, rim, bank), land, fade);
}

/// Cuts between tiles, and borders between two waters, have water on both sides.
bool is_shore(const Raster<const Area*>& wet, const Edge& edge) {
  const DVec2 across = right_of(edge.direction()) * double{terrain_spacing};
  return wet.near(edge.at(0.5) + across) == nullptr || wet.near(edge.at(0.5) - across) == nullptr;
}

}  // namespace

Water::Water(const Neighbourhood& source)
    : source_(&source),
      area_at_(source.tile(), nullptr),
      shore_(source.tile(), settings.bank_width) {
  for (const Area* area : source.all(&Features::areas)) {
    if (area->use == LandUse::water && bounds_of(area->shape.outer).overlaps(shore_.area())) {
      areas_.push_back(area);
    }
  }
  // Where waters overlap, the bed is dug for the lowest, and a river counts as the highest.
  std::ranges::stable_sort(areas_, std::greater{}, [](const Area* area) {
    return area->water_level.value_or(std::numeric_limits<float>::max());
  });
  for (const Area* area : areas_) {
    area_at_.fill(area->shape, area);
  }
  if (!areas_.empty()) {
    area_at_.extend_beyond(source.extent());
    measure_shores();
  }
}

void Water::measure_shores() {
  constexpr double longest_piece = 8.0;
  const float reach = settings.bank_width + settings.widening;
  const Raster<const Area*> wet = area_at_;
  for_each_sample([&](IVec2 sample) { shore_.at(sample) = reach; });
  const auto measure_from = [&](const Edge& piece, const Area* area) {
    const IVec2 first = shore_.nearest(glm::min(piece.from, piece.to) - double{reach});
    const IVec2 last = shore_.nearest(glm::max(piece.from, piece.to) + double{reach});
    for (IVec2 sample = first; sample.y <= last.y; ++sample.y) {
      for (sample.x = first.x; sample.x <= last.x; ++sample.x) {
        const auto distance = static_cast<float>(piece.distance_to(shore_.position(sample)));
        if (distance < shore_.at(sample)) {
          shore_.at(sample) = distance;
          area_at_.at(sample) = wet.at(sample) != nullptr ? wet.at(sample) : area;
        }
      }
    }
  };
  for (const Area* area : areas_) {
    for_each_edge(area->shape, [&](const Edge& edge) {
      const int pieces = static_cast<int>(std::ceil(edge.length() / longest_piece));
      for (int index = 0; index < pieces; ++index) {
        const Edge piece{edge.at(1.0 * index / pieces), edge.at((index + 1.0) / pieces)};
        if (shore_.area().contains(piece.at(0.5)) && is_shore(wet, piece)) {
          measure_from(piece, area);
        }
      }
    });
  }
  for_each_sample([&](IVec2 sample) {
    float& distance = shore_.at(sample);
    distance = (wet.at(sample) != nullptr ? -distance : distance) - settings.widening;
  });
}

float Water::height_of(Level level, const DVec2& point) const {
  if (level) {
    return *level;
  }
  const DVec2 corner = glm::floor(point / settings.river_square) * settings.river_square;
  const Vec2 within((point - corner) / settings.river_square);
  const auto land = [&](double east, double south) {
    return source_->elevation(corner + DVec2(east, south) * settings.river_square);
  };
  return glm::mix(glm::mix(land(0, 0), land(1, 0), within.x),
                  glm::mix(land(0, 1), land(1, 1), within.x), within.y) -
         settings.river_drop;
}

std::optional<float> Water::level_at(IVec2 sample) const {
  const Area* area = area_at_.at(sample);
  return area != nullptr ? Level(height_of(area->water_level, shore_.position(sample)))
                         : std::nullopt;
}

void Water::dig(HeightGrid& ground) const {
  for_each_sample([&](IVec2 sample) {
    if (const std::optional<float> level = level_at(sample)) {
      ground.at(sample) = bank_height(ground.at(sample), *level, shore_.at(sample));
    }
  });
}

void Water::divide(const Sheet& sheet, double widest, std::vector<Sheet>& sheets) const {
  const Rect& square = sheet.square;
  const double side = square.size().x;
  const auto is_level = [&] {
    constexpr float flatness = 0.02F;  // Metres.
    const float first = height_of(sheet.level, square.min);
    const int steps = static_cast<int>(side / settings.river_square) + 1;
    for (int node = 1; node < steps * steps; ++node) {
      const DVec2 point = square.min + DVec2(node % steps, node / steps) * settings.river_square;
      if (std::abs(height_of(sheet.level, point) - first) > flatness) {
        return false;
      }
    }
    return true;
  };
  const double narrowest = std::max(settings.river_square, widest / 16.0);
  if (side <= narrowest || (side <= widest && (sheet.level || is_level()))) {
    sheets.push_back(sheet);
    return;
  }
  for (int index = 0; index < 4; ++index) {
    const DVec2 corner = square.min + DVec2(index % 2, index / 2) * (side / 2.0);
    const Rect quarter{corner, corner + side / 2.0};
    for (Polygon& piece : intersection(sheet.shape, polygon_of(quarter))) {
      divide({sheet.level, std::move(piece), quarter}, widest, sheets);
    }
  }
}

std::vector<Water::Sheet> Water::sheets(double overlap, double tolerance, double widest) const {
  const Rect tile = source_->tile().area();
  std::map<Level, Polygons> by_level;
  for (const Area* area : areas_) {
    by_level[area->water_level].append_range(
        intersection(area->shape, polygon_of(tile.grown(4.0 * overlap))));
  }
  std::vector<Sheet> result;
  for (const auto& [level, shapes] : by_level) {
    Polygons grown;
    for (const Polygon& body : united(shapes)) {
      for (const Polygon& simple : simplified(body, tolerance)) {
        grown.append_range(offset(simple, overlap));
      }
    }
    for (const Polygon& body : united(grown)) {
      for (Polygon& piece : intersection(body, polygon_of(tile))) {
        divide({level, std::move(piece), tile}, widest, result);
      }
    }
  }
  return result;
}

std::vector<std::array<FaceCorner, 3>> Water::triangles_of(const Sheet& sheet,
                                                           const DVec2& origin) const {
  const auto corner_at = [&](const DVec2& point) {
    const Vec2 local(point - origin);
    return FaceCorner{at_height(local, height_of(sheet.level, point)), local};
  };
  std::vector<std::array<FaceCorner, 3>> faces;
  for (const Triangle& triangle : triangulate(sheet.shape)) {
    faces.push_back({corner_at(triangle[0]), corner_at(triangle[1]), corner_at(triangle[2])});
  }
  return faces;
}

void Water::add_surfaces(TileGeometry& geometry) const {
  for (const Sheet& sheet :
       sheets(settings.near_overlap, settings.near_overlap / 3.0, sector_size)) {
    SectorGeometry& sector = *geometry.sector_at(sheet.square.centre());
    for (const auto& face : triangles_of(sheet, sector.sector.corner())) {
      sector.flat.add_face(face, water_material);
      sector.outline.add_face(face, water_material);
      sector.add_solid(Hit::water, face);
    }
  }
}

std::vector<std::array<FaceCorner, 3>> Water::far_surfaces() const {
  std::vector<std::array<FaceCorner, 3>> faces;
  for (const Sheet& sheet : sheets(settings.far_overlap, settings.far_overlap, tile_size)) {
    faces.append_range(triangles_of(sheet, source_->tile().corner()));
  }
  return faces;
}

}  // namespace sprawl
