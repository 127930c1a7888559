#include "cook/quays.hpp"

#include <map>

#include "cook/rings.hpp"
#include "map/polyline.hpp"

namespace sprawl {
namespace {

/// Metres.
struct QuaySettings {
  double width = 6.0;        ///< Enough to reach where the bank has risen to its top.
  double above_sea = 2.05;   ///< Just above flat land.
  double above_lake = 0.75;  ///< Likewise.
  double footing = 3.0;      ///< Below the water.
  double step = 8.0;         ///< At which the shore is tested for paving.
  double tolerance = 0.15;
};
constexpr QuaySettings settings;
constexpr Material coping{Colour::hex(0xB4AFA4), Surface::roof_flat};
constexpr Material wall{Colour::hex(0x96928A), Surface::concrete};

bool is_paved_shore(const Site& site, const Edge& edge) {
  const auto is_paved = [&](double metres) {
    const DVec2 point = edge.at(0.5) + edge.outwards() * metres;
    const std::optional<LandUse> use = site.land_use.near(point);
    return use == LandUse::square || use == LandUse::industrial || use == LandUse::commercial ||
           use == LandUse::car_park || (!use && site.cover.near(point) == Cover::paved);
  };
  return is_paved(1.8) || is_paved(-1.8) || is_paved(5.0) || is_paved(-5.0);
}

/// Those in and near the tile.
std::vector<Polyline> paved_shores(const Site& site, const Polygons& waters, const Rect& near) {
  std::vector<Polyline> shores;
  const auto follow = [&](const Ring& ring) {
    for (const Polyline& part : parts_within(closed_line(ring), near)) {
      const Polyline steps = subdivided(part, settings.step);
      for (std::size_t next = 1; next < steps.size(); ++next) {
        if (is_paved_shore(site, {steps[next - 1], steps[next]})) {
          if (shores.empty() || shores.back().back() != steps[next - 1]) {
            shores.push_back({steps[next - 1]});
          }
          shores.back().push_back(steps[next]);
        }
      }
    }
  };
  for (const Polygon& water : waters) {
    for_each_ring(water, follow);
  }
  return shores;
}

void add_block(SectorGeometry& sector, const Polygon& shape, double bottom, double top) {
  const auto add = [&](std::initializer_list<FaceCorner> face, const Material& material) {
    sector.raised.add_face(face, material);
    sector.outline.add_face(face, material);
    sector.add_solid(Hit::road, face);
  };
  const auto at = [&](const DVec2& point, double height, double along = 0.0) {
    return FaceCorner{sector.local(at_height(point, height)), {along, height - bottom}};
  };
  for (const auto& [first, second, third] : triangulate(shape)) {
    add({at(first, top), at(second, top), at(third, top)}, coping);
  }
  for_each_edge(shape, [&](const Edge& edge) {
    add({at(edge.from, bottom), at(edge.to, bottom, edge.length()), at(edge.to, top, edge.length()),
         at(edge.from, top)},
        wall);
  });
}

void add_quay(const Site& site, TileGeometry& geometry, const Polygon& quay, double level) {
  const double top = level + (level == 0.0 ? settings.above_sea : settings.above_lake);
  for (SectorGeometry& sector : geometry.sectors()) {
    for (const Polygon& cut : intersection(quay, polygon_of(sector.sector.area()))) {
      Polygons roads;
      for (RoadPatch& patch : site.roads.patches(bounds_of(cut.outer))) {
        if (patch.lowest < top + 0.2 && come_within(cut, patch.shape, 0.0)) {
          roads.push_back(std::move(patch.shape));
        }
      }
      for (RoadPatch& patch : site.roads.tunnel_patches(bounds_of(cut.outer))) {
        if (patch.lowest < top + 0.2 && patch.highest > level - settings.footing) {
          roads.append_range(offset(patch.shape, 0.2));
        }
      }
      for (Polygon& piece : difference(cut, roads)) {
        if (const std::optional<Polygon> shape = tidied(std::move(piece), settings.tolerance)) {
          add_block(sector, *shape, level - settings.footing, top);
        }
      }
    }
  }
}

}  // namespace

void add_quays(const Site& site, TileGeometry& geometry) {
  const Rect near = geometry.tile().area().grown(2.0 * settings.width);
  Polygons all;
  std::map<float, Polygons> by_level;
  for (const Area* area : site.source.all(&Features::areas)) {
    if (area->use == LandUse::water) {
      const Polygons cuts = intersection(area->shape, polygon_of(near.grown(settings.width)));
      all.append_range(cuts);
      if (area->water_level) {
        by_level[*area->water_level].append_range(cuts);
      }
    }
  }
  for (const auto& [level, waters] : by_level) {
    for (const Polygon& band : widened(paved_shores(site, united(waters), near), settings.width)) {
      for (const Polygon& quay : difference(band, all)) {
        add_quay(site, geometry, quay, level);
      }
    }
  }
}

}  // namespace sprawl
