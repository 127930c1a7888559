// The lights that are part of the map, streamed by tile out to the horizon: those of placed
// prefabs, such as street lamps, and those of its own geometry, such as shopfronts and tunnels'
// lamps.
#pragma once

#include "render/lamp.hpp"
#include "render/streamer.hpp"
#include "render/views.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

/// Metres from the eye within which a lamp of that radius lights its surroundings.
[[nodiscard]] inline float lighting_distance(float radius, float usual_distance) {
  constexpr float usual_radius = 20.0F;
  return radius + usual_distance * std::min(radius / usual_radius, 4.0F);
}

class MapLamps {
 public:
  using Key = Tile;
  using Gone = std::map<Sector, std::vector<StableId>>;

  struct SectorLamps {
    std::vector<Lamp> lamps;       ///< Relative to the tile's corner.
    std::vector<StableId> owners;  ///< The placement of each, or zero.
    Box bounds;                    ///< Of all that they light.
    float widest = 0.0F;           ///< The largest radius.
    bool shines_by_day = false;
  };
  using Loaded = std::vector<SectorLamps>;

  /// `reach` is the metres out to which they are held.
  MapLamps(const gpu::Device& device, std::shared_ptr<const CookedWorld> world, float reach);

  // For a `Streamer`.
  [[nodiscard]] std::vector<Wish<Tile>> wishes(const DVec3& eye) const;
  [[nodiscard]] Result<Loaded> read(Tile tile) const;
  [[nodiscard]] bool install(gpu::Recording& recording, Tile tile, const Loaded& loaded);
  void evict(Tile tile);

  /// Puts out the lamps of these placements. Each list is in ascending order.
  void set_gone(const Gone& gone);
  /// Uploads the glares of the tiles that are new or have changed.
  void upload(gpu::Recording& recording);

  /// Adds those that may light what is in view, relative to the eye. See `lighting_distance`.
  void gather(const Views& views, float distance, bool dark, std::vector<Lamp>& lamps) const;
  void gather_glares(const Views& views, bool dark, std::vector<GlareBatch>& batches) const;

 private:
  struct Held {
    Loaded sectors;
    Box bounds;
    bool stale = true;
    gpu::Buffer glares;  ///< Those that shine by day come first.
    std::uint32_t glare_count = 0;
    std::uint32_t day_glare_count = 0;
  };

  [[nodiscard]] const std::vector<Lamp>& lamps_of(std::uint64_t prefab) const;
  void add_lit(Sector sector, const SectorLamps& held, std::vector<Lamp>& lamps) const;

  const gpu::Device& device_;
  std::shared_ptr<const CookedWorld> world_;
  float reach_;
  mutable std::map<std::uint64_t, std::vector<Lamp>> prefabs_;  ///< The loading thread's alone.
  std::map<Tile, Held> tiles_;
  std::vector<gpu::Buffer> unused_;
  Gone gone_;
};

}  // namespace sprawl
