#include <gtest/gtest.h>

#include "physics/body_systems.hpp"
#include "scene/prefabs.hpp"
#include "scene/system.hpp"
#include "support/made_world.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

float rolling_hills(DVec2 place) {
  return static_cast<float>(20.0 + 6.0 * std::sin(place.x / 40.0) + 4.0 * std::cos(place.y / 30.0));
}

struct Drive {
  explicit Drive(const MadeWorld& world, std::optional<DVec2> near = {},
                 const SimulationSettings& settings = {}, int threads = 1)
      : jobs(threads),
        simulation(jobs, settings, world.source()),
        id(simulation.add_driver(near).value()) {}

  void run(float seconds, const std::function<void()>& each_tick = [] {}) {
    for (long tick = 0; tick < std::lround(seconds * ticks_per_second); ++tick) {
      ASSERT_TRUE(simulation.tick());
      metres += std::max(0.0F, vehicle().speed) * tick_seconds;
      each_tick();
    }
  }
  Player& player() { return *simulation.scene().players().find(id); }
  DVec3 position() { return simulation.scene().world_position(player().body); }
  const Vehicle& vehicle() { return simulation.scene().get<Vehicle>(player().body); }

  Jobs jobs;
  Simulation simulation;
  PlayerId id;
  float metres = 0.0F;
};

/// A wall across the ring's north side, 20 m east of its middle, reaching `north` and `south` of
/// it.
std::function<SectorSolids(Sector)> barrier(float north, float south) {
  return [=](Sector sector) {
    const DVec2 place(532.0, 362.0);
    const Vec3 corner = at_height(Vec2(place - sector.corner()), -1.0F) - Vec3(0, 0, north);
    return sector != Sector::containing(place)
               ? SectorSolids{}
               : SectorSolids{{sheet(Hit::building, corner, {0, 0, north + south}, {0, 5, 0})}};
  };
}

Entity add_crate(Scene& scene, const Vec3& place, float mass = 100.0F) {
  const Entity crate = scene.create({.pose = {place}});
  scene.add<Collider>(crate);
  scene.add(crate, Body{.mass = mass, .awake = true});
  return crate;
}

TEST(Simulation, TicksWithNoPlayersAndNoWorld) {
  Jobs jobs(1);
  Simulation simulation(jobs);
  Scene& scene = simulation.scene();
  scene.add(scene.create(), Collider{.size = {20, 2, 20}});
  const Entity box = add_crate(scene, {0, 5, 0});
  for (int tick = 0; tick < 120; ++tick) {
    ASSERT_TRUE(simulation.tick());
  }
  EXPECT_NEAR(scene.world_position(box).y, 1.5, 0.03);
  scene.destroy(box);
  ASSERT_TRUE(simulation.tick());
  EXPECT_NEAR(simulation.physics().cast_ray({0, 9, 0}, {0, -9, 0})->position.y, 1.0F, 0.01F);
}

TEST(Simulation, LetsAnyPhaseDestroyABoxAWheelOrACar) {
  for (std::size_t phase = 0; phase < phase_count; ++phase) {
    Jobs jobs(1);
    Simulation simulation(jobs);
    Scene& scene = simulation.scene();
    const Entity box = add_crate(scene, {20, 0, 0});
    const Entity car = instantiate(scene, bare_car()).value();
    scene.edit<Vehicle>(car, [](Vehicle& vehicle) { vehicle.awake = true; });
    const Entity wheel = find_node(scene, car, "wheel_front_left");

    Commands& commands = scene.new_commands(static_cast<Phase>(phase));
    for (const Entity doomed : {no_entity, box, wheel, car, no_entity}) {
      commands.destroy(doomed);
      ASSERT_TRUE(simulation.tick());
    }
    EXPECT_EQ(scene.entity_count(), 0U);
    EXPECT_TRUE(simulation.physics().moved().empty());  // They were falling.
  }
}

TEST(Simulation, GivesOneHashOnAnyNumberOfThreadsAndAnotherForAnotherSeed) {
  const auto hash = [](std::uint64_t seed, int threads) {
    Drive drive({.relief = rolling_hills, .ring = RingRoad{}}, {}, {.seed = seed}, threads);
    drive.simulation.set_autopilot(drive.id, true);
    Scene& scene = drive.simulation.scene();
    const Vec3 car = scene.transforms().world(drive.player().body).position;
    for (int index = 0; index < 64; ++index) {
      const Vec3 place = car + Vec3(0, 4, 0) + 1.1F * Vec3(index % 4, index / 16, index / 4 % 4);
      add_crate(scene, place, 5.0F);
    }
    drive.run(5.0F);
    return scene.state_hash();
  };
  EXPECT_EQ(hash(1, 1), hash(1, 4));
  EXPECT_NE(hash(1, 1), hash(2, 1));
}

TEST(Simulation, DrivesTheSameTwentyKilometresFromTheCentre) {
  const auto path = [](DVec2 start) {
    Drive drive({.tiles = {{-22, -22}, {21, 21}}}, start);
    drive.player().input = PlayerInput::from_axes(1, 0, 0);
    drive.run(25.0F);
    drive.player().input = PlayerInput::from_axes(1, 0, 0.4F);
    drive.run(3.0F);
    EXPECT_LT(
        glm::length(drive.simulation.scene().transforms().world(drive.player().body).position),
        520.0F);
    return drive.position() - at_height(start, 0.0);
  };
  const DVec3 central = path({10.0, 20.0});
  EXPECT_GT(glm::length(central), 800.0);
  EXPECT_LT(glm::distance(path({20'037.0, -20'061.0}), central), 0.25);
}

TEST(Simulation, MovesTheOriginWithoutAJolt) {
  Drive drive({}, DVec2(10.0, 20.0));
  drive.player().input = PlayerInput::from_axes(1, 0, 0);
  DVec3 last = drive.position();
  drive.run(25.0F, [&] {
    const DVec3 expected = last + DVec3(drive.vehicle().velocity * tick_seconds);
    const Scene& scene = drive.simulation.scene();
    const Vec3 drawn = scene.transforms().between_ticks(drive.player().body, 0.0F).position;
    ASSERT_LT(glm::distance(scene.origin() + DVec3(drawn), last), 0.01);
    last = drive.position();
    ASSERT_LT(glm::distance(last, expected), 0.01);
  });
  EXPECT_EQ(drive.simulation.scene().origin(), DVec3(0.0, 0.0, -640.0));
}

TEST(Simulation, ListsTheCarAndOnlyTheActiveSectorsBuildings) {
  Drive drive({}, DVec2(10.0, 20.0));
  drive.player().input = PlayerInput::from_axes(1, 0, 0);
  drive.run(25.0F);
  const SectorLists& lists = drive.simulation.sector_lists();
  const Sector here = Sector::containing(from_above(drive.position()));
  ASSERT_EQ(lists.in_sector(here, Kind::vehicle).size(), 1U);
  EXPECT_EQ(lists.thing(lists.in_sector(here, Kind::vehicle)[0]).entity, drive.player().body);
  ASSERT_EQ(lists.in_sector(here, Kind::building).size(), 1U);
  EXPECT_EQ(lists.thing(lists.in_sector(here, Kind::building)[0]).id, hash_pair(here.x, here.z));
  EXPECT_TRUE(lists.in_sector({0, 0}, Kind::building).empty());
  EXPECT_EQ(lists.size(), drive.simulation.streaming().active_sectors + 1);
}

TEST(Simulation, StreamsRoundEachPlayerAndFreezesWhatIsLeftBehind) {
  Drive drive({}, DVec2(10.0, 20.0));
  Scene& scene = drive.simulation.scene();
  const PlayerId visitor = drive.simulation.add_player({1500, 0, 1500}).value();
  const Entity box = add_crate(scene, {1500, 30, 1500});
  drive.run(0.5F);
  scene.players().find(visitor)->focus = {-1500, 0, 1500};
  drive.run(6.0F);
  EXPECT_TRUE(drive.simulation.physics().has_sector({0, 0}));
  EXPECT_GT(scene.world_position(box).y, 10.0);
  scene.players().find(visitor)->focus = {1500, 0, 1500};
  drive.run(4.0F);
  EXPECT_NEAR(scene.world_position(box).y, 0.5, 0.05);
}

TEST(Simulation, StopsACarAtTheWorldsEdge) {
  Drive drive({.tiles = {}}, DVec2(500.0, 700.0));
  drive.player().input = PlayerInput::from_axes(1, 0, 0);
  drive.run(60.0F);
  EXPECT_NEAR(drive.position().z, 4.0, 1.5);
  drive.player().input = PlayerInput::from_axes(0, 1, 0);
  drive.run(4.0F);
  EXPECT_GT(drive.position().z, 15.0);
  EXPECT_EQ(drive.vehicle().resets, 0);
}

TEST(Simulation, ReportsASectorThatCannotBeRead) {
  WorldSource source = MadeWorld().source();
  source.sectors = [sound = source.sectors](Sector sector) {
    return sector.x > 8 ? fail("tile.pack: damaged") : sound(sector);
  };
  Jobs jobs(1);
  Simulation simulation(jobs, {}, source);
  simulation.scene().players().find(simulation.add_player({}).value())->focus.x = 1500.0;
  EXPECT_EQ(simulation.tick().error().message, "tile.pack: damaged");
}

TEST(Simulation, StartsOnDryGroundAndPutsASunkCarBackThere) {
  const MadeWorld shore{
      .relief =
          [](DVec2 place) { return static_cast<float>(std::clamp(place.y * 0.2, -9.0, 1.0)); },
      .solids =
          [](Sector) { return SectorSolids{{sheet(Hit::water, {}, {0, 0, 128}, {128, 0, 0})}}; }};
  Drive drive(shore, DVec2(0.0, -50.0));
  EXPECT_GT(drive.position().y, 0.0);
  drive.player().input = PlayerInput::from_axes(1, 0, 0);
  for (int tick = 0; tick < 600 && drive.vehicle().resets == 0; ++tick) {
    drive.run(tick_seconds);
  }
  EXPECT_EQ(drive.vehicle().resets, 1);
  EXPECT_GT(drive.position().y, -0.5);
}

TEST(Simulation, ResetsOntoTheNearestLaneAndTurnsTheWheels) {
  const RingRoad ring;
  Drive drive({.ring = ring}, DVec2(500.0, 350.0));
  drive.player().input = PlayerInput::from_axes(1, 0, -0.3F);
  drive.run(4.0F);
  const Scene& scene = drive.simulation.scene();
  const Pose wheel =
      scene.transforms().local(find_node(scene, drive.player().body, "wheel_front_left"));
  EXPECT_LT(glm::distance(wheel.position, Vec3(-0.78F, 0.33F, -1.35F)), 0.15F);
  EXPECT_LT((wheel.rotation * Vec3(1, 0, 0)).z, 0.0F);
  ASSERT_GT(ring.distance_to(drive.position()), 5.0);
  drive.player().input = {};
  drive.player().input.hold(Button::reset);
  drive.run(1.0F);
  EXPECT_LT(ring.distance_to(drive.position()), 0.1);
  EXPECT_EQ(drive.vehicle().resets, 1);
}

TEST(Autopilot, KeepsItsLaneOverHillsAndSlowsForBends) {
  const RingRoad ring;
  Drive drive({.relief = rolling_hills, .ring = ring});
  drive.simulation.set_autopilot(drive.id, true);
  drive.run(120.0F, [&] {
    ASSERT_LT(ring.distance_to(drive.position()), 0.8);
    const DVec2 out = glm::abs(from_above(drive.position()) - ring.centre());
    ASSERT_LT(drive.vehicle().speed, std::min(out.x, out.y) > 144.0 ? 6.5F : 18.0F);
  });
  EXPECT_GT(drive.metres, 1200.0F);
  EXPECT_EQ(drive.simulation.autopilot(drive.id)->times_stuck(), 0);
}

TEST(Autopilot, BacksUpAndGoesRoundWhatStopsIt) {
  Drive drive({.ring = RingRoad{}, .solids = barrier(6.0F, 0.1F)}, DVec2(510.0, 362.0));
  drive.simulation.set_autopilot(drive.id, true);
  drive.run(40.0F);
  EXPECT_GT(drive.simulation.autopilot(drive.id)->times_stuck(), 0);
  EXPECT_GT(drive.position().x, 600.0);
  EXPECT_EQ(drive.vehicle().resets, 0);
}

TEST(Autopilot, TakesOverFromOffTheRoadAndFacingTheWrongWay) {
  const RingRoad ring;
  Drive drive({.ring = ring}, DVec2(500.0, 362.0));
  drive.player().input = PlayerInput::from_axes(0.5F, 0, -0.5F);
  drive.run(6.5F);
  ASSERT_GT(ring.distance_to(drive.position()), 10.0);
  drive.simulation.set_autopilot(drive.id, true);
  drive.run(30.0F);
  EXPECT_LT(ring.distance_to(drive.position()), 0.8);
  EXPECT_GT(drive.vehicle().speed, 4.0F);
}

TEST(Autopilot, WaitsWhereThereAreNoRoads) {
  Drive drive({});
  drive.simulation.set_autopilot(drive.id, true);
  drive.run(5.0F);
  EXPECT_LT(drive.metres, 0.1F);
}

}  // namespace
}  // namespace sprawl
