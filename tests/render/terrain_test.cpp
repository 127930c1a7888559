// The ground as the GPU draws it, read back from the depth buffer.
#include "physics/physics_world.hpp"
#include "render/made_cache.hpp"
#include "render/studio.hpp"

namespace sprawl {
namespace {

TEST(DrawnTerrain, LiesWhereTheGroundCollidesAcrossSeams20KmFromTheCentre) {
  const ScratchFolder folder;
  const CacheRecipe recipe{.tiles = {{19, -20}, {20, -20}}, .height = rugged_hills};
  // Four sectors of two tiles meet here.
  const Sector corner = sector_in_tile({20, -20}, 4 * sectors_per_tile_side);
  PhysicsWorld physics({}, corner);
  for (int index = 0; index < 4; ++index) {
    const Sector sector{corner.x - index % 2, corner.z - index / 2};
    physics.add_sector(SectorShapes::build(sector, recipe.patch({sector}), {}, {}).value());
  }
  Studio studio;
  ASSERT_TRUE(studio->attach(recipe.write(folder)));
  studio->resize({320, 320});
  const Photo shot =
      studio.shoot({looking_down(at_height(corner.corner(), rugged_hills(corner.corner()) + 9.0))});

  for (const IVec2 pixel : shot.pixels(53)) {
    const Vec3 drawn = physics.to_local(shot.point(pixel));
    const auto hit = physics.cast_ray(drawn + Vec3(0, 5, 0), {0, -10, 0});
    ASSERT_TRUE(hit);
    ASSERT_NEAR(drawn.y, hit->position.y, 0.01F) << pixel.x << ", " << pixel.y;
  }
}

TEST(DrawnTerrain, HasNoCracksAndKeepsItsScreenError) {
  const ScratchFolder folder;
  const CacheRecipe recipe{.tiles = {{-1, -1}, {0, 0}}, .height = rugged_hills};
  Studio studio;
  ASSERT_TRUE(studio->attach(recipe.write(folder)));
  studio->resize({480, 270});
  for (int stop = 0; stop < 8; ++stop) {
    const DVec2 place(-150.0 + 41.0 * stop, 120.0 - 29.0 * stop);
    const DVec3 eye = at_height(place, rugged_hills(place) + 12.0 + 4.0 * stop * stop);
    // The top of the picture looks 15 degrees down, so every ray ends on the ground.
    const Photo shot =
        studio.shoot({Camera::looking_at(eye, eye + DVec3(std::sin(stop), -1.0, std::cos(stop)))});
    ASSERT_TRUE(std::ranges::none_of(shot.depths, [](float depth) { return std::isinf(depth); }))
        << "the sky shows through at stop " << stop;
    for (const IVec2 pixel : shot.pixels(37)) {
      const DVec3 point = shot.point(pixel);
      if (recipe.tiles.area().contains(from_above(point))) {
        // The finest cells themselves miss the formula's ripples by up to 0.4 m.
        const double error = std::abs(point.y - rugged_hills(from_above(point))) - 0.4;
        ASSERT_LE(error * shot.focal_pixels() / glm::distance(point, eye),
                  plain_settings().terrain.pixel_error);
      }
    }
  }
}

TEST(DrawnTerrain, LeavesOutExactlyTheTrianglesThatDoNotCollide) {
  const ScratchFolder folder;
  const DVec2 middle(64.0);
  const CacheRecipe recipe{.cover = [&](DVec2 place) {
    return glm::distance(place, middle) < 5.0 ? Cover::hole : Cover::lawn;
  }};
  PhysicsWorld physics;
  physics.add_sector(SectorShapes::build({}, recipe.patch({}), {}, {}).value());
  Studio studio;
  ASSERT_TRUE(studio->attach(recipe.write(folder)));
  const Photo shot = studio.shoot({looking_down({64.013, 20.0, 64.051})});

  int open = 0;
  for (const IVec2 pixel : shot.pixels(3)) {
    const bool solid =
        physics.cast_ray(Vec3(shot.camera.position), shot.ray(pixel) * 30.0F).has_value();
    ASSERT_EQ(std::isfinite(shot.depth(pixel)), solid) << pixel.x << ", " << pixel.y;
    open += solid ? 0 : 1;
  }
  EXPECT_GT(open, 400);
}

TEST(DrawnTerrain, IsPaintedByCoverSlopeAndHeight) {
  const ScratchFolder folder;
  // From the west: sand, lawn, then a cliff of lawn that rises to a plateau at 3,000 m.
  const CacheRecipe recipe{
      .height = [](DVec2 at) { return std::clamp<float>((at.x - 300.0) * 6.0, 0.0F, 3000.0F); },
      .cover = [](DVec2 at) { return at.x < 100.0 ? Cover::sand : Cover::lawn; }};
  Studio studio;
  ASSERT_TRUE(studio->attach(recipe.write(folder)));
  const auto colour_at = [&](double x) {
    const DVec3 point(x, recipe.height({x, 0.0}), 500.0);
    return studio.shoot({looking_down(point + DVec3(0, 60, 0))}).colour_at(point);
  };
  const Vec3 sand = colour_at(50.0);
  const Vec3 lawn = colour_at(200.0);
  const Vec3 rock = colour_at(350.0);
  const Vec3 snow = colour_at(950.0);
  EXPECT_GT(sand.r, sand.b + 20);
  EXPECT_GT(sand.r, sand.g);
  EXPECT_GT(lawn.g, lawn.r + 20);
  EXPECT_GT(lawn.g, lawn.b + 20);
  EXPECT_GE(rock.r, rock.g);
  EXPECT_GT(std::min({snow.r, snow.g, snow.b}), 215);
}

TEST(DrawnTerrain, ReachesTheHorizonOfMinimalInEightMegabytes) {
  const ScratchFolder folder;
  Studio studio(settings_for(Quality::minimal));
  ASSERT_TRUE(studio->attach(CacheRecipe().write(folder)));
  const Photo shot = studio.shoot({Camera::looking_at({512, 900, 512}, {512, 0, -5000})});
  const DVec3 far = shot.point(shot.pixel_of({512, 0, -5000}));
  EXPECT_NEAR(far.z, -5000.0, 500.0);
  EXPECT_LE(studio->statistics().terrain_bytes, 8'000'000U);
}

}  // namespace
}  // namespace sprawl
