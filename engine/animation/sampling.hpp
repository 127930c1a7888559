// The arithmetic of animation: tracks as glTF defines them, blends, and a rig's matrices.
#pragma once

#include <span>
#include <vector>

#include "assets/rig.hpp"
#include "core/error.hpp"

namespace sprawl {

/// A value for each of a rig's joints and morph weights.
struct RigPose {
  std::vector<JointPose> joints;
  std::vector<float> morph_weights;
};

/// Refuses indices out of range and tracks of the wrong length. The rest takes a checked rig.
[[nodiscard]] Result<> check_playable(const Rig& rig);

/// Before the first key and after the last, their values hold. A rotation has unit length.
[[nodiscard]] Vec4 sample_track(const Track& track, float seconds);

/// What the clip does not move is at rest, as is everything if it is null.
void sample_clip(const Rig& rig, const Clip* clip, float seconds, RigPose& pose);

/// Leaves `pose` as it is at 0, and makes it `other` at 1.
void blend_into(RigPose& pose, const RigPose& other, float share);

[[nodiscard]] Mat4 joint_matrix(const JointPose& pose);

/// From each joint's space to the entity's.
void joint_matrices(const Rig& rig, const RigPose& pose, std::vector<Mat4>& matrices);

/// How a joint is turned in the entity's space, whatever the scales on the way.
[[nodiscard]] Quat joint_rotation(const Rig& rig, const RigPose& pose, std::int32_t joint);

/// The first of that name, or -1.
[[nodiscard]] std::int32_t find_joint(const Rig& rig, std::string_view name);

}  // namespace sprawl
