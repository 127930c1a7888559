#include "art/stencil.hpp"

#include <algorithm>
#include <utility>

namespace sprawl {
namespace {

/// The two axes of an outline, and the direction to the stencil.
Mat3 axes_of(From from) {
  const std::array<Mat3, 6> axes{{{1, 0, 0, 0, 1, 0, 0, 0, -1},
                                  {1, 0, 0, 0, 1, 0, 0, 0, 1},
                                  {0, 0, 1, 0, 1, 0, -1, 0, 0},
                                  {0, 0, 1, 0, 1, 0, 1, 0, 0},
                                  {0, 0, 1, 0, 1, 0, 1, 0, 0},
                                  {1, 0, 0, 0, 0, 1, 0, 1, 0}}};
  return axes[std::to_underlying(from)];
}

/// Each is a normal and an offset, whose sum with a point is positive on the inside.
std::vector<Vec4> planes_of(const Stencil& stencil) {
  const Mat3 axes = axes_of(stencil.from);
  const Outline& points = stencil.outline;
  const float sense = glm::sign(cross(points[1] - points[0], points[2] - points[0]));
  std::vector<Vec4> planes{Vec4(axes[2], -stencil.beyond)};
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 inwards = right_of(points[(index + 1) % points.size()] - points[index]) * sense;
    planes.emplace_back(axes * Vec3(inwards, 0.0F), -glm::dot(inwards, points[index]));
  }
  return planes;
}

float depth_in(const Vec4& plane, const Corner& corner) {
  return glm::dot(plane, Vec4(corner.position, 1.0F));
}

Face clipped(const Face& face, const Vec4& plane) {
  Face kept;
  kept.reserve(face.size() + 1);
  for (std::size_t index = 0; index < face.size(); ++index) {
    const Corner& here = face[index];
    const Corner& next = face[(index + 1) % face.size()];
    const float from = depth_in(plane, here);
    const float to = depth_in(plane, next);
    if (from >= 0.0F) {
      kept.push_back(here);
    }
    if (from * to < 0.0F) {
      const float share = from / (from - to);
      kept.push_back({glm::mix(here.position, next.position, share),
                      glm::mix(here.normal, next.normal, share), here.material});
    }
  }
  return kept;
}

/// Empty if none of the face shows.
Face part_shown(const Face& face, std::span<const Vec4> planes) {
  const auto shuts_out = [&](const Vec4& plane) {
    return std::ranges::all_of(face, [&](const Corner& one) { return depth_in(plane, one) <= 0; });
  };
  if (std::ranges::any_of(planes, shuts_out) ||
      glm::dot(glm::normalize(area_vector(face)), Vec3(planes[0])) < 0.08F) {
    return {};
  }
  Face part = face;
  for (const Vec4& plane : planes) {
    part = clipped(part, plane);
  }
  return part.size() >= 3 ? part : Face();
}

}  // namespace

Faces decal(const Faces& surface, const Stencil& stencil, const Material& material, float lift) {
  const std::vector<Vec4> planes = planes_of(stencil);
  Faces parts;
  if (stencil.from == From::sides) {
    parts = decal(surface, {From::left, stencil.outline, stencil.beyond}, material, lift);
  }
  for (const Face& face : surface) {
    if (Face part = part_shown(face, planes); !part.empty()) {
      for (Corner& corner : part) {
        corner = {corner.position + Vec3(planes[0]) * lift, corner.normal, material};
      }
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

Faces cut(Faces surface, const Stencil& stencil) {
  const std::vector<Vec4> planes = planes_of(stencil);
  if (stencil.from == From::sides) {
    surface = cut(std::move(surface), {From::left, stencil.outline, stencil.beyond});
  }
  Faces kept;
  kept.reserve(surface.size());
  for (Face& face : surface) {
    if (part_shown(face, planes).empty()) {
      kept.push_back(std::move(face));
      continue;
    }
    Face rest = std::move(face);
    for (const Vec4& plane : planes) {
      if (Face outside = clipped(rest, -plane); glm::length(area_vector(outside)) > 1e-6F) {
        kept.push_back(std::move(outside));
      }
      rest = clipped(rest, plane);
    }
  }
  return kept;
}

Faces flattened(const Faces& faces) {
  Faces flat;
  for (const Face& face : faces) {
    const Vec3 normal = glm::normalize(area_vector(face));
    if (std::ranges::all_of(face, [&](const Corner& corner) {
          return std::abs(glm::dot(corner.position - face[0].position, normal)) < 0.002F;
        })) {
      flat.push_back(face);
      continue;
    }
    for (std::size_t index = 2; index < face.size(); ++index) {
      flat.push_back({face[0], face[index - 1], face[index]});
    }
  }
  return flat;
}

}  // namespace sprawl
