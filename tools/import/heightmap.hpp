// A heightmap's file, as a grid of samples and perhaps a place on Earth.
#pragma once

#include <optional>

#include "core/files.hpp"
#include "import/gdal_session.hpp"
#include "map/height_grid.hpp"

namespace sprawl {

inline constexpr int largest_heightmap = 16'385;  ///< Samples along a side.

class Heightmap {
 public:
  [[nodiscard]] static Result<Heightmap> open(const Path& file);

  [[nodiscard]] IVec2 size() const { return size_; }
  /// Degrees; nothing if the file does not say where it lies.
  [[nodiscard]] std::optional<Rect> place() const;
  /// The value of white, if the samples are unsigned integers; else they are metres.
  [[nodiscard]] std::optional<double> full_scale() const;
  /// With a spacing of one, and voids filled. The shorter side is padded from its last samples.
  [[nodiscard]] Result<HeightGrid> samples() const;

 private:
  Path file_;
  IVec2 size_{};
  Dataset raster_;  ///< Null for a raw file.
};

}  // namespace sprawl
