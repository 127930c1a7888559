// Entities on their way through the instance buffers, the culling shaders and the indirect draws.
#include "core/random.hpp"
#include "render/studio.hpp"

namespace sprawl {
namespace {

constexpr IVec2 middle = studio_size / 2;

void strew_cubes(Studio& studio, int count, std::vector<Vec3>& centres) {
  Random random(centres.size());
  for (int cube = 0; cube < count; ++cube) {
    centres.emplace_back(random.between(-600, 600), random.between(-40, 40),
                         random.between(-600, 600));
    studio.put({centres.back()});
  }
}

TEST(DrawnEntities, FollowTheSceneAcrossSectorsAndOriginShifts) {
  Studio studio;
  const Camera camera{.position = {20'000.0, 0.0, 20'000.0}};
  studio.scene().move_origin(camera.position);
  const Entity cube = studio.put({{0, 0, -10}});
  EXPECT_NEAR(studio.shoot({camera}).depth(middle), 9.0F, 1e-3F);

  studio.scene().transforms().set_local(cube, {{0, 0, -300}, no_rotation, 20.0F});
  const Photo moved = studio.shoot({camera});
  EXPECT_NEAR(moved.depth(middle), 280.0F, 0.01F);

  studio.scene().move_origin(camera.position + DVec3(1024, 0, -512));
  EXPECT_EQ(studio.shoot({camera}).picture.rgb, moved.picture.rgb);

  studio.scene().destroy(cube);
  EXPECT_TRUE(std::isinf(studio.shoot({camera}).depth(middle)));
}

TEST(DrawnEntities, AreCulledExactlyInAFixedNumberOfDrawCalls) {
  Studio studio;
  const Camera camera{.farthest = 500.0F};
  const Vec2 spread = Vec2(studio_size) / Vec2(studio_size).y * std::tan(camera.field_of_view / 2);
  const auto in_view = [&](const Vec3& centre) {
    const float ahead = -centre.z + 1.0F;  // To the cube's far face.
    return ahead >= camera.nearest && ahead - 2.0F <= camera.farthest &&
           std::abs(centre.x) - 1.0F <= ahead * spread.x &&
           std::abs(centre.y) - 1.0F <= ahead * spread.y;
  };
  std::vector<Vec3> centres;
  std::vector<std::uint32_t> calls;
  studio.shoot({camera});  // The first frame also paints what later ones keep.
  for (const int more : {50, 20'000}) {
    strew_cubes(studio, more, centres);
    studio.shoot({camera});
    EXPECT_EQ(studio->statistics().instances, std::ranges::count_if(centres, in_view));
    EXPECT_EQ(studio->statistics().triangles, 12 * studio->statistics().instances);
    calls.push_back(studio->statistics().draw_calls);
    // The device's own count also has one triangle for the sky.
    const auto colour = std::ranges::find(studio->statistics().passes, "colour", &Timing::name);
    ASSERT_NE(colour, studio->statistics().passes.end());
    EXPECT_EQ(colour->triangles, studio->statistics().triangles + 1);
  }
  EXPECT_EQ(calls.front(), calls.back());
}

TEST(DrawnEntities, AreUploadedOnlyWhenTheyChange) {
  Studio studio;
  std::vector<Vec3> centres;
  strew_cubes(studio, 5000, centres);
  const Entity mover = studio.put({{5, 0, -20}});
  const auto bytes_of_a_frame = [&] {
    studio.scene().tick();
    EXPECT_TRUE(studio->take_changes(studio.scene()) && studio->draw({}) && studio->finish());
    return studio->statistics().uploaded_bytes;
  };
  EXPECT_GT(bytes_of_a_frame(), 5000U * sizeof(Pose));
  bytes_of_a_frame();
  const std::uint64_t idle = bytes_of_a_frame();
  EXPECT_LT(idle, 8000U);  // The blocks that every frame has.
  studio.scene().transforms().set_position(mover, {6, 0, -20});
  const std::uint64_t moving = bytes_of_a_frame();
  EXPECT_GT(moving, idle);
  EXPECT_LT(moving, idle + 100);
}

TEST(DrawnEntities, ChangeLevelWithDistanceAndZoom) {
  Studio studio;
  MeshBuilder mesh;
  add_block(mesh, {Vec3(-5.0F), Vec3(5.0F)});
  add_block(mesh, {Vec3(-6.0F), Vec3(1.0F)});
  mesh.end_level(50.0F);
  add_block(mesh, {Vec3(-5.0F), Vec3(5.0F)});
  mesh.end_level(200.0F);
  ASSERT_TRUE(studio->add_mesh("stepped", std::move(mesh).finish()));
  studio.put({}, "stepped");
  const auto triangles = [&](double distance, float field_of_view = Camera().field_of_view) {
    studio.shoot({{.position = {0, 0, distance}, .field_of_view = field_of_view}});
    return studio->statistics().triangles;
  };
  EXPECT_EQ(triangles(50.0), 24U);
  EXPECT_EQ(triangles(60.0), 12U);
  EXPECT_EQ(triangles(210.0), 0U);
  EXPECT_EQ(triangles(210.0, 0.2F), 24U);
}

TEST(DrawnEntities, AMissingMeshIsNamedAndTheRestAreDrawn) {
  Studio studio;
  studio.put({{3, 0, -10}}, "teapot");
  studio.put({{0, 0, -10}});
  studio.scene().tick();
  const Result<> taken = studio->take_changes(studio.scene());
  ASSERT_FALSE(taken);
  EXPECT_TRUE(taken.error().message.contains("teapot"));
  EXPECT_NEAR(studio.shoot({}).depth(middle), 9.0F, 1e-3F);
}

}  // namespace
}  // namespace sprawl
