#include "art/skeleton.hpp"

#include <algorithm>

#include "art/faces.hpp"

namespace sprawl {
namespace {

struct RestJoint {
  const char* name;
  int parent;
  Vec3 position;
};

constexpr std::array<RestJoint, joint::count> rest_joints{{
    {"hips", -1, {0.0F, 0.96F, 0.0F}},
    {"spine", 0, {0.0F, 1.07F, 0.0F}},
    {"chest", 1, {0.0F, 1.24F, 0.0F}},
    {"neck", 2, {0.0F, 1.48F, 0.0F}},
    {"head", 3, {0.0F, 1.56F, 0.0F}},
    {"left_upper_arm", 2, {-0.185F, 1.41F, 0.0F}},
    {"left_forearm", 5, {-0.225F, 1.13F, 0.0F}},
    {"left_hand", 6, {-0.26F, 0.885F, 0.0F}},
    {"right_upper_arm", 2, {0.185F, 1.41F, 0.0F}},
    {"right_forearm", 8, {0.225F, 1.13F, 0.0F}},
    {"right_hand", 9, {0.26F, 0.885F, 0.0F}},
    {"left_thigh", 0, {-0.088F, 0.92F, 0.0F}},
    {"left_shin", 11, {-0.094F, 0.5F, 0.0F}},
    {"left_foot", 12, {-0.1F, 0.085F, 0.0F}},
    {"right_thigh", 0, {0.088F, 0.92F, 0.0F}},
    {"right_shin", 14, {0.094F, 0.5F, 0.0F}},
    {"right_foot", 15, {0.1F, 0.085F, 0.0F}},
    {"grip", 10, {0.26F, 0.815F, 0.0F}},
}};

Vec3 offset_of(int joint) {
  const RestJoint& rest = rest_joints[joint];
  return rest.position - (rest.parent < 0 ? Vec3() : rest_position(rest.parent));
}

/// Takes -Y to `along`, and X as near to `hinge` as it can.
Quat frame_of(const Vec3& along, const Vec3& hinge) {
  const Vec3 up = -glm::normalize(along);
  const Vec3 back = glm::normalize(glm::cross(hinge, up));
  return glm::quat_cast(Mat3(glm::cross(up, back), up, back));
}

/// The joints of a figure, in the entity's space.
class Solver {
 public:
  explicit Solver(const Attitude& figure) {
    positions[joint::hips] = figure.hips;
    turns[joint::hips] = turn_of(figure.pelvis);
    follow(joint::spine, turn_of(figure.chest * 0.5F));
    follow(joint::chest, turn_of(figure.chest * 0.5F));
    follow(joint::neck, turn_of(figure.head * 0.4F));
    follow(joint::head, turn_of(figure.head * 0.6F));
  }

  void follow(int joint, const Quat& turn) {
    const int parent = rest_joints[joint].parent;
    positions[joint] = positions[parent] + turns[parent] * offset_of(joint);
    turns[joint] = turns[parent] * turn;
  }

  /// At rest a knee points to -Z, for a `sense` of 1, and an elbow the other way.
  void reach(int first, const Attitude::Limb& limb, float sense) {
    follow(first, no_rotation);
    const float upper = glm::length(offset_of(first + 1));
    const float lower = glm::length(offset_of(first + 2));
    const Vec3 toward = glm::normalize(limb.end - positions[first]);
    const float span =
        std::clamp(glm::distance(limb.end, positions[first]), 0.1F, 0.9995F * (upper + lower));
    const Vec3 out = glm::normalize(limb.bend - toward * glm::dot(limb.bend, toward));
    const float along = (upper * upper - lower * lower + span * span) / (2.0F * span);
    const Vec3 middle = toward * along + out * std::sqrt(upper * upper - along * along);
    const Vec3 hinge = glm::cross(toward, out) * sense;
    const auto point = [&](int joint, const Vec3& direction) {
      turns[joint] =
          frame_of(direction, hinge) * glm::conjugate(frame_of(offset_of(joint + 1), {1, 0, 0}));
    };
    point(first, middle);
    point(first + 1, toward * span - middle);
    turns[first + 2] = glm::slerp(turns[first + 1], no_rotation, limb.firm) * turn_of(limb.turn);
  }

  std::array<Vec3, joint::count> positions{};
  std::array<Quat, joint::count> turns{};
};

}  // namespace

Vec3 rest_position(int joint) {
  return rest_joints[joint].position;
}

Vec3 from_shoulder(const Attitude& figure, int side, const Vec3& offset) {
  const Solver solver(figure);
  return solver.positions[joint::chest] +
         solver.turns[joint::chest] * (offset_of(joint::left_arm + 3 * side) + offset);
}

Rig person_skeleton() {
  Rig rig;
  for (std::uint32_t index = 0; const RestJoint& rest : rest_joints) {
    rig.joints.push_back({rest.name, rest.parent, {offset_of(static_cast<int>(index))}});
    Mat4 inverse_bind(1.0F);
    inverse_bind[3] = Vec4(-rest.position, 1.0F);
    rig.bones.push_back({index++, inverse_bind});
  }
  rig.bones.pop_back();  // The grip moves no vertex. What it holds points along the arm.
  rig.joints[joint::grip].rest.rotation = turn_of({-90.0F, 0.0F, 0.0F});
  return rig;
}

Clip clip_of(std::string name, float seconds, int steps,
             const std::function<Attitude(float)>& figure_at) {
  Clip clip{std::move(name), seconds};
  for (std::uint32_t index = 0; index < joint::grip; ++index) {
    clip.tracks.push_back({.channel = Channel::rotation, .target = index});
  }
  clip.tracks.push_back({.channel = Channel::position, .target = joint::hips});
  for (int step = 0; step <= steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    const Attitude figure = figure_at(share);
    Solver solver(figure);
    for (const int side : {0, 1}) {
      solver.reach(joint::left_arm + 3 * side, figure.arms[side], -1.0F);
      solver.reach(joint::left_leg + 3 * side, figure.legs[side], 1.0F);
    }
    for (Track& track : clip.tracks) {
      const int parent = rest_joints[track.target].parent;
      const Quat turn =
          glm::normalize((parent < 0 ? no_rotation : glm::conjugate(solver.turns[parent])) *
                         solver.turns[track.target]);
      track.times.push_back(share * seconds);
      track.values.push_back(track.channel == Channel::position
                                 ? Vec4(figure.hips, 0.0F)
                                 : Vec4(turn.x, turn.y, turn.z, turn.w));
    }
  }
  return clip;
}

}  // namespace sprawl
