#include "view/framing.hpp"

#include <algorithm>
#include <map>

#include "animation/sampling.hpp"
#include "assets/mesh.hpp"
#include "scene/pose.hpp"

namespace sprawl {
namespace {

struct Moment {
  RigPose pose;
  std::vector<Mat4> joints;
};

/// Thirty a second, or fewer where that would pose too many vertices.
std::vector<Moment> moments_of(const Rig& rig, const Clip* clip, std::size_t vertices) {
  constexpr float most_points = 2e6F;
  const auto cost = static_cast<float>(vertices + rig.joints.size() + 1);
  const float most = std::clamp(most_points / cost, 4.0F, 300.0F);
  const float steps = clip == nullptr ? 0.0F : std::ceil(std::min(clip->seconds * 30.0F, most));
  std::vector<Moment> moments(static_cast<std::size_t>(std::max(steps, 0.0F)) + 1);
  for (std::size_t step = 0; step < moments.size(); ++step) {
    const float seconds = step == 0 ? 0.0F : clip->seconds * static_cast<float>(step) / steps;
    sample_clip(rig, clip, seconds, moments[step].pose);
    joint_matrices(rig, moments[step].pose, moments[step].joints);
  }
  return moments;
}

Vec3 posed(const Mesh& mesh, std::size_t vertex, const Rig& rig, const Moment& moment) {
  Vec3 point = mesh.vertices[vertex].position;
  for (const MorphTarget& morph : mesh.morphs) {
    point += morph.deltas.at(vertex).position * moment.pose.morph_weights.at(morph.weight);
  }
  const VertexWeights& skin = mesh.skin.at(vertex);
  Vec3 sum(0.0F);
  for (std::size_t slot = 0; slot < skin.bones.size(); ++slot) {
    const Bone& bone = rig.bones.at(skin.bones.at(slot));
    const Vec3 moved(moment.joints[bone.joint] * (bone.inverse_bind * Vec4(point, 1.0F)));
    sum += moved * (static_cast<float>(skin.weights.at(slot)) / 65'535.0F);
  }
  return sum;
}

}  // namespace

Result<std::vector<Vec3>> swept_points(const ArtSource& art, const Prefab& prefab, const Rig& rig,
                                       const Clip* clip) {
  std::map<std::string, Mesh> meshes{{"", {}}};
  std::size_t skinned = 0;
  for (const PrefabNode& node : prefab.nodes) {
    if (!meshes.contains(node.mesh)) {
      Result<Mesh> mesh = art.mesh(node.mesh);
      SPRAWL_TRY(mesh);
      meshes[node.mesh] = std::move(*mesh);
    }
    skinned += meshes[node.mesh].skin.size();
  }
  const std::vector<Moment> moments = moments_of(rig, clip, skinned);
  std::vector<Pose> poses;
  std::vector<Vec3> points;
  for (const PrefabNode& node : prefab.nodes) {
    const Pose local{node.position, node.rotation, node.scale};
    poses.push_back(node.parent < 0 ? local : compose(poses.at(node.parent), local));
    const Mesh& mesh = meshes[node.mesh];
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
      if (mesh.skin.empty()) {
        points.push_back(poses.back().apply(mesh.vertices[vertex].position));
        continue;
      }
      for (const Moment& moment : moments) {
        points.push_back(poses.back().apply(posed(mesh, vertex, rig, moment)));
      }
    }
  }
  return points;
}

Vec3 nearest_eye(std::span<const Vec3> points, Vec2 spread) {
  // Each side of the view is a plane through the eye, and is pushed in until it meets a point.
  Vec2 high(std::numeric_limits<float>::lowest());
  Vec2 low(std::numeric_limits<float>::max());
  for (const Vec3& point : points) {
    high = glm::max(high, Vec2(point) + spread * point.z);
    low = glm::min(low, Vec2(point) - spread * point.z);
  }
  const Vec2 depths = (high - low) / (2.0F * spread);
  return {(high + low) / 2.0F, std::max(depths.x, depths.y)};
}

}  // namespace sprawl
