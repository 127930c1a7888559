#include "animation/made_rigs.hpp"
#include "scene/actions.hpp"
#include "scene/cases.hpp"
#include "scene/prefabs.hpp"
#include "scene/properties.hpp"
#include "scene/updatables.hpp"
#include "scene/user_components.hpp"
#include "support/made_world.hpp"

namespace sprawl {
namespace {

constexpr StableId crane_id = 5;
constexpr DVec3 far_away{1500.0, 0.0, 0.0};

PrefabComponent with_texts(std::string type, const std::map<std::string, std::string>& texts) {
  PrefabComponent component{std::move(type)};
  for (const auto& [name, text] : texts) {
    component.fields.push_back({name, {}, text});
  }
  return component;
}

/// Once it is switched on, it waits a second and fades for two from "bend" to "lift".
Prefab crane() {
  PrefabComponent start =
      with_texts("action", {{"on", "switch"}, {"do", "play"}, {"value", "lift"}});
  start.fields.insert(start.fields.end(), {{"delay", {1}}, {"fade", {2}}});
  return {
      {{.position = {10, 0, 10},
        .components = {with_texts("animator", {{"rig", "arm"}, {"clip", "bend"}}),
                       with_texts("switch", {{"state", "off"}}),
                       with_texts("updatable", {{"after", "wear"}}),
                       {"wear"},
                       {"lod"}}},
       {.name = "hook",
        .parent = 0,
        .components = {with_texts("attachment", {{"joint", "elbow"}})}},
       {.name = "lamp",
        .parent = 0,
        .components = {with_texts("switch_case", {{"states", "on"}}), {"quality"}, {"lod_case"}}},
       {.parent = 0, .components = {start}},
       {.parent = 0, .components = {with_texts("action", {{"value", "built"}})}}}};
}

struct Yard {
  static WorldSource source(const Prefab& placed) {
    MadeWorld world;
    world.entities = [placed](Sector sector) {
      return sector == Sector{} ? SectorEntities{{{crane_id, placed}}} : SectorEntities{};
    };
    WorldSource made = world.source();
    made.art = std::make_shared<MadeRigs>();
    return made;
  }

  explicit Yard(const Prefab& placed = crane()) : simulation(jobs, {}, source(placed)) {
    EXPECT_TRUE(declare_component(scene(), {"wear", {{"ticks", FieldType::integer}}}));
    define_update(scene(), "wear", [](Scene& own, Entity entity) {
      const double ticks = read_field(own, entity, "wear", "ticks")->numbers[0];
      EXPECT_TRUE(write_field(own, entity, "wear", "ticks", {{ticks + 1}}));
    });
  }

  void run(int ticks, const DVec3& focus = {}) {
    if (scene().players().all().empty()) {
      ASSERT_TRUE(simulation.add_player(focus));
    }
    scene().players().all()[0].focus = focus;
    for (int tick = 0; tick < ticks; ++tick) {
      ASSERT_TRUE(simulation.tick());
      events += scene().events<NamedEvent>().latest().size();
    }
  }
  Scene& scene() { return simulation.scene(); }
  Entity root() { return scene().find(crane_id); }
  Entity node(std::string_view name) { return find_node(scene(), root(), name); }

  Jobs jobs{1};
  Simulation simulation;
  std::size_t events = 0;
};

TEST(SavedParts, GoOnAsIfNeverInterrupted) {
  // Before the action has heard, while it waits, during the fade, and after the clip's end.
  for (const int ticks_before_saving : {0, 20, 100, 320}) {
    Yard first;
    first.run(10);
    set_switch(first.scene(), first.root(), "on");
    set_property(first.scene(), first.root(), "owner", "docks");
    first.run(ticks_before_saving);
    Yard second;
    ASSERT_TRUE(second.simulation.resume(first.simulation.save()));
    first.run(70);
    second.run(70);
    EXPECT_EQ(second.scene().state_hash(), first.scene().state_hash()) << ticks_before_saving;
    EXPECT_EQ(second.scene().get<Animator>(second.root()).clip, "lift");
    EXPECT_EQ(first.events + second.events, 1U);
  }
}

TEST(SavedParts, OutlastTheirSectorsSleep) {
  Yard yard;
  yard.run(1);
  EXPECT_TRUE(yard.scene().has<SwitchedOff>(yard.node("lamp")));
  set_switch(yard.scene(), yard.root(), "on");
  set_property(yard.scene(), yard.root(), "owner", "docks");
  ASSERT_TRUE(write_field(yard.scene(), yard.root(), "wear", "ticks", {{9000}}));
  yard.run(60, far_away);
  ASSERT_EQ(yard.root(), no_entity);
  yard.run(400);
  EXPECT_FALSE(yard.scene().has<SwitchedOff>(yard.node("lamp")));
  EXPECT_TRUE(near(yard.scene().transforms().local(yard.node("hook")).position, {1, 4, 0}));
  EXPECT_EQ(properties_of(yard.scene(), yard.root()).at("owner"), "docks");
  EXPECT_GT(read_field(yard.scene(), yard.root(), "wear", "ticks")->numbers[0], 9300);
  EXPECT_EQ(yard.events, 1U);
}

TEST(SavedParts, ALoopThatNobodyTouchesLeavesNothingToRemember) {
  Prefab quiet = crane();
  quiet.nodes = {quiet.nodes[0], quiet.nodes[2], quiet.nodes[3]};
  quiet.nodes[0].components.resize(2);
  Yard yard(quiet);
  yard.run(30);
  ASSERT_NE(yard.root(), no_entity);
  yard.run(60, far_away);
  EXPECT_EQ(yard.root(), no_entity);
  EXPECT_EQ(yard.scene().resource<WorldMemory>().stored_count(), 0U);
}

}  // namespace
}  // namespace sprawl
