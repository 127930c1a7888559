#include "render/governor.hpp"

#include <algorithm>
#include <utility>

namespace sprawl {
namespace {

// Shares of the triangle budget. Between the two nothing changes, so that detail does not flicker;
// above them is room for what comes into view before the governor hears of it.
constexpr float trimmed_above = 0.88F;
constexpr float restored_below = 0.72F;
constexpr float restoring = 1.01F;  ///< A frame.
constexpr float least_detail = 0.15F;

constexpr float pixel_step = 1.5F;  ///< The ratio of one size's pixels to the next one's.
constexpr int frames_a_verdict = 20;

}  // namespace

IVec2 Governor::shaded_size(IVec2 picture) const {
  if (budget_.fewest_pixels == 0) {
    return picture;
  }
  const double pixels = budget_.fewest_pixels * std::pow(pixel_step, pixel_steps_);
  const double shrink = std::min(std::sqrt(pixels / picture.x / picture.y), 1.0);
  return glm::max(IVec2(glm::round(DVec2(picture) * shrink)), 1);
}

bool Governor::take_triangles(std::uint32_t triangles, float detail) {
  if (budget_.triangles == 0) {
    return false;
  }
  const float load = static_cast<float>(triangles) / static_cast<float>(budget_.triangles);
  if (load > trimmed_above) {
    // Triangles grow about as fast as the distances do.
    detail_ = std::max(std::min(detail_, detail * trimmed_above / load * 0.98F), least_detail);
  } else if (load < restored_below) {
    detail_ = std::min(detail_ * restoring, 1.0F);
  }
  return load > 1.0F && detail_ < detail;
}

void Governor::take_time(float milliseconds, IVec2 picture) {
  milliseconds_ += milliseconds;
  if (++frames_timed_ < frames_a_verdict) {
    return;
  }
  const float mean =
      std::exchange(milliseconds_, 0.0F) / static_cast<float>(std::exchange(frames_timed_, 0));
  if (mean > budget_.milliseconds) {
    pixel_steps_ = std::max(pixel_steps_ - 1, 0);
  } else if (mean * pixel_step < budget_.milliseconds && shaded_size(picture) != picture) {
    ++pixel_steps_;
  }
}

}  // namespace sprawl
