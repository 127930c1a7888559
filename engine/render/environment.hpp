// What every shader knows of a frame: its views, its light, and the sky and noise textures.
#pragma once

#include "gpu/recording.hpp"
#include "render/daylight.hpp"
#include "render/views.hpp"

namespace sprawl {

class Environment {
 public:
  explicit Environment(const gpu::Device& device);

  /// Works out the light again if the hour has moved on enough to show, and uploads the textures.
  void set_hour(gpu::Recording& recording, float hour);

  /// The block `frame` of shaders/frame.glsl.
  [[nodiscard]] gpu::Scratch uniforms(gpu::Recording& recording, const Views& views,
                                      const QualitySettings& settings, double seconds) const;

  [[nodiscard]] const Vec3& to_light() const { return daylight_.to_light; }
  [[nodiscard]] const gpu::Image& sky() const { return sky_; }
  [[nodiscard]] const gpu::Image& noise() const { return noise_; }

 private:
  gpu::Image sky_;
  gpu::Image noise_;
  std::optional<float> hour_;
  Daylight daylight_;
};

}  // namespace sprawl
