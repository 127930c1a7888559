#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <map>
#include <ranges>
#include <set>

#include "core/random.hpp"
#include "scene/lod.hpp"
#include "scene/render_feed.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

constexpr Vec3 east(1.0F, 0.0F, 0.0F);
constexpr float root_half = std::numbers::sqrt2_v<float> / 2;
constexpr Quat quarter_turn(root_half, 0.0F, root_half, 0.0F);  // East becomes north.

Vec3 random_vector(Random& random, float extent) {
  return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * extent;
}

Pose random_pose(Random& random) {
  return {random_vector(random, 5),
          glm::normalize(Quat{random.between(0.1F, 1), random_vector(random, 1)}),
          random.between(0.9F, 1.1F)};
}

/// The twin: glm's matrices, multiplied up the chain of parents.
Mat4 world_matrix(const Transforms& transforms, Entity entity) {
  if (entity == no_entity) {
    return {1.0F};
  }
  const Pose& pose = transforms.local(entity);
  return world_matrix(transforms, transforms.parent(entity)) *
         glm::translate(Mat4(1.0F), pose.position) * glm::mat4_cast(pose.rotation) *
         glm::scale(Mat4(1.0F), Vec3(pose.scale));
}

float apart(const Vec3& first, const Vec3& second) {
  return glm::distance(first, second);
}

float error_of(const Transforms& transforms, Entity entity) {
  return apart(transforms.world(entity).apply({1, 2, 3}),
               world_matrix(transforms, entity) * Vec4(1, 2, 3, 1));
}

class Hierarchy : public testing::Test {
 protected:
  Hierarchy() {
    add_system(scene, {.name = "test"}, [this](Transforms&) {
      if (pending) {
        std::exchange(pending, {})();
      }
    });
  }
  /// Runs a tick in which a system does `work`.
  void tick(std::function<void()> work) {
    pending = std::move(work);
    scene.tick();
  }

  Jobs jobs{3};
  Scene scene{jobs};
  Transforms& transforms = scene.transforms();
  std::function<void()> pending;
};

TEST_F(Hierarchy, AgreesWithMatricesThroughRandomEdits) {
  Random random(1);
  std::vector<Entity> entities{scene.create()};
  for (int round = 0; round < 20; ++round) {
    for (int edit = 0; edit < 400; ++edit) {
      const Entity one = random.pick(entities);
      const Entity other = random.chance(0.3F) ? no_entity : random.pick(entities);
      const std::uint32_t kind = random.below(20);
      if (kind < 8) {
        entities.push_back(scene.create({random_pose(random), other}));
      } else if (kind < 17) {
        transforms.set_local(one, random_pose(random));
      } else if (kind < 19) {
        const bool loops = std::ranges::contains(transforms.subtree(one), other);
        EXPECT_EQ(transforms.set_parent(one, other).has_value(), !loops);
      } else if (transforms.subtree(one).size() < entities.size()) {
        scene.destroy(one);
        std::erase_if(entities, [&](Entity entity) { return !scene.alive(entity); });
      }
    }
    scene.tick();
    ASSERT_EQ(scene.entity_count(), entities.size());
    for (const Entity entity : entities) {
      ASSERT_LT(error_of(transforms, entity), 1e-3F);
    }
  }
}

TEST_F(Hierarchy, RecomputesOnlyMovedSubtreesAndEachOnce) {
  const Entity root = scene.create();
  const Entity arm = scene.create({.parent = root});
  const Entity hand = scene.create({.parent = arm});
  scene.create({.parent = root});
  scene.create();
  transforms.watch(hand);

  tick([&] { transforms.set_position(arm, east); });
  EXPECT_EQ(transforms.recomputed(), 2U);
  tick([&] {
    for (const Entity entity : {hand, root, arm, root}) {
      transforms.set_position(entity, east);
    }
  });
  EXPECT_EQ(transforms.recomputed(), 4U);
  EXPECT_TRUE(std::ranges::equal(transforms.moved(), std::vector{hand}));
  EXPECT_EQ(transforms.world(hand).position, east * 3.0F);
  scene.tick();
  EXPECT_EQ(transforms.recomputed(), 0U);
  EXPECT_TRUE(transforms.moved().empty());
}

TEST_F(Hierarchy, HandlesAVeryDeepChain) {
  const Entity root = scene.create();
  Entity last = root;
  for (int depth = 0; depth < 100'000; ++depth) {
    last = scene.create({{east}, last});
  }
  tick([&] { transforms.set_position(root, {0, 7, 0}); });
  EXPECT_EQ(transforms.world(last).position, Vec3(100'000, 7, 0));
  scene.destroy(root);
  EXPECT_EQ(scene.entity_count(), 0U);
}

TEST(WideHierarchy, GivesTheSameBitsAndOrderOnAnyThreads) {
  const auto run = [](int threads) {
    Jobs jobs(threads);
    Scene scene(jobs);
    Random random(2);
    const Entity root = scene.create();
    for (int child = 0; child < 3000; ++child) {
      const Entity middle = scene.create({random_pose(random), root});
      scene.transforms().watch(scene.create({random_pose(random), middle}));
    }
    scene.transforms().set_local(root, random_pose(random));
    scene.tick();
    EXPECT_EQ(scene.transforms().recomputed(), 6001U);
    std::vector<std::pair<Entity, Pose>> moved;
    for (const Entity entity : scene.transforms().moved()) {
      EXPECT_LT(error_of(scene.transforms(), entity), 1e-4F);
      moved.emplace_back(entity, scene.transforms().world(entity));
    }
    EXPECT_EQ(moved.size(), 3000U);
    return moved;
  };
  EXPECT_TRUE(run(1) == run(4));
}

/// Makes a tree in one go, as a prefab is made. Two of the three shapes have the same size.
std::vector<Entity> add_tree(Scene& scene, Random& random, std::size_t shape) {
  static const std::vector<std::vector<int>> shapes{{0, 0, 1}, {0, 1, 2}, {0, 0, 0, 2, 4, 1}};
  std::vector<Entity> nodes{scene.create({random_pose(random)})};
  for (const int parent : shapes[shape % shapes.size()]) {
    nodes.push_back(scene.create({random_pose(random), nodes[parent]}));
  }
  return nodes;
}

/// The fast paths must give the very bits that composing one pose at a time gives.
bool is_exact(const Transforms& transforms, Entity entity) {
  const Entity parent = transforms.parent(entity);
  const Pose& local = transforms.local(entity);
  return transforms.world(entity) ==
         (parent == no_entity ? local : compose(transforms.world(parent), local));
}

TEST_F(Hierarchy, ComposesPackedTreesExactlyWhetherFewOrVeryManyMove) {
  Random random(5);
  std::vector<std::vector<Entity>> trees;
  for (std::size_t tree = 0; tree < 20'000; ++tree) {
    trees.push_back(add_tree(scene, random, tree));
    transforms.watch(trees.back().back());
    ASSERT_TRUE(transforms.is_packed(trees.back()[0]));
  }
  for (const std::size_t count : {101UL, trees.size()}) {
    std::set<Entity> watched;
    std::size_t nodes = 0;
    for (const std::vector<Entity>& tree : std::span(trees).first(count)) {
      transforms.set_local(tree[0], random_pose(random));
      transforms.set_local(tree[2], random_pose(random));
      watched.insert(tree.back());
      nodes += tree.size();
    }
    scene.tick();
    EXPECT_EQ(transforms.recomputed(), nodes);
    EXPECT_EQ(std::set(std::from_range, transforms.moved()), watched);
    for (const Entity entity : trees | std::views::join) {
      ASSERT_TRUE(is_exact(transforms, entity));
    }
  }
}

TEST_F(Hierarchy, StaysExactAsPackedTreesAreGraftedPrunedAndRegrown) {
  Random random(6);
  std::vector<Entity> entities;
  for (int round = 0; round < 30; ++round) {
    for (int tree = 0; tree < 30; ++tree) {
      entities.append_range(add_tree(scene, random, random.below(3)));
    }
    entities.push_back(scene.create({random_pose(random), random.pick(entities)}));
    std::ignore = transforms.set_parent(random.pick(entities), random.pick(entities));
    ASSERT_TRUE(transforms.set_parent(random.pick(entities), no_entity));
    scene.destroy(random.pick(entities));
    std::erase_if(entities, [&](Entity entity) { return !scene.alive(entity); });
    for (const Entity entity : entities) {
      if (transforms.parent(entity) == no_entity) {
        transforms.set_local(entity, random_pose(random));
      }
    }
    scene.tick();
    ASSERT_EQ(transforms.recomputed(), entities.size());
    for (const Entity entity : entities) {
      ASSERT_TRUE(is_exact(transforms, entity));
    }
  }
}

TEST_F(Hierarchy, PacksATreeThatTakesADestroyedOnesPlace) {
  Random random(7);
  const Entity first = add_tree(scene, random, 2)[0];
  add_tree(scene, random, 2);
  scene.destroy(first);
  EXPECT_TRUE(transforms.is_packed(add_tree(scene, random, 2)[0]));
}

TEST_F(Hierarchy, ReparentingMovesNothingNowOrBetweenTicks) {
  const Entity lorry = scene.create({{{10, 0, 0}, quarter_turn, 2.0F}});
  const Entity crate = scene.create({{{10, 0, -4}}});
  tick([&] { ASSERT_TRUE(transforms.set_parent(crate, lorry)); });
  EXPECT_LT(apart(transforms.local(crate).position, {2, 0, 0}), 1e-5F);
  EXPECT_LT(apart(transforms.world(crate).position, {10, 0, -4}), 1e-5F);
  EXPECT_LT(apart(transforms.between_ticks(crate, 0.3F).position, {10, 0, -4}), 1e-5F);
}

TEST_F(Hierarchy, InterpolatesAChildAlongItsArcForOneTick) {
  const Entity root = scene.create();
  const Entity tip = scene.create({{east}, root});
  tick([&] { transforms.set_rotation(root, quarter_turn); });
  const float half = std::sqrt(0.5F);
  EXPECT_LT(apart(transforms.between_ticks(tip, 0.0F).position, east), 1e-5F);
  EXPECT_LT(apart(transforms.between_ticks(tip, 0.5F).position, {half, 0, -half}), 1e-5F);
  scene.tick();
  EXPECT_LT(apart(transforms.between_ticks(tip, 0.0F).position, {0, 0, -1}), 1e-5F);
  tick([&] { transforms.teleport(root, {{50, 0, 0}}); });
  EXPECT_LT(apart(transforms.between_ticks(tip, 0.1F).position, {51, 0, 0}), 1e-5F);
}

TEST_F(Hierarchy, MovingTheOriginLeavesThingsInPlace) {
  const Entity root = scene.create({{{1000, 0, 0}}});
  const Entity child = scene.create({{east}, root});
  tick([&] {
    transforms.set_position(root, {1002, 0, 0});
    scene.move_origin({1024, 0, -128});
  });
  EXPECT_EQ(scene.world_position(child), DVec3(1003, 0, 0));
  EXPECT_EQ(transforms.between_ticks(child, 0.5F).position, Vec3(-22, 0, 128));
}

TEST_F(Hierarchy, AbortsOnAStaleHandle) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const Entity old = scene.create();
  scene.destroy(old);
  ASSERT_EQ(index_of(scene.create()), index_of(old));
  EXPECT_DEATH(transforms.set_position(old, east), "alive");
}

using Feed = Hierarchy;

TEST_F(Feed, KeepsARenderersCopyRightAtAnyFrameRate) {
  Random random(3);
  std::vector<Entity> entities;
  std::map<Entity, std::pair<std::string, Pose>> copy;
  for (int frame = 0; frame < 300; ++frame) {
    for (std::uint32_t ticks = random.below(3); ticks > 0; --ticks) {
      const bool is_child = !entities.empty() && random.chance(0.5F);
      entities.push_back(
          scene.create({random_pose(random), is_child ? random.pick(entities) : no_entity}));
      scene.add(entities.back(), Render{"new"});
      scene.edit<Render>(random.pick(entities), [&](Render& render) {
        render = {std::to_string(frame), {}, random.chance(0.7F)};
      });
      tick([&] { transforms.set_local(random.pick(entities), random_pose(random)); });
      scene.destroy(random.chance(0.2F) ? random.pick(entities) : no_entity);
      std::erase_if(entities, [&](Entity entity) { return !scene.alive(entity); });
    }
    const float fraction = random.unit();
    const RenderChanges changes = take_render_changes(scene);
    for (const Entity entity : changes.removed) {
      ASSERT_EQ(copy.erase(entity), 1U);
    }
    for (const auto& [entity, render] : changes.added) {
      const Pose pose = transforms.between_ticks(entity, fraction);
      ASSERT_TRUE(copy.try_emplace(entity, render.mesh, pose).second);
    }
    for (const Entity entity : changes.moved) {
      copy.at(entity).second = transforms.between_ticks(entity, fraction);
    }

    std::map<Entity, std::pair<std::string, Pose>> truth;
    for (const Entity entity : entities) {
      if (const Render& render = scene.get<Render>(entity); render.visible) {
        truth[entity] = {render.mesh, transforms.between_ticks(entity, fraction)};
      }
    }
    ASSERT_TRUE(copy == truth) << "frame " << frame;
  }
}

TEST_F(Feed, FallsSilentAndCanStartAgain) {
  const Entity entity = scene.create();
  scene.add(entity, Render{"car"});
  EXPECT_EQ(take_render_changes(scene).added.size(), 1U);
  tick([&] { transforms.set_position(entity, east); });
  EXPECT_EQ(take_render_changes(scene).moved.size(), 1U);
  scene.tick();
  EXPECT_EQ(take_render_changes(scene).moved.size(), 1U);
  const RenderChanges none = take_render_changes(scene);
  EXPECT_TRUE(none.added.empty() && none.moved.empty() && none.removed.empty());
  restart_render_feed(scene);
  EXPECT_EQ(take_render_changes(scene).added.size(), 1U);
}

class Levels : public Hierarchy {
 protected:
  Entity add_at(const Vec3& position, const Lod& lod = {{100, 200, 400}}) {
    const Entity entity = scene.create({{position}});
    scene.add(entity, lod);
    return entity;
  }
  int level_from(Entity entity, const Viewer& viewer) {
    levels.set_viewer(viewer);
    scene.tick();
    return levels.level(entity);
  }

  LodLevels& levels = scene.resource<LodLevels>();
};

TEST_F(Levels, FollowDistanceZoomAndQuality) {
  const Entity entity = add_at({});
  EXPECT_EQ(level_from(entity, {east * 50.0F}), 0);
  EXPECT_EQ(level_from(entity, {east * 150.0F}), 1);
  EXPECT_TRUE(std::ranges::equal(levels.changed(), std::vector{entity}));
  EXPECT_EQ(level_from(entity, {east * 300.0F}), 2);
  EXPECT_EQ(level_from(entity, {east * 900.0F}), 3);
  EXPECT_EQ(level_from(entity, {.position = east * 900.0F, .zoom = 10.0F}), 0);
  EXPECT_EQ(level_from(entity, {.position = east * 900.0F, .zoom = 10.0F, .quality = 0.5F}), 1);
  scene.edit<Lod>(entity, [](Lod& lod) { lod.distances = {1, 2, 3}; });
  scene.tick();
  EXPECT_EQ(levels.level(entity), 3);
}

TEST_F(Levels, DoNotFlickerAtABoundary) {
  const Entity entity = add_at({});
  EXPECT_EQ(level_from(entity, {east * 104.0F}), 0);
  EXPECT_EQ(level_from(entity, {east * 106.0F}), 1);
  EXPECT_EQ(level_from(entity, {east * 96.0F}), 1);
  EXPECT_EQ(level_from(entity, {east * 94.0F}), 0);
  levels.settings.hysteresis = 0.0F;
  EXPECT_EQ(level_from(entity, {east * 101.0F}), 1);
}

TEST_F(Levels, VisitAShareOfTheFarEachTickAndNothingWhenIdle) {
  levels.settings = {.far_distance = 1000, .far_ticks = 4, .jump_distance = 20};
  for (int index = 0; index < 110; ++index) {
    add_at(east * (index < 10 ? 900.0F : 2000.0F));
  }
  const auto visited_from = [&](float metres) {
    levels.set_viewer({east * metres});
    scene.tick();
    return levels.visited();
  };
  EXPECT_EQ(visited_from(0), 110U);
  EXPECT_EQ(visited_from(0), 0U);
  EXPECT_EQ(visited_from(19), 10U + 25U);
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(visited_from(19), 25U);
  }
  EXPECT_EQ(visited_from(19), 0U);
  EXPECT_EQ(visited_from(40), 110U);
}

TEST_F(Levels, SettleOnTheCountOfDistancesPassed) {
  levels.settings = {.hysteresis = 0, .far_distance = 150};
  Random random(4);
  std::vector<Entity> entities;
  entities.reserve(20'000);
  for (int index = 0; index < 20'000; ++index) {
    entities.push_back(add_at(random_vector(random, 400)));
  }
  const std::uint64_t hash = scene.state_hash();
  levels.set_viewer({});
  levels.update(jobs);
  EXPECT_EQ(scene.state_hash(), hash);

  for (int step = 1; step <= 20; ++step) {
    scene.destroy(std::exchange(entities[step], add_at(random_vector(random, 400))));
    transforms.set_position(random.pick(entities), random_vector(random, 400));
    levels.set_viewer({east * 10.0F * static_cast<float>(step)});
    scene.tick();
  }
  scene.move_origin({128, 0, 0});
  for (int wait = 0; wait < 2 * levels.settings.far_ticks; ++wait) {
    scene.tick();
  }
  for (const Entity entity : entities) {
    const double distance = glm::distance(scene.world_position(entity), DVec3(200, 0, 0));
    ASSERT_EQ(levels.level(entity), (distance > 100) + (distance > 200) + (distance > 400));
  }
}

}  // namespace
}  // namespace sprawl
