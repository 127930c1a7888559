#include "render/views.hpp"

#include <algorithm>
#include <utility>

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

/// The smallest sphere round all that is in view within `distance`: how far ahead, and its radius.
std::pair<float, float> sphere_round_view(Vec2 half_extent, float distance) {
  const float cosine = 1.0F / std::sqrt(1.0F + glm::dot(half_extent, half_extent));
  const bool wide = cosine * cosine < 0.5F;
  const float ahead = wide ? distance * cosine : distance / (2.0F * cosine);
  const float least_radius = wide ? distance * std::sqrt(1.0F - cosine * cosine) : ahead;
  // Stepped, so that a lens which widens with speed does not make shadows swim.
  return {ahead, distance * std::ceil(least_radius / distance * 8.0F) / 8.0F};
}

/// Right and down, in a view from that direction.
std::array<Vec3, 2> axes_across(const Vec3& to_viewer) {
  const Vec3 reference = std::abs(to_viewer.y) < 0.99F ? Vec3(0, 1, 0) : Vec3(0, 0, -1);
  const Vec3 right = glm::normalize(glm::cross(reference, to_viewer));
  return {right, glm::cross(right, to_viewer)};
}

/// The corner nearest to `point` of the texels that have a corner at `corner`.
DVec3 nearest_corner(const DVec3& point, const DVec3& corner, const Vec3& to_viewer, double texel) {
  DVec3 nearest = point;
  for (const DVec3 axis : axes_across(to_viewer)) {
    nearest -= axis * std::remainder(glm::dot(axis, point - corner), texel);
  }
  return nearest;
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
                         float detail, ShadowGrids* grids) {
  const auto reach = [&](float distance, float altitudes) {
    return distance * in_steps(std::max(1.0F, altitudes * altitude / distance));
  };
  const float first = reach(settings.first_distance, 2.5F);
  const float last = std::max(reach(settings.last_distance, 8.0F) * in_steps(detail), 1.4F * first);
  cascades_ = std::min(settings.cascades, most_cascades);
  ShadowGrids still;
  ShadowGrids& kept = grids != nullptr ? *grids : still;
  const Vec3 before = std::exchange(kept.to_light, to_light);
  for (int index = 0; index < cascades_; ++index) {
    const float share = cascades_ > 1 ? static_cast<float>(index) / (cascades_ - 1.0F) : 1.0F;
    shadow_distance_ = first * std::pow(last / first, share);
    const auto [ahead, radius] = sphere_round_view(half_extent_, shadow_distance_);
    DVec3& corner = kept.corners[index];
    if (before != to_light && before != Vec3()) {
      corner = nearest_corner(eye(), corner, before, 2.0F * radius / settings.resolution);
    }
    views_[count_++] = parallel_view(camera_.rotation * Vec3(0.0F, 0.0F, -ahead), radius,
                                     settings.resolution, to_light, corner);
  }
}

void Views::add_overhead(float altitude) {
  constexpr float least_radius = 256.0F;  // Metres.
  const float radius = least_radius * in_steps(std::max(1.0F, 3.0F * altitude / least_radius));
  const Vec3 ahead = camera_.rotation * Vec3(0.0F, 0.0F, -0.6F * radius);
  views_[count_++] = parallel_view({ahead.x, 0.5F * radius - altitude, ahead.z}, radius,
                                   overhead_resolution, {0, 1, 0}, {});
}

Frustum Views::parallel_view(const Vec3& centre, float radius, int resolution,
                             const Vec3& to_viewer, const DVec3& corner) const {
  const float texel = 2.0F * radius / static_cast<float>(resolution);
  const auto snapped_row = [&](const Vec3& axis) {
    const double eye_along = glm::dot(DVec3(axis), eye() - corner);
    const double centre_along = std::round((eye_along + glm::dot(axis, centre)) / texel) * texel;
    return Vec4(axis, eye_along - centre_along) / radius;
  };
  const auto [right, down] = axes_across(to_viewer);
  const Vec4 x = snapped_row(right);
  const Vec4 y = snapped_row(down);
  const Vec4 z = Vec4(to_viewer, radius - glm::dot(to_viewer, centre)) / (2.0F * radius);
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
