// Where foliage may grow in the sectors round the eye: the terrain, and how far each place on it is
// from the nearest road, building or water. A store for `Streamer`.
#pragma once

#include <memory>

#include "render/streamer.hpp"
#include "world/terrain.hpp"

namespace sprawl {

class CookedWorld;

inline constexpr int plot_side = 8;  ///< Metres. Plants are scattered a plot at a time.
inline constexpr int plots_per_side = sector_size / plot_side;

/// The twin of `Ground` in shaders/foliage_scatter.comp.
struct FoliageGround {
  static constexpr int texels_a_metre = 3;
  static constexpr int side = sector_size * texels_a_metre + 2;  ///< With one beyond each edge.

  std::array<float, patch_samples * patch_samples> heights;
  std::array<Cover, (patch_samples * patch_samples + 3) / 4 * 4> cover;
  std::array<std::uint8_t, std::size_t{side} * side> room;  ///< Fifths of a texel, up to 4 m.
};

struct FoliagePlot {
  std::uint32_t covers = 0;  ///< A bit for each that it has. None if all of it is built over.
  float lowest = 0.0F;       ///< Metres above sea level.
  float highest = 0.0F;
};

class FoliageGrounds {
 public:
  using Key = Sector;
  using Plots = std::array<FoliagePlot, std::size_t{plots_per_side} * plots_per_side>;
  struct Loaded {
    std::unique_ptr<FoliageGround> ground;
    Plots plots;
  };
  struct Held {
    gpu::Buffer ground;
    Plots plots;
  };

  /// `distance` is the metres from the eye within which sectors are needed.
  FoliageGrounds(const gpu::Device& device, std::shared_ptr<const CookedWorld> world,
                 float distance)
      : device_(device), world_(std::move(world)), distance_(distance) {}

  [[nodiscard]] std::vector<Wish<Sector>> wishes(const DVec3& eye) const;
  [[nodiscard]] Result<Loaded> read(Sector sector) const;
  bool install(gpu::Recording& recording, Sector sector, const Loaded& loaded);
  void evict(Sector sector);
  /// Frees what was evicted, once the recording is done.
  void retire(gpu::Recording& recording);

  [[nodiscard]] const std::map<Sector, Held>& held() const { return held_; }

 private:
  using Faces = std::vector<std::array<Vec3, 3>>;

  [[nodiscard]] Result<const Faces*> faces_of(Sector sector) const;

  const gpu::Device& device_;
  std::shared_ptr<const CookedWorld> world_;
  float distance_;
  std::map<Sector, Held> held_;
  std::vector<gpu::Buffer> evicted_;
  /// Only the loader's thread uses it. Each sector's faces serve its eight neighbours too.
  mutable std::map<Sector, Faces> faces_;
};

}  // namespace sprawl
