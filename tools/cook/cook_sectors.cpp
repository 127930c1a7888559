#include "cook/cook_sectors.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "assets/packed_piece.hpp"
#include "cook/buildings.hpp"
#include "cook/lights.hpp"
#include "cook/sector_keys.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

/// Only the cooker reads it.
constexpr std::string_view notes_piece = "sector notes";

/// What the tile's own pieces need of a sector that is kept.
struct SectorNote {
  std::uint64_t key = 0;
  float highest = std::numeric_limits<float>::lowest();  ///< Metres.
  Standing buildings;

  void members(this auto& self, auto& visit) { visit(self.key, self.highest, self.buildings); }
};

/// Each has an entry for every sector.
struct SectorLedger {
  std::vector<SectorNote> notes = std::vector<SectorNote>(sectors_per_tile);
  TileOutlines outlines{std::vector<Mesh>(sectors_per_tile)};
  LightTile lights{std::vector<SectorLights>(sectors_per_tile)};
};

std::optional<SectorLedger> ledger_in(const Pack& pack) {
  auto notes = pack.read<std::vector<SectorNote>>(notes_piece);
  auto outlines = pack.read<TileOutlines>(outlines_piece);
  auto lights = pack.read<LightTile>(lights_piece);
  if (!notes || !outlines || !lights || notes->size() != sectors_per_tile ||
      outlines->sectors.size() != sectors_per_tile || lights->sectors.size() != sectors_per_tile) {
    return std::nullopt;
  }
  return SectorLedger{std::move(*notes), std::move(*outlines), std::move(*lights)};
}

/// Joins equal vertices. Jolt needs that to tell the edges inside a surface from its rim.
template <class Element>
void weld(std::vector<Element>& vertices, std::vector<std::uint32_t>& indices) {
  if (indices.empty()) {
    return;
  }
  std::vector<std::uint32_t> remap(vertices.size());
  const std::size_t count =
      meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(), vertices.data(),
                                  vertices.size(), sizeof(Element));
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  meshopt_remapVertexBuffer(vertices.data(), vertices.data(), vertices.size(), sizeof(Element),
                            remap.data());
  vertices.resize(count);
}

Mesh finish(MeshBuilder& builder, float& highest) {
  Mesh mesh = std::move(builder).finish();
  weld(mesh.vertices, mesh.indices);
  highest = std::max(highest, mesh.bounds.max.y);
  return mesh;
}

/// The levels share their triangles: each is the next coarser, and a size of fittings more.
Mesh finish_raised(SectorGeometry& sector, float& highest) {
  constexpr std::array reaches{330.0F, 100.0F};  // Metres, by `Fitting`.
  Mesh mesh = finish(sector.raised, highest);
  for (std::size_t size = 0; size < reaches.size(); ++size) {
    const Mesh fittings = finish(sector.fittings[size], highest);
    if (fittings.indices.empty()) {
      continue;
    }
    for (const std::uint32_t index : fittings.indices) {
      mesh.indices.push_back(mesh.vertices.size() + index);
    }
    mesh.vertices.append_range(fittings.vertices);
    mesh.bounds.add(fittings.bounds);
    mesh.levels.insert(mesh.levels.begin(),
                       {0, static_cast<std::uint32_t>(mesh.indices.size()), reaches[size]});
  }
  return mesh;
}

void add_sector(SectorGeometry& sector, std::vector<Placement> drawn, PackWriter& pack,
                SectorLedger& ledger) {
  const int index = index_in_tile(sector.sector);
  float& highest = ledger.notes[index].highest;
  for (CollisionMesh& mesh : sector.solids.meshes) {
    weld(mesh.vertices, mesh.indices);
  }
  pack.add(solids_piece(sector.sector), sector.solids);
  drawn.append_range(sector.solids.placements);
  const SectorLook look{finish_raised(sector, highest), finish(sector.flat, highest),
                        std::move(drawn)};
  pack.add(look_piece(sector.sector), look);
  ledger.lights.sectors[index] = find_lights(look);
  ledger.outlines.sectors[index] = finish(sector.outline, highest);
}

void add_ledger(const Site& site, const SectorLedger& ledger, MeshBuilder& skyline,
                PackWriter& pack, TileSummary& summary) {
  std::vector<Silhouette> silhouettes;
  for (const SectorNote& note : ledger.notes) {
    summary.highest = std::max(summary.highest, note.highest);
    summary.buildings += note.buildings.count;
    silhouettes.append_range(note.buildings.silhouettes);
  }
  add_skyline(site, std::move(silhouettes), skyline);
  pack.add(notes_piece, ledger.notes);
  pack.add(outlines_piece, ledger.outlines);
  pack.add(lights_piece, ledger.lights);
  pack.add(skyline_piece, finish(skyline, summary.highest));
}

}  // namespace

Result<> cook_sectors(const Site& site, const Overlays& overlays, TileGeometry& geometry,
                      std::uint64_t map_key, const Pack* earlier, PackWriter& pack,
                      CookedTile& cooked) {
  const auto keys = sector_keys(site, overlays, geometry, map_key);
  std::optional<SectorLedger> before = earlier != nullptr ? ledger_in(*earlier) : std::nullopt;
  SectorSet touched;
  for (int index = 0; index < sectors_per_tile; ++index) {
    touched[index] = !before || before->notes[index].key != keys[index];
  }
  SectorLedger ledger = std::move(before).value_or(SectorLedger());
  DrawnPlacements drawn;
  auto standing = add_buildings(site, overlays, touched, geometry, drawn);
  for (SectorGeometry& sector : geometry.sectors()) {
    cooked.summary.placements += sector.solids.placements.size();
    if (const int index = index_in_tile(sector.sector); touched[index]) {
      ledger.notes[index] = {.key = keys[index], .buildings = std::move(standing[index])};
      add_sector(sector, std::move(drawn[sector.sector]), pack, ledger);
    } else if (earlier != nullptr) {
      for (const std::string& name : {solids_piece(sector.sector), look_piece(sector.sector)}) {
        const Result<PackedPiece> piece = earlier->read<PackedPiece>(name);
        SPRAWL_TRY(piece);
        pack.add(name, *piece);
      }
    }
  }
  cooked.sectors = touched.count();
  add_ledger(site, ledger, geometry.skyline(), pack, cooked.summary);
  return {};
}

}  // namespace sprawl
