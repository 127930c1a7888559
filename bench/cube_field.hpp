// Cubes strewn over 8 x 8 km, as entities that a renderer has taken, and a camera among them.
#pragma once

#include <array>

#include "render/renderer.hpp"
#include "scene/scene.hpp"

namespace sprawl::bench {

inline constexpr std::size_t full_cube_count = 1'000'000;
inline constexpr float cube_half_side = 1.0F;  ///< Metres.
/// Metres at which the second and the third level of detail take over.
inline constexpr std::array<float, 2> cube_level_distances{200.0F, 800.0F};

[[nodiscard]] std::vector<Vec3> seeded_cube_centres(std::size_t count);

/// In the middle of the field, with a 60 degree lens and a far plane at 2 km. It turns each frame.
[[nodiscard]] Camera cube_camera(int frame);

class CubeField {
 public:
  explicit CubeField(int threads) : jobs_(threads), scene_(jobs_) {}

  /// Makes the entities and the renderer, and uploads them.
  [[nodiscard]] Result<> fill(std::span<const Vec3> centres, const RendererOptions& options);

  /// The processor's work for a frame, up to the list of sectors that the GPU is to test.
  [[nodiscard]] Result<> pick(const Camera& camera);

  /// Draws a frame and waits for it.
  [[nodiscard]] Result<RenderStatistics> draw(const Camera& camera);

  [[nodiscard]] const Renderer& renderer() const { return *renderer_; }

 private:
  Jobs jobs_;
  Scene scene_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace sprawl::bench
