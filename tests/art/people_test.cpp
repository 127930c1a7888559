#include <gtest/gtest.h>

#include <algorithm>

#include "animation/humanoid.hpp"
#include "art/made_art.hpp"
#include "art/outfits.hpp"

namespace sprawl {
namespace {

const Rig& rig() {
  return made_art().rigs.at("person");
}

const Clip& clip_named(std::string_view name) {
  return rig().clips.at(std::ranges::find(rig().clips, name, &Clip::name) - rig().clips.begin());
}

std::vector<Mat4> joints_at(std::string_view clip, float seconds) {
  RigPose pose;
  std::vector<Mat4> joints;
  sample_clip(rig(), &clip_named(clip), seconds, pose);
  joint_matrices(rig(), pose, joints);
  return joints;
}

Box box_round(const std::vector<Vec3>& points) {
  Box box;
  for (const Vec3& point : points) {
    box.add(point);
  }
  return box;
}

/// Metres, of the vertex that is furthest from its place in the other pose.
float gap_between(std::string_view ending, std::string_view beginning) {
  const Mesh& mesh = made_art().meshes.at("person");
  const std::vector<Vec3> last = skinned(mesh, ending, clip_named(ending).seconds);
  const std::vector<Vec3> first = skinned(mesh, beginning, 0.0F);
  float gap = 0.0F;
  for (std::size_t index = 0; index < last.size(); ++index) {
    gap = std::max(gap, glm::distance(last[index], first[index]));
  }
  return gap;
}

TEST(People, TheRigIsAHumanoidThatCanBePlayed) {
  EXPECT_TRUE(check_playable(rig()));
  EXPECT_TRUE(is_humanoid(rig()));
  EXPECT_FALSE(std::ranges::contains(find_humanoid(rig()).joints, -1));
}

TEST(People, EachIsSkinnedAndLifeSizeAndTakesATintOnlyInPart) {
  for (const Outfit& outfit : outfits) {
    const std::string name(outfit.name);
    const Mesh& mesh = made_art().meshes.at(made_art().prefabs.at(name).nodes[0].mesh);
    ASSERT_EQ(mesh.skin.size(), mesh.vertices.size()) << name;
    for (const auto& [bones, weights] : mesh.skin) {
      ASSERT_EQ(weights[0] + weights[1] + weights[2] + weights[3], 65535) << name;
      ASSERT_LT(std::ranges::max(bones), rig().bones.size()) << name;
    }
    const Box box = box_round(skinned(mesh, "idle", 0.0F));
    EXPECT_NEAR(box.min.y, 0.0F, 0.01F) << name;
    EXPECT_NEAR(box.max.y, 1.79F, 0.04F) << name;
    const auto painted = std::ranges::count(mesh.vertices, Surface::paint,
                                            [](const Vertex& one) { return one.material.surface; });
    EXPECT_GT(painted, 0) << name;
    EXPECT_LT(painted, std::ssize(mesh.vertices) / 2) << name;
  }
}

TEST(People, LoopsCloseAndClipsLeadIntoEachOther) {
  for (const Clip& clip : rig().clips) {
    if (!std::ranges::contains(std::array{"jump", "throw", "die", "get_up"}, clip.name)) {
      EXPECT_LT(gap_between(clip.name, clip.name), 0.002F) << clip.name;
    }
  }
  for (const auto& [ending, beginning] :
       {std::pair{"jump", "fall"}, {"throw", "idle"}, {"die", "get_up"}, {"get_up", "idle"}}) {
    EXPECT_LT(gap_between(ending, beginning), 0.002F) << ending;
  }
}

TEST(People, AFootOnTheGroundMovesBackAtTheSpeedOfItsClip) {
  const int foot = find_joint(rig(), "left_foot");
  for (const auto& [clip, speed] : {std::pair{"walk", 1.4F},
                                    {"aim_walk", 1.4F},
                                    {"run", 4.0F},
                                    {"flee", 4.0F},
                                    {"sprint", 6.5F}}) {
    const float key = clip_named(clip).seconds / 32.0F;
    const float start = key * (speed < 2.0F ? 5.0F : 2.0F);
    const Vec4 from = joints_at(clip, start)[foot][3];
    const Vec4 to = joints_at(clip, start + 2.0F * key)[foot][3];
    EXPECT_NEAR((to.z - from.z) / (2.0F * key), speed, 0.03F * speed) << clip;
    EXPECT_NEAR(to.y, from.y, 0.01F) << clip;
  }
}

TEST(People, NoClipLeavesTheBoundsOrSinksIntoTheGround) {
  const Mesh& mesh = made_art().meshes.at("person");
  for (const Clip& clip : rig().clips) {
    Box box;
    for (int step = 0; step <= 12; ++step) {
      box.add(box_round(skinned(mesh, clip.name, clip.seconds * static_cast<float>(step) / 12.0F)));
    }
    EXPECT_TRUE(mesh.bounds.contains(box.min) && mesh.bounds.contains(box.max)) << clip.name;
    if (clip.name != "sit" && clip.name != "ride" && clip.name != "tread") {
      EXPECT_GT(box.min.y, -0.05F) << clip.name;
    }
  }
  EXPECT_LT(box_round(skinned(mesh, "die", 9.0F)).max.y, 0.35F);
}

TEST(People, WhatTheGripHoldsPointsWhereTheClipAims) {
  for (const auto& [clip, degrees] :
       {std::pair{"aim", 0.0F}, {"aim_walk", 0.0F}, {"aim_up", 60.0F}, {"aim_down", -60.0F}}) {
    const Vec3 ahead(-joints_at(clip, 0.3F)[find_joint(rig(), "grip")][2]);
    const float angle = glm::radians(degrees);
    EXPECT_LT(glm::distance(ahead, Vec3(0.0F, std::sin(angle), -std::cos(angle))), 0.02F) << clip;
  }
}

}  // namespace

std::vector<Vec3> skinned(const Mesh& mesh, std::string_view clip, float seconds) {
  std::vector<Mat4> bones = joints_at(clip, seconds);
  for (const Bone& bone : rig().bones) {
    bones[bone.joint] *= bone.inverse_bind;
  }
  std::vector<Vec3> points(mesh.vertices.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    const VertexWeights& skin = mesh.skin[index];
    for (int slot = 0; slot < 4; ++slot) {
      if (skin.weights[slot] > 0) {
        points[index] += Vec3(bones[rig().bones[skin.bones[slot]].joint] *
                              Vec4(mesh.vertices[index].position, 1.0F)) *
                         (static_cast<float>(skin.weights[slot]) / 65535.0F);
      }
    }
  }
  return points;
}

}  // namespace sprawl
