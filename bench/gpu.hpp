// The figures that need a GPU: a million lit cubes, and the processor's time to submit a frame.
#pragma once

#include <cstdint>
#include <string>

#include "core/error.hpp"

namespace sprawl::bench {

/// Times are median milliseconds a frame, at 1920 x 1080 and `minimal` quality.
struct GpuFigures {
  std::string device;
  std::uint32_t cubes_drawn = 0;  ///< Of the million, in the last frame.
  double million_cubes = 0.0;     ///< On the GPU, by timestamp queries.
  double submit_million = 0.0;    ///< On the processor.
  double submit_ten_thousand = 0.0;
};

[[nodiscard]] Result<GpuFigures> gpu_figures();

}  // namespace sprawl::bench
