#include "animation/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sprawl {
namespace {

Quat as_rotation(const Vec4& value) {
  return Quat::wxyz(value.w, value.x, value.y, value.z);
}

Vec4 unit_length(const Vec4& value) {
  const float length = glm::length(value);
  return length > 0.0F ? value / length : Vec4(0.0F, 0.0F, 0.0F, 1.0F);
}

Vec4 interpolate(const Track& track, float seconds) {
  const bool cubic = track.interpolation == Interpolation::cubic;
  const auto value = [&](std::size_t key) { return track.values[cubic ? 3 * key + 1 : key]; };
  const std::size_t next = std::ranges::upper_bound(track.times, seconds) - track.times.begin();
  if (next == 0) {
    return value(0);
  }
  const std::size_t key = next - 1;
  if (next == track.times.size() || track.interpolation == Interpolation::step) {
    return value(key);
  }
  const float gap = track.times[next] - track.times[key];
  const float gone = (seconds - track.times[key]) / gap;
  if (cubic) {
    const float left = 1.0F - gone;
    const Vec4 leaving = gap * track.values[3 * key + 2];
    const Vec4 arriving = gap * track.values[3 * next];
    return left * left * ((1.0F + 2.0F * gone) * value(key) + gone * leaving) +
           gone * gone * ((1.0F + 2.0F * left) * value(next) - left * arriving);
  }
  if (track.channel == Channel::rotation) {
    const Quat turned = glm::slerp(as_rotation(value(key)), as_rotation(value(next)), gone);
    return {turned.x, turned.y, turned.z, turned.w};
  }
  return glm::mix(value(key), value(next), gone);
}

bool fits(const Rig& rig, const Track& track) {
  const bool morphs = track.channel == Channel::morph_weight;
  const std::size_t values_a_key = track.interpolation == Interpolation::cubic ? 3 : 1;
  return track.channel <= Channel::morph_weight &&
         track.target < (morphs ? rig.morph_weights.size() : rig.joints.size()) &&
         !track.times.empty() && track.values.size() == track.times.size() * values_a_key;
}

}  // namespace

Result<> check_playable(const Rig& rig) {
  for (std::size_t index = 0; index < rig.joints.size(); ++index) {
    const Joint& joint = rig.joints[index];
    if (joint.parent < -1 || std::cmp_greater_equal(joint.parent, index)) {
      return fail("the joint '{}' does not come after its parent", joint.name);
    }
  }
  for (const Bone& bone : rig.bones) {
    if (bone.joint >= rig.joints.size()) {
      return fail("a bone names joint {} of {}", bone.joint, rig.joints.size());
    }
  }
  for (const Clip& clip : rig.clips) {
    if (!std::isfinite(clip.seconds) || clip.seconds < 0.0F ||
        !std::ranges::all_of(clip.tracks, [&](const Track& track) { return fits(rig, track); })) {
      return fail("the clip '{}' does not fit the rig", clip.name);
    }
  }
  return {};
}

Vec4 sample_track(const Track& track, float seconds) {
  const Vec4 value = interpolate(track, seconds);
  return track.channel == Channel::rotation ? unit_length(value) : value;
}

void sample_clip(const Rig& rig, const Clip* clip, float seconds, RigPose& pose) {
  pose.joints.resize(rig.joints.size());
  std::ranges::transform(rig.joints, pose.joints.begin(), &Joint::rest);
  pose.morph_weights = rig.morph_weights;
  if (clip == nullptr) {
    return;
  }
  for (const Track& track : clip->tracks) {
    const Vec4 value = sample_track(track, seconds);
    switch (track.channel) {
      case Channel::position:
        pose.joints[track.target].position = Vec3(value);
        break;
      case Channel::rotation:
        pose.joints[track.target].rotation = as_rotation(value);
        break;
      case Channel::scale:
        pose.joints[track.target].scale = Vec3(value);
        break;
      case Channel::morph_weight:
        pose.morph_weights[track.target] = value.x;
        break;
    }
  }
}

void blend_into(RigPose& pose, const RigPose& other, float share) {
  for (std::size_t index = 0; index < pose.joints.size(); ++index) {
    JointPose& joint = pose.joints[index];
    const JointPose& goal = other.joints[index];
    joint = {glm::mix(joint.position, goal.position, share),
             glm::normalize(glm::slerp(joint.rotation, goal.rotation, share)),
             glm::mix(joint.scale, goal.scale, share)};
  }
  for (std::size_t index = 0; index < pose.morph_weights.size(); ++index) {
    pose.morph_weights[index] =
        std::lerp(pose.morph_weights[index], other.morph_weights[index], share);
  }
}

Mat4 joint_matrix(const JointPose& pose) {
  const Mat3 axes = glm::mat3_cast(pose.rotation);
  return {Vec4(axes[0] * pose.scale.x, 0.0F), Vec4(axes[1] * pose.scale.y, 0.0F),
          Vec4(axes[2] * pose.scale.z, 0.0F), Vec4(pose.position, 1.0F)};
}

void joint_matrices(const Rig& rig, const RigPose& pose, std::vector<Mat4>& matrices) {
  matrices.resize(rig.joints.size());
  for (std::size_t index = 0; index < matrices.size(); ++index) {
    const Mat4 own = joint_matrix(pose.joints[index]);
    const std::int32_t parent = rig.joints[index].parent;
    matrices[index] = parent < 0 ? own : matrices[parent] * own;
  }
}

Quat joint_rotation(const Rig& rig, const RigPose& pose, std::int32_t joint) {
  Quat rotation = no_rotation;
  for (; joint >= 0; joint = rig.joints[joint].parent) {
    rotation = pose.joints[joint].rotation * rotation;
  }
  return glm::normalize(rotation);
}

std::int32_t find_joint(const Rig& rig, std::string_view name) {
  const auto found = std::ranges::find(rig.joints, name, &Joint::name);
  return found == rig.joints.end() ? -1 : static_cast<std::int32_t>(found - rig.joints.begin());
}

}  // namespace sprawl
