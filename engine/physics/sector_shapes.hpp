// A sector's collision shapes. They are slow to build, so a loading thread does that, and quick to
// add to any number of physics worlds.
#pragma once

#include <map>
#include <memory>

#include "assets/prefab.hpp"
#include "core/error.hpp"
#include "world/sector_pieces.hpp"
#include "world/terrain.hpp"

namespace sprawl {

class CookedWorld;

/// The solid boxes of each prefab, by `hash_text` of its name.
using PrefabSolids = std::map<std::uint64_t, std::vector<PrefabSolid>>;

[[nodiscard]] Result<PrefabSolids> read_prefab_solids(const CookedWorld& world);

/// Copies share the shapes, which never change.
class SectorShapes {
 public:
  struct Parts;

  /// Any thread may build.
  [[nodiscard]] static Result<SectorShapes> build(Sector sector, const TerrainPatch& ground,
                                                  const SectorSolids& solids,
                                                  const PrefabSolids& prefabs);

  [[nodiscard]] Sector sector() const { return sector_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] const Parts& parts() const { return *parts_; }

 private:
  Sector sector_;
  std::size_t bytes_ = 0;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace sprawl
