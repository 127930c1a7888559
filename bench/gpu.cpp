#include "gpu.hpp"

#include "cube_field.hpp"
#include "measure.hpp"

namespace sprawl::bench {
namespace {

constexpr IVec2 picture_size{1920, 1080};
constexpr std::size_t few_cubes = 10'000;

/// Medians over the frames.
struct FrameCosts {
  std::string device;
  double gpu = 0.0;     ///< Milliseconds, between timestamps.
  double submit = 0.0;  ///< Milliseconds.
  std::uint32_t drawn = 0;
};

Result<FrameCosts> measure_frames(std::size_t cubes) {
  CubeField field(1);
  SPRAWL_TRY(
      field.fill(seeded_cube_centres(cubes), {.size = picture_size, .quality = Quality::minimal}));
  const int frames = field.renderer().is_software() ? 10 : 400;
  FrameCosts costs{.device = std::string(field.renderer().device_name())};
  std::vector<double> gpu;
  std::vector<double> submit;
  for (int frame = -frames / 4; frame < frames; ++frame) {  // The first ones only warm it up.
    const Result<RenderStatistics> drawn = field.draw(cube_camera(frame));
    SPRAWL_TRY(drawn);
    if (frame >= 0) {
      gpu.push_back(drawn->gpu_milliseconds());
      submit.push_back(drawn->submit_milliseconds);
      costs.drawn = drawn->instances;
    }
  }
  costs.gpu = percentile(gpu, 0.5);
  costs.submit = percentile(submit, 0.5);
  return costs;
}

}  // namespace

Result<GpuFigures> gpu_figures() {
  const Result<FrameCosts> many = measure_frames(full_cube_count);
  SPRAWL_TRY(many);
  const Result<FrameCosts> few = measure_frames(few_cubes);
  SPRAWL_TRY(few);
  return GpuFigures{many->device, many->drawn, many->gpu, many->submit, few->submit};
}

}  // namespace sprawl::bench
