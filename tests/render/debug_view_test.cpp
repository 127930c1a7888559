// Debug lines, hiding, and attaching another world while running.
#include "render/debug_view.hpp"

#include "render/made_cache.hpp"
#include "render/studio.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {
namespace {

constexpr IVec2 middle = studio_size / 2;

/// A building `height` metres tall under an object that reaches to 50 m.
CacheRecipe tower(float height) {
  return {.tiles = {{0, 0}, {0, 0}},
          .look = {.raised = block_mesh({{}, {sector_size, height, sector_size}}),
                   .placements = {{.position = {64, 0, 64}, .prefab = hash_text("fixture")}}},
          .fixture = block_mesh({{-5, 0, -5}, {5, 50, 5}})};
}

TEST(DebugView, HidesEachListByItself) {
  const ScratchFolder folder;
  Studio studio;
  ASSERT_TRUE(studio->attach(tower(20.0F).write(folder)));
  const Entity car = studio.scene().create({.pose = {{64, 70, 64}}});
  studio.scene().add(car, Listed{Kind::vehicle});
  studio.scene().add(studio.scene().create({.parent = car}), Render{"cube"});
  studio.put({{64, 60, 64}});
  const Frame frame{looking_down({64, 100, 64})};
  studio.shoot(frame);
  const auto top_without = [&](Kinds kinds) {
    studio->hide(kinds, drawn_entities_of(studio.scene(), kinds));
    return std::round(studio.shoot(frame).point(middle).y);
  };
  EXPECT_EQ(top_without(Kind::vehicle), 61.0);
  EXPECT_EQ(top_without(Kind::vehicle | Kind::object), 20.0);
  EXPECT_EQ(top_without(all_kinds), 0.0);
  EXPECT_EQ(top_without(Kind::building | Kind::object), 71.0);
}

TEST(DebugView, LinesAreFaintBehindThings) {
  Studio studio;
  studio.put({{0, 0, -5}});
  const std::array lines{DebugLine{{-20, -0.05, -10}, {20, -0.05, -10}, Colour::hex(0xFF0000)}};
  const Photo plain = studio.shoot({.studio = true});
  const Photo shot = studio.shoot({.studio = true, .lines = lines});
  const auto reddening = [&](IVec2 pixel) {
    const Vec3 change = shot.colour(pixel) - plain.colour(pixel);
    return change.r - change.g;
  };
  EXPECT_GT(reddening({10, middle.y}), 80.0F);
  EXPECT_GT(reddening(middle), 3.0F);
  EXPECT_LT(reddening(middle), 40.0F);
  EXPECT_EQ(reddening({10, 10}), 0.0F);
}

TEST(DebugView, AxesTurnWithTheirEntityWithinReach) {
  Jobs jobs(1);
  Simulation simulation(jobs);
  simulation.scene().create({.pose = {{3, 0, 0}, glm::angleAxis(pi / 2, Vec3(0, 1, 0))}});
  simulation.scene().create({.pose = {{300, 0, 0}}});
  ASSERT_TRUE(simulation.tick());
  const auto lines = debug_lines(simulation, {}, {1U << std::to_underlying(DebugLines::axes)});
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_LT(glm::distance(lines[0].to, DVec3(3, 0, -1)), 1e-5);
}

TEST(Attaching, AnotherWorldAndSceneReplaceTheLast) {
  const std::array<ScratchFolder, 2> folders;
  Studio studio;
  ASSERT_TRUE(studio->attach(tower(20.0F).write(folders[0])));
  studio.put({{30, 70, 30}});
  const Frame frame{looking_down({30, 100, 30})};
  EXPECT_NEAR(studio.shoot(frame).depth(middle), 29.0F, 0.01F);
  const std::uint64_t held = studio->statistics().mesh_bytes;

  ASSERT_TRUE(studio->draw(frame));
  ASSERT_TRUE(studio->attach(tower(35.0F).write(folders[1])));
  Jobs jobs(1);
  Scene empty(jobs);
  ASSERT_TRUE(studio->take_changes(empty) && studio->load_view(frame.camera) &&
              studio->capture(frame));
  EXPECT_NEAR(studio->read_depths().value().at(middle.y * studio_size.x + middle.x), 65.0F, 0.01F);
  EXPECT_EQ(studio->statistics().mesh_bytes, held);
}

}  // namespace
}  // namespace sprawl
