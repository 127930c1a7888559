#include "model/cook_model.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "animation/sampling.hpp"
#include "assets/mesh.hpp"
#include "assets/pack.hpp"
#include "assets/texture.hpp"
#include "core/png.hpp"
#include "core/random.hpp"
#include "model/image.hpp"
#include "support/scratch_folder.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

class Models : public testing::Test {
 protected:
  /// Accessor 0 is a triangle that faces +Z, 1 is the times 0 and 2, 2 is six vectors, and 3 is the
  /// two weights -1 and 1.
  void cook_gltf(std::string_view rest) {
    const std::array<float, 31> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0,  0, 0,
                                        0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, -1, 1};
    ASSERT_TRUE(write_file(folder / "a.bin", to_bytes(numbers)));
    ASSERT_TRUE(write_file(folder / "a.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
      "buffers": [{{"uri": "a.bin", "byteLength": 124}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 116}},
                      {{"buffer": 0, "byteOffset": 116, "byteLength": 8}}],
      "accessors": [
        {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}},
        {{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 36}},
        {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6, "byteOffset": 44}},
        {{"bufferView": 1, "componentType": 5126, "type": "SCALAR", "count": 2}}], {}}})",
                                                          rest)));
    cook("a.gltf");
  }

  /// A picture of 3 x 3 texels, which gets lighter to the right and downwards by these steps.
  void write_grey(const char* name, int first, int rightward = 0, int downward = 0) {
    Picture picture{3, 3};
    for (int index = 0; index < 27; ++index) {
      picture.rgb.push_back(first + index / 3 % 3 * rightward + index / 9 * downward);
    }
    ASSERT_TRUE(write_png(folder / name, picture));
  }

  ModelMaterial obj_material(const std::string& lines) {
    EXPECT_TRUE(write_file(folder / "a.mtl", "newmtl a\n" + lines));
    EXPECT_TRUE(
        write_file(folder / "a.obj",
                   "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"));
    cook("a.obj");
    return piece<Mesh>(mesh_piece("a.obj#0")).materials.at(0);
  }

  Texel middle_texel(const ModelMaterial& material, TextureSlot slot) {
    const auto texture =
        piece<Texture>(texture_piece(material.textures.at(std::to_underlying(slot)).texture));
    return from_bytes<std::array<Texel, 9>>(texture.levels.at(0)).value()[4];
  }

  void cook(std::string_view path) {
    const Result<CookedModel> cooked = cook_model(folder.path(), path, jobs);
    ASSERT_TRUE(cooked) << cooked.error().message;
    model = *cooked;
  }

  template <class Piece>
  Piece piece(const std::string& name) {
    return Pack::open(art_pack(folder.path(), model.name)).value().read<Piece>(name).value();
  }

  const PrefabNode& node(std::string_view name) {
    return model.prefab.nodes.at(std::ranges::find(model.prefab.nodes, name, &PrefabNode::name) -
                                 model.prefab.nodes.begin());
  }

  Vec3 placed(const PrefabNode& from, Vec3 point) {
    point = from.position + from.rotation * point * from.scale;
    return from.parent < 0 ? point : placed(model.prefab.nodes[from.parent], point);
  }

  ScratchFolder folder;
  Jobs jobs{1};
  CookedModel model;
};

TEST_F(Models, AMirrorAndAStretchGoIntoTheMesh) {
  cook_gltf(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "nodes": [{"name": "arm", "scale": [-2, 1, 1], "children": [1]},
              {"name": "hand", "mesh": 0, "translation": [1, 0, 0], "scale": [1, 3, 1]}])");
  const Mesh mesh = piece<Mesh>(mesh_piece(node("hand").mesh));
  const auto corner = [&](int index) {
    return placed(node("hand"), mesh.vertices[mesh.indices[index]].position);
  };
  EXPECT_EQ(corner(0) + corner(1) + corner(2), Vec3(-8, 3, 0));
  EXPECT_EQ(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), Vec3(0, 0, 6));
  EXPECT_EQ(mesh.vertices[0].normal[2], 127);
  EXPECT_EQ(model.prefab.nodes[node("hand").parent].name, "arm");
}

TEST_F(Models, NodesOfOneShapeShareAMesh) {
  cook_gltf(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "nodes": [{"name": "a", "mesh": 0}, {"name": "b", "mesh": 0, "scale": [3, 3, 3]}])");
  EXPECT_EQ(node("a").mesh, node("b").mesh);
  EXPECT_FLOAT_EQ(node("b").scale, 3.0F);
  EXPECT_EQ(model.summary.triangles, 2);
  EXPECT_EQ(piece<Mesh>(mesh_piece("a.gltf#collision")).indices.size(), 6);
}

TEST_F(Models, AClipFindsItsNodeAmongNamesakesAndKeepsItsCurve) {
  cook_gltf(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "nodes": [{"name": "a"}, {"name": "a", "mesh": 0, "translation": [0, 5, 0]}],
    "animations": [{"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
                    "samplers": [{"input": 1, "output": 2, "interpolation": "CUBICSPLINE"}]}])");
  const Rig rig = piece<Rig>(rig_piece("a.gltf"));
  ASSERT_TRUE(check_playable(rig));
  const Mesh mesh = piece<Mesh>(mesh_piece(node("a").mesh));
  RigPose pose;
  std::vector<Mat4> joints;
  sample_clip(rig, &rig.clips.at(0), 1.0F, pose);
  joint_matrices(rig, pose, joints);
  const Bone& bone = rig.bones.at(mesh.skin.at(0).bones[0]);
  ASSERT_EQ(mesh.vertices[0].position, Vec3(0, 5, 0));
  // Halfway from 0 to 8 is 4, and an eighth of the first tangent times two seconds adds 1.
  EXPECT_EQ(Vec3(joints[bone.joint] * bone.inverse_bind * Vec4(0, 5, 0, 1)), Vec3(5, 0, 0));
  EXPECT_TRUE(mesh.bounds.contains({9, 0, 0}));
}

TEST_F(Models, AMorphWeightKeepsItsSignAndItsSteps) {
  cook_gltf(R"("nodes": [{"name": "a", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}],
                "weights": [0.5]}],
    "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}],
                    "samplers": [{"input": 1, "output": 3, "interpolation": "STEP"}]}])");
  EXPECT_EQ(model.summary.bounds.max, Vec3(1.5, 1.5, 0));
  EXPECT_EQ(sample_track(piece<Rig>(rig_piece("a.gltf")).clips.at(0).tracks.at(0), 1.9F).x, -1);
  EXPECT_TRUE(piece<Mesh>(mesh_piece(node("a").mesh)).bounds.contains({2, 2, 0}));

  ASSERT_TRUE(write_file(folder / "asset.xml",
                         R"(<asset version="1" model="a.gltf" rig="false" collision="box"/>)"));
  cook(".");
  EXPECT_TRUE(model.prefab.nodes[0].components.empty());
  EXPECT_EQ(piece<Mesh>(mesh_piece(node("a").mesh)).bounds.max, Vec3(1.5, 1.5, 0));
  EXPECT_EQ(node("collision").position, Vec3(0.75, 0.75, 0));
}

TEST_F(Models, AMaterialKeepsItsMeaning) {
  cook_gltf(R"("nodes": [{"name": "a", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "images": [{"uri": "gone.png"}], "samplers": [{"wrapS": 33071, "wrapT": 33648}],
    "textures": [{"source": 0, "sampler": 0}], "extensionsUsed": ["KHR_texture_transform"],
    "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
      "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5},
      "pbrMetallicRoughness": {"roughnessFactor": 0.75, "metallicRoughnessTexture": {"index": 0},
        "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
          {"offset": [0.1, 0.2], "rotation": 1.5707963, "scale": [2, 3]}}}}}])");
  const ModelMaterial material = piece<Mesh>(mesh_piece(node("a").mesh)).materials.at(0);
  EXPECT_EQ(material.alpha, AlphaMode::mask);
  EXPECT_TRUE(material.two_sided);
  EXPECT_EQ(Vec4(material.alpha_cutoff, material.roughness, material.normal_scale,
                 material.occlusion_strength),
            Vec4(0.25, 0.75, 2, 0.5));
  const TextureUse& colour = material.textures[0];
  EXPECT_EQ(colour.wrap, (std::array{Wrap::clamp, Wrap::mirror}));
  EXPECT_LT(glm::distance(colour.transform[0], Vec3(0, 3, 0.1)), 1e-5F);
  EXPECT_LT(glm::distance(colour.transform[1], Vec3(-2, 0, 0.2)), 1e-5F);
  EXPECT_TRUE(piece<Texture>(texture_piece(colour.texture)).srgb);
  EXPECT_FALSE(piece<Texture>(texture_piece(material.textures[1].texture)).srgb);
}

TEST_F(Models, ABumpMapBecomesNormalsThatLeanDownhill) {
  write_grey("bump.png", 0, 64, 32);  // Slopes of 1 and a half, with white four texels high.
  const Texel texel = middle_texel(obj_material("map_Bump -bm 1 bump.png\n"), TextureSlot::normal);
  const Vec3 normal = Vec3(texel[0], texel[1], texel[2]) / 127.5F - 1.0F;
  EXPECT_LT(glm::distance(normal, Vec3(-2, 1, 2) / 3.0F), 0.01F);  // Green is up the picture.
}

TEST_F(Models, SeparateMapsOfRoughnessAndMetalAreJoined) {
  write_grey("rough.png", 60);
  write_grey("metal.png", 200);
  for (const char* lines :
       {"map_Pr rough.png\nmap_Pm metal.png\n", "map_Ns rough.png\nmap_Pm metal.png\n"}) {
    const ModelMaterial material = obj_material(lines);
    EXPECT_EQ(middle_texel(material, TextureSlot::metal_roughness), (Texel{255, 60, 200, 255}));
    EXPECT_EQ(Vec2(material.roughness, material.metallic), Vec2(1.0F)) << lines;
  }
  EXPECT_EQ(obj_material("map_Pr rough.png\n").metallic, 0.0F);
  const ModelMaterial plain = obj_material("Pr 0.25\nPm 0.5\n");
  EXPECT_EQ(Vec2(plain.roughness, plain.metallic), Vec2(0.25F, 0.5F));
}

TEST_F(Models, AnOpacityMapMasks) {
  write_grey("colour.png", 90);
  write_grey("holes.png", 30);
  const ModelMaterial material = obj_material("map_Kd colour.png\nmap_d holes.png\n");
  EXPECT_EQ(material.alpha, AlphaMode::mask);
  EXPECT_EQ(middle_texel(material, TextureSlot::base_colour), (Texel{90, 90, 90, 30}));
}

TEST_F(Models, ADenseMeshGetsLevelsAndIsCookedOnce) {
  constexpr int side = 40;
  std::string text;
  for (int index = 0; index < side * side; ++index) {
    const int x = index % side;
    const int z = index / side;
    text += fmt::format("v {} {} {}\n", x, std::sin(x / 8.0) * std::cos(z / 8.0) * 3.0, z);
    if (x > 0 && z > 0) {
      text += fmt::format("f -1 -{} -{} -2\n", side + 1, side + 2);
    }
  }
  ASSERT_TRUE(write_file(folder / "hill.obj", text));
  cook("hill.obj");
  const std::vector<MeshLevel> levels = piece<Mesh>(mesh_piece("hill.obj#0")).levels;
  ASSERT_EQ(levels.size(), 4);
  EXPECT_EQ(levels[0].index_count, 39 * 39 * 6);
  EXPECT_LT(levels[3].index_count, levels[0].index_count / 20);
  EXPECT_TRUE(std::ranges::is_sorted(levels, {}, &MeshLevel::farthest));
  EXPECT_TRUE(model.changed);

  ASSERT_TRUE(write_file(folder / "hill.obj", text));
  cook("hill.obj");
  EXPECT_FALSE(model.changed);

  ASSERT_TRUE(
      write_file(folder / "asset.xml", R"(<asset version="1" model="hill.obj" lods="false"/>)"));
  cook("asset.xml");
  EXPECT_EQ(piece<Mesh>(mesh_piece("asset.xml#0")).levels.size(), 1);
}

/// 2,700 square leaves of 0.2 m on a ball of 3 m radius. With no `tilt` they are upright.
std::string leafy_ball(float tilt) {
  Random random(1);
  std::string text = "mtllib a.mtl\nusemtl a\nvt 0 0\n";
  for (int leaf = 0; leaf < 2700; ++leaf) {
    const Quat turn = glm::angleAxis(random.between(0, 2 * pi), Vec3(0, 1, 0));
    const Vec3 centre =
        turn * (glm::angleAxis(std::asin(random.between(-1, 1)), Vec3(1, 0, 0)) * Vec3(0, 0, 3));
    const Quat lie = turn * glm::angleAxis(random.between(-tilt, tilt), Vec3(1, 0, 0));
    for (const Vec3 corner : {Vec3(-1, -1, 0), Vec3(1, -1, 0), Vec3(1, 1, 0), Vec3(-1, 1, 0)}) {
      const Vec3 place = centre + lie * corner * 0.1F;
      text += fmt::format("v {} {} {}\n", place.x, place.y, place.z);
    }
    text += "f -4/1 -3/1 -2/1 -1/1\n";
  }
  return text;
}

/// Of a level's triangles in each eighth of space.
std::array<float, 8> areas_round_the_origin(const Mesh& mesh, const MeshLevel& level) {
  std::array<float, 8> areas{};
  for (std::uint32_t first = 0; first < level.index_count; first += 3) {
    const auto corner = [&](int index) {
      return mesh.vertices[mesh.indices[level.first_index + first + index]].position;
    };
    const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3.0F;
    areas[(middle.x > 0 ? 1 : 0) + (middle.y > 0 ? 2 : 0) + (middle.z > 0 ? 4 : 0)] +=
        glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2.0F;
  }
  return areas;
}

TEST_F(Models, ACrownsLevelsHaveFewerLeavesButCoverAsMuchAllRound) {
  write_grey("mask.png", 200);
  ASSERT_TRUE(write_file(folder / "a.mtl", "newmtl a\nmap_d mask.png\n"));
  ASSERT_TRUE(write_file(folder / "tree.obj", leafy_ball(1.5F)));
  cook("tree.obj");
  const auto tree = piece<Mesh>(mesh_piece("tree.obj#0"));
  ASSERT_EQ(tree.levels.size(), 4);
  EXPECT_TRUE(std::ranges::is_sorted(tree.levels, {}, &MeshLevel::farthest));
  constexpr float eighth = 2700 * 0.2F * 0.2F / 8;
  for (std::uint32_t leaves = 2700; const MeshLevel& level : tree.levels) {
    EXPECT_EQ(level.index_count, 6 * std::exchange(leaves, leaves / 3));
    for (const float area : areas_round_the_origin(tree, level)) {
      EXPECT_NEAR(area, eighth, 0.3F * eighth);
    }
  }
  EXPECT_LT(tree.bounds.max.y, 3.4F);
}

TEST_F(Models, UprightPanesAreNotTakenForLeaves) {
  write_grey("mask.png", 200);
  ASSERT_TRUE(write_file(folder / "a.mtl", "newmtl a\nmap_d mask.png\n"));
  ASSERT_TRUE(write_file(folder / "dome.obj", leafy_ball(0.0F)));
  cook("dome.obj");
  EXPECT_LE(piece<Mesh>(mesh_piece("dome.obj#0")).vertices.size(), 4 * 2700);
}

}  // namespace
}  // namespace sprawl
