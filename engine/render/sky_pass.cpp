// Draws the clouds that the camera sees, and all of them again, small, for reflections. The colour
// pass puts them before the clear sky. At the lowest shading level it paints flat ones instead.
#include "render/daylight.hpp"
#include "render/pass.hpp"

namespace sprawl {
namespace {

constexpr int shapes_side = 256;
constexpr double cloud_period = 65536.0;  ///< Metres after which the clouds repeat.
constexpr DVec2 cloud_velocity{11.0, -5.0};

struct CloudDetail {
  float share = 0.0F;  ///< Of the picture's rows.
  int most_rows = 1;
  int dome_side = 1;
};

/// By shading level.
constexpr std::array<CloudDetail, 4> cloud_details{
    {{}, {0.5F, 270, 96}, {0.67F, 540, 192}, {1.0F, 810, 320}}};

/// The twin of the block `sky` in shaders/sky.glsl.
struct SkyUniforms {
  Vec2 eye_in_clouds{};
  float cloud_cover = 0.0F;
  float cloud_shadows = 0.0F;
  float overcast = 0.0F;
  float haze = 0.0F;
  float exposure = 0.0F;
  VkBool32 outdoors = VK_TRUE;
  Vec3 to_moon{};
  Mat3 to_stars{};
  std::array<Vec3, 2> sun_on_clouds{};
  Vec3 moon_on_clouds{};
};

class SkyPass final : public Pass {
 public:
  explicit SkyPass(const PassSetup& setup)
      : Pass({"clouds", {"sky", "noise"}, {"cloud shapes", "clouds", "cloud dome"}}),
        device_(setup.device),
        bindings_(setup.bindings),
        detail_(cloud_details.at(setup.settings.shading)),
        shapes_(device_, {IVec2(shapes_side), radiance_format, drawn_and_sampled}),
        dome_(device_, {IVec2(detail_.dome_side), radiance_format, drawn_and_sampled}) {}

  void resize(IVec2 size) override {
    const Vec2 full(size);
    const float share = std::min(detail_.share, static_cast<float>(detail_.most_rows) / full.y);
    seen_ =
        gpu::Image(device_, {glm::max(IVec2(full * share), 1), radiance_format, drawn_and_sampled});
  }

  void prepare(FrameState& state) override {
    if (state.frame.studio) {
      return;
    }
    const Daylight& daylight = state.daylight;
    const DVec2 drifted = from_above(state.views.eye()) - cloud_velocity * state.frame.seconds;
    const SkyUniforms block{.eye_in_clouds = glm::mod(drifted, cloud_period),
                            .cloud_cover = daylight.weather.cloud_cover,
                            .cloud_shadows = daylight.weather.cloud_shadows,
                            .overcast = daylight.overcast,
                            .haze = daylight.weather.haze,
                            .exposure = daylight.weather.exposure,
                            .to_moon = daylight.to_moon,
                            .to_stars = daylight.to_stars,
                            .sun_on_clouds = daylight.sun_on_clouds,
                            .moon_on_clouds = daylight.moon_on_clouds};
    state.slots.put(1, state.recording.scratch_with(std::span(&block, 1)));
    state.slots.put("cloud shapes", 25, shapes_, gpu::Sampling::tiled);
    if (has_volume(state)) {
      state.slots.put("clouds", 26, seen_, gpu::Sampling::linear);
      state.slots.put("cloud dome", 27, dome_, gpu::Sampling::linear);
    }
  }

  bool record(FrameState& state) override {
    if (!state.frame.studio && *shape_ == nullptr) {
      shape_ = pipeline("cloud_shapes.frag");
      state.recording.fill(shapes_, shape_);
    }
    if (!has_volume(state)) {
      return false;
    }
    if (*march_ == nullptr) {
      march_ = pipeline("clouds.frag");
    }
    for (gpu::Image* image : {&seen_, &dome_}) {
      bindings_.push(state.recording, VkBool32{image == &dome_});
      state.recording.fill(*image, march_);
    }
    return true;
  }

 private:
  [[nodiscard]] bool has_volume(const FrameState& state) const {
    return detail_.share > 0.0F && !state.frame.studio && state.daylight.weather.cloud_cover > 0.0F;
  }

  [[nodiscard]] gpu::Pipeline pipeline(std::string_view shader) const {
    return gpu::make_pipeline(bindings_, {"screen.vert", shader, {}, radiance_format});
  }

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  CloudDetail detail_;
  gpu::Image shapes_;
  gpu::Image dome_;
  gpu::Image seen_;
  gpu::Pipeline shape_;
  gpu::Pipeline march_;
};

}  // namespace

std::unique_ptr<Pass> make_sky_pass(const PassSetup& setup) {
  return std::make_unique<SkyPass>(setup);
}

}  // namespace sprawl
