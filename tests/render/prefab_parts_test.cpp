// Which meshes of a prefab are drawn where it is only scenery.
#include "render/prefab_parts.hpp"

#include <gtest/gtest.h>

#include <set>

namespace sprawl {
namespace {

TEST(PrefabParts, AreThoseOfTheFirstStateTheFinestLevelAndTheQuality) {
  const auto child = [](const std::string& mesh, const PrefabComponent& component) {
    return PrefabNode{.parent = 0, .position = {1, 0, 0}, .mesh = mesh, .components = {component}};
  };
  const Prefab house{
      {{.scale = 2.0F, .components = {{"switch", {{"state", {}, "whole"}}}, {"lod"}, {"body"}}},
       child("walls", {"switch_case", {{"states", {}, "whole"}}}),
       child("rubble", {"switch_case", {{"states", {}, "wrecked"}}}),
       child("far", {"lod_case", {{"from", {2}}}}),
       child("unseen", {"render", {{"mesh", {}, "unseen"}, {"visible", {0}}}}),
       child("gutter", {"quality", {{"from", {}, "ultra"}}})}};
  const auto shown = [&](Quality quality) {
    std::set<std::string> meshes;
    const std::vector<PrefabPart> parts = parts_of(house, quality).value();
    for (const PrefabPart& part : parts) {
      meshes.insert(part.mesh);
      EXPECT_EQ(part.pose.position, Vec3(2, 0, 0));
    }
    return meshes;
  };
  EXPECT_EQ(shown(Quality::medium), std::set<std::string>{"walls"});
  EXPECT_EQ(shown(Quality::ultra), (std::set<std::string>{"gutter", "walls"}));
}

}  // namespace
}  // namespace sprawl
