#include "animation/bone_map.hpp"

#include "animation/made_rigs.hpp"

namespace sprawl {
namespace {

struct Physique {
  std::array<std::string, 6> limb_names;  ///< "{}" stands for the side.
  std::array<std::string, 2> sides;
  float size = 1.0F;
  Quat facing = no_rotation;
  float droop = 0.0F;  ///< Of the arms below the level, in radians.
  float twist = 0.0F;  ///< Each joint's axes are turned by so much more than the one before.
};

/// Hips, chest, then for each side an arm and a leg of three joints.
Rig made_person(const Physique& build) {
  Rig rig;
  std::vector<Pose> places;
  const auto add = [&](const std::string& name, std::int32_t parent, const Vec3& position) {
    const float twist = build.twist * static_cast<float>(places.size() + 1);
    places.push_back({build.facing * position * build.size,
                      glm::angleAxis(twist, glm::normalize(Vec3(1, 2, 3)))});
    const Pose local = parent < 0 ? places.back() : compose(inverse(places[parent]), places.back());
    rig.joints.push_back({name, parent, {local.position, local.rotation}});
    return static_cast<std::int32_t>(places.size()) - 1;
  };
  add(build.sides[0] + "0", -1, {0, 1, 0});
  add(build.sides[0] + "1", 0, {0, 1.5F, 0});
  for (int side = 0; side < 2; ++side) {
    const float out = side == 0 ? -1.0F : 1.0F;
    std::int32_t parent = 1;
    for (int index = 0; index < 6; ++index) {
      const float along = 0.4F * static_cast<float>(index % 3);
      const Vec3 on_arm(out * (0.2F + along * std::cos(build.droop)),
                        1.5F - along * std::sin(build.droop), 0);
      parent = add(fmt::format(fmt::runtime(build.limb_names[index]), build.sides[side]),
                   index == 3 ? 0 : parent, index < 3 ? on_arm : Vec3(out / 10, 0.9F - along, 0));
    }
  }
  return rig;
}

Rig teacher() {
  Rig rig = made_person(
      {{"{}Arm", "{}ForeArm", "{}Hand", "{}UpLeg", "{}Leg", "{}Foot"}, {"rig:Left", "rig:Right"}});
  Clip clip{"dance", 1.0F, {ramp(Channel::position, 0, 1, {0, 1, 0, 0}, {0, 0.8F, -1, 0})}};
  for (std::uint32_t joint = 0; joint < rig.joints.size(); ++joint) {
    const auto seed = static_cast<float>(joint);
    const Vec4 turn = glm::normalize(Vec4(std::sin(seed), std::cos(3 * seed), 0.5F, 2));
    clip.tracks.push_back(ramp(Channel::rotation, joint, 1, about_z(0), turn));
  }
  rig.clips = {clip};
  return rig;
}

Physique pupil_build() {
  return {{"upper_arm.{}", "forearm.{}", "hand.{}", "thigh.{}", "shin.{}", "foot.{}"},
          {"L", "R"},
          2.0F,
          glm::angleAxis(pi, Vec3(0, 1, 0)),
          0.8F,
          0.7F};
}

/// The pupil is the teacher at twice the size, turned round, so each joint must end up likewise.
void expect_same_dance(Rig pupil, const std::string& pairs) {
  RigStage stage;
  stage.art.rigs = {{"teacher", teacher()}, {"pupil", std::move(pupil)}};
  for (auto& [name, rig] : stage.art.rigs) {
    for (std::uint32_t joint = 0; joint < rig.joints.size(); ++joint) {
      rig.bones.push_back({joint});
    }
  }
  const Entity leader = stage.add({.rig = "teacher", .clip = "dance"});
  const Entity follower =
      stage.add({.rig = "pupil", .clip = "dance", .clips_from = "teacher", .bone_map = pairs});
  stage.run(45);
  for (int joint = 0; joint < 14; ++joint) {
    EXPECT_TRUE(
        near(stage.carried(follower, joint), stage.carried(leader, joint) * Vec3(-2, 2, -2)))
        << joint;
  }
}

TEST(BoneMap, CopesWithOtherNamesAxesSizeStanceAndFacing) {
  expect_same_dance(made_person(pupil_build()), "");
}

TEST(BoneMap, TakesPairsForNamesThatItCannotGuess) {
  Physique build = pupil_build();
  build.limb_names = {"a{}", "b{}", "c{}", "d{}", "e{}", "f{}"};
  build.sides = {"1", "2"};
  const Rig pupil = made_person(build);
  const Rig other = teacher();
  EXPECT_TRUE(BoneMap::between(pupil, other).error().message.contains("no joints could be paired"));
  std::string pairs;
  for (std::size_t joint = 0; joint < pupil.joints.size(); ++joint) {
    pairs += fmt::format(" {} = {},\n", pupil.joints[joint].name, other.joints[joint].name);
  }
  expect_same_dance(pupil, pairs);
}

TEST(BoneMap, LeavesOutAJointOnRequestAndNamesAMistake) {
  const Rig pupil = made_person(pupil_build());
  const Rig other = teacher();
  EXPECT_EQ(BoneMap::between(pupil, other)->leader(4), 4);
  EXPECT_EQ(BoneMap::between(pupil, other, "hand.L=")->leader(4), -1);
  EXPECT_EQ(BoneMap::between(pupil, other, "paw=x").error().message, "the rig has no joint 'paw'");
  EXPECT_EQ(BoneMap::between(pupil, other, "hand.L=x").error().message,
            "the other rig has no joint 'x'");
  EXPECT_FALSE(BoneMap::between(pupil, other, "hand.L"));
}

}  // namespace
}  // namespace sprawl
