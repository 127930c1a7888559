// The skeleton that all built-in people share, and poses given by where the hands and feet are.
#pragma once

#include <array>
#include <functional>

#include "assets/rig.hpp"

namespace sprawl {

namespace joint {
/// A limb is three joints in a row.
enum Index : std::uint8_t {
  hips,
  spine,
  chest,
  neck,
  head,
  left_arm,
  right_arm = left_arm + 3,
  left_leg = right_arm + 3,
  right_leg = left_leg + 3,
  grip = right_leg + 3,
  count
};
}  // namespace joint

/// In the entity's space, standing with the arms down.
[[nodiscard]] Vec3 rest_position(int joint);

/// Places are in the entity's space. Turns are degrees, as a prefab's node has them.
struct Attitude {
  struct Limb {
    Vec3 end{};      ///< The wrist or the ankle.
    Vec3 bend{};     ///< The way that the elbow or the knee points.
    Vec3 turn{};     ///< Of the hand or the foot.
    float firm = 0;  ///< At 1 `turn` is on the entity's axes, and at 0 on those of the limb.
  };

  Vec3 hips{};
  Vec3 pelvis{};
  Vec3 chest{};              ///< From the pelvis.
  Vec3 head{};               ///< From the chest.
  std::array<Limb, 2> arms;  ///< Left, right.
  std::array<Limb, 2> legs;
};

/// From the chest's axes at the left (0) or the right (1) shoulder, to the entity's space.
[[nodiscard]] Vec3 from_shoulder(const Attitude& figure, int side, const Vec3& offset);

/// With no clips.
[[nodiscard]] Rig person_skeleton();

/// Samples `figure_at`, which takes the share of the clip from 0 to 1, at `steps` + 1 keys.
[[nodiscard]] Clip clip_of(std::string name, float seconds, int steps,
                           const std::function<Attitude(float)>& figure_at);

}  // namespace sprawl
