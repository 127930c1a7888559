#include <gtest/gtest.h>

#include "physics/body_components.hpp"
#include "scene/prefabs.hpp"
#include "scene/spawner.hpp"
#include "support/made_world.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

/// Level ground, with a player in a car at the origin that faces north.
struct Street {
  explicit Street(MadeWorld world = {})
      : simulation(jobs, {.vehicle = "car"}, (world.prefabs["car"] = bare_car(), world.source())) {
    const PlayerId player = simulation.add_player({}).value();
    EXPECT_TRUE(simulation.respawn(player, {.vehicle = "car", .exactly = Stance{}}));
  }

  Entity guided(const Vec3& place, const Vec3& velocity = {}) {
    const Entity car = spawn_transient(scene, "car", {.pose = {place}}).value();
    scene.add(car, Guided{velocity});
    return car;
  }
  /// Moves each guided car by its velocity, as traffic would.
  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      for (const auto& [car, mark] : scene.registry().storage<Guided>().each()) {
        scene.transforms().set_position(car, place_of(car) + mark.velocity * tick_seconds);
      }
      ASSERT_TRUE(simulation.tick());
    }
  }
  Vec3 place_of(Entity entity) { return scene.transforms().local(entity).position; }
  Entity own() { return scene.players().all()[0].body; }

  Jobs jobs{1};
  Simulation simulation;
  Scene& scene = simulation.scene();
  Cars& cars = scene.resource<Cars>();
};

TEST(GuidedVehicles, AreSolidAndListedAndTurnTheirWheelsWithNoCarBehindThem) {
  Street street;
  const Entity car = street.guided({10, 0, 0}, {0, 0, -3});
  street.run(30);
  EXPECT_EQ(street.cars.find(street.scene, car), nullptr);
  const auto hit = street.simulation.physics().cast_ray({10, 5, -1.5F}, {0, -6, 0});
  EXPECT_EQ(hit->body, vehicle_body(street.scene, car));
  EXPECT_NEAR(hit->position.y, 1.42F, 0.01F);
  std::vector<Listing> found;
  street.simulation.sector_lists().within_radius({10, 0, -1.5F}, 1, Kind::vehicle, found);
  EXPECT_EQ(found.size(), 1U);
  EXPECT_NEAR(street.scene.get<Vehicle>(car).wheel_angles[0], 1.5F / 0.33F, 0.2F);

  street.scene.destroy(car);
  street.run(1);
  EXPECT_EQ(street.simulation.physics().cast_ray({10, 5, -1.5F}, {0, -6, 0})->kind, Hit::terrain);
}

TEST(GuidedVehicles, KeepTheirSpeedWhenReleasedAndCanBeGuidedAgain) {
  Street street;
  const Entity car = street.guided({10, 0, 0}, {0, 0, -12});
  street.run(10);
  street.scene.remove<Guided>(car);
  street.run(6);
  EXPECT_NEAR(street.scene.get<Vehicle>(car).speed, 12.0F, 0.3F);
  EXPECT_NEAR(street.place_of(car).z, -12.0F * 16 * tick_seconds, 0.05F);
  street.scene.add<Guided>(car);
  street.run(1);
  const Vec3 held = street.place_of(car);
  street.run(20);
  EXPECT_EQ(street.place_of(car), held);
  EXPECT_EQ(street.cars.find(street.scene, car), nullptr);
}

TEST(GuidedVehicles, BecomeRealJustBeforeTheyAreHitAndShareTheMomentum) {
  Street street;
  const Entity struck = street.guided({0, 0, -12});
  const Entity passed = street.guided({2.2F, 0, -5});
  street.scene.add(struck, VehicleState{.alarm = VehicleState::Alarm::armed});
  street.run(2);
  push_vehicle(street.scene, street.own(), {0, 0, -20});
  street.run(15);
  EXPECT_TRUE(street.scene.has<Guided>(struck));
  street.run(12);
  EXPECT_NEAR(street.scene.get<Vehicle>(struck).speed, 10.0F, 1.5F);
  EXPECT_NEAR(street.scene.get<Vehicle>(street.own()).speed, 10.0F, 1.5F);
  EXPECT_EQ(street.scene.get<VehicleState>(struck).alarm, VehicleState::Alarm::sounding);
  EXPECT_TRUE(street.scene.has<Guided>(passed));
}

TEST(GuidedVehicles, GiveWayToHeavyBodiesOnlyAndWithinABudget) {
  const auto releases = [](float mass, std::size_t budget) {
    Street street;
    street.cars.most_awake = budget;
    const Entity car = street.guided({20, 0, 0});
    const Entity block = street.scene.create({{{20, 3, 0}}});
    street.scene.add(block, Body{.mass = mass, .awake = true});
    street.scene.add<Collider>(block);
    street.run(40);
    return !street.scene.has<Guided>(car);
  };
  EXPECT_TRUE(releases(500, 64));
  EXPECT_FALSE(releases(20, 64));
  EXPECT_FALSE(releases(500, 0));
}

TEST(SleepingVehicles, LeaveTheTickAndHaveTheirSpringsBackWhenPushed) {
  Street street;
  const Entity car = street.simulation.spawn("car", {10, 0, 0}).value();
  street.run(120);
  EXPECT_FALSE(street.cars.awake.contains(street.scene.id_of(car)));
  push_vehicle(street.scene, car, {0, 0, -5});
  street.run(60);
  EXPECT_LT(street.place_of(car).z, -4.0F);
  EXPECT_NEAR(street.place_of(car).y, 0.0F, 0.02F);
}

TEST(Tracks, BreakByDamageThatFallsOnThem) {
  Street street;
  const Entity tank = street.scene.create({{{20, 0, 0}}});
  street.scene.add(tank, Vehicle{.kind = VehicleKind::tank});
  street.scene.add(tank, HullSettings{.size = {3, 1.5F, 6}});
  street.scene.add(tank, Tracks{.strength = 50});
  street.run(1);
  EXPECT_FALSE(damage_track(street.scene, tank, {18.5F, 1.4F, 0}, 500));
  EXPECT_FALSE(damage_track(street.scene, tank, {20, 0.5F, -3}, 500));
  EXPECT_TRUE(damage_track(street.scene, tank, {18.5F, 0.5F, 0}, 30));
  EXPECT_FALSE(street.scene.get<Tracks>(tank).left_broken);
  EXPECT_TRUE(damage_track(street.scene, tank, {18.5F, 0.5F, 2}, 30));
  EXPECT_TRUE(street.scene.get<Tracks>(tank).left_broken);
  EXPECT_FALSE(street.scene.get<Tracks>(tank).right_broken);
}

}  // namespace
}  // namespace sprawl
