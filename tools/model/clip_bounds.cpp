#include "model/clip_bounds.hpp"

#include <algorithm>
#include <map>

#include "animation/sampling.hpp"

namespace sprawl {
namespace {

/// The lowest and the highest value of each morph weight.
std::vector<Vec2> weight_ranges(const Rig& rig) {
  std::vector<Vec2> ranges;
  ranges.reserve(rig.morph_weights.size());
  for (const float rest : rig.morph_weights) {
    ranges.emplace_back(rest, rest);
  }
  for (const Clip& clip : rig.clips) {
    for (const Track& track : clip.tracks) {
      for (std::size_t key = 0; track.channel == Channel::morph_weight && key < track.times.size();
           ++key) {
        const float weight = sample_track(track, track.times[key]).x;
        Vec2& range = ranges[track.target];
        range = {std::min(range.x, weight), std::max(range.y, weight)};
      }
    }
  }
  return ranges;
}

/// For each bone, a box round the vertices that it moves. A skinned vertex is a mean of points
/// that lie in the moved boxes, so whatever holds those holds it.
std::map<std::uint16_t, Box> bone_boxes(const Mesh& mesh, std::span<const Vec2> ranges) {
  std::map<std::uint16_t, Box> boxes;
  for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
    Box reach{mesh.vertices[index].position, mesh.vertices[index].position};
    for (const MorphTarget& morph : mesh.morphs) {
      const Vec3 low = morph.deltas[index].position * ranges[morph.weight].x;
      const Vec3 high = morph.deltas[index].position * ranges[morph.weight].y;
      reach = {reach.min + glm::min(low, high), reach.max + glm::max(low, high)};
    }
    const VertexWeights& skin = mesh.skin[index];
    for (std::size_t slot = 0; slot < skin.bones.size(); ++slot) {
      if (skin.weights.at(slot) > 0) {
        boxes[skin.bones.at(slot)].add(reach);
      }
    }
  }
  return boxes;
}

Box moved(const Box& box, const Mat4& matrix) {
  const Vec3 centre(matrix * Vec4(box.centre(), 1.0F));
  Vec3 reach(0.0F);
  for (int axis = 0; axis < 3; ++axis) {
    reach += glm::abs(Vec3(matrix[axis])) * box.size()[axis] / 2.0F;
  }
  return {centre - reach, centre + reach};
}

}  // namespace

void cover_clips(const Rig& rig, std::span<Mesh> meshes) {
  constexpr float samples_per_second = 60.0F;
  constexpr float most_samples = 600.0F;
  constexpr float margin = 0.02F;  // Of the diagonal, for what lies between samples.
  const std::vector<Vec2> ranges = weight_ranges(rig);
  std::vector<std::map<std::uint16_t, Box>> boxes;
  for (const Mesh& mesh : meshes) {
    boxes.push_back(bone_boxes(mesh, ranges));
  }
  RigPose pose;
  std::vector<Mat4> joints;
  const auto cover = [&](const Clip* clip, float seconds) {
    sample_clip(rig, clip, seconds, pose);
    joint_matrices(rig, pose, joints);
    for (std::size_t index = 0; index < meshes.size(); ++index) {
      for (const auto& [number, box] : boxes[index]) {
        const Bone& bone = rig.bones[number];
        meshes[index].bounds.add(moved(box, joints[bone.joint] * bone.inverse_bind));
      }
    }
  };
  cover(nullptr, 0.0F);
  for (const Clip& clip : rig.clips) {
    const int steps =
        static_cast<int>(std::clamp(clip.seconds * samples_per_second, 1.0F, most_samples));
    for (int step = 0; step <= steps; ++step) {
      cover(&clip, clip.seconds * static_cast<float>(step) / static_cast<float>(steps));
    }
  }
  for (Mesh& mesh : meshes) {
    mesh.bounds = mesh.bounds.grown(glm::length(mesh.bounds.size()) * margin);
  }
}

}  // namespace sprawl
