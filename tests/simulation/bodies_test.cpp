#include <gtest/gtest.h>

#include "physics/body_systems.hpp"
#include "physics/collision_lines.hpp"
#include "physics/triggers.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"
#include "support/made_meshes.hpp"
#include "support/made_world.hpp"

namespace sprawl {
namespace {

/// A gutter 4 m wide, 2 m long and 1 m deep, whose hull has a lid.
std::shared_ptr<MadeMeshes> gutter() {
  auto art = std::make_shared<MadeMeshes>();
  art->add("gutter", {{-2, 1, -1}, {-2, 1, 1}, {0, 0, -1}, {0, 0, 1}, {2, 1, -1}, {2, 1, 1}},
           {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4});
  return art;
}

/// Level ground round the origin.
struct Yard {
  explicit Yard(MadeWorld world = {}, int threads = 1, const SavedGame* game = nullptr)
      : jobs(threads), simulation(jobs, {}, (world.art = art, world.source())) {
    EXPECT_TRUE(game != nullptr ? simulation.resume(*game).has_value()
                                : simulation.add_player({}).has_value());
  }

  template <class... Components>
  Entity add(const NewEntity& place, const Components&... components) {
    const Entity entity = scene.create(place);
    (scene.add(entity, components), ...);
    return entity;
  }
  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      ASSERT_TRUE(simulation.tick());
      contacts.append_range(scene.events<Contact>().latest());
      crossings.append_range(scene.events<TriggerEvent>().latest());
    }
  }
  float top_at(float x, float z) {
    return simulation.physics().cast_ray({x, 50, z}, {0, -100, 0})->position.y;
  }
  Vec3 place_of(Entity entity) { return Vec3(scene.world_position(entity)); }

  std::shared_ptr<MadeMeshes> art = gutter();
  Jobs jobs;
  Simulation simulation;
  Scene& scene = simulation.scene();
  std::vector<Contact> contacts;
  std::vector<TriggerEvent> crossings;
};

const Body falling{.awake = true};

TEST(Colliders, HaveTheSurfacesOfTheirShapesAtAnyScale) {
  Yard yard;
  const auto place = [&](float x, const Collider& collider) {
    yard.add({{{x, 5, 0}, no_rotation, 2.0F}}, collider);
  };
  place(0, {.size = {1, 3, 1}, .centre = {0, 1, 0}, .surface = Collider::Surface::road});
  place(10, {.shape = ShapeKind::sphere, .size = Vec3(5)});
  place(20, {.shape = ShapeKind::capsule, .size = {1, 4, 1}});
  place(30, {.shape = ShapeKind::hull, .mesh = "gutter"});
  place(40, {.shape = ShapeKind::mesh, .mesh = "gutter"});
  place(50, {.shape = ShapeKind::mesh, .mesh = "gutter"});
  place(60, {.shape = ShapeKind::mesh, .mesh = "missing"});
  yard.run(1);
  EXPECT_NEAR(yard.top_at(0, 0), 5 + 2 + 3, 1e-3);
  EXPECT_EQ(yard.simulation.physics().cast_ray({0, 50, 0}, {0, -50, 0})->kind, Hit::road);
  EXPECT_NEAR(yard.top_at(13, 0), 5 + 4, 1e-2);
  EXPECT_NEAR(yard.top_at(20.6F, 0), 5 + 3 + 0.8, 1e-2);
  EXPECT_NEAR(yard.top_at(31, 0), 5 + 2, 1e-2);
  EXPECT_NEAR(yard.top_at(41, 0), 5 + 0.5, 1e-2);
  EXPECT_NEAR(yard.top_at(60, 0), 0, 1e-2);
  EXPECT_EQ(yard.art->reads, 3);  // For the hull, the shared mesh and the missing one.
}

TEST(Colliders, FollowTheirEntityAndTheirEdits) {
  Yard yard;
  const Entity block = yard.add({{{0, 1, 0}}}, Collider{});
  yard.run(1);
  yard.scene.transforms().set_position(block, {5, 1, 0});
  yard.run(2);
  EXPECT_NEAR(yard.top_at(0, 0), 0, 1e-2);
  yard.scene.edit<Collider>(block, [](Collider& collider) { collider.size.y = 4; });
  yard.run(1);
  EXPECT_NEAR(yard.top_at(5, 0), 3, 1e-3);
}

TEST(Bodies, AreMadeOfTheCollidersUnderThemDownToTheNextBody) {
  Yard yard;
  const Entity table = yard.add({{{0, 4, 0}}}, falling, Collider{.size = {4, 0.2F, 4}});
  for (const float x : {-1.5F, 1.5F}) {
    yard.add({{{x, -1, 0}}, table}, Collider{.size = {0.2F, 2, 3}});
  }
  const Entity cup = yard.add({{{8, 0, 0}}, table}, falling, Collider{});
  yard.run(180);
  EXPECT_NEAR(yard.place_of(table).y, 2.0, 0.03);
  EXPECT_LT(glm::distance(yard.place_of(cup), {8, 0.5F, 0}), 0.05F);
}

TEST(Bodies, TakeAMeshForItsHullWhenDynamic) {
  Yard yard;
  yard.add({{{0, 3, 0}, Quat(Vec3(0, 0, pi))}}, falling,
           Collider{.shape = ShapeKind::mesh, .mesh = "gutter"});
  yard.run(180);
  EXPECT_NEAR(yard.top_at(0, 0), 1.0, 0.05);
}

TEST(Bodies, SwapShapesWithASwitch) {
  Yard yard;
  const Entity hut = yard.add({}, Switch{"whole"}, Body{.kind = BodyKind::fixed});
  yard.add({.parent = hut}, SwitchCase{"whole"}, Collider{.size = {2, 6, 2}});
  yard.add({.parent = hut}, SwitchCase{"wrecked"}, Collider{.size = {4, 1, 4}});
  const Entity crate = yard.add({{{0, 3.5F, 0}}}, Body{}, Collider{});
  yard.run(30);
  EXPECT_NEAR(yard.top_at(1.5F, 0), 0, 1e-2);
  EXPECT_EQ(yard.place_of(crate).y, 3.5F);
  set_switch(yard.scene, hut, "wrecked");
  yard.run(120);
  EXPECT_NEAR(yard.top_at(1.5F, 0), 0.5, 1e-2);
  EXPECT_NEAR(yard.place_of(crate).y, 1.0, 0.03);
}

TEST(Bodies, PassThroughTheLayersThatTheyIgnoreButNotTheGround) {
  Yard yard;
  yard.add({{{0, 2, 0}}}, Body{.kind = BodyKind::fixed, .layer = 7}, Collider{.size = {9, 1, 9}});
  const Entity ghost = yard.add({{{-2, 5, 0}}}, Body{.ignores = {0, 7}, .awake = true}, Collider{});
  const Entity solid = yard.add({{{2, 5, 0}}}, Body{.ignores = {6}, .awake = true}, Collider{});
  yard.run(150);
  EXPECT_NEAR(yard.place_of(ghost).y, 0.5, 0.03);
  EXPECT_NEAR(yard.place_of(solid).y, 3.0, 0.03);
}

TEST(Bodies, AreCarriedByAKinematicOne) {
  Yard yard;
  const Entity lift = yard.add({{{0, 1, 0}}}, Collider{.size = {4, 1, 4}},
                               Body{.kind = BodyKind::kinematic, .velocity = {0, 1, 0}});
  const Entity crate = yard.add({{{0, 2, 0}}}, Body{}, Collider{});
  yard.run(120);
  EXPECT_NEAR(yard.place_of(lift).y, 3.0, 1e-3);
  EXPECT_NEAR(yard.place_of(crate).y, 4.0, 0.03);
}

TEST(Contacts, TellOfAFallOnceWithItsSpeedAndOnlyIfAsked) {
  Yard yard;
  const Collider ball{.shape = ShapeKind::sphere};
  const Entity loud = yard.add({{{3, 5.5F, 3}}}, Body{.contacts = true, .awake = true}, ball);
  yard.add({{{9, 5.5F, 3}}}, falling, ball);
  yard.run(150);
  ASSERT_EQ(yard.contacts.size(), 1U);
  const Contact& contact = yard.contacts[0];
  EXPECT_EQ(contact.first, loud);
  EXPECT_EQ(contact.second, no_entity);
  EXPECT_EQ(contact.surface, Hit::terrain);
  EXPECT_NEAR(contact.speed, std::sqrt(2 * 9.81 * 5), 0.45);
  EXPECT_NEAR(contact.normal.y, -1.0, 1e-3);
}

TEST(Bodies, BounceByTheirShare) {
  Yard yard;
  const Entity ball = yard.add({{{3, 5.5F, 3}}}, Body{.bounce = 0.5F, .awake = true},
                               Collider{.shape = ShapeKind::sphere});
  yard.run(61 + 30);
  EXPECT_NEAR(yard.place_of(ball).y, 0.5 + 5 * 0.5 * 0.5, 0.25);
}

TEST(Triggers, TellOfEnteringAndLeavingButNotOfSleep) {
  Yard yard;
  const Entity hoop = yard.add({{{0, 5, 0}}}, Trigger{.shape = ShapeKind::sphere});
  const Entity basket = yard.add({}, Trigger{.size = {3, 2, 3}});
  yard.add({}, Trigger{.size = Vec3(9), .notices = Trigger::Notices::vehicles});
  const Entity crate = yard.add({{{0, 9, 0}}}, falling, Collider{});
  yard.run(240);
  EXPECT_FALSE(yard.scene.get<Body>(crate).awake);
  ASSERT_EQ(yard.crossings.size(), 3U);
  EXPECT_TRUE(yard.crossings[0].trigger == hoop && yard.crossings[0].entered);
  EXPECT_TRUE(yard.crossings[1].trigger == hoop && !yard.crossings[1].entered);
  EXPECT_TRUE(yard.crossings[2].trigger == basket && yard.crossings[2].other == crate);

  const SavedGame game = yard.simulation.save();
  Yard loaded({}, 1, &game);
  loaded.run(5);
  EXPECT_TRUE(loaded.crossings.empty());
  yard.scene.destroy(crate);
  yard.run(1);
  EXPECT_TRUE(yard.crossings.size() == 4 && !yard.crossings[3].entered);
}

TEST(Triggers, NoticeABodyAtRestWhenItIsMadeOrWhenTheyMoveOrGrow) {
  Yard yard;
  const Entity waiting = yard.add({{{0, 1, 0}}}, Trigger{});
  const Entity moving = yard.add({{{20, 1, 0}}}, Trigger{});
  const Entity growing = yard.add({{{0, 1, 20}}}, Trigger{});
  const auto entered = [&] {
    yard.crossings.clear();
    yard.run(1);
    return yard.crossings.size() == 1 ? yard.crossings[0].trigger : no_entity;
  };
  yard.run(3);
  yard.add({{{0, 1, 0}}}, Body{}, Collider{});
  EXPECT_EQ(entered(), waiting);
  yard.scene.transforms().set_position(moving, {0, 1, 0});
  EXPECT_EQ(entered(), moving);
  yard.scene.edit<Trigger>(growing, [](Trigger& trigger) { trigger.size = Vec3(50); });
  EXPECT_EQ(entered(), growing);
}

TEST(Colliders, LeaveTheirBodyWhenTheyLeaveItsTree) {
  Yard yard;
  const Entity cart = yard.add({{{0, 5, 0}}}, Body{}, Collider{});
  const Entity load = yard.add({{{3, 0, 0}}, cart}, Collider{});
  yard.run(1);
  ASSERT_TRUE(reparent(yard.scene, load, no_entity));
  yard.run(120);
  EXPECT_NEAR(yard.top_at(0, 0), 1, 0.05);
  EXPECT_NEAR(yard.top_at(3, 0), 5.5, 0.01);
}

TEST(Sectors, ThatAreFullWakeAndSleepOverSeveralTicksWhileTheirTriggersWait) {
  constexpr std::size_t crates = 3000;
  const PrefabComponent hull{"collider", {{"shape", {}, "hull"}, {"mesh", {}, "gutter"}}};
  SectorEntities full{{{1, {{{.components = {{"trigger", {{"size", {50, 50, 50}}}}}}}}}}};
  for (StableId id = 2; id < crates + 2; ++id) {
    const Vec3 place(id == crates + 1 ? 10 : 100, 1, 0);
    full.placed.push_back({id, {{{.position = place, .components = {{"body"}, hull}}}}});
  }
  MadeWorld world;
  world.entities = [&](Sector sector) { return sector == Sector{3, 0} ? full : SectorEntities{}; };
  Yard yard(world);
  for (int round = 0; round < 8; ++round) {
    ASSERT_TRUE(settle_sectors(yard.scene));  // Each waits for a few more of those ahead.
  }
  EXPECT_EQ(yard.art->reads, 1);  // Before the sector is active.
  for (const double east : {100, -100, 100}) {
    yard.scene.players().all()[0].focus.x = east;
    for (int tick = 0; tick < 30; ++tick) {
      const auto before = static_cast<int>(yard.scene.entity_count());
      yard.run(1);
      ASSERT_LE(std::abs(static_cast<int>(yard.scene.entity_count()) - before), 1024);
    }
    EXPECT_EQ(yard.scene.entity_count(), east > 0 ? crates + 1 : 0);
  }
  EXPECT_EQ(yard.crossings.size(), 1U);
  EXPECT_EQ(yard.art->reads, 1);
}

TEST(Bodies, AndTriggersAreListedAndOutlined) {
  Yard yard;
  yard.add({{{5, 1, 5}}}, Collider{.surface = Collider::Surface::building});
  yard.add({{{15, 1, 5}}}, Body{}, Collider{});
  const Entity trigger = yard.add({{{25, 1, 5}}}, Trigger{});
  yard.run(1);
  const SectorLists& lists = yard.simulation.sector_lists();
  EXPECT_EQ(lists.in_sector({}, Kind::building).size(), 2U);  // The map has one.
  EXPECT_EQ(lists.in_sector({}, Kind::object).size(), 1U);
  EXPECT_EQ(lists.in_sector({}, Kind::dummy).size(), 1U);

  const std::vector<CollisionLine> lines = collision_lines(yard.scene, {20, 1, 5}, 6.0F);
  EXPECT_EQ(lines.size(), 2U * (12 + 6));  // A box's edges, and a diagonal on each face.
  for (const CollisionLine& line : lines) {
    const Vec3 middle(line.kind == LineKind::trigger ? 25 : 15, 1, 5);
    EXPECT_EQ(glm::abs(line.from - middle), Vec3(0.5F));
  }
  yard.scene.destroy(trigger);
  yard.run(1);
  EXPECT_TRUE(lists.in_sector({}, Kind::dummy).empty());
}

TEST(Bodies, ThatNobodyTouchesLeaveNothingToRemember) {
  MadeWorld world;
  world.entities = [](Sector sector) {
    Prefab car = bare_car();
    car.nodes[0].position = {60, 0, 20};
    const Prefab crate{
        .nodes = {{.position = {127.8F, 0.6F, 9}, .components = {{"body", {}}, {"collider", {}}}}}};
    return sector == Sector{} ? SectorEntities{{{7, crate}, {8, car}}} : SectorEntities{};
  };
  Yard yard(world);
  for (int step = 0; step < 300; ++step) {
    yard.scene.players().all()[0].focus.x = -5.0 * std::min(step, 300 - step);
    yard.run(1);
  }
  EXPECT_EQ(yard.simulation.sector_lists().in_sector({}, Kind::vehicle).size(), 1U);
  EXPECT_TRUE(yard.simulation.save().changes.trees.empty());
}

TEST(Bodies, FlyOnAfterASaveAsIfThereHadBeenNone) {
  Yard yard;
  const StableId id = yard.scene.id_of(yard.add(
      {{{0, 30, 0}}}, Body{.velocity = {3, 9, 1}, .spin = {1, 2, 3}}, Collider{.size = {1, 2, 3}}));
  yard.run(30);
  const SavedGame game = yard.simulation.save();
  Yard loaded({}, 1, &game);
  yard.run(60);
  loaded.run(60);
  const Pose& expected = yard.scene.transforms().world(yard.scene.find(id));
  const Pose& pose = loaded.scene.transforms().world(loaded.scene.find(id));
  EXPECT_LT(glm::distance(pose.position, expected.position), 1e-3F);
  EXPECT_LT(glm::distance(pose.up(), expected.up()), 1e-3F);
  EXPECT_GT(pose.position.x, 4.0F);
}

TEST(Bodies, DoNotFallOutOfWhatASaveCanHold) {
  Yard yard;
  const Entity lost = yard.add({{{0, -14'990, 0}}}, falling, Collider{});
  yard.run(300);
  EXPECT_NEAR(yard.place_of(lost).y, -15'000, 1);
}

TEST(Bodies, GiveTheSameStateAndEventsOnAnyNumberOfThreads) {
  const auto outcome = [](int threads) {
    Yard yard({}, threads);
    yard.add({}, Trigger{.size = Vec3(5)});
    for (int index = 0; index < 120; ++index) {
      const Vec3 place = 1.3F * Vec3(index % 4, 1 + index / 16, index / 4 % 4);
      yard.add({{place, Quat(place)}}, Body{.contacts = true, .awake = true},
               Collider{static_cast<ShapeKind>(index % 5), {0.7F, 1, 0.7F}, {}, "gutter"});
    }
    yard.run(90);
    std::vector<double> seen;
    seen.reserve(yard.contacts.size() + yard.crossings.size());
    for (const Contact& contact : yard.contacts) {
      seen.push_back(contact.speed + index_of(contact.first));
    }
    for (const TriggerEvent& crossing : yard.crossings) {
      seen.push_back(index_of(crossing.other));
    }
    return std::pair(yard.scene.state_hash(), seen);
  };
  const auto alone = outcome(1);
  EXPECT_GT(alone.second.size(), 100U);
  EXPECT_EQ(outcome(4), alone);
}

}  // namespace
}  // namespace sprawl
