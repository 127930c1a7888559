// Plays published models, and checks them against their files, read here with none of the engine.
#include <nlohmann/json.hpp>

#include <fstream>
#include <iterator>
#include <ranges>

#include "animation/humanoid.hpp"
#include "animation/made_rigs.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "world/cooked_asset.hpp"

namespace sprawl {
namespace {

using Json = nlohmann::json;
using Matrix = glm::dmat4;

/// Enough of glTF for a GLB whose first mesh is skinned by its first skin, with linear tracks.
class Glb {
 public:
  explicit Glb(const Path& path) {
    std::ifstream file(path, std::ios::binary);
    bytes_.assign(std::istreambuf_iterator<char>(file), {});
    const std::size_t length = read<std::uint32_t>(12);
    json_ = Json::parse(bytes_.substr(20, length));
    bytes_.erase(0, 28 + length);
  }

  /// Of every 16th vertex.
  [[nodiscard]] std::vector<Vec3> skinned(int clip, double time) const {
    const Json& skin = json_["skins"][0];
    std::vector<Matrix> bones;
    for (const int node : skin["joints"]) {
      bones.push_back(world(node, json_["animations"][clip], time) *
                      Matrix(item<Mat4>(skin["inverseBindMatrices"], bones.size())));
    }
    const Json& streams = json_["meshes"][0]["primitives"][0]["attributes"];
    std::vector<Vec3> points;
    for (std::size_t vertex = 0; vertex < count(streams["POSITION"]); vertex += 16) {
      const auto joints = item<std::array<std::uint16_t, 4>>(streams["JOINTS_0"], vertex);
      const glm::dvec4 rest(item<Vec3>(streams["POSITION"], vertex), 1.0);
      glm::dvec4 sum{};
      for (int slot = 0; slot < 4; ++slot) {
        sum += bones[joints[slot]] * rest * double{item<Vec4>(streams["WEIGHTS_0"], vertex)[slot]};
      }
      points.emplace_back(sum);
    }
    return points;
  }

 private:
  template <class Value>
  [[nodiscard]] Value read(std::size_t offset) const {
    Value value{};
    std::memcpy(static_cast<void*>(&value), &bytes_.at(offset), sizeof value);
    return value;
  }
  [[nodiscard]] std::size_t count(int accessor) const {
    return json_["accessors"][accessor]["count"];
  }
  template <class Value>
  [[nodiscard]] Value item(int accessor, std::size_t index) const {
    const Json& of = json_["accessors"][accessor];
    const Json& view = json_["bufferViews"][of["bufferView"].get<int>()];
    return read<Value>(view.value("byteOffset", 0UZ) + of.value("byteOffset", 0UZ) +
                       index * view.value("byteStride", sizeof(Value)));
  }

  [[nodiscard]] Json sample(const Json& sampler, bool is_rotation, double time) const {
    std::size_t key = 0;
    while (key + 2 < count(sampler["input"]) && item<float>(sampler["input"], key + 1) <= time) {
      ++key;
    }
    const double start = item<float>(sampler["input"], key);
    const double share = (time - start) / (item<float>(sampler["input"], key + 1) - start);
    if (!is_rotation) {
      const DVec3 mixed = glm::mix(DVec3(item<Vec3>(sampler["output"], key)),
                                   DVec3(item<Vec3>(sampler["output"], key + 1)), share);
      return {mixed.x, mixed.y, mixed.z};
    }
    const glm::dvec4 from(item<Vec4>(sampler["output"], key));
    glm::dvec4 to(item<Vec4>(sampler["output"], key + 1));
    to *= glm::dot(from, to) < 0 ? -1.0 : 1.0;
    const double angle = std::acos(std::min(glm::dot(from, to), 1 - 1e-12));
    const glm::dvec4 turned =
        glm::normalize(from * std::sin((1 - share) * angle) + to * std::sin(share * angle));
    return {turned.x, turned.y, turned.z, turned.w};
  }

  [[nodiscard]] Matrix local(int index, const Json& clip, double time) const {
    Json node = json_["nodes"][index];
    for (const Json& channel : clip["channels"]) {
      if (const std::string path = channel["target"]["path"]; channel["target"]["node"] == index) {
        node[path] =
            sample(clip["samplers"][channel["sampler"].get<int>()], path == "rotation", time);
      }
    }
    if (node.contains("matrix")) {
      return std::bit_cast<Matrix>(node["matrix"].get<std::array<double, 16>>());
    }
    const auto place = node.value("translation", std::array{0.0, 0.0, 0.0});
    const auto turn = node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0});
    const auto scale = node.value("scale", std::array{1.0, 1.0, 1.0});
    Matrix matrix = glm::mat4_cast(glm::dquat::wxyz(turn[3], turn[0], turn[1], turn[2]));
    for (int axis = 0; axis < 3; ++axis) {
      matrix[axis] *= scale[axis];
      matrix[3][axis] = place[axis];
    }
    return matrix;
  }

  [[nodiscard]] Matrix world(int node, const Json& clip, double time) const {
    for (int parent = 0; std::cmp_less(parent, json_["nodes"].size()); ++parent) {
      if (std::ranges::contains(json_["nodes"][parent].value("children", std::vector<int>()),
                                node)) {
        return world(parent, clip, time) * local(node, clip, time);
      }
    }
    return local(node, clip, time);
  }

  std::string bytes_;
  Json json_;
};

class RealRigs : public testing::Test {
 public:
  void SetUp() override {
    const char* folder = std::getenv("SPRAWL_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
    if (folder == nullptr || !std::filesystem::exists(folder)) {
      GTEST_SKIP() << "SPRAWL_TEST_DATA names no folder of real models";
    }
    data = folder;
  }

  Path data;
};

/// Every vertex of a model, as a renderer would skin it.
std::vector<Vec3> played(const CookedAsset& asset, int clip, float time) {
  Jobs jobs(1);
  Scene scene(jobs);
  add_animation(scene, &asset);
  Prefab prefab = asset.prefab(asset.name()).value();
  drop_unknown_components(prefab, scene);
  const Entity root = instantiate(scene, prefab).value();
  scene.edit<Animator>(root, [&](Animator& animator) {
    animator.clip = asset.summary().clips.at(clip);
    animator.time = time;
  });
  update_postures(scene);
  std::vector<Vec3> points;
  for (const auto& [entity, render] : take_render_changes(scene).added) {
    const Mesh mesh = asset.mesh(render.mesh).value();
    const std::vector<Mat4>& bones = posture_of(scene, entity)->bones;
    for (const auto& [vertex, skin] : std::views::zip(mesh.vertices, mesh.skin)) {
      Vec4 sum{};
      for (const auto [bone, weight] : std::views::zip(skin.bones, skin.weights)) {
        sum += bones.at(bone) * Vec4(vertex.position, 1.0F) * (weight / 65535.0F);
      }
      points.push_back(scene.transforms().world(entity).apply(Vec3(sum)));
    }
  }
  return points;
}

TEST_F(RealRigs, SkinnedPositionsMatchThoseWorkedOutFromTheFile) {
  for (const auto& [file, clip] : {std::pair("CesiumMan/CesiumMan.glb", 0), {"Fox/Fox.glb", 2}}) {
    const Path path = data / "models/gltf" / file;
    const auto asset = CookedAsset::open(path).value();
    const std::vector<Vec3> found = played(*asset, clip, 0.61F);
    const std::vector<Vec3> wanted = Glb(path).skinned(clip, 0.61);
    ASSERT_GT(wanted.size(), 100U);
    float worst = 0.0F;
    for (const Vec3& point : wanted) {  // Cooking reorders the vertices.
      const auto distance = [&](const Vec3& other) { return glm::distance(point, other); };
      worst = std::max(worst, std::ranges::min(found | std::views::transform(distance)));
    }
    EXPECT_LT(worst / glm::length(asset->summary().bounds.size()), 2e-5F) << file;
  }
}

TEST_F(RealRigs, EachHumanoidsLimbsPointAsTheKnightsDo) {
  RigStage stage;
  const auto load = [&](const std::string& file) -> const Rig& {
    const auto asset = CookedAsset::open(data / file).value();
    Rig& rig = stage.art.rigs[file] = asset->rig(asset->name()).value();
    rig.bones.clear();
    for (std::uint32_t joint = 0; joint < rig.joints.size(); ++joint) {
      rig.bones.push_back({joint});
    }
    return rig;
  };
  const std::string knight = "kit/kaykit/Knight.glb";
  const auto their_joints = find_humanoid(load(knight)).joints;
  const Entity leader = stage.add({.rig = knight, .clip = "Running_A", .time = 0.1F});
  const auto direction = [&](Entity entity, int from, int to) {
    return glm::normalize(stage.carried(entity, to) - stage.carried(entity, from));
  };
  for (const std::string file :
       {"models/gltf/CesiumMan/CesiumMan.glb", "models/collada/RiggedFigure.dae"}) {
    const auto joints = find_humanoid(load(file)).joints;
    ASSERT_FALSE(std::ranges::contains(joints, -1)) << file;
    const Entity follower =
        stage.add({.rig = file, .clip = "Running_A", .time = 0.1F, .clips_from = knight});
    for (std::size_t limb = Humanoid::left_arm; limb < Humanoid::part_count; limb += 3) {
      for (const std::size_t part : {limb, limb + 1}) {
        EXPECT_TRUE(near(direction(follower, joints[part], joints[part + 1]),
                         direction(leader, their_joints[part], their_joints[part + 1]), 0.02F))
            << file << ", part " << part;
      }
    }
  }
}

}  // namespace
}  // namespace sprawl
