#include <gtest/gtest.h>

#include "core/random.hpp"
#include "support/made_ground.hpp"

namespace sprawl {
namespace {

constexpr float step_seconds = 1.0F / 60.0F;
constexpr Vec3 far_down{0.0F, -400.0F, 0.0F};

float rough_hills(DVec2 place) {
  return static_cast<float>(60.0 + 30.0 * std::sin(place.x / 40.0) * std::cos(place.y / 55.0) +
                            0.8 * std::sin(place.x * 1.3 + place.y * 0.9));
}

/// Level ground with a road over x < 20, water over x > 100, a wall at z = 40 and a post at 60, 80.
PhysicsWorld furnished_world() {
  const SectorSolids solids{
      .meshes = {sheet(Hit::road, {0, 0.5F, 0}, {0, 0, 128}, {20, 0, 0}),
                 sheet(Hit::water, {100, 3, 0}, {0, 0, 128}, {28, 0, 0}),
                 sheet(Hit::building, {40, 0, 40}, {40, 0, 0}, {0, 10, 0})},
      .placements = {{.position = {60, 0, 80}, .yaw = pi / 2, .scale = 2.0F, .prefab = 7}}};
  const PrefabSolids prefabs{{7, {{.centre = {0, 1, -3}, .half_size = {0.5F, 1, 0.5F}}}}};
  PhysicsWorld world;
  world.add_sector(SectorShapes::build({}, patch_of({}, level_ground), solids, prefabs).value());
  return world;
}

void run(PhysicsWorld& world, int steps, int threads = 1) {
  Jobs jobs(threads);
  for (int step = 0; step < steps; ++step) {
    world.step(step_seconds, jobs);
  }
}

BodyId add_box(PhysicsWorld& world, const BoxBody& box) {
  return world.add_boxes({&box, 1}).value().front();
}

TEST(Ground, CollidesWhereThePatchSaysAcrossSeams) {
  PhysicsWorld world;
  std::map<Sector, TerrainPatch> patches;
  for (const Sector sector : {Sector{-1, -1}, {0, -1}, {-1, 0}, {0, 0}}) {
    patches[sector] = patch_of(sector, rough_hills);
    world.add_sector(shapes_of(sector, rough_hills));
  }
  Random random(1);
  for (int ray = 0; ray < 3000; ++ray) {
    Vec2 place(random.between(-127, 127), random.between(-127, 127));
    if (ray % 3 < 2) {
      place[ray % 3] = random.pick(std::array{-0.001F, 0.0F, 0.001F});
    }
    const Sector sector = Sector::containing(place);
    const auto hit = world.cast_ray(at_height(place, 200.0F), far_down);
    ASSERT_TRUE(hit) << place.x << ", " << place.y;
    const Vec2 cells = (place - Vec2(sector.corner())) / terrain_spacing;
    ASSERT_NEAR(hit->position.y, patches[sector].height_at(cells), 0.02F);
  }
}

TEST(Ground, LacksTheSixTrianglesRoundAHoleSample) {
  TerrainPatch patch;
  patch.cover[10 * patch_samples + 10] = Cover::hole;
  PhysicsWorld world;
  world.add_sector(SectorShapes::build({}, patch, {}, {}).value());
  for (float x = 16.3F; x < 24.0F; x += 0.5F) {    // NOLINT(bugprone-float-loop-counter)
    for (float z = 16.2F; z < 24.0F; z += 0.5F) {  // NOLINT(bugprone-float-loop-counter)
      const bool in_hole =
          std::abs(x - 20.0F) < 2.0F && std::abs(z - 20.0F) < 2.0F && std::abs(x - z) < 2.0F;
      EXPECT_EQ(world.cast_ray({x, 5, z}, far_down).has_value(), !in_hole) << x << ", " << z;
    }
  }
}

TEST(Ground, MayBeAllHole) {
  TerrainPatch patch;
  patch.cover.fill(Cover::hole);
  PhysicsWorld world;
  world.add_sector(SectorShapes::build({}, patch, {.meshes = {{}}}, {}).value());
  EXPECT_FALSE(world.cast_ray({5, 5, 5}, far_down));
  world.remove_sector({});
  EXPECT_TRUE(world.sectors().empty());
}

TEST(Rays, NameWhatTheyMeet) {
  const PhysicsWorld world = furnished_world();
  EXPECT_EQ(world.cast_ray({10, 50, 10}, far_down)->kind, Hit::road);
  EXPECT_EQ(world.cast_ray({30, 50, 10}, far_down)->kind, Hit::terrain);
  const auto wall = world.cast_ray({50, 2, 10}, {0, 0, 100});
  EXPECT_EQ(wall->kind, Hit::building);
  EXPECT_NEAR(wall->distance, 30.0F, 0.01F);
  EXPECT_NEAR(wall->normal.z, -1.0F, 1e-4F);
  // A quarter turn to the left and twice the size put the post's box 6 m to the west.
  const auto post = world.cast_ray({54, 50, 80}, far_down);
  EXPECT_EQ(post->kind, Hit::object);
  EXPECT_NEAR(post->position.y, 4.0F, 0.01F);
}

TEST(Water, StopsOnlyTheRaysThatAskForIt) {
  PhysicsWorld world = furnished_world();
  EXPECT_EQ(world.cast_ray({110, 50, 10}, far_down)->kind, Hit::terrain);
  EXPECT_EQ(world.cast_ray({110, 50, 10}, far_down, {.water = true})->kind, Hit::water);
  const BodyId box = add_box(world, {.pose = {{110, 5, 10}}});
  run(world, 180);
  EXPECT_NEAR(world.pose(box).position.y, 0.5F, 0.03F);
}

TEST(Sweeps, StopTheirOwnSizeShortOfAWall) {
  const PhysicsWorld world = furnished_world();
  EXPECT_NEAR(world.sweep_sphere({50, 5, 60}, 1.5F, {0, 0, -50})->distance, 18.5F, 0.01F);
  EXPECT_NEAR(world.sweep_box({{50, 5, 60}}, {1, 1, 3}, {0, 0, -50})->distance, 17.0F, 0.01F);
  EXPECT_FALSE(world.sweep_sphere({50, 12, 60}, 1.5F, {0, 0, -50}));
}

TEST(Overlaps, GiveTheDepth) {
  const PhysicsWorld world = furnished_world();
  EXPECT_NEAR(world.overlap_box({{50, 5, 40.7F}}, Vec3(1.0F))->distance, 0.3F, 0.01F);
  EXPECT_FALSE(world.overlap_box({{50, 5, 41.2F}}, Vec3(1.0F)));
}

TEST(Filters, LeaveOutMovingBodies) {
  PhysicsWorld world = furnished_world();
  const BodyId box = add_box(world, {.pose = {{30, 5, 10}}});
  EXPECT_EQ(world.cast_ray({30, 50, 10}, far_down)->body, box);
  EXPECT_EQ(world.cast_ray({30, 50, 10}, far_down, {.moving = false})->kind, Hit::terrain);
  EXPECT_EQ(world.cast_ray({30, 50, 10}, far_down, {.except = box})->kind, Hit::terrain);
}

TEST(Boxes, FallSettleAndThenCostNothing) {
  PhysicsWorld world = furnished_world();
  add_box(world, {.pose = {{30, 20, 10}}, .owner = 42});
  run(world, 60);
  ASSERT_EQ(world.moved().size(), 1U);
  EXPECT_EQ(world.moved()[0].owner, 42U);
  EXPECT_NEAR(world.moved()[0].pose.position.y, 20.0F - 9.81F / 2.0F, 0.1F);
  run(world, 300);
  EXPECT_TRUE(world.moved().empty());
}

TEST(Boxes, FallWhenWhatHeldThemGoes) {
  PhysicsWorld world = furnished_world();
  const BodyId below = add_box(world, {.pose = {{30, 0.5F, 10}}});
  const BodyId above = add_box(world, {.pose = {{30, 1.5F, 10}}});
  run(world, 120);
  world.remove_body(below);
  run(world, 120);
  EXPECT_NEAR(world.pose(above).position.y, 0.5F, 0.03F);
}

TEST(Boxes, AreRefusedBeyondTheLimit) {
  PhysicsWorld world({.most_bodies = 16});
  EXPECT_FALSE(world.add_boxes(std::vector<BoxBody>(17)));
  EXPECT_TRUE(world.add_boxes(std::vector<BoxBody>(8)));
}

TEST(Steps, GiveTheSameResultOnAnyNumberOfThreads) {
  const auto heap = [](int threads) {
    PhysicsWorld world = furnished_world();
    Random random(3);
    std::vector<BoxBody> boxes(300);
    for (int index = 0; BoxBody& box : boxes) {
      box.pose.position = Vec3(50, 1, 10) + 1.2F * Vec3(index % 6, index / 36, index / 6 % 6);
      box.velocity = {random.between(-2, 2), 0, random.between(-2, 2)};
      ++index;
    }
    EXPECT_TRUE(world.add_boxes(boxes));
    run(world, 90, threads);
    std::vector<std::pair<BodyId, Vec3>> result;
    for (const MovedBody& body : world.moved()) {
      result.emplace_back(body.body, body.pose.position);
    }
    return result;
  };
  const auto alone = heap(1);
  EXPECT_GT(alone.size(), 200U);
  EXPECT_EQ(heap(4), alone);
}

TEST(Origin, MovesWithoutMovingTheWorld) {
  PhysicsWorld world = furnished_world();
  const BodyId box = add_box(world, {.pose = {{30, 0.5F, 10}}});
  run(world, 120);
  world.move_origin({3, -2});
  run(world, 1);
  EXPECT_TRUE(world.moved().empty());
  const Vec3 local = world.pose(box).position;
  EXPECT_NEAR(local.x, 30.0F - 3 * 128, 0.01F);
  EXPECT_NEAR(world.to_world(local).z, 10.0, 0.01);
  EXPECT_EQ(world.cast_ray(world.to_local({10, 50, 10}), far_down)->kind, Hit::road);
}

}  // namespace
}  // namespace sprawl
