// What the editor has done to one sector of the map: `edits/X_Z.xml`. See docs/formats.md.
#pragma once

#include "core/files.hpp"
#include "map/map.hpp"
#include "world/district_tile.hpp"
#include "world/terrain.hpp"

namespace sprawl {

inline constexpr int edits_version = 1;

/// A value for each of a sector's own samples, in rows from its north-west corner. Those on its
/// east and south edges are its neighbours'. Empty if the sector has none.
template <class Value>
using Cells = std::vector<Value>;

struct SectorEdits {
  Path file;
  std::uint64_t key = 0;  ///< A hash of the file.
  Features added;         ///< Each takes the place of the map's that has its id.
  std::vector<DVec3> junctions;
  std::vector<StableId> removed_roads;
  std::vector<StableId> removed_buildings;
  Cells<float> rise;  ///< Metres.
  Cells<std::optional<Cover>> cover;
  Cells<std::optional<Cover>> foliage;  ///< The cover whose plants grow there.
  Cells<std::optional<bool>> felled;    ///< The map's trees.
  std::optional<SectorDistrict> district;
};

[[nodiscard]] Result<SectorEdits> read_sector_edits(const Path& file, Sector sector);

/// The sector whose file in `sectors` or `edits` has that name.
[[nodiscard]] std::optional<Sector> sector_named_by(const Path& file);

}  // namespace sprawl
