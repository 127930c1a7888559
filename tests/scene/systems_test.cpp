#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <latch>
#include <map>

#include "core/random.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

struct Fuse {
  float seconds_left = 3.0F;
  float glow = 0.0F;
  Entity owner = no_entity;
};
struct Wet {};
struct Bang {
  int number;
};

void register_fuse(Scene& scene) {
  scene.register_component(SchemaOf<Fuse>("fuse")
                               .field("seconds_left", &Fuse::seconds_left, {.unit = "s", .min = 0})
                               .field("glow", &Fuse::glow, {.saved = false})
                               .field("owner", &Fuse::owner));
  scene.register_component(SchemaOf<Wet>("wet"));
}

class Scenes : public testing::Test {
 protected:
  Scenes() { register_fuse(scene); }
  std::string refusal() { return scene.start().error_or(Error{"accepted"}).message; }

  Jobs jobs{2};
  Scene scene{jobs};
};

void read_fuses(View<const Fuse> /*fuses*/) {}
void write_fuses(View<Fuse> /*fuses*/) {}

TEST_F(Scenes, FindEntitiesByStableIdThroughChurn) {
  Random random(1);
  std::map<StableId, Entity> twin;
  for (int step = 0; step < 20'000; ++step) {
    const StableId id = 1 + random.below(1000);
    if (twin.contains(id)) {
      ASSERT_EQ(scene.find(id), twin[id]);
      ASSERT_EQ(scene.id_of(twin[id]), id);
      scene.destroy(twin[id]);
      ASSERT_EQ(scene.id_of(twin.extract(id).mapped()), 0U);
    } else {
      ASSERT_EQ(scene.find(id), no_entity);
      twin[id] = scene.create({.id = id});
    }
  }
  EXPECT_EQ(scene.entity_count(), twin.size());
  EXPECT_EQ(scene.find(0), no_entity);
}

TEST_F(Scenes, RunSystemsByPhaseThenByStatedOrder) {
  std::string ran;
  const auto note = [&](char letter) { return [&ran, letter](View<Fuse>) { ran += letter; }; };
  add_system(scene, {.name = "e", .phase = Phase::late}, note('e'));
  add_system(scene, {.name = "d", .after = {"c"}}, note('d'));
  add_system(scene, {.name = "c"}, note('c'));
  add_system(scene, {.name = "b", .before = {"c"}}, note('b'));
  add_system(scene, {.name = "a", .phase = Phase::input}, note('a'));
  scene.tick();
  EXPECT_EQ(ran, "abcde");
  EXPECT_EQ(scene.clock().ticks, 1U);
  EXPECT_EQ(scene.system_times().back().name, "a");
  EXPECT_GT(scene.system_times().back().seconds, 0.0);
}

TEST_F(Scenes, RunIndependentSystemsAtOnce) {
  std::latch both(2);  // Run one after the other, they would never finish.
  std::atomic<int> met = 0;
  for (const char* name : {"one", "other"}) {
    add_system(scene, {.name = name}, [&](View<const Fuse>, Commands&, Jobs&) {
      both.arrive_and_wait();
      ++met;
    });
  }
  scene.tick();
  EXPECT_EQ(met, 2);
}

TEST_F(Scenes, RefuseAnUnorderedConflictOverAComponent) {
  add_system(scene, {.name = "read"}, read_fuses);
  add_system(scene, {.name = "write"}, write_fuses);
  EXPECT_TRUE(refusal().contains("'read' and 'write' conflict over")) << refusal();
  EXPECT_TRUE(refusal().contains("Fuse"));
}

TEST_F(Scenes, RefuseAnUnorderedConflictOverAResource) {
  add_system(scene, {.name = "read"}, [](const Players&) {});
  add_system(scene, {.name = "write"}, [](Players&) {});
  EXPECT_TRUE(refusal().contains("Players"));
}

TEST_F(Scenes, RefuseASystemThatTakesTheSceneBesideAnother) {
  add_system(scene, {.name = "read"}, read_fuses);
  add_system(scene, {.name = "all"}, [](Scene&) {});
  EXPECT_TRUE(refusal().contains("the whole scene"));
}

TEST_F(Scenes, RefuseUnknownNamesLoopsAndRepeats) {
  add_system(scene, {.name = "a", .phase = Phase::input, .after = {"b"}}, read_fuses);
  EXPECT_TRUE(refusal().contains("'b', which is unknown"));
  add_system(scene, {.name = "b", .phase = Phase::input, .after = {"a"}}, read_fuses);
  EXPECT_TRUE(refusal().contains("'a' is in a loop"));
  add_system(scene, {.name = "b"}, read_fuses);
  EXPECT_TRUE(refusal().contains("two systems are named 'b'"));
}

TEST_F(Scenes, RefuseAnOrderAgainstThePhases) {
  add_system(scene, {.name = "early", .after = {"transforms"}}, read_fuses);
  EXPECT_TRUE(refusal().contains("'transforms' cannot run before 'early'")) << refusal();
}

TEST_F(Scenes, TellASystemWhatEntersAndLeaves) {
  const Entity early = scene.create();
  scene.add(early, Fuse{1.0F});
  scene.add<Wet>(early);
  Matches<Fuse, Wet> told;
  add_system(scene, {.name = "watch"}, [&](const Matches<Fuse, Wet>& matches) { told = matches; });
  const Entity late = scene.create();
  scene.add<Wet>(late);
  scene.tick();
  EXPECT_EQ(told.entered, std::vector{early});

  scene.add<Fuse>(late);
  const Entity fleeting = scene.create();
  scene.add<Fuse>(fleeting);
  scene.add<Wet>(fleeting);
  scene.destroy(fleeting);
  scene.destroy(early);
  scene.tick();
  EXPECT_EQ(told.entered, std::vector{late});
  ASSERT_EQ(told.left.size(), 1U);
  EXPECT_EQ(std::get<Entity>(told.left[0]), early);
  EXPECT_EQ(std::get<Fuse>(told.left[0]).seconds_left, 1.0F);

  scene.remove<Wet>(late);
  scene.tick();
  EXPECT_TRUE(told.entered.empty());
  EXPECT_EQ(told.left.size(), 1U);
}

TEST_F(Scenes, TellASystemOfAReplacedComponentButNotOfAnEditedOne) {
  Matches<Fuse> told;
  add_system(scene, {.name = "watch"}, [&](const Matches<Fuse>& matches) { told = matches; });
  const Entity entity = scene.create();
  scene.add(entity, Fuse{1.0F});
  scene.tick();
  scene.edit<Fuse>(entity, [](Fuse& fuse) { fuse.seconds_left = 2.0F; });
  scene.tick();
  EXPECT_TRUE(told.entered.empty() && told.left.empty());

  scene.add(entity, Fuse{3.0F});
  scene.tick();
  EXPECT_EQ(told.entered, std::vector{entity});
  ASSERT_EQ(told.left.size(), 1U);
  EXPECT_EQ(std::get<Fuse>(told.left[0]).seconds_left, 2.0F);
}

TEST_F(Scenes, ApplyCommandsAtTheEndOfThePhase) {
  const Entity doomed = scene.create();
  scene.add(doomed, Fuse{1.0F});
  std::vector<float> seen;
  const auto look = [&](View<const Fuse> fuses) {
    for (const auto [entity, fuse] : fuses) {
      seen.push_back(fuse.seconds_left);
    }
  };
  add_system(scene, {.name = "change"}, [&](Commands& commands) {
    commands.destroy(doomed);
    commands.destroy(doomed);
    commands.add<Wet>(doomed);
    commands.remove<Fuse>(doomed);
    commands.create({.parent = doomed}, Fuse{9.0F});
    commands.create({}, Fuse{2.0F});
  });
  add_system(scene, {.name = "same phase", .after = {"change"}}, look);
  add_system(scene, {.name = "next phase", .phase = Phase::late}, look);
  scene.tick();
  EXPECT_EQ(seen, (std::vector{1.0F, 2.0F}));
}

TEST_F(Scenes, DeliverEachEventOnceToEarlierAndLaterSystems) {
  std::map<Phase, std::vector<int>> heard;
  for (const Phase phase : {Phase::input, Phase::late}) {
    add_system(scene, {.name = phase == Phase::input ? "early" : "late", .phase = phase},
               [&heard, phase](Inbox<Bang> bangs) {
                 for (const Bang& bang : bangs) {
                   heard[phase].push_back(bang.number);
                 }
               });
  }
  add_system(scene, {.name = "send"}, [](const Clock& clock, Events<Bang>& bangs) {
    bangs.push({static_cast<int>(clock.ticks)});
  });
  scene.tick();
  scene.events<Bang>().push({99});
  scene.tick();
  scene.tick();
  EXPECT_EQ(heard[Phase::input], (std::vector{0, 99, 1}));
  EXPECT_EQ(heard[Phase::late], (std::vector{0, 99, 1, 2}));
  EXPECT_EQ(scene.events<Bang>().latest().size(), 1U);
}

TEST(StateHash, IsTheSameOnAnyThreads) {
  const auto run = [](int threads) {
    Jobs jobs(threads);
    Scene scene(jobs);
    register_fuse(scene);
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
      add_system(scene, {.name = std::to_string(seed)},
                 [random = Random(seed)](Commands& commands) mutable {
                   for (int count = 0; count < 100; ++count) {
                     commands.create({{Vec3(random.unit())}}, Fuse{random.unit() / 4});
                   }
                 });
    }
    add_system(scene, {.name = "burn"},
               [](View<Fuse> fuses, Transforms& transforms, Commands& commands) {
                 for (auto [entity, fuse] : fuses) {
                   fuse.seconds_left -= tick_seconds;
                   transforms.set_position(entity, transforms.world(entity).position * 1.1F);
                   if (fuse.seconds_left <= 0.0F) {
                     commands.destroy(entity);
                   }
                 }
               });
    for (int tick = 0; tick < 20; ++tick) {
      scene.tick();
    }
    return scene.state_hash();
  };
  EXPECT_EQ(run(1), run(4));
}

TEST_F(Scenes, HashSavedStateButNotHandlesOrUnsavedFields) {
  const auto fill = [](Scene& filled, StableId first, StableId second) {
    filled.create({.id = first});
    filled.create({.id = second});
    filled.add(filled.find(1), Fuse{.owner = filled.find(2)});
  };
  Scene other(jobs);
  register_fuse(other);
  fill(scene, 1, 2);
  fill(other, 2, 1);
  const Entity one = scene.find(1);
  scene.edit<Fuse>(one, [](Fuse& fuse) { fuse.glow = 1.0F; });
  EXPECT_EQ(scene.state_hash(), other.state_hash());

  const std::vector<std::function<void()>> changes{
      [&] { scene.edit<Fuse>(one, [](Fuse& fuse) { fuse.seconds_left = 2.0F; }); },
      [&] { scene.edit<Fuse>(one, [&](Fuse& fuse) { fuse.owner = one; }); },
      [&] { scene.add<Wet>(one); },
      [&] { ASSERT_TRUE(scene.transforms().set_parent(one, scene.find(2))); },
      [&] { scene.transforms().set_position(one, Vec3(1e-6F)); },
      [&] { scene.players().add({}); },
      [&] { scene.players().all()[0].input.hold(Button::reset); },
      [&] { scene.tick(); }};
  for (const auto& change : changes) {
    const std::uint64_t before = scene.state_hash();
    change();
    EXPECT_NE(scene.state_hash(), before) << &change - changes.data();
  }
}

TEST_F(Scenes, KeepEachPlayersInputAndFocus) {
  const Entity body = scene.create({{{1, 2, 3}}});
  const PlayerId gone = scene.players().add({});
  const PlayerId stays = scene.players().add({}, body);
  scene.players().remove(gone);
  EXPECT_EQ(scene.players().find(gone), nullptr);
  int presses = 0;
  add_system(scene, {.name = "count"}, [&](const Players& players) {
    presses += players.find(stays)->pressed(Button::reset) ? 1 : 0;
  });
  scene.players().find(stays)->input.hold(Button::reset);
  scene.move_origin({128, 0, 0});
  scene.tick();
  scene.destroy(body);
  scene.tick();
  EXPECT_EQ(presses, 1);
  EXPECT_EQ(scene.players().find(stays)->focus, DVec3(1, 2, 3));
  EXPECT_EQ(scene.players().find(stays)->body, no_entity);
}

TEST(PlayerInput, ClampsAndQuantises) {
  const PlayerInput wild = PlayerInput::from_axes(7.0F, NAN, -3.0F);
  EXPECT_EQ(Vec3(wild.throttle(), wild.brake(), wild.steer()), Vec3(1, 0, -1));
  const PlayerInput mild = PlayerInput::from_axes(0.3F, -1.0F, 0.25F);
  EXPECT_NEAR(mild.throttle(), 0.3F, 0.51F / 255);
  EXPECT_EQ(PlayerInput::from_axes(mild.throttle(), mild.brake(), mild.steer()), mild);
}

TEST(TickAccumulator, GivesSixtyTicksASecondAtAnyFrameRate) {
  for (const int rate : {24, 60, 144, 1000}) {
    TickAccumulator accumulator;
    int ticks = accumulator.advance(0.25 / 60);
    for (int frame = 0; frame < rate * 10; ++frame) {
      ticks += accumulator.advance(1.0 / rate);
    }
    EXPECT_EQ(ticks, 600);
    EXPECT_NEAR(accumulator.fraction(), 0.25F, 1e-4F);
  }
}

TEST(TickAccumulator, DropsALongPauseAndIgnoresNonsense) {
  TickAccumulator accumulator(5);
  EXPECT_EQ(accumulator.advance(3600.0), 5);
  EXPECT_EQ(accumulator.advance(-1.0) + accumulator.advance(NAN), 0);
  EXPECT_EQ(accumulator.advance(1.5 / 60), 1);
}

TEST(FrameLimiter, NeitherDriftsNorCatchesUp) {
  using namespace std::chrono_literals;
  const FrameLimiter::Time start(1h);
  FrameLimiter limiter(100);
  EXPECT_EQ(limiter.next_due(start), start);
  EXPECT_EQ(limiter.next_due(start + 3ms), start + 10ms);
  EXPECT_EQ(limiter.next_due(start + 19ms), start + 20ms);
  EXPECT_EQ(limiter.next_due(start + 75ms), start + 75ms);
  EXPECT_EQ(limiter.next_due(start + 76ms), start + 85ms);
  EXPECT_EQ(FrameLimiter(0).next_due(start), start);
}

Prefab barrel() {
  return {{{.name = "barrel", .mesh = "drum"},
           {.name = "lid", .parent = 0, .position = {0, 1, 0}, .mesh = "disc"},
           {.name = "wick",
            .parent = 1,
            .position = {1, 0, 0},
            .components = {{"fuse", {{"seconds_left", {5}}}}, {"wet"}}}}};
}

TEST_F(Scenes, InstantiateAPrefab) {
  const Colour red = Colour::hex(0xFF0000);
  const Instantiation how{{.position = {10, 0, 0}, .scale = 2.0F}, red, 42};
  const Entity root = instantiate(scene, barrel(), how).value();
  const Entity wick = find_node(scene, root, "wick");
  EXPECT_EQ(scene.find(42), root);
  EXPECT_EQ(scene.world_position(wick), DVec3(12, 2, 0));
  EXPECT_EQ(scene.get<Fuse>(wick).seconds_left, 5.0F);
  EXPECT_TRUE(scene.has<Wet>(wick) && !scene.has<Render>(wick));
  EXPECT_EQ(scene.get<Render>(find_node(scene, root, "lid")).tint, red);
  EXPECT_EQ(find_node(scene, wick, "lid"), no_entity);
  EXPECT_FALSE(instantiate(scene, barrel(), how));

  const StableId wick_id = scene.id_of(wick);
  scene.destroy(root);
  EXPECT_EQ(scene.id_of(find_node(scene, *instantiate(scene, barrel(), how), "wick")), wick_id);
}

TEST_F(Scenes, RefuseABadPrefabWhole) {
  const std::vector<std::pair<void (*)(PrefabNode&), std::string>> cases{
      {[](PrefabNode& node) { node.components[0].fields[0].numbers = {-1}; },
       "node 'wick': fuse.seconds_left: -1 is below 0 s"},
      {[](PrefabNode& node) { node.components[1].type = "dry"; }, "no component 'dry'"},
      {[](PrefabNode& node) { node.parent = 2; }, "a parent before its children"},
      {[](PrefabNode& node) { node.position.y = NAN; }, "finite position"},
      {[](PrefabNode& node) { node.scale = 0; }, "scale above zero"}};
  for (const auto& [spoil, cause] : cases) {
    Prefab prefab = barrel();
    spoil(prefab.nodes[2]);
    const std::string message = instantiate(scene, prefab).error_or(Error{"accepted"}).message;
    EXPECT_TRUE(message.contains(cause)) << message;
    EXPECT_EQ(scene.entity_count(), 0U);
  }
  EXPECT_FALSE(instantiate(scene, {}));
}

}  // namespace
}  // namespace sprawl
