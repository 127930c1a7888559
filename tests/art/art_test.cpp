#include <gtest/gtest.h>

#include <algorithm>

#include "art/made_art.hpp"
#include "art/stencil.hpp"
#include "art/trees.hpp"
#include "assets/leaves.hpp"
#include "cook/built_in_content.hpp"
#include "core/jobs.hpp"
#include "prefab/declarations.hpp"
#include "prefab/prefab_edits.hpp"

namespace sprawl {
namespace {

void for_each_triangle(const Mesh& mesh, const MeshLevel& level, const auto& visit) {
  for (std::uint32_t index = 0; index < level.index_count; index += 3) {
    const std::uint32_t* corners = &mesh.indices.at(level.first_index + index);
    visit(mesh.vertices.at(corners[0]), mesh.vertices.at(corners[1]), mesh.vertices.at(corners[2]));
  }
}

constexpr std::array cars{"sedan", "hatchback", "sports_car", "suv", "pickup",
                          "van",   "taxi",      "police_car", "bus"};

std::size_t triangles(const Mesh& mesh, std::size_t level) {
  return mesh.levels.at(level).index_count / 3;
}

/// The height of the highest triangle of the finest level above or below a place.
float roof_over(const Mesh& mesh, const Vec2& place) {
  float roof = -1.0F;
  for_each_triangle(
      mesh, mesh.levels[0], [&](const auto& first, const auto& second, const auto& third) {
        const Vec2 one = from_above(first.position) - place;
        const Vec2 two = from_above(second.position) - place;
        const Vec2 three = from_above(third.position) - place;
        const Vec3 shares(cross(two, three), cross(three, one), cross(one, two));
        if (const float sum = shares.x + shares.y + shares.z;
            sum < -1e-6F && std::max({shares.x, shares.y, shares.z}) <= 0.0F) {
          roof = std::max(roof, glm::dot(shares / sum, Vec3(first.position.y, second.position.y,
                                                            third.position.y)));
        }
      });
  return roof;
}

TEST(Art, ADecalCoversItsOutlineAndACutLeavesTheRest) {
  const auto area = [](const Faces& faces) {
    float sum = 0.0F;
    for (const Face& face : faces) {
      sum += glm::length(area_vector(face)) / 2.0F;
    }
    return sum;
  };
  const Faces cube = block(Vec3(-1.0F), Vec3(1.0F), {});
  const Outline overhanging{{0.0F, 0.0F}, {2.0F, 0.0F}, {0.0F, 1.0F}};  // 0.75 of it is on a side.
  for (const auto& [from, covered] :
       {std::pair{From::front, 0.75F}, {From::top, 0.75F}, {From::sides, 1.5F}}) {
    EXPECT_NEAR(area(decal(cube, {from, overhanging}, {})), covered, 1e-4F);
    EXPECT_NEAR(area(cut(cube, {from, overhanging})), 24.0F - covered, 1e-4F);
  }
}

TEST(Art, EachCarStandsOnItsWheelsAndIsAsLargeAsItsChassis) {
  for (const char* name : cars) {
    const Prefab& car = made_art().prefabs.at(name);
    const std::vector<double>& size = find_field(car.nodes[0], "chassis", "size")->numbers;
    const Box body = made_art().meshes.at(name).bounds;
    EXPECT_NEAR(body.size().x, size[0] + 0.2, 0.3) << name;  // With its mirrors.
    EXPECT_NEAR(body.max.y, size[1], 0.2) << name;
    EXPECT_NEAR(body.size().z, size[2], 0.2) << name;
    int wheels = 0;
    for (const PrefabNode& node : car.nodes) {
      if (node.name.starts_with("wheel_")) {
        ++wheels;
        EXPECT_NEAR(node.position.y, made_art().meshes.at(node.mesh).bounds.max.y * node.scale,
                    0.015F)
            << name;
      }
    }
    EXPECT_EQ(wheels, 4) << name;
  }
}

TEST(Art, NobodyInASeatShowsThroughTheRoof) {
  const Mesh& person = made_art().meshes.at("police_officer");  // With the highest hat.
  std::vector<Vec3> top = skinned(person, "sit", 0.0F);
  std::ranges::sort(top, std::greater(), [](const Vec3& point) { return point.y; });
  top.resize(24);
  for (const char* name : cars) {
    for (const PrefabNode& node : made_art().prefabs.at(name).nodes) {
      float room = 9.0F;
      for (const Vec3& point : node.name.starts_with("seat_") ? top : std::vector<Vec3>()) {
        const Vec3 head = node.position + point;
        room = std::min(room, roof_over(made_art().meshes.at(name), from_above(head)) - head.y);
      }
      EXPECT_GT(room, 0.0F) << name << " " << node.name;
    }
  }
}

TEST(Art, AWreckHasNoPaintGlassOrLampsLeft) {
  int wrecks = 0;
  for (const auto& [name, mesh] : made_art().meshes) {
    if (name.ends_with("_wrecked")) {
      ++wrecks;
      EXPECT_TRUE(std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) {
        return vertex.material.surface == Surface::matte;
      })) << name;
    }
  }
  EXPECT_GE(wrecks, 12);
}

TEST(Art, WhatComesInHundredsIsThrifty) {
  for (const auto& [name, mesh] : made_art().meshes) {
    if (!mesh.skin.empty() || std::ranges::contains(cars, name)) {
      EXPECT_LE(triangles(mesh, 0), 2400U) << name;
      EXPECT_LE(triangles(mesh, 1), 700U) << name;
      EXPECT_LE(triangles(mesh, 2), 130U) << name;
    }
  }
}

TEST(Art, EachLevelIsCheaperAndReachesFurtherThanTheLast) {
  for (const auto& [name, mesh] : made_art().meshes) {
    ASSERT_GE(mesh.levels.size(), name == "cube" ? 1U : 2U) << name;
    for (std::size_t level = 1; level < mesh.levels.size(); ++level) {
      EXPECT_LT(mesh.levels[level].index_count, mesh.levels[level - 1].index_count) << name;
      EXPECT_GT(mesh.levels[level].farthest, mesh.levels[level - 1].farthest) << name;
    }
  }
}

TEST(Art, FacesLookOutwardsAndAgreeWithTheirNormals) {
  for (const auto& [name, mesh] : made_art().meshes) {
    if (std::ranges::any_of(mesh.vertices, is_leaf_card)) {
      continue;  // Leaves have two sides, and take the normals of their crown.
    }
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
  const Art& art = made_art();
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
    EXPECT_NEAR(art.meshes.at(wheel->mesh).bounds.min.y, -0.33F, 0.01F);
  }
}

TEST(Art, TreesAreThrifty) {
  const Art& art = made_art();
  for (const auto& [name, family] : species_names) {
    const Mesh& mesh = art.meshes.at(std::string(name));
    EXPECT_LE(triangles(mesh, 0), 2400U) << name;
    EXPECT_LE(triangles(mesh, 1), 700U) << name;
    EXPECT_LE(triangles(mesh, 2), 170U) << name;
  }
}

}  // namespace

const Art& made_art() {
  static const Art art = [] {
    Jobs jobs(1);
    return built_in_content(read_schemas({}, jobs).value().all).value();
  }();
  return art;
}

}  // namespace sprawl
