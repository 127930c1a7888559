#include <complex>

#include "animation/attachments.hpp"
#include "animation/made_rigs.hpp"
#include "animation/sampling.hpp"
#include "scene/actions.hpp"

namespace sprawl {
namespace {

TEST(Tracks, StepsHoldAndLinesMixAndBothStopAtTheirEnds) {
  Track track{Channel::position, Interpolation::step, 0, {1, 2, 4}, {Vec4(5), Vec4(7), Vec4(-1)}};
  for (const auto& [time, value] : {std::pair(0.0F, 5), {1.99F, 5}, {2.0F, 7}, {9.0F, -1}}) {
    EXPECT_EQ(sample_track(track, time).x, value);
  }
  track.interpolation = Interpolation::linear;
  for (const auto& [time, value] : {std::pair(0.0F, 5), {1.5F, 6}, {2.5F, 5}, {9.0F, -1}}) {
    EXPECT_FLOAT_EQ(sample_track(track, time).x, value);
  }
}

TEST(Tracks, ACubicTrackGivesBackThePolynomialThatItsKeysCameFrom) {
  const auto curve = [](float time) { return time * time * time - 4 * time + 1; };
  Track track{Channel::position, Interpolation::cubic, 0, {0.5F, 1.0F, 3.0F}};
  for (const float time : track.times) {
    const Vec4 slope(3 * time * time - 4);
    track.values.insert(track.values.end(), {slope, Vec4(curve(time)), slope});
  }
  track.values.front() = track.values.back() = Vec4(99);  // glTF never uses these two.
  for (const float time : {0.5F, 0.7F, 1.3F, 2.9F, 3.0F}) {
    EXPECT_NEAR(sample_track(track, time).y, curve(time), 1e-4);
  }
}

TEST(Tracks, RotationsTurnEvenlyAndTheShorterWay) {
  const Vec4 found = sample_track(ramp(Channel::rotation, 0, 1, about_z(0), -about_z(3)), 0.25F);
  EXPECT_NEAR(2 * std::atan(found.z / found.w), 0.75, 1e-5);
}

TEST(Postures, SkinnedPositionsMatchTheGeometryOfATwoLinkArm) {
  RigStage stage;
  const Entity arm = stage.add({.rig = "arm", .clip = "bend"}, {50, 0, 0});
  const Entity mesh = stage.scene.create({.parent = arm});
  const std::complex<double> vertex(1.4, 0.2);
  for (int round = 1; round <= 6; ++round) {
    stage.run(35);
    const double time = std::fmod((35 * round - 0.75) / 60, 2.0);
    const auto shoulder = std::polar(1.0, time / 2);
    const auto wanted =
        shoulder * (0.3 * vertex + 0.7 * (1.0 + std::polar(1.0, time) * (vertex - 1.0)));
    const Vec3 point(vertex.real(), vertex.imag(), 0.1);
    EXPECT_TRUE(near(
        0.3F * stage.carried(mesh, 0, point, 0.25F) + 0.7F * stage.carried(mesh, 1, point, 0.25F),
        Vec3(wanted.real(), wanted.imag(), 0.1)));
  }
}

TEST(Postures, JointsStretchAndMirror) {
  RigStage stage;
  stage.art.rigs["arm"].clips[0].tracks = {ramp(Channel::scale, 0, 2, Vec4(1), {5, -3, 1, 0})};
  const Entity arm = stage.add({.rig = "arm", .clip = "bend"});
  stage.run(60);
  EXPECT_TRUE(near(stage.carried(arm, 1, {2, 1, 1}), {6, -1, 1}));
}

TEST(Animator, AClipThatPlaysOnceStartsWhenItIsAddedAndThenCostsNothing) {
  RigStage stage;
  stage.run(100);
  const Entity arm = stage.add({.rig = "arm", .clip = "swell", .loop = false});
  stage.run(30);
  update_postures(stage.scene);
  EXPECT_FLOAT_EQ(posture_of(stage.scene, arm)->morph_weights[0], 0.5F);
  stage.run(100);
  EXPECT_EQ(update_postures(stage.scene).size(), 1U);
  EXPECT_EQ(posture_of(stage.scene, arm)->morph_weights[0], 1.0F);
  stage.run(1);
  EXPECT_TRUE(update_postures(stage.scene).empty());
}

TEST(Animator, StopsAndChangesSpeedWithoutAJump) {
  RigStage stage;
  const Entity arm = stage.add({.rig = "arm", .clip = "lift"});
  stage.run(60);
  set_playing(stage.scene, arm, false);
  stage.run(60);
  EXPECT_FLOAT_EQ(stage.height(arm), 1.0F);
  set_playing(stage.scene, arm, true);
  stage.run(30);
  set_clip_speed(stage.scene, arm, -2.0F);
  stage.run(60);
  EXPECT_FLOAT_EQ(stage.height(arm), 3.5F);
  play_clip(stage.scene, arm, "lift", {.loop = false, .speed = -1});
  stage.run(60);
  EXPECT_FLOAT_EQ(stage.height(arm), 3.0F);
}

TEST(Animator, ABlendedClipKeepsInStep) {
  RigStage stage;
  const Entity arm =
      stage.add({.rig = "arm", .clip = "bend", .blend_clip = "lift", .blend = 0.25F});
  stage.run(60);  // Half of each.
  const float angle = 0.75F * 0.5F;
  EXPECT_TRUE(near(stage.carried(arm, 0, {1, 0, 0}), {std::cos(angle), std::sin(angle) + 0.5F, 0}));
}

TEST(Animator, TheOldClipPlaysOnWhileItFades) {
  RigStage stage;
  const Entity arm = stage.add({.rig = "arm", .clip = "lift"});
  stage.run(60);
  play_clip(stage.scene, arm, "swell", {.fade = 2.0F});
  EXPECT_FLOAT_EQ(stage.height(arm), 1.0F);
  stage.run(30);
  EXPECT_FLOAT_EQ(stage.height(arm), 0.75F * 1.5F);
  EXPECT_FLOAT_EQ(posture_of(stage.scene, arm)->morph_weights[0], 0.75F * 0.25F + 0.25F * 0.5F);
  stage.run(90);
  EXPECT_EQ(stage.height(arm), 0.0F);
}

TEST(Animator, WhatIsMissingOrUnsoundStaysAtRestUntilItIsReloaded) {
  RigStage stage;
  stage.art.rigs["broken"] = made_arm();
  stage.art.rigs["broken"].clips[0].tracks[0].target = 2;
  const Entity no_clip = stage.add({.rig = "arm", .clip = "wave"});
  const Entity no_rig = stage.add({.rig = "leg", .clip = "lift"});
  const Entity broken = stage.add({.rig = "broken", .clip = "bend"});
  stage.run(60);
  EXPECT_TRUE(near(stage.carried(no_clip, 1, {2, 0, 0}), {2, 0, 0}));
  EXPECT_EQ(posture_of(stage.scene, no_rig), nullptr);
  EXPECT_EQ(posture_of(stage.scene, broken), nullptr);
  stage.art.rigs["leg"] = made_arm();
  reload_rigs(stage.scene, &stage.art);
  EXPECT_FLOAT_EQ(stage.height(no_rig), 1.0F);
}

TEST(Postures, FarOnesAreUpdatedLessOftenAndTheHashNeverKnows) {
  std::array<RigStage, 2> stages;
  std::map<float, int> updates;
  for (RigStage& stage : stages) {
    for (const float distance : {10.0F, 130.0F, 5000.0F}) {
      const Entity arm = stage.add({.rig = "arm", .clip = "bend"}, {distance, 0, 0});
      stage.scene.add(stage.scene.create({.parent = arm}), Attachment{"elbow"});
    }
  }
  Scene& watched = stages[0].scene;
  update_postures(watched);
  for (int tick = 0; tick < 120; ++tick) {
    stages[0].run(1);
    stages[1].run(1);
    for (const Entity entity : update_postures(watched, {.viewer = Vec3()})) {
      ++updates[watched.transforms().world(entity).position.x];
    }
  }
  EXPECT_EQ(updates, (std::map<float, int>{{10, 120}, {130, 30}, {5000, 10}}));
  EXPECT_EQ(watched.state_hash(), stages[1].scene.state_hash());
}

TEST(Attachment, FollowsItsJointAndRestsWithIt) {
  RigStage stage;
  const Entity arm = stage.add({.rig = "arm", .clip = "bend", .loop = false}, {0, 0, 7});
  const Entity holder = stage.scene.create({{{3, 3, 3}, no_rotation, 2.0F}, arm});
  const Entity torch = stage.scene.create({.parent = holder});
  stage.scene.add(torch, Attachment{"elbow", {0.5F, 0, 0}});
  stage.run(60);
  const auto wanted = std::polar(1.0F, 0.5F) + std::polar(0.5F, 1.5F);
  const Pose pose = stage.scene.transforms().world(torch);
  EXPECT_TRUE(near(pose.position, {wanted.real(), wanted.imag(), 7}));
  EXPECT_TRUE(near(pose.up(), {-std::sin(1.5F), std::cos(1.5F), 0}));
  stage.run(70);
  EXPECT_EQ(stage.scene.transforms().recomputed(), 0U);
  play_clip(stage.scene, arm, "lift");
  stage.run(60);
  EXPECT_TRUE(near(stage.scene.transforms().world(torch).position, {1.5F, 1, 7}));
}

TEST(Animator, ActionsStartAndStopIt) {
  RigStage stage;
  const Entity arm = stage.add({.rig = "arm"});
  stage.scene.add(stage.scene.create({.parent = arm}), Action{.verb = Verb::play, .value = "lift"});
  stage.scene.add(stage.scene.create({.parent = arm}), Action{.delay = 1.5F, .verb = Verb::stop});
  stage.run(200);
  EXPECT_FLOAT_EQ(stage.height(arm), 1.5F);
}

}  // namespace
}  // namespace sprawl
