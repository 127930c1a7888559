// Water as the GPU draws it: its depths against the waves that boats ride, and its colours.
#include "effects/waves.hpp"
#include "render/made_cache.hpp"
#include "render/studio.hpp"

namespace sprawl {
namespace {

constexpr Tile far_tile{19, -20};

/// A tile that is flooded to `level`, but for a beach 100 m from its west edge.
CacheRecipe coast(Tile tile, float level) {
  const double shore = tile.corner().x + 100.0;
  CacheRecipe recipe{
      .tiles = {tile, tile},
      .height =
          [=](DVec2 at) { return level + std::clamp<float>(0.55 * (shore - at.x), -3.5F, 2); },
      .cover = [=](DVec2 at) { return at.x < shore ? Cover::sand : Cover::bed; }};
  const auto sheet = [level](float side) {
    MeshBuilder mesh;
    mesh.add_face({{{0, level, 0}}, {{0, level, side}}, {{side, level, side}}, {{side, level, 0}}},
                  {.surface = Surface::water});
    return std::move(mesh).finish();
  };
  recipe.look.flat = sheet(sector_size);
  recipe.outline = sheet(sector_size);
  recipe.skyline = sheet(tile_size);
  return recipe;
}

QualitySettings water_settings(int shading, bool reflects_scene = false) {
  QualitySettings settings = plain_settings();
  settings.shading = shading;
  settings.water = {.wave_distance = 60.0F, .reflects_scene = reflects_scene};
  return settings;
}

TEST(DrawnWater, LiesOnTheWavesThatBoatsRide20KmFromTheCentre) {
  constexpr float level = 12.0F;
  const ScratchFolder folder;
  const auto world = coast(far_tile, level).write(folder);
  for (const int shading : {0, 1}) {
    Studio studio(water_settings(shading));
    ASSERT_TRUE(studio->attach(world));
    for (const double seconds : {0.0, 1.7, 90'000.3}) {
      const DVec3 eye = at_height(far_tile.corner() + 500.0, level + 2.0);
      const Photo shot = studio.shoot(
          {.camera = Camera::looking_at(eye, eye + DVec3(6, -2, 3)), .seconds = seconds});
      Box seen;
      for (const IVec2 pixel : shot.pixels(7)) {
        if (shot.depth(pixel) < 25.0F) {
          const DVec3 point = shot.point(pixel);
          ASSERT_NEAR(point.y, level + wave_at(from_above(point), seconds).height, 0.005);
          seen.add(point - eye);
        }
      }
      EXPECT_GT(seen.size().y, 0.12F);
    }
  }
}

TEST(DrawnWater, ShowsFoamThenItsBedThenBlueAndCarriesOnBeyondTheWorld) {
  const ScratchFolder folder;
  Studio studio(water_settings(1));
  ASSERT_TRUE(studio->attach(coast({}, 0.0F).write(folder)));
  const Photo shot = studio.shoot({.camera = looking_down({106, 14, 500}), .hour = 9.0F});
  // Of the rows of the picture at that many metres from the shore, by their share of red.
  const auto along_shore = [&](double metres) {
    std::vector<Vec3> colours(shot.size().y);
    for (int row = 0; row < shot.size().y; ++row) {
      colours[row] = shot.colour({shot.pixel_of({100.0 + metres, 0, 500}).x, row});
    }
    std::ranges::sort(colours, {}, &Vec3::r);
    return colours;
  };
  const Vec3 foam = along_shore(0.4).back();
  const Vec3 shallows = along_shore(2.5)[10];
  const Vec3 deep = along_shore(14.0)[10];
  EXPECT_GT(std::min(foam.r, foam.b), 170);
  EXPECT_LT(along_shore(14.0)[80].r, 120);
  EXPECT_GT(shallows.g, deep.g + 30);
  EXPECT_GT(shallows.g, shallows.r + 20);
  EXPECT_GT(deep.b, deep.g);
  EXPECT_GT(deep.b, deep.r + 30);

  const Photo beyond = studio.shoot({.camera = looking_down({1500, 80, 500}), .hour = 9.0F});
  const IVec2 middle = studio_size / 2;
  EXPECT_NEAR(beyond.point(middle).y, 0.0, 0.01);
  EXPECT_GT(beyond.colour(middle).b, beyond.colour(middle).r + 30);
}

TEST(DrawnWater, MirrorsWhatStandsInItIfTheQualityAsks) {
  const ScratchFolder folder;
  const auto world = coast({}, 0.0F).write(folder);
  const auto redness_of_image = [&](bool reflects_scene) {
    QualitySettings settings = water_settings(1, reflects_scene);
    settings.samples = 4;
    Studio studio(settings);
    EXPECT_TRUE(studio->attach(world));
    EXPECT_TRUE(
        studio->add_mesh("wall", block_mesh({{-10, -1, -1}, {10, 20, 0}}, Colour::hex(0xFF0000))));
    studio.put({.position = {500, 0, 450}}, "wall");
    const Photo shot =
        studio.shoot({.camera = Camera::looking_at({500, 2, 500}, {500, 2, 450}), .hour = 12.0F});
    const Vec3 image = shot.colour_at({500, -5, 450});
    const Vec3 beside = shot.colour_at({525, -5, 450});
    return (image.r - image.b) - (beside.r - beside.b);
  };
  EXPECT_GT(redness_of_image(true), 60);
  EXPECT_NEAR(redness_of_image(false), 0, 30);
}

}  // namespace
}  // namespace sprawl
