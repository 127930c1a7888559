// Light, shadows, haze, anti-aliasing, the overlay and the picture's size.
#include "render/daylight.hpp"
#include "render/overlay.hpp"
#include "render/studio.hpp"

namespace sprawl {
namespace {

void lay_floor(Studio& studio) {
  ASSERT_TRUE(studio->add_mesh(
      "floor", block_mesh({{-500, -1, -500}, {500, 0, 500}}, Colour::hex(0x909090))));
  studio.put({}, "floor");
}

TEST(Daylight, TheSunRisesInTheEastAndReddensAsItSets) {
  const Daylight noon = daylight_at(12.0F);
  EXPECT_NEAR(std::asin(noon.to_sun.y), glm::radians(90.0F - 41.0F + 12.7F), 0.01F);
  EXPECT_GT(noon.to_sun.z, 0.0F);
  EXPECT_GT(daylight_at(7.0F).to_sun.x, 0.9F);
  EXPECT_GT(noon.sky.back().b, 1.5F * noon.sky.back().r);
  const Daylight evening = daylight_at(18.3F);
  EXPECT_GT(evening.light.r / evening.light.b, 2.0F * noon.light.r / noon.light.b);
  EXPECT_EQ(noon.night, 0.0F);
  EXPECT_EQ(daylight_at(23.0F).night, 1.0F);
}

std::string name_of(const testing::TestParamInfo<Quality>& level) {
  constexpr std::array names{"software", "minimal", "medium", "ultra"};
  return names[std::to_underlying(level.param)];
}

class EveryQuality : public testing::TestWithParam<Quality> {};
INSTANTIATE_TEST_SUITE_P(, EveryQuality,
                         testing::Values(Quality::software, Quality::minimal, Quality::medium,
                                         Quality::ultra),
                         name_of);

TEST_P(EveryQuality, ShadowsFallAwayFromTheSunNearAndFarWithNoAcne) {
  Studio studio(settings_for(GetParam()));
  lay_floor(studio);
  const std::array<Pose, 2> cubes{{{{0, 4, -12}}, {{30, 40, -70}, no_rotation, 14.0F}}};
  for (const Pose& cube : cubes) {
    studio.put(cube);
  }
  const Camera camera = Camera::looking_at({0, 12, 0}, {0, 0, -25});
  const float hour = 10.5F;
  const Photo shot = studio.shoot({camera, hour});
  const Vec3 to_sun = daylight_at(hour).to_sun;
  const float lit = shot.colour_at({8, 0, -12}).g;
  for (const Pose& cube : cubes) {
    EXPECT_LT(shot.colour_at(cube.position - to_sun * (cube.position.y / to_sun.y)).g, 0.75F * lit);
  }
  for (int step = 0; step < 60; ++step) {
    EXPECT_NEAR(shot.colour_at({-9.0 - step, 0, -12.0 - step}).g, lit, 4.0F) << step;
  }
  EXPECT_LT(studio.shoot({camera, 23.0F}).colour_at({8, 0, -12}).g, 0.6F * lit);
}

TEST(Picture, AContactShadowTurnsWithItsVehicle) {
  Studio studio;
  lay_floor(studio);
  const Photo shot =
      studio.shoot({.camera = looking_down({0, 8, 0}),
                    .hour = 23.0F,
                    .contact_shadow = {{}, glm::angleAxis(pi / 4, Vec3(0, 1, 0)), {1, 3}}});
  const float open = shot.colour_at({6, 0, 0}).b;
  EXPECT_LT(shot.colour_at({1.5, 0, 1.5}).b, 0.9F * open);
  EXPECT_NEAR(shot.colour_at({1.5, 0, -1.5}).b, open, 2.0F);
}

TEST(Picture, HazeFadesThingsWithDistance) {
  QualitySettings settings = plain_settings();
  settings.stream.horizon = 20'000.0F;
  Studio studio(settings);
  ASSERT_TRUE(studio->add_mesh("black", block_mesh({Vec3(-1.0F), Vec3(1.0F)}, Colour::hex(0))));
  studio.put({{0, 0, -200}, no_rotation, 200.0F}, "black");
  const auto seen_from = [&](double distance) {
    return studio.shoot({{.position = {0, 0, distance}}}).colour(studio_size / 2);
  };
  const Vec3 far = seen_from(5000.0);
  EXPECT_LT(seen_from(50.0).b, 3.0F);
  EXPECT_GT(seen_from(1000.0).b, 30.0F);
  EXPECT_GT(far.b, seen_from(1000.0).b + 30.0F);
  EXPECT_GT(far.b, far.r);
}

TEST(Picture, EdgesAreSmoothedWithAndWithoutMultisampling) {
  for (const int samples : {1, 4}) {
    QualitySettings settings = plain_settings();
    settings.samples = samples;
    Studio studio(settings);
    ASSERT_TRUE(studio->add_mesh("black", block_mesh({Vec3(-1.0F), Vec3(1.0F)}, Colour::hex(0))));
    studio.put({{0, 0, -2.5F}, glm::angleAxis(0.2F, Vec3(0, 0, 1))}, "black");
    const Photo shot = studio.shoot({});
    // The upper rows hold only the black cube and the bright sky, unless its edges are blended.
    const auto blended = std::ranges::count_if(shot.pixels(), [&](IVec2 pixel) {
      return pixel.y < 40 && shot.colour(pixel).b > 20.0F && shot.colour(pixel).b < 190.0F;
    });
    EXPECT_GT(blended, 30) << samples;
    EXPECT_LT(blended, 300) << samples;
  }
}

TEST(Picture, FollowsResizesWithFramesInFlight) {
  Studio studio(settings_for(Quality::minimal));
  studio.put({{0, 0, -5}});
  for (const IVec2 size : {IVec2(64, 64), {201, 75}, {1, 1}, {33, 90}}) {
    ASSERT_TRUE(studio->draw({}));
    studio->resize(size);
    ASSERT_TRUE(studio->draw({}));
    const Photo shot = studio.shoot({});
    ASSERT_EQ(shot.size(), size);
    // The cube's face is 2 m wide and 4 m away, whatever the picture's shape.
    const float side = std::min(shot.focal_pixels() / 2.0F, Vec2(size).x);
    int covered = 0;
    for (int column = 0; column < size.x; ++column) {
      covered += std::isfinite(shot.depth({column, size.y / 2})) ? 1 : 0;
    }
    EXPECT_NEAR(covered, side, 1.5F);
  }
  studio->resize({largest_picture_side + 1, 10});
  const Result<Picture> refused = studio->capture({});
  ASSERT_FALSE(refused);
  EXPECT_TRUE(refused.error().message.contains("8193"));
}

TEST(Picture, TheOverlayStaysSharpOverAStretchedPicture) {
  QualitySettings settings = plain_settings();
  settings.budget.fewest_pixels = 80 * 45;
  Studio studio(settings);
  const auto ink = std::make_shared<Bitmap>(Bitmap{{2, 1}, 1, {0, 255}});
  const Overlay overlay{
      {{.centre = {13.5F, 22.5F}, .size = {5, 3}, .colour = Colour::hex(0xFF0000)},
       {.centre = {41, 20.5F},
        .size = {2, 1},
        .texels = {{0, 0}, {2, 1}},
        .colour = Colour::hex(0x00FF00),
        .shape = OverlayShape::glyph}},
      {{2, ink}}};
  const Photo bare = studio.shoot({});
  const Photo shot = studio.shoot({.overlay = &overlay});
  EXPECT_EQ(studio->statistics().shaded_size, IVec2(80, 45));
  EXPECT_EQ(shot.colour({11, 21}), Vec3(255, 0, 0));
  EXPECT_EQ(shot.colour({41, 20}), Vec3(0, 255, 0));
  EXPECT_EQ(std::ranges::count_if(shot.pixels(),
                                  [&](IVec2 at) { return shot.colour(at) != bare.colour(at); }),
            5 * 3 + 1);
  EXPECT_GT(studio->statistics().gpu_milliseconds(), 0.0F);
}

}  // namespace
}  // namespace sprawl
