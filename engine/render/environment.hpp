// What every shader knows of a frame: its views, its light, and the sky and noise textures.
#pragma once

#include "gpu/recording.hpp"
#include "render/daylight.hpp"
#include "render/renderer.hpp"
#include "render/slots.hpp"
#include "render/views.hpp"

namespace sprawl {

class Environment {
 public:
  explicit Environment(const gpu::Device& device);

  /// Takes all of the scene's sky but its hour, which each frame brings.
  void take_changes(const Scene& scene);
  /// Works out the light again if it has changed enough to show, and uploads the textures.
  void set_light(gpu::Recording& recording, const Frame& frame);

  /// Puts its images in their slots, and the block `frame` of shaders/frame.glsl.
  void put(gpu::Recording& recording, Slots& slots, const Views& views,
           const QualitySettings& settings, const Frame& frame);

  [[nodiscard]] const Daylight& daylight() const { return daylight_; }

 private:
  static constexpr Sky usual_weather{.cloud_shadows = 0.0F};  ///< Of a scene with no sky.

  gpu::Image sky_;
  gpu::Image noise_;
  std::optional<float> hour_;
  bool studio_ = false;
  Sky weather_ = usual_weather;
  Daylight daylight_;
};

}  // namespace sprawl
