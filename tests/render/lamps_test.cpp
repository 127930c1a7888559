// Point and spot lights: their falloff, their reach, and thousands at once.
#include "effects/lights.hpp"
#include "render/studio.hpp"

namespace sprawl {
namespace {

constexpr float floor_albedo = 0.279F;  // Of #909090.
constexpr float midnight = 0.0F;

float linear(float encoded) {
  return std::pow((encoded / 255.0F + 0.055F) / 1.055F, 2.4F);
}

class Lamps : public testing::Test {
 protected:
  static QualitySettings settings() {
    QualitySettings settings = plain_settings();
    settings.shading = 0;
    settings.bloom = false;
    settings.lights = {.most = 4096, .distance = 4000.0F};
    return settings;
  }

  void SetUp() override {
    add_lights(studio.scene());
    ASSERT_TRUE(studio->add_mesh(
        "floor", block_mesh({{-500, -1, -500}, {500, 0, 500}}, Colour::hex(0x909090))));
    studio.put({}, "floor");
  }

  Entity hang(const Vec3& position, const Light& light) {
    const Entity entity = studio.scene().create({.pose = {position}});
    studio.scene().add(entity, light);
    return entity;
  }

  Photo from_above(double height) { return studio.shoot({looking_down({0, height, 0}), midnight}); }

  Studio studio{settings()};
};

TEST_F(Lamps, FallOffAsTheManualSaysAndEndAtTheirRadius) {
  const Photo dark = from_above(20);
  hang({0, 4, 0}, {.strength = 30.0F, .radius = 10.0F});
  const Photo lit = from_above(20);
  for (const IVec2 pixel : lit.pixels(7)) {
    const auto distance = static_cast<float>(glm::distance(lit.point(pixel), DVec3(0, 4, 0)));
    if (distance > 10.5F) {
      ASSERT_EQ(lit.colour(pixel), dark.colour(pixel)) << distance;
    } else if (distance < 7.0F) {
      const float squared = distance * distance;
      const float paper = 30.0F * std::pow(1.0F - squared / 100.0F, 2.0F) / (squared + 1.0F);
      const float expected = floor_albedo * paper * (0.2F + 0.8F * 4.0F / distance);
      EXPECT_NEAR(linear(lit.colour(pixel).g) - linear(dark.colour(pixel).g), expected,
                  0.2F * expected)
          << distance;
    }
  }
}

TEST_F(Lamps, ASpotLightsOnlyItsCone) {
  const Photo dark = from_above(20);
  // Half of 90 degrees, from 5 m up, draws a circle of 5 m.
  hang({0, 5, 0}, {.strength = 60.0F,
                   .radius = 30.0F,
                   .angle = 90.0F,
                   .softness = 0.1F,
                   .direction = {0, -1, 0}});
  const Photo lit = from_above(20);
  for (const IVec2 pixel : lit.pixels(3)) {
    const double out = glm::length(lit.point(pixel));
    if (out > 5.6) {
      ASSERT_EQ(lit.colour(pixel), dark.colour(pixel)) << out;
    } else if (out < 4.2) {
      ASSERT_GT(lit.colour(pixel).g, dark.colour(pixel).g + 50.0F) << out;
    }
  }
}

TEST_F(Lamps, EachOfThreeThousandLightsItsOwnPool) {
  constexpr std::array<std::uint32_t, 3> colours{0xff0000, 0x00ff00, 0x0000ff};
  const auto place = [](int index) {
    return Vec3(4 * (index % 64) - 126, 0, 4 * (index / 64) - 94);
  };
  studio->resize({512, 384});
  const Photo dark = from_above(170);
  for (int index = 0; index < 3072; ++index) {
    hang(place(index) + Vec3(0, 1, 0),
         {.colour = Colour::hex(colours[index % 3]), .strength = 4.0F, .radius = 2.0F});
  }
  const Photo lit = from_above(170);
  for (int index = 0; index < 3072; ++index) {
    const Vec3 gained = lit.colour_at(place(index)) - dark.colour_at(place(index));
    ASSERT_GT(gained[index % 3], gained[(index + 1) % 3] + 40.0F) << index;
    const Vec3 between = place(index) + Vec3(2, 0, 2);
    ASSERT_LT(glm::distance(lit.colour_at(between), dark.colour_at(between)), 3.0F) << index;
  }
}

TEST_F(Lamps, AThousandInOneClusterAddUpToOneAThousandTimesAsStrong) {
  for (int index = 0; index < 1000; ++index) {
    hang({-8, 2, 0}, {.strength = 0.01F, .radius = 4.0F});
  }
  hang({8, 2, 0}, {.strength = 10.0F, .radius = 4.0F});
  const Photo shot = from_above(20);
  EXPECT_GT(shot.colour_at({8, 0, 0}).g, 120.0F);
  EXPECT_NEAR(shot.colour_at({-8, 0, 0}).g, shot.colour_at({8, 0, 0}).g, 3.0F);
}

}  // namespace
}  // namespace sprawl
