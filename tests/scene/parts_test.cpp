#include <gtest/gtest.h>

#include <set>

#include "scene/actions.hpp"
#include "scene/cases.hpp"
#include "scene/lod.hpp"
#include "scene/prefabs.hpp"
#include "scene/properties.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"
#include "scene/switch_mesh.hpp"
#include "scene/trigger_event.hpp"
#include "scene/updatables.hpp"
#include "scene/user_components.hpp"

namespace sprawl {
namespace {

using Names = std::set<std::string>;

class Parts : public testing::Test {
 public:
  template <class... Components>
  Entity node(Entity parent, Components... components) {
    const Entity entity = scene.create({.parent = parent});
    (scene.add(entity, std::move(components)), ...);
    return entity;
  }
  void run(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      scene.tick();
    }
  }
  /// The meshes that a renderer would now hold.
  Names drawn() {
    const RenderChanges changes = take_render_changes(scene);
    for (const Entity entity : changes.removed) {
      EXPECT_EQ(shown.erase(entity), 1U);
    }
    for (const auto& added : changes.added) {
      EXPECT_TRUE(shown.emplace(added.entity, added.render.mesh).second);
    }
    Names names;
    for (const auto& [entity, mesh] : shown) {
      names.insert(mesh);
    }
    return names;
  }
  void look_from(float distance) {
    scene.resource<LodLevels>().set_viewer({{distance, 0, 0}});
    run();
  }
  const std::string& state(Entity entity) const { return scene.get<Switch>(entity).state; }

  Jobs jobs{1};
  Scene scene{jobs};
  std::map<Entity, std::string> shown;
};

TEST_F(Parts, AStandInIsDrawnInItsStatesAndTheRenderComponentStaysAsItWas) {
  const Entity car = node(no_entity, Switch{"burning"}, Render{"body"},
                          SwitchMesh{"dented burning=bent, gone = hulk"});
  const Entity wheel = node(car, Render{"wheel"}, SwitchMesh{"gone="});
  node(car, Switch{"shut"}, Render{"door"}, SwitchMesh{"gone=hinge"});
  EXPECT_EQ(drawn(), (Names{"bent", "wheel", "door"}));
  set_switch(scene, car, "gone");
  EXPECT_EQ(drawn(), (Names{"hulk", "door"}));
  EXPECT_EQ(scene.get<Render>(car).mesh, "body");
  scene.remove<SwitchMesh>(wheel);
  EXPECT_EQ(drawn(), (Names{"hulk", "wheel", "door"}));
  scene.add(wheel, SwitchMesh{"gone"});  // Malformed.
  set_switch(scene, car, "mended");
  EXPECT_EQ(drawn(), (Names{"body", "wheel", "door"}));
  set_switch(scene, car, "gone");
  scene.destroy(car);
  EXPECT_EQ(drawn(), Names{});
}

TEST_F(Parts, ASwitchTurnsOffWholeSubtreesAndLeavesNestedSwitchesTheirOwn) {
  const Entity car = node(no_entity, Switch{"intact"}, Render{"frame"});
  const Entity body = node(car, SwitchCase{"intact  dented"}, Switch{"dark"}, Render{"body"});
  const Entity lamp = node(body, SwitchCase{"lit"}, Render{"lamp"});
  const Entity wreck = node(car, SwitchCase{"wrecked"});
  node(wreck, Render{"wreck"});
  EXPECT_EQ(drawn(), (Names{"frame", "body"}));
  set_switch(scene, body, "lit");
  set_switch(scene, car, "dented");
  node(wreck, Render{"smoke"});
  EXPECT_EQ(drawn(), (Names{"frame", "body", "lamp"}));
  set_switch(scene, car, "wrecked");
  run();
  EXPECT_TRUE(scene.has<SwitchedOff>(lamp));
  EXPECT_EQ(drawn(), (Names{"frame", "wreck", "smoke"}));
  ASSERT_TRUE(scene.transforms().set_parent(lamp, no_entity));
  review_cases(scene, lamp);
  scene.destroy(car);
  EXPECT_EQ(drawn(), Names{"lamp"});
}

TEST_F(Parts, LevelsOfDetailAndSwitchesNeverDisturbEachOther) {
  const Entity house = node(no_entity, Switch{"whole"}, Lod{});
  const Entity whole = node(house, SwitchCase{"whole"});
  const Entity fine = node(whole, LodCase{0, 0}, Render{"fine house"});
  node(whole, LodCase{1, 3}, Render{"coarse house"});
  node(node(house, LodCase{0, 0}), SwitchCase{"ruin"}, Render{"fine ruin"});
  node(house, LodCase{1, 2}, SwitchCase{"ruin"}, Render{"coarse ruin"});
  look_from(10);
  EXPECT_EQ(drawn(), Names{"fine house"});
  look_from(100);
  EXPECT_EQ(drawn(), Names{"coarse house"});
  EXPECT_FALSE(scene.has<SwitchedOff>(fine));
  set_switch(scene, house, "ruin");
  EXPECT_EQ(drawn(), Names{"coarse ruin"});
  look_from(10);
  EXPECT_EQ(drawn(), Names{"fine ruin"});
  scene.edit<Lod>(house, [](Lod& lod) { lod.distances = {1, 2, 3}; });
  run();
  EXPECT_EQ(drawn(), Names{});
}

TEST_F(Parts, QualityChangesThePictureAndNothingElse) {
  const Entity extra = node(no_entity, QualityCase{QualityTier::ultra});
  node(extra, Render{"flowers"}, Action{.delay = 0.1F, .verb = Verb::destroy});
  node(no_entity, QualityCase{.to = QualityTier::minimal}, Render{"card"});
  const std::uint64_t hash = scene.state_hash();
  EXPECT_EQ(drawn(), Names{});
  set_quality_tier(scene, QualityTier::ultra);
  EXPECT_EQ(drawn(), Names{"flowers"});
  set_quality_tier(scene, QualityTier::minimal);
  EXPECT_EQ(drawn(), Names{"card"});
  EXPECT_EQ(scene.state_hash(), hash);
  run(7);
  EXPECT_EQ(scene.entity_count(), 2U);
}

TEST_F(Parts, ATriggerSetsOffAChainInItsOwnTreeOnly) {
  const auto make_gate = [&] {
    const Entity gate = node(no_entity, Switch{"shut"});
    const Entity mat = node(gate, Action{.on = Cause::enter, .target = "/", .value = "ring"});
    node(gate,
         Action{.on = Cause::event, .when = "ring", .verb = Verb::set_switch, .value = "open"});
    node(gate, Action{.on = Cause::switched,
                      .when = "open",
                      .delay = 0.5F,
                      .verb = Verb::set_switch,
                      .value = "shut"});
    return std::pair(gate, mat);
  };
  const auto [gate, mat] = make_gate();
  const Entity other = make_gate().first;
  scene.events<TriggerEvent>().push({mat, no_entity, false});
  run();
  EXPECT_EQ(state(gate), "shut");
  scene.events<TriggerEvent>().push({mat});
  run();
  EXPECT_EQ(state(gate), "open");
  EXPECT_EQ(state(other), "shut");
  EXPECT_EQ(scene.events<NamedEvent>().latest().front().name, "ring");
  run(29);
  EXPECT_EQ(state(gate), "open");
  run();
  EXPECT_EQ(state(gate), "shut");
  send_event(scene, {"ring"});
  run();
  EXPECT_EQ(state(gate) + state(other), "openopen");
}

TEST_F(Parts, ARingOfActionsRunsOnceATick) {
  node(no_entity, Action{.on = Cause::event, .when = "ping", .value = "pong"});
  node(no_entity, Action{.on = Cause::event, .when = "pong", .value = "ping"});
  node(no_entity, Action{.on = Cause::event, .when = "ping", .once = true, .value = "first"});
  send_event(scene, {"ping"});
  run();
  EXPECT_EQ(scene.events<NamedEvent>().latest().size(), 3U);
  run();
  EXPECT_EQ(scene.events<NamedEvent>().latest().size(), 2U);
}

TEST_F(Parts, ASwitchedOffActionWaitsToBeSwitchedOn) {
  const Entity barrel = node(no_entity, Switch{"whole"});
  const Entity lid = node(barrel, NodeName{"lid"});
  node(barrel, SwitchCase{"burst"}, Action{.verb = Verb::destroy, .target = "lid"});
  node(barrel, Action{.verb = Verb::destroy, .target = "no such node"});
  run(5);
  EXPECT_TRUE(scene.alive(lid));
  set_switch(scene, barrel, "burst");
  run();
  EXPECT_FALSE(scene.alive(lid));
  EXPECT_EQ(scene.entity_count(), 3U);
}

TEST_F(Parts, UpdatesRunOnEitherSideOfTheTransformsInOrderOfId) {
  std::vector<std::pair<StableId, float>> seen;
  define_update(scene, "rise", [](Scene& own, Entity entity) {
    own.transforms().set_position(entity, own.transforms().local(entity).position + Vec3(0, 1, 0));
  });
  define_update(scene, "report", [&](Scene& own, Entity entity) {
    seen.emplace_back(own.id_of(entity), own.transforms().world(entity).position.y);
    own.destroy(own.find(9));
  });
  scene.add(scene.create({.id = 5}), Updatable{"rise", "report"});
  scene.add(scene.create({.id = 9}), Updatable{"rise", "report"});
  scene.add(scene.create({.id = 2}), Updatable{"unknown", "report"});
  run(2);
  EXPECT_EQ(seen, (decltype(seen){{2, 0}, {5, 1}, {2, 0}, {5, 2}}));
}

TEST_F(Parts, PropertiesKeepAnyText) {
  const Entity door = node(no_entity, Properties{" owner = the bank ;locked;; sum=1=1"});
  PropertyMap wanted{{"owner", "the bank"}, {"locked", ""}, {"sum", "1=1"}};
  EXPECT_EQ(properties_of(scene, door), wanted);
  for (const std::string text : {"", " ", "a;b=c", "\\", " \\; ❤\n"}) {
    set_property(scene, door, text, text);
    wanted[text] = text;
  }
  EXPECT_EQ(properties_of(scene, door), wanted);
}

TEST_F(Parts, ADeclaredComponentWorksLikeAnyOther) {
  ASSERT_TRUE(
      declare_component(scene, {"health", {{"points", FieldType::number, {.min = 0}, {{100}}}}}));
  ASSERT_TRUE(declare_component(scene, {"shop",
                                        {{"sign", FieldType::text},
                                         {"prices", FieldType::list},
                                         {"kind", FieldType::choice, {.choices = {"bar", "inn"}}},
                                         {"facing", FieldType::rotation},
                                         {"keeper", FieldType::entity}}}));
  const std::string sign(100, 'x');
  const Prefab prefab{{{.components = {{"health"}, {"shop", {{"sign", {}, sign}}}}}}};
  const Entity shop = instantiate(scene, prefab).value();
  const std::uint64_t hash = scene.state_hash();
  ASSERT_TRUE(write_field(scene, shop, "shop", "prices", {{1, 2}}));
  EXPECT_NE(scene.state_hash(), hash);
  EXPECT_EQ(read_field(scene, shop, "shop", "sign")->text, sign);
  EXPECT_EQ(read_field(scene, shop, "shop", "kind")->text, "bar");
  EXPECT_EQ(write_field(scene, shop, "health", "points", {{-1}}).error().message,
            "health.points: -1 is below 0");
  EXPECT_EQ(read_field(scene, shop, "health", "points").value(), FieldValue{{100}});
  remove_component(scene, shop, "health");
  EXPECT_FALSE(read_field(scene, shop, "health", "points"));
  scene.destroy(shop);
  EXPECT_TRUE(scene.component_type("shop")->storage->empty());
}

TEST_F(Parts, ABadDeclarationIsRefusedAndLeavesNothing) {
  const std::size_t types = scene.component_types().size();
  for (const ComponentDeclaration& bad : std::vector<ComponentDeclaration>{
           {"render"},
           {"two words"},
           {"a", {{"b"}, {"b"}}},
           {"a", {{"b", FieldType::choice}}},
           {"a", {{"b", FieldType::number, {.max = 1}, {{2}}}}},
           {"a", std::vector<FieldDeclaration>(most_user_fields + 1)}}) {
    EXPECT_FALSE(declare_component(scene, bad));
  }
  EXPECT_EQ(scene.component_types().size(), types);
}

}  // namespace
}  // namespace sprawl
