#include "render/views.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// The matrix whose rows are given.
Mat4 from_rows(const Vec4& x, const Vec4& y, const Vec4& z, const Vec4& w) {
  return glm::transpose(Mat4(x, y, z, w));
}

/// Rounds up to a power of the square root of two, so that a slow climb seldom changes it.
float in_steps(float scale) {
  return std::exp2(std::ceil(2.0F * std::log2(scale)) / 2.0F);
}

}  // namespace

Views::Views(const Camera& camera, IVec2 size) : camera_(camera) {
  half_extent_ = std::tan(camera.field_of_view / 2) * Vec2(size) / static_cast<float>(size.y);
  const Mat3 axes = glm::mat3_cast(camera.rotation);
  const Vec4 x(axes[0] / half_extent_.x, 0.0F);
  const Vec4 y(-axes[1] / half_extent_.y, 0.0F);
  const Vec4 ahead(-axes[2], 0.0F);
  const Vec4 one(0.0F, 0.0F, 0.0F, 1.0F);
  views_[0] = {from_rows(x, y, one * camera.nearest, ahead),
               {ahead + x, ahead - x, ahead + y, ahead - y, ahead - one * camera.nearest,
                one * camera.farthest - ahead}};
}

void Views::add_cascades(const ShadowSettings& settings, const Vec3& to_light, float altitude,
                         float detail) {
  const auto reach = [&](float distance, float altitudes) {
    return distance * in_steps(std::max(1.0F, altitudes * altitude / distance));
  };
  const float first = reach(settings.first_distance, 2.5F);
  const float last = std::max(reach(settings.last_distance, 8.0F) * in_steps(detail), 1.4F * first);
  const int cascades = std::min(settings.cascades, most_cascades);
  for (int index = 0; index < cascades; ++index) {
    const float share = cascades > 1 ? static_cast<float>(index) / (cascades - 1.0F) : 1.0F;
    shadow_distance_ = first * std::pow(last / first, share);
    views_[count_++] = cascade(shadow_distance_, settings.resolution, to_light);
  }
}

Frustum Views::cascade(float distance, int resolution, const Vec3& to_light) const {
  // The smallest sphere round all that is in view within `distance`.
  const float cosine = 1.0F / std::sqrt(1.0F + glm::dot(half_extent_, half_extent_));
  const bool wide = cosine * cosine < 0.5F;
  const float ahead = wide ? distance * cosine : distance / (2.0F * cosine);
  const float least_radius = wide ? distance * std::sqrt(1.0F - cosine * cosine) : ahead;
  // Stepped, so that a lens which widens with speed does not make shadows swim.
  const float radius = distance * std::ceil(least_radius / distance * 8.0F) / 8.0F;
  const Vec3 centre = camera_.rotation * Vec3(0.0F, 0.0F, -ahead);
  const float texel = 2.0F * radius / static_cast<float>(resolution);

  const Vec3 reference = std::abs(to_light.y) < 0.99F ? Vec3(0, 1, 0) : Vec3(0, 0, -1);
  const Vec3 right = glm::normalize(glm::cross(reference, to_light));
  const auto snapped_row = [&](const Vec3& axis) {
    const double eye_along = glm::dot(DVec3(axis), eye());
    const double centre_along = std::round((eye_along + glm::dot(axis, centre)) / texel) * texel;
    return Vec4(axis, eye_along - centre_along) / radius;
  };
  const Vec4 x = snapped_row(right);
  const Vec4 y = snapped_row(glm::cross(right, to_light));
  const Vec4 z = Vec4(to_light, radius - glm::dot(to_light, centre)) / (2.0F * radius);
  const Vec4 one(0.0F, 0.0F, 0.0F, 1.0F);
  return {from_rows(x, y, z, one), {one + x, one - x, one + y, one - y, z, one}, texel};
}

std::uint32_t Views::seeing(const Box& box, const Vec3& offset) const {
  const Vec3 centre = box.centre() + offset;
  const Vec3 half_size = box.size() / 2.0F;
  const auto reaches_inside = [&](const Vec4& plane) {
    const Vec3 normal(plane);
    return glm::dot(normal, centre) + glm::dot(glm::abs(normal), half_size) + plane.w >= 0.0F;
  };
  std::uint32_t mask = 0;
  for (int view = 0; view < count_; ++view) {
    if (std::ranges::all_of(views_[view].planes, reaches_inside)) {
      mask |= 1U << view;
    }
  }
  return mask;
}

}  // namespace sprawl
