#include "combat/armour.hpp"

#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

bool is_box(const Scene& scene, Entity node) {
  return scene.has<Armour>(node) && !scene.has<SwitchedOff>(node) &&
         glm::all(glm::greaterThan(scene.get<Armour>(node).size, Vec3()));
}

/// `face` is of unit length, along an axis of the node's space.
PlateHit plate_of(const Armour& armour, Entity node, const Quat& rotation, const Vec3& face) {
  const auto plate = [&](float thickness, float slope) {
    const float lean = glm::radians(slope);
    return PlateHit{node, thickness,
                    rotation * (face * std::cos(lean) + Vec3(0, std::sin(lean), 0))};
  };
  if (face.y != 0.0F) {
    return plate(face.y > 0.0F ? armour.top : armour.bottom, 0.0F);
  }
  if (face.x != 0.0F) {
    return plate(armour.side, armour.side_slope);
  }
  return face.z < 0.0F ? plate(armour.front, armour.front_slope) : plate(armour.rear, 0.0F);
}

std::optional<PlateHit> enter_box(const Scene& scene, Entity node, const Vec3& start,
                                  const Vec3& direction) {
  const auto& armour = scene.get<Armour>(node);
  const Pose pose = pose_within(scene, node);
  const Vec3 from = inverse(pose).apply(start) - armour.centre;
  const Vec3 way = glm::conjugate(pose.rotation) * direction;
  float entry = 0.0F;
  float exit = std::numeric_limits<float>::max();
  Vec3 face{};
  for (int axis = 0; axis < 3; ++axis) {
    const float pace = std::abs(way[axis]) < 1e-9F ? 1e-9F : way[axis];
    const float half = std::copysign(armour.size[axis] / 2.0F, pace);
    if (const float near = (-half - from[axis]) / pace; near > entry) {
      entry = near;
      face = {};
      face[axis] = std::copysign(1.0F, -pace);
    }
    exit = std::min(exit, (half - from[axis]) / pace);
  }
  if (face == Vec3() || entry > exit) {
    return std::nullopt;
  }
  PlateHit hit = plate_of(armour, node, pose.rotation, face);
  hit.distance = entry * pose.scale;
  return hit;
}

}  // namespace

std::optional<PlateHit> first_plate(const Scene& scene, Entity target, const Vec3& start,
                                    const Vec3& direction, float length) {
  std::optional<PlateHit> first;
  const auto rank = [&](const PlateHit& hit) {
    return std::pair(hit.distance, scene.id_of(hit.node));
  };
  for (const Entity node : scene.transforms().subtree(target)) {
    const auto hit = is_box(scene, node) ? enter_box(scene, node, start, direction) : std::nullopt;
    if (hit && hit->distance <= length && (!first || rank(*hit) < rank(*first))) {
      first = hit;
    }
  }
  return first;
}

PlateHit plate_behind(const Scene& scene, Entity entity, const Vec3& normal) {
  constexpr float level = 0.9F;  // The cosine of the steepest top or bottom.
  const Quat rotation = pose_within(scene, entity).rotation;
  const Vec3 local = glm::conjugate(rotation) * normal;
  const int upright = std::abs(local.x) > std::abs(local.z) ? 0 : 2;
  const int axis = std::abs(local.y) > level ? 1 : upright;
  Vec3 face{};
  face[axis] = std::copysign(1.0F, local[axis]);
  PlateHit plate = plate_of(scene.get<Armour>(entity), entity, rotation, face);
  plate.normal = glm::normalize(plate.normal - rotation * face + normal);
  return plate;
}

}  // namespace sprawl
