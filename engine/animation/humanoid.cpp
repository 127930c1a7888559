#include "animation/humanoid.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "animation/sampling.hpp"

namespace sprawl {
namespace {

using Words = std::vector<std::string>;

/// "mixamorig:LeftUpLeg" gives mixamorig, left, up and leg.
Words words_of(std::string_view name) {
  Words words(1);
  bool after_small = false;
  for (const char letter : name) {
    const bool capital = letter >= 'A' && letter <= 'Z';
    const bool small = letter >= 'a' && letter <= 'z';
    if (!words.back().empty() && !small && (!capital || after_small)) {
      words.emplace_back();
    }
    if (capital || small) {
      words.back() += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    after_small = small;
  }
  return words;
}

class Skeleton {
 public:
  explicit Skeleton(const Rig& rig)
      : rig_(rig), reach_(rig.joints.size()), longest_child_(rig.joints.size(), -1) {
    for (const Joint& joint : rig.joints) {
      names_.push_back(words_of(joint.name));
    }
    for (auto joint = static_cast<std::int32_t>(rig.joints.size()) - 1; joint >= 0; --joint) {
      if (const std::int32_t above = parent(joint);
          above >= 0 && reach_[joint] + 1 >= reach_[above]) {
        reach_[above] = reach_[joint] + 1;
        longest_child_[above] = joint;
      }
    }
  }

  [[nodiscard]] std::int32_t parent(std::int32_t joint) const { return rig_.joints[joint].parent; }
  [[nodiscard]] std::int32_t next(std::int32_t joint) const {
    return joint < 0 ? -1 : longest_child_[joint];
  }

  /// Of those with a word that has one of the `endings`, and on that side unless it is empty, the
  /// one with the longest chain below it. That passes over controls and meshes with like names.
  [[nodiscard]] std::int32_t named(std::initializer_list<std::string_view> endings,
                                   std::string_view side = {}) const {
    const auto is_part = [&](std::string_view word) {
      return std::ranges::any_of(endings, [&](auto ending) { return word.ends_with(ending); });
    };
    const auto is_side = [&](std::string_view word) {
      return word.starts_with(side) || word == side.substr(0, 1);
    };
    std::int32_t best = -1;
    for (std::int32_t joint = 0; std::cmp_less(joint, names_.size()); ++joint) {
      if (std::ranges::any_of(names_[joint], is_part) &&
          std::ranges::any_of(names_[joint], is_side) &&
          (best < 0 || reach_[joint] > reach_[best])) {
        best = joint;
      }
    }
    return best;
  }

  /// The lowest joint at or above both, or -1.
  [[nodiscard]] std::int32_t fork(std::int32_t one, std::int32_t other) const {
    while (one != other && one >= 0 && other >= 0) {
      std::int32_t& later = one > other ? one : other;
      later = parent(later);
    }
    return one == other ? one : -1;
  }

 private:
  const Rig& rig_;
  std::vector<Words> names_;
  std::vector<int> reach_;  ///< The joints in the longest chain below each.
  std::vector<std::int32_t> longest_child_;
};

}  // namespace

Humanoid find_humanoid(const Rig& rig) {
  const Skeleton skeleton(rig);
  Humanoid found;
  auto& joints = found.joints;
  joints.fill(-1);
  const auto set_limb = [&](std::size_t limb, std::int32_t first) {
    joints[limb] = first;
    joints[limb + 1] = skeleton.next(first);
    joints[limb + 2] = skeleton.next(joints[limb + 1]);
  };
  set_limb(Humanoid::left_arm, skeleton.named({"arm"}, "left"));
  set_limb(Humanoid::right_arm, skeleton.named({"arm"}, "right"));
  set_limb(Humanoid::left_leg, skeleton.named({"leg", "thigh"}, "left"));
  set_limb(Humanoid::right_leg, skeleton.named({"leg", "thigh"}, "right"));
  const std::int32_t hips = skeleton.fork(joints[Humanoid::left_leg], joints[Humanoid::right_leg]);
  const std::int32_t chest = skeleton.fork(joints[Humanoid::left_arm], joints[Humanoid::right_arm]);
  joints[Humanoid::hips] = hips;
  if (chest >= 0 && chest != hips) {
    joints[Humanoid::chest] = chest;
    if (hips >= 0 && skeleton.parent(chest) > hips) {
      joints[Humanoid::spine] = skeleton.parent(chest);
    }
  }
  const std::int32_t head = skeleton.named({"head"});
  joints[Humanoid::head] = head >= 0 ? head : skeleton.next(skeleton.named({"neck"}));
  return found;
}

bool is_humanoid(const Rig& rig) {
  const Humanoid parts = find_humanoid(rig);
  RigPose rest;
  sample_clip(rig, nullptr, 0.0F, rest);
  std::vector<Mat4> matrices;
  joint_matrices(rig, rest, matrices);
  Vec3 trunk{};
  for (const std::size_t limb :
       {Humanoid::left_arm, Humanoid::right_arm, Humanoid::left_leg, Humanoid::right_leg}) {
    if (parts.joints[limb] < 0) {
      return false;
    }
    trunk += Vec3(matrices[parts.joints[limb]][3]) * (limb < Humanoid::left_leg ? 1.0F : -1.0F);
  }
  return trunk.y > glm::length(from_above(trunk));
}

}  // namespace sprawl
