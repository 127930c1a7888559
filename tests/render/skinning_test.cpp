// Skins and morphs on the GPU, held against positions that are worked out here by trigonometry.
#include "animation/animator.hpp"
#include "render/daylight.hpp"
#include "render/made_art.hpp"

namespace sprawl {
namespace {

constexpr int rows = 9;
constexpr double bulge = 0.5;  ///< Metres towards +Z that the morph moves the middle row.

double rest_height(int row) {
  return 2.0 * row / (rows - 1);
}
double upper_share(int row) {
  return static_cast<double>(row) / (rows - 1);
}
double bulge_of(int row) {
  return bulge * std::sin(pi * upper_share(row));
}

/// A ribbon 1 m wide and 2 m tall. Its weight goes over from the root to a joint at 1 m.
Mesh ribbon() {
  MeshBuilder builder;
  Mesh extras{.morphs = {{}}};
  for (int row = 0; row < rows; ++row) {
    const auto upper = static_cast<std::uint16_t>(std::lround(65535 * upper_share(row)));
    for (const double x : {-0.5, 0.5}) {
      builder.add_vertex(Vec3(x, rest_height(row), 0), {0, 0, 1}, {}, {{}, Surface::imported});
      extras.skin.push_back({{0, 1}, {static_cast<std::uint16_t>(65535 - upper), upper}});
      extras.morphs[0].deltas.push_back({Vec3(0, 0, bulge_of(row))});
    }
    if (row > 0) {
      builder.add_triangle(2 * row - 2, 2 * row - 1, 2 * row + 1);
      builder.add_triangle(2 * row - 2, 2 * row + 1, 2 * row);
    }
  }
  Mesh mesh = std::move(builder).finish();
  mesh.materials = {{.two_sided = true}};
  mesh.skin = extras.skin;
  mesh.morphs = extras.morphs;
  mesh.bounds = {Vec3(-3.0F), Vec3(3.0F)};
  return mesh;
}

/// In one second, "bow" turns the joint by a radian about X, and brings the morph in.
std::shared_ptr<MadeArt> ribbon_art() {
  const auto art = std::make_shared<MadeArt>();
  art->meshes["ribbon.glb#0"] = ribbon();
  const Track turn{Channel::rotation,
                   Interpolation::linear,
                   1,
                   {0, 1},
                   {{0, 0, 0, 1}, {std::sin(0.5F), 0, 0, std::cos(0.5F)}}};
  const Track swell{Channel::morph_weight, Interpolation::linear, 0, {0, 1}, {Vec4(0), Vec4(1)}};
  const Track leave{Channel::position, Interpolation::step, 0, {0}, {{2, 0, 0, 0}}};
  art->rigs["ribbon.glb"] = {.joints = {{"root"}, {"waist", 0, {{0, 1, 0}}}},
                             .bones = {{0}, {1, glm::translate(Mat4(1.0F), {0, -1, 0})}},
                             .morph_weights = {0.0F},
                             .clips = {{"bow", 1.0F, {turn, swell}}, {"aside", 1.0F, {leave}}}};
  return art;
}

/// The Z and the Y of a row, `time` seconds into "bow".
DVec2 bowed(int row, double time) {
  const DVec2 morphed(bulge_of(row) * time, rest_height(row));
  const DVec2 turned(morphed.x * std::cos(time) + (morphed.y - 1) * std::sin(time),
                     1 + (morphed.y - 1) * std::cos(time) - morphed.x * std::sin(time));
  return glm::mix(morphed, turned, upper_share(row));
}

double metres_off_the_ribbon(const DVec3& point, double time) {
  double nearest = 1e9;
  for (int row = 1; row < rows; ++row) {
    const DVec2 along = bowed(row, time) - bowed(row - 1, time);
    const DVec2 offset = DVec2(point.z, point.y) - bowed(row - 1, time);
    const double share = std::clamp(glm::dot(offset, along) / glm::dot(along, along), 0.0, 1.0);
    nearest = std::min(nearest, glm::distance(offset, along * share));
  }
  return nearest;
}

class Skinning : public testing::Test {
 protected:
  Skinning() {
    add_animation(studio.scene(), art.get());
    EXPECT_TRUE(studio->attach_art(art));
  }
  /// The mesh is on a child, as in an imported model.
  Entity put(const Vec3& place, const std::string& clip, float time = 0.0F) {
    const Entity root = studio.scene().create({.pose = {place}});
    studio.scene().add(root,
                       Animator{.rig = "ribbon.glb", .clip = clip, .time = time, .playing = false});
    studio.scene().add(studio.scene().create({.parent = root}), Render{"ribbon.glb#0"});
    return root;
  }

  std::shared_ptr<MadeArt> art = ribbon_art();
  Studio studio{{.samples = 1,
                 .shadows = {.cascades = 1,
                             .resolution = 512,
                             .first_distance = 10.0F,
                             .last_distance = 20.0F},
                 .stream = {.mesh_memory = 1'000'000}}};
};

TEST_F(Skinning, EachOfACrowdIsWhereTrigonometryPutsItInOneDraw) {
  std::vector<float> times{0.0F, 0.4F, 0.9F};
  const auto check = [&] {
    const Photo shot = studio.shoot({.camera = {.position = {0, 1, 4}}, .studio = true});
    std::vector<int> seen(times.size());
    for (const IVec2 pixel : shot.pixels()) {
      if (!std::isinf(shot.depth(pixel))) {
        const std::size_t which = std::lround(shot.point(pixel).x / 2 + 1);
        ++seen.at(which);
        ASSERT_LT(metres_off_the_ribbon(shot.point(pixel), times.at(which)), 0.002) << which;
      }
    }
    EXPECT_GT(std::ranges::min(seen), 400);
  };
  const Entity first = put({-2, 0, 0}, "bow", times[0]);
  studio.shoot(facing_cards());
  const std::uint32_t calls = studio->statistics().draw_calls;
  put({0, 0, 0}, "bow", times[1]);
  put({2, 0, 0}, "bow", times[2]);
  check();
  EXPECT_EQ(studio->statistics().draw_calls, calls);
  times[0] = 0.7F;
  studio.scene().edit<Animator>(first, [&](Animator& animator) { animator.time = times[0]; });
  check();
}

TEST_F(Skinning, TheShadowFollowsThePose) {
  art->meshes["wall.glb#0"] = card({});
  studio.put({{0, 0, -3}, no_rotation, 8.0F}, "wall.glb#0");
  put({}, "aside");
  const Photo shot = studio.shoot(facing_cards(6.0));
  const Vec3 to_light = studio_light().to_light;
  const auto behind = [&](float x) {
    return shot.colour_at(Vec3(x, 1, 0) - to_light * (3.0F / to_light.z)).g;
  };
  EXPECT_NEAR(behind(0.0F), behind(-2.0F), 3.0F);
  EXPECT_LT(behind(2.0F), behind(-2.0F) - 20.0F);
}

}  // namespace
}  // namespace sprawl
