// Rigs for tests, and a scene that plays them.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "animation/animator.hpp"
#include "animation/postures.hpp"
#include "assets/art_source.hpp"
#include "scene/scene.hpp"

namespace sprawl {

inline testing::AssertionResult near(const Vec3& found, const Vec3& wanted, float error = 1e-4F) {
  if (glm::distance(found, wanted) <= error) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << fmt::format("({}, {}, {}) is not ({}, {}, {})", found.x,
                                                    found.y, found.z, wanted.x, wanted.y, wanted.z);
}

inline Vec4 about_z(float angle) {
  return {0.0F, 0.0F, std::sin(angle / 2), std::cos(angle / 2)};
}

inline Track ramp(Channel channel, std::uint32_t target, float seconds, Vec4 from, Vec4 to) {
  return {channel, Interpolation::linear, target, {0.0F, seconds}, {from, to}};
}

/// Two joints along +X, a metre apart. In "bend" the shoulder turns 0.5 rad/s and the elbow
/// 1 rad/s, for 2 s. "lift" raises it 1 m/s for 4 s, and "swell" takes the weight to 1 in 1 s.
inline Rig made_arm() {
  Mat4 from_elbow(1.0F);
  from_elbow[3].x = -1.0F;
  return {.joints = {{"shoulder"}, {"elbow", 0, {{1, 0, 0}}}},
          .bones = {{0}, {1, from_elbow}},
          .morph_weights = {0.25F},
          .clips = {{"bend",
                     2.0F,
                     {ramp(Channel::rotation, 0, 2.0F, about_z(0), about_z(1)),
                      ramp(Channel::rotation, 1, 2.0F, about_z(0), about_z(2))}},
                    {"lift", 4.0F, {ramp(Channel::position, 0, 4.0F, {}, {0, 4, 0, 0})}},
                    {"swell", 1.0F, {ramp(Channel::morph_weight, 0, 1.0F, {}, {1, 0, 0, 0})}}}};
}

struct MadeRigs : ArtSource {
  std::map<std::string, Rig, std::less<>> rigs{{"arm", made_arm()}};

  [[nodiscard]] Result<Mesh> mesh(std::string_view /*name*/) const override { return fail("none"); }
  [[nodiscard]] Result<Prefab> prefab(std::string_view /*name*/) const override {
    return fail("none");
  }
  [[nodiscard]] Result<Texture> texture(std::string_view /*name*/) const override {
    return fail("none");
  }
  [[nodiscard]] Result<Rig> rig(std::string_view name) const override {
    const auto found = rigs.find(name);
    return found != rigs.end() ? Result<Rig>(found->second) : fail("there is no rig '{}'", name);
  }
};

struct RigStage {
  RigStage() { add_animation(scene, &art); }

  Entity add(const Animator& animator, const Vec3& position = {}) {
    const Entity entity = scene.create({.pose = {position}});
    scene.add(entity, animator);
    return entity;
  }
  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      scene.tick();
    }
  }
  /// Where a bone takes a point of the mesh.
  Vec3 carried(Entity entity, int bone, const Vec3& point = {}, float fraction = 1.0F) {
    update_postures(scene, {.fraction = fraction});
    return {posture_of(scene, entity)->bones.at(bone) * Vec4(point, 1.0F)};
  }
  float height(Entity entity) { return carried(entity, 0).y; }

  MadeRigs art;
  Jobs jobs{2};
  Scene scene{jobs};
};

}  // namespace sprawl
