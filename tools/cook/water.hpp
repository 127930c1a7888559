// The sea, lakes and rivers: their levels, the beds and banks dug for them, and their surfaces.
#pragma once

#include "cook/neighbourhood.hpp"
#include "cook/raster.hpp"
#include "map/tile_geometry.hpp"

namespace sprawl {

class Water {
 public:
  /// `source` must outlive it.
  explicit Water(const Neighbourhood& source);

  /// Metres from the waterline, negative in the water. It levels off beyond the width of a bank.
  [[nodiscard]] const Raster<float>& shore() const { return shore_; }
  /// The height of the water at a sample, or of that whose bank the sample lies on.
  [[nodiscard]] std::optional<float> level_at(IVec2 sample) const;

  /// `ground` has the samples of a `Raster`.
  void dig(HeightGrid& ground) const;
  /// The near, outline and collision surfaces. Their edges lie hidden under the banks.
  void add_surfaces(TileGeometry& geometry) const;
  /// Simpler surfaces, relative to the tile's corner.
  [[nodiscard]] std::vector<std::array<FaceCorner, 3>> far_surfaces() const;

 private:
  using Level = std::optional<float>;  ///< None for running water.
  struct Sheet {
    Level level;
    Polygon shape;
    Rect square;
  };

  [[nodiscard]] float height_of(Level level, const DVec2& point) const;
  void measure_shores();
  /// The tile's water grown by `overlap` metres, in squares of at most `widest` metres.
  [[nodiscard]] std::vector<Sheet> sheets(double overlap, double tolerance, double widest) const;
  void divide(const Sheet& sheet, double widest, std::vector<Sheet>& sheets) const;
  [[nodiscard]] std::vector<std::array<FaceCorner, 3>> triangles_of(const Sheet& sheet,
                                                                    const DVec2& origin) const;

  const Neighbourhood* source_;
  std::vector<const Area*> areas_;
  Raster<const Area*> area_at_;
  Raster<float> shore_;
};

inline constexpr Material water_material{Colour::hex(0x2A6478), Surface::water};

}  // namespace sprawl
