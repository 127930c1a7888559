// Sectors, outlines and skyline blocks round the eye, and the budgets that they are held to.
#include "render/governor.hpp"
#include "render/made_cache.hpp"
#include "render/studio.hpp"

namespace sprawl {
namespace {

// Each kind of piece is a slab of its own height, so the depth tells which one was drawn.
constexpr float look_height = 30.0F;
constexpr float outline_height = 20.0F;
constexpr float skyline_height = 10.0F;

CacheRecipe slabs(int blocks_in_a_look) {
  MeshBuilder look;
  for (int block = 0; block < blocks_in_a_look; ++block) {
    add_block(look, {{}, {sector_size, block == 0 ? look_height : 1.0F, sector_size}});
  }
  return {.tiles = {{0, 0}, {2, 0}},
          .look = {.raised = std::move(look).finish()},
          .outline = block_mesh({{}, {sector_size, outline_height, sector_size}}),
          .skyline = block_mesh({{}, {tile_size, skyline_height, tile_size}})};
}

Photo shot_from(Studio& studio, double x, double towards_x) {
  return studio.shoot({Camera::looking_at({x, 300, 500}, {towards_x, -100, 500})});
}

double height_at(const Photo& shot, double x) {
  return std::round(shot.point(shot.pixel_of({x, outline_height, 500})).y);
}

TEST(Scenery, IsWholeNearbyThenOutlinedThenMergedAndFollowsTheEye) {
  const ScratchFolder folder;
  Studio studio;
  ASSERT_TRUE(studio->attach(slabs(1).write(folder)));
  const Photo east = shot_from(studio, 50, 800);
  EXPECT_EQ(height_at(east, 300), look_height);
  EXPECT_EQ(height_at(east, 1000), outline_height);
  EXPECT_EQ(height_at(east, 2600), skyline_height);
  const std::uint64_t held = studio->statistics().mesh_bytes;

  const Photo west = shot_from(studio, 3072 - 50, 3072 - 800);
  EXPECT_EQ(height_at(west, 3072 - 300), look_height);
  EXPECT_EQ(height_at(west, 3072 - 2600), skyline_height);
  EXPECT_EQ(studio->statistics().mesh_bytes, held) << "what was left behind is let go";
}

TEST(Scenery, KeepsTheNearestWhenMemoryIsShort) {
  const ScratchFolder folder;
  QualitySettings settings = plain_settings();
  settings.stream.mesh_memory = 1'000'000;  // A look takes 91 kB.
  Studio studio(settings);
  ASSERT_TRUE(studio->attach(slabs(100).write(folder)));
  for (const double x : {300.0, 700.0, 1500.0}) {
    const Photo shot = studio.shoot({looking_down({x, 400, 500})});
    EXPECT_EQ(height_at(shot, x), look_height);
    EXPECT_LE(studio->statistics().mesh_bytes, settings.stream.mesh_memory);
    EXPECT_EQ(height_at(shot, x + 330), outline_height);
  }
}

TEST(Scenery, ArrivesInCappedSharesOfFrames) {
  const ScratchFolder folder;
  QualitySettings settings = plain_settings();
  settings.stream.mesh_memory = 16'000'000;
  settings.stream.frame_upload = 200'000;
  Studio studio(settings);
  ASSERT_TRUE(studio->attach(slabs(100).write(folder)));
  const Frame frame{looking_down({1500, 200, 500})};
  ASSERT_TRUE(studio->draw(frame) && studio->finish());  // This one uploads the textures too.
  for (int frames = 0; studio->statistics().mesh_bytes < 3'000'000; ++frames) {
    ASSERT_LT(frames, 20'000);
    ASSERT_TRUE(studio->draw(frame) && studio->finish());
    // The piece that crosses the limit is still taken: one of terrain and one of scenery.
    ASSERT_LT(studio->statistics().uploaded_bytes, 200'000U + 40'000 + 100'000 + 20'000);
  }
}

TEST(Scenery, GivesUpDistanceToHoldATriangleBudget) {
  const ScratchFolder folder;
  const auto world = slabs(100).write(folder);
  const auto triangles_with = [&](std::uint32_t budget) {
    QualitySettings settings = plain_settings();
    settings.stream.mesh_memory = 16'000'000;
    settings.budget.triangles = budget;
    Studio studio(settings);
    EXPECT_TRUE(studio->attach(world));
    const Photo shot = studio.shoot({looking_down({1500, 400, 500})});
    EXPECT_EQ(height_at(shot, 1500), look_height);
    return studio->statistics().triangles;
  };
  EXPECT_GT(triangles_with(0), 30'000U);
  EXPECT_LE(triangles_with(20'000), 20'000U);
}

TEST(Governor, SettlesUnderItsBudgetAndGivesDetailBack) {
  Governor governor({.triangles = 100'000});
  const auto run = [&](float triangles_in_full) {
    for (int frame = 0; frame < 200; ++frame) {
      governor.take_triangles(triangles_in_full * governor.detail() * governor.detail(),
                              governor.detail());
    }
    return governor.detail();
  };
  const float settled = run(400'000);
  EXPECT_LE(settled, 0.5F);
  EXPECT_GT(settled, 0.4F);
  EXPECT_EQ(run(400'000), settled);
  EXPECT_EQ(run(50'000), 1.0F);
}

TEST(Governor, ShadesAsManyPixelsAsThereIsTimeFor) {
  const IVec2 window(1280, 720);
  Governor governor({.fewest_pixels = 640 * 360, .milliseconds = 30.0F});
  const auto run = [&](float pixels_a_millisecond) {
    for (int frame = 0; frame < 300; ++frame) {
      const Vec2 size = governor.shaded_size(window);
      governor.take_time(size.x * size.y / pixels_a_millisecond, window);
    }
    return governor.shaded_size(window);
  };
  EXPECT_EQ(run(1e6F), window);
  const IVec2 middling = run(20'000.0F);
  EXPECT_LE(middling.x * middling.y, 30 * 20'000);
  EXPECT_GT(middling.x * middling.y, 30 * 20'000 / 2);
  EXPECT_EQ(run(1000.0F), IVec2(640, 360));
}

}  // namespace
}  // namespace sprawl
