#include <gtest/gtest.h>

#include <algorithm>

#include "art/built_in_art.hpp"
#include "art/props.hpp"

namespace sprawl {
namespace {

void for_each_triangle(const Mesh& mesh, const MeshLevel& level, const auto& visit) {
  for (std::uint32_t index = 0; index < level.index_count; index += 3) {
    const std::uint32_t* corners = &mesh.indices.at(level.first_index + index);
    visit(mesh.vertices.at(corners[0]), mesh.vertices.at(corners[1]), mesh.vertices.at(corners[2]));
  }
}

TEST(Art, EveryPrefabButAPropIsSolidAndNamesMeshesThatExist) {
  const Art art = built_in_art();
  Art props;
  add_props(props);
  for (const auto& [name, prefab] : art.prefabs) {
    EXPECT_EQ(prefab.solids.empty(), props.prefabs.contains(name)) << name;
    for (const PrefabNode& node : prefab.nodes) {
      EXPECT_TRUE(art.meshes.contains(node.mesh)) << name;
    }
  }
}

TEST(Art, EachLevelIsCheaperAndReachesFurtherThanTheLast) {
  for (const auto& [name, mesh] : built_in_art().meshes) {
    ASSERT_GE(mesh.levels.size(), name == "cube" ? 1U : 2U) << name;
    for (std::size_t level = 1; level < mesh.levels.size(); ++level) {
      EXPECT_LT(mesh.levels[level].index_count, mesh.levels[level - 1].index_count) << name;
      EXPECT_GT(mesh.levels[level].farthest, mesh.levels[level - 1].farthest) << name;
    }
  }
}

TEST(Art, FacesLookOutwardsAndAgreeWithTheirNormals) {
  for (const auto& [name, mesh] : built_in_art().meshes) {
    for (const MeshLevel& level : mesh.levels) {
      float volume = 0.0F;  // Positive if the fronts look outwards.
      int disagreeing = 0;
      for_each_triangle(
          mesh, level, [&](const Vertex& first, const auto& second, const auto& third) {
            const Vec3 front =
                glm::cross(second.position - first.position, third.position - first.position);
            volume += glm::dot(first.position - Vec3(0, mesh.bounds.centre().y, 0), front) / 6.0F;
            const Vec3 normal(first.normal[0], first.normal[1], first.normal[2]);
            disagreeing += glm::dot(front, normal) > 0.0F ? 0 : 1;
          });
      EXPECT_GT(volume, 0.0F) << name;
      EXPECT_EQ(disagreeing, 0) << name;
    }
  }
}

TEST(Art, TheSedanHasItsStatedSizeAndStandsOnFourWheels) {
  const Art art = built_in_art();
  const Prefab& sedan = art.prefabs.at("sedan");
  const Box body = art.meshes.at(sedan.nodes[0].mesh).bounds;
  EXPECT_NEAR(body.size().z, 4.5F, 0.02F);
  EXPECT_NEAR(body.size().x, 1.8F, 0.2F);  // With its mirrors.
  for (const auto& [name, x, z] : {std::tuple{"wheel_front_left", -0.78F, -1.35F},
                                   {"wheel_front_right", 0.78F, -1.35F},
                                   {"wheel_rear_left", -0.78F, 1.35F},
                                   {"wheel_rear_right", 0.78F, 1.35F}}) {
    const auto wheel = std::ranges::find(sedan.nodes, name, &PrefabNode::name);
    ASSERT_NE(wheel, sedan.nodes.end()) << name;
    EXPECT_EQ(wheel->position, Vec3(x, 0.33F, z));
    EXPECT_NEAR(art.meshes.at(wheel->mesh).bounds.min.y, -0.33F, 1e-4F);
  }
}

TEST(Art, TreesAreThrifty) {
  const Art art = built_in_art();
  for (const std::string_view name : tree_prefabs) {
    const Mesh& mesh = art.meshes.at(std::string(name));
    EXPECT_LE(mesh.levels.front().index_count / 3, 160U) << name;
    EXPECT_LE(mesh.levels.back().index_count / 3, 16U) << name;
  }
}

}  // namespace
}  // namespace sprawl
