// The cooked skeleton and clips of a model. Whatever a clip moves is a joint, so node animation is
// skinning with one weight, and may stretch and mirror as an entity cannot.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// Relative to the parent joint, or to the entity for a root.
struct JointPose {
  Vec3 position{};
  Quat rotation = no_rotation;
  Vec3 scale{1.0F};
};

struct Joint {
  std::string name;          ///< Need not be unique.
  std::int32_t parent = -1;  ///< An earlier joint, or -1.
  JointPose rest;

  void members(this auto& self, auto& visit) { visit(self.name, self.parent, self.rest); }
};

/// What a `VertexWeights` names. Its matrix is the joint's, in the entity's space, times this one.
struct Bone {
  std::uint32_t joint = 0;
  Mat4 inverse_bind{1.0F};
};

enum class Channel : std::uint8_t { position, rotation, scale, morph_weight };
enum class Interpolation : std::uint8_t { step, linear, cubic };

struct Track {
  Channel channel = Channel::position;
  Interpolation interpolation = Interpolation::linear;
  std::uint32_t target = 0;  ///< A joint, or one of the rig's morph weights.
  std::vector<float> times;  ///< Seconds, ascending; at least one.
  /// One for each time, or for a cubic track three: the tangent in, the value and the tangent out,
  /// as in glTF. A rotation is x, y, z and w, and a weight is x.
  std::vector<Vec4> values;

  void members(this auto& self, auto& visit) {
    visit(self.channel, self.interpolation, self.target, self.times, self.values);
  }
};

struct Clip {
  std::string name;  ///< Unique in its rig.
  float seconds = 0.0F;
  std::vector<Track> tracks;

  void members(this auto& self, auto& visit) { visit(self.name, self.seconds, self.tracks); }
};

struct Rig {
  std::vector<Joint> joints;
  std::vector<Bone> bones;
  std::vector<float> morph_weights;  ///< At rest.
  std::vector<Clip> clips;

  void members(this auto& self, auto& visit) {
    visit(self.joints, self.bones, self.morph_weights, self.clips);
  }
};

}  // namespace sprawl
