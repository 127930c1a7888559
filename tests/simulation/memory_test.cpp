#include <gtest/gtest.h>

#include "core/random.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"
#include "support/made_world.hpp"
#include "support/scratch_folder.hpp"

namespace sprawl {
namespace {

constexpr StableId sign_id = 77;
constexpr DVec3 sign_place{10.25, 0.0, 20.5};
constexpr DVec3 far_away{1500.0, 0.0, 0.0};

Prefab sign(const std::string& board = "board") {
  return {.nodes = {{.name = "post", .position = Vec3(sign_place), .mesh = "post"},
                    {.name = "board", .parent = 0, .position = {0, 2, 0}, .mesh = board}}};
}

MadeWorld world_with(const Prefab& placed) {
  MadeWorld world;
  world.prefabs["sign"] = sign();
  world.entities = [placed](Sector sector) {
    return sector == Sector{} ? SectorEntities{{{sign_id, placed}}} : SectorEntities{};
  };
  return world;
}

struct Game {
  explicit Game(const MadeWorld& world = world_with(sign()))
      : simulation(jobs, {}, world.source()) {}

  void visit(const DVec3& place) {
    if (scene().players().all().empty()) {
      ASSERT_TRUE(simulation.add_player(place));
    }
    scene().players().all()[0].focus = place;
    for (int tick = 0; tick < 60; ++tick) {
      ASSERT_TRUE(simulation.tick());
    }
  }
  Scene& scene() { return simulation.scene(); }
  Entity root() { return scene().find(sign_id); }
  Entity board() { return find_node(scene(), root(), "board"); }
  void paint_board() {
    scene().edit<Render>(board(), [](Render& render) { render.tint = Colour::hex(0x123456); });
  }

  Jobs jobs{1};
  Simulation simulation;
};

TEST(WorldMemory, PlacedEntitiesComeAndGoWithTheirSectorAndCostNothingIfUntouched) {
  Game game;
  game.visit({});
  EXPECT_EQ(game.scene().world_position(game.root()), sign_place);
  game.visit(far_away);
  EXPECT_EQ(game.scene().entity_count(), 0U);
  EXPECT_EQ(game.scene().resource<WorldMemory>().stored_count(), 0U);
  game.visit({});
  EXPECT_EQ(game.scene().entity_count(), 2U);
  EXPECT_EQ(game.scene().world_position(game.board()), sign_place + DVec3(0, 2, 0));
}

TEST(WorldMemory, WhatWasChangedOrDestroyedStaysSo) {
  Game game;
  game.visit({});
  game.paint_board();
  game.visit(far_away);
  game.visit({});
  EXPECT_EQ(game.scene().get<Render>(game.board()).tint, Colour::hex(0x123456));
  game.scene().destroy(game.board());
  game.visit(far_away);
  game.visit({});
  EXPECT_EQ(game.scene().entity_count(), 1U);
  game.scene().destroy(game.root());
  game.visit(far_away);
  game.visit({});
  EXPECT_EQ(game.scene().entity_count(), 0U);
}

TEST(WorldMemory, AMovedEntityBelongsWhereItNowIs) {
  Game game;
  game.visit({});
  const DVec3 moved = sign_place + DVec3(11 * sector_size, 0, 0);  // The same spot of its sector.
  game.scene().transforms().set_position(game.root(), Vec3(moved - game.scene().origin()));
  game.visit({-1500, 0, 0});
  game.visit({});
  EXPECT_EQ(game.root(), no_entity);
  game.visit(far_away);
  EXPECT_EQ(game.scene().world_position(game.root()), moved);
}

TEST(WorldMemory, ANodeThatHasLeftItsTreeStaysOutOfIt) {
  Game game;
  game.visit({});
  const Entity board = game.board();
  ASSERT_TRUE(reparent(game.scene(), board, no_entity));
  game.visit(far_away);
  game.visit({});
  EXPECT_EQ(game.board(), no_entity);
  EXPECT_EQ(game.scene().world_position(board), sign_place + DVec3(0, 2, 0));
}

TEST(WorldMemory, ASpawnedEntityWaitsInItsSector) {
  Game game;
  game.visit(far_away);
  const StableId id = game.scene().id_of(game.simulation.spawn("sign", far_away).value());
  game.visit({});
  EXPECT_EQ(game.scene().find(id), no_entity);
  game.visit(far_away);
  EXPECT_EQ(game.scene().world_position(game.scene().find(id)), far_away + sign_place);
}

TEST(Saves, KeepChangesAndFollowLaterEditsOfWhatPlayLeftAlone) {
  const ScratchFolder folder;
  Game before;
  before.visit({});
  before.paint_board();
  before.visit(far_away);
  ASSERT_TRUE(write_save(folder / "game.save", before.simulation.save()));

  Prefab edited = sign("new board");
  edited.nodes.insert(edited.nodes.begin() + 1, {.name = "lamp", .parent = 0});
  Game after(world_with(edited));
  ASSERT_TRUE(after.simulation.resume(read_save(folder / "game.save").value()));
  EXPECT_EQ(after.scene().clock().ticks, 120U);
  after.visit({});
  EXPECT_EQ(after.scene().entity_count(), 3U);
  EXPECT_EQ(after.scene().get<Render>(after.board()).tint, Colour::hex(0x123456));
  EXPECT_EQ(after.scene().get<Render>(after.board()).mesh, "new board");
}

TEST(Saves, LetAChangedEntityMoveToAnotherSectorsFile) {
  Game before;
  before.visit({});
  before.paint_board();

  MadeWorld edited;
  edited.entities = [](Sector sector) {
    return sector == Sector::containing(from_above(far_away)) ? SectorEntities{{{sign_id, sign()}}}
                                                              : SectorEntities{};
  };
  before.visit(far_away);
  Game after(edited);
  ASSERT_TRUE(after.simulation.resume(before.simulation.save()));
  EXPECT_NE(after.root(), no_entity);
  EXPECT_EQ(after.scene().resource<WorldMemory>().stored_count(), 0U);
}

TEST(Saves, DoNotUndoAnEditedScaleOrBringBackARemovedComponent) {
  Game before;
  before.visit({});
  before.paint_board();
  before.scene().transforms().set_position(before.root(), {30, 0, 30});
  Prefab edited = sign("");
  edited.nodes[0].scale = 2.0F;
  Game after(world_with(edited));
  ASSERT_TRUE(after.simulation.resume(before.simulation.save()));
  EXPECT_EQ(after.scene().world_position(after.board()), DVec3(30, 4, 30));
  EXPECT_FALSE(after.scene().has<Render>(after.board()));
}

struct Leash {
  Entity other = no_entity;
};

TEST(Saves, KeepEntitiesWithNoPrefabAndTheLinksBetweenThem) {
  const auto leash = SchemaOf<Leash>("leash").field("other", &Leash::other);
  Game before;
  before.scene().register_component(leash);
  const Entity dog = before.scene().create({.id = 1});
  before.scene().add(dog, Leash{before.scene().create({.pose = {{1, 2, 3}}, .id = 2})});
  Game after;
  after.scene().register_component(leash);
  ASSERT_TRUE(after.simulation.resume(before.simulation.save()));
  EXPECT_EQ(after.scene().get<Leash>(after.scene().find(1)).other, after.scene().find(2));
  EXPECT_EQ(after.scene().state_hash(), before.scene().state_hash());
}

FieldValue any_value(const Field& field, Random& random) {
  FieldValue value = field.default_value;
  if (field.type == FieldType::text) {
    value.text = random.pick(std::array{"", "a b", "\"<&>\n", "Ünï❤"});
  } else if (field.type == FieldType::choice) {
    value.text = random.pick(field.rules.choices);
  } else if (field.type == FieldType::id) {
    value.text = std::to_string(hash_pair(1, static_cast<std::uint64_t>(random.unit() * 1e9)));
  } else if (field.type == FieldType::rotation) {
    const Quat turn(Vec3(random.unit(), random.unit(), random.unit()));
    value.numbers = {turn.x, turn.y, turn.z, turn.w};
  } else {
    const bool small = field.type == FieldType::flag || field.type == FieldType::colour;
    const double most = std::min(field.rules.max, field.type == FieldType::flag ? 1.0 : 255.0);
    for (double& number : value.numbers) {
      number = glm::mix(std::max(field.rules.min, small ? 0.0 : -255.0), most, random.unit());
      number = small || field.type == FieldType::integer ? std::round(number) : number;
    }
  }
  return value;
}

TEST(Saves, KeepAnyValueOfEveryComponent) {
  const ScratchFolder folder;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Game before;
    for (const ComponentType& type : before.scene().component_types()) {
      ASSERT_TRUE(type.set(before.scene(), before.scene().create(), [&](void* component) {
        for (const Field& field : type.schema.fields) {
          std::ignore = field.write(component, any_value(field, random));  // Or it stays as it is.
        }
        return Result<>();
      }));
    }
    ASSERT_TRUE(write_save(folder / "game.save", before.simulation.save()));
    Game after;
    ASSERT_TRUE(after.simulation.resume(read_save(folder / "game.save").value()));
    EXPECT_EQ(after.scene().state_hash(), before.scene().state_hash()) << seed;
  }
}

TEST(Saves, EveryDamagedByteIsRefusedAndANewerFormatByName) {
  const ScratchFolder folder;
  Game game;
  game.visit({});
  ASSERT_TRUE(write_save(folder / "good.save", game.simulation.save()));
  const Bytes good = read_file(folder / "good.save").value();
  for (std::size_t index = 0; index < good.size(); ++index) {
    Bytes bad = good;
    bad[index] ^= std::byte{8};
    ASSERT_TRUE(write_file(folder / "bad.save", bad));
    const Result<SavedGame> read = read_save(folder / "bad.save");
    ASSERT_FALSE(read) << index;
    EXPECT_TRUE(read.error().message.contains("bad.save"));
    EXPECT_TRUE(index != 8 || read.error().message.contains("newer Sprawl saved it in format 10"));
  }
}

TEST(Saves, MutatedContentsGiveAnErrorOrAGameThatRuns) {
  Game game;
  ASSERT_TRUE(game.simulation.add_driver(DVec2(0.0)));
  game.paint_board();
  const Bytes good = to_bytes(game.simulation.save());
  Random random(5);
  int refused = 0;
  constexpr int rounds = 150;
  for (int round = 0; round < rounds; ++round) {
    Bytes bad = good;
    bad[static_cast<std::size_t>(random.unit() * static_cast<double>(bad.size()))] =
        static_cast<std::byte>(random.unit() * 256);
    const std::optional<SavedGame> mutated = from_bytes<SavedGame>(bad);
    MadeWorld small = world_with(sign());
    Simulation next(game.jobs, {.world = {.stream = {.active_radius = 1, .lead = 1}}},
                    small.source());
    refused += mutated && next.resume(*mutated) && next.tick() && next.tick() ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

TEST(Saves, StillHoldAnEntityThatCouldNotBeWoken) {
  Game before;
  before.visit(far_away);
  const StableId id = before.scene().id_of(before.simulation.spawn("sign", far_away).value());
  Game without_the_prefab((MadeWorld()));
  EXPECT_FALSE(without_the_prefab.simulation.resume(before.simulation.save()));
  Game after;
  ASSERT_TRUE(after.simulation.resume(without_the_prefab.simulation.save()));
  EXPECT_NE(after.scene().find(id), no_entity);
}

TEST(Saves, AreRefusedInAnotherWorld) {
  Game game;
  SavedGame saved = game.simulation.save();
  saved.world_name = "Monaco";
  EXPECT_TRUE(Game().simulation.resume(saved).error().message.contains("'Monaco'"));
}

}  // namespace
}  // namespace sprawl
