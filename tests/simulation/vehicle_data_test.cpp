#include <gtest/gtest.h>

#include "core/random.hpp"
#include "scene/prefabs.hpp"
#include "support/made_meshes.hpp"
#include "support/made_world.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

constexpr float gravity = 9.81F;

/// The prefab "test" on level terrain.
struct Proving {
  explicit Proving(const Prefab& prefab, MadeWorld world = {}, const SavedGame* game = nullptr)
      : simulation(jobs, {.vehicle = "test"}, (world.prefabs["test"] = prefab, world.source())),
        started(game != nullptr ? simulation.resume(*game)
                                : simulation.add_driver(DVec2(0, 1500)).transform([](auto) {})) {}

  void drive(float throttle, float brake, float steer, int ticks = 1) {
    scene.players().all()[0].input = PlayerInput::from_axes(throttle, brake, steer);
    for (int tick = 0; tick < ticks; ++tick) {
      ASSERT_TRUE(simulation.tick());
    }
  }
  void reach(float wanted) {
    for (int tick = 0; tick < 3000 && vehicle().speed < wanted; ++tick) {
      drive(1, 0, 0);
    }
  }
  /// The mean over half a second.
  float acceleration(float throttle, float brake) {
    const float before = vehicle().speed;
    drive(throttle, brake, 0, 30);
    return (vehicle().speed - before) * 2.0F;
  }
  Entity car() { return scene.players().all()[0].body; }
  const Vehicle& vehicle() { return scene.get<Vehicle>(car()); }
  const ChassisLayout& layout() {
    return scene.resource<Cars>().find(scene, car())->plan.settings.chassis.layout;
  }

  Jobs jobs{1};
  Simulation simulation;
  Scene& scene = simulation.scene();
  Result<> started;
};

Prefab with(Prefab prefab, const std::string& type, const std::vector<PrefabField>& fields) {
  std::vector<PrefabComponent>& all = prefab.nodes[0].components;
  auto found = std::ranges::find(all, type, &PrefabComponent::type);
  (found == all.end() ? all.emplace_back(type) : *found).fields.append_range(fields);
  return prefab;
}

/// One gear and flat curves, so that closed forms hold.
struct Data {
  const char* name;
  float mass, wheelbase, radius, torque, ratio, front_drive, brakes, grip, drag;

  [[nodiscard]] Prefab prefab() const {
    Prefab car = bare_car();
    for (PrefabNode& wheel : std::span(car.nodes).subspan(1)) {
      wheel.position *= Vec3(wheelbase / 2.7F, radius / 0.33F, wheelbase / 2.7F);
    }
    car = with(car, "chassis",
               {{"mass", {mass}},
                {"size", {wheelbase * 0.7, wheelbase * 0.5, wheelbase * 1.5}},
                {"mass_height", {radius}},
                {"drag", {drag}},
                {"downforce", {0}}});
    car = with(car, "engine",
               {{"torque", {torque}}, {"curve", {0, 1}}, {"damping", {0}}, {"inertia", {0.05}}});
    car = with(car, "gearbox",
               {{"ratios", {1}}, {"final_ratio", {ratio}}, {"front_drive", {front_drive}}});
    car = with(car, "tyres",
               {{"radius", {radius}},
                {"front_grip", {grip}},
                {"rear_grip", {2 * grip}},
                {"traction", {grip}},
                {"grip_curve", {0, 1}},
                {"traction_curve", {0, 1}},
                {"terrain", {1}}});
    car = with(car, "assists", {{"counter_steer", {0}}, {"coasting_brake", {0}}});
    return with(car, "brakes", {{"torque", {brakes}}});
  }
  /// With what turns: four wheels, each 1.02% of the mass at its rim, and the engine.
  [[nodiscard]] float moving_mass() const {
    return mass * (1 + 4 * 0.0102F) + 0.05F * ratio * ratio / (radius * radius);
  }
  /// Newtons, from the air and from the wheels, which lose a fifth of their spin in a second.
  [[nodiscard]] float resistance(float speed) const {
    return drag * speed * speed + 4 * 0.0102F * mass * 0.2F * speed;
  }
  friend void PrintTo(const Data& data, std::ostream* out) { *out << data.name; }  // NOLINT
};

class ThreeCars : public testing::TestWithParam<Data> {};

INSTANTIATE_TEST_SUITE_P(
    , ThreeCars,
    testing::Values(Data{"hatchback", 800, 2.2F, 0.27F, 110, 4.5F, 1, 250, 0.9F, 1.5F},
                    Data{"racer", 1100, 2.6F, 0.34F, 480, 3.5F, 0, 650, 1.5F, 4.0F},
                    Data{"lorry", 9000, 4.8F, 0.52F, 1000, 6.0F, 0.5F, 3500, 0.6F, 25.0F}));

TEST_P(ThreeCars, AccelerateByTorqueAndReachTheSpeedThatDragAllows) {
  const Data& car = GetParam();
  Proving test(car.prefab());
  const float push = car.torque * car.ratio / car.radius;
  test.reach(10.0F);
  const float measured = test.acceleration(1, 0);
  const float speed = test.vehicle().speed - measured / 4;
  const float expected = (push - car.resistance(speed)) / car.moving_mass();
  EXPECT_NEAR(measured, expected, 0.03F * expected);
  test.drive(1, 0, 0, 60 * 60);
  EXPECT_NEAR(car.resistance(test.vehicle().speed), push, 0.03F * push);
}

TEST_P(ThreeCars, BrakeAsHardAsTheirBrakesOrTheirTyresAllow) {
  const Data& car = GetParam();
  for (const bool locked : {false, true}) {
    const float torque = locked ? 20 * car.brakes : car.brakes;
    Proving test(with(car.prefab(), "brakes", {{"torque", {torque}}}));
    test.reach(18.0F);
    test.drive(0, 1, 0, 20);
    const float measured = -test.acceleration(0, 1);
    const float speed = test.vehicle().speed + measured / 4;
    const float drag = car.drag * speed * speed;
    const float expected =
        locked ? car.grip * gravity + drag / car.mass
               : (4 * torque / car.radius + car.resistance(speed)) / car.moving_mass();
    EXPECT_NEAR(measured, expected, 0.04F * expected) << locked;
  }
}

TEST_P(ThreeCars, CornerByTheirWheelbaseAndThenByTheirGrip) {
  const Data& car = GetParam();
  constexpr float lock = 12.0F;  // Degrees.
  for (const float speed : {3.0F, 17.0F}) {
    Proving test(with(car.prefab(), "steering", {{"lock", {lock}}, {"cornering", {100}}}));
    test.reach(speed);
    for (int tick = 0; tick < 240; ++tick) {
      test.drive(speed - test.vehicle().speed, 0, 1);
    }
    const float turning = -test.vehicle().spin.y * glm::length(test.vehicle().velocity);
    const float rolling =
        std::pow(test.vehicle().speed, 2.0F) * std::tan(glm::radians(lock)) / car.wheelbase;
    const float expected = std::min(rolling, car.grip * gravity * std::cos(glm::radians(lock)));
    EXPECT_NEAR(turning, expected, 0.1F * expected) << speed;
  }
}

TEST(VehicleData, GivesEachSurfaceItsGrip) {
  const Data car{"", 1000, 2.7F, 0.33F, 200, 4, 0.5F, 9000, 1.0F, 0};
  Proving test(with(car.prefab(), "tyres", {{"terrain", {0.4}}}));
  test.reach(15.0F);
  test.drive(0, 1, 0, 20);
  EXPECT_NEAR(test.acceleration(0, 1), -0.4F * gravity, 0.15F);
}

/// Faces +Z, with its origin off the ground and off centre. Its wheels hang from a scaled and
/// turned node, and their meshes lie away from their nodes' origins. At a scale of 2, the wheelbase
/// is 3 m, the track 2 m and the wheels' radius 0.4 m.
std::pair<Prefab, MadeWorld> awkward_model() {
  auto art = std::make_shared<MadeMeshes>();
  art->add_bounds("body", {{-0.5F, -0.2F, -0.8F}, {0.5F, 0.5F, 1.4F}});
  art->add_bounds("wheel", {{-2, -2, 4}, {2, 2, 6}});
  Prefab model{.nodes = {{.name = "van", .scale = 2, .mesh = "body"},
                         {"axles", 0, {0, -0.2F, 0.25F}, Quat(Vec3(0, pi / 2, 0)), 0.1F}}};
  for (const auto& [name, x, z] : {std::tuple{"Wheel.FL", -7.5F, 0.0F},
                                   {"Wheel.FR", -7.5F, -10.0F},
                                   {"Wheel.BL", 7.5F, 0.0F},
                                   {"Wheel.BR", 7.5F, -10.0F}}) {
    model.nodes.push_back({.name = name, .parent = 1, .position = {x, 0, z}, .mesh = "wheel"});
  }
  return {model, {.art = art}};
}

TEST(VehicleData, MeasuresAModelHoweverItIsTurnedScaledAndNested) {
  const auto [model, world] = awkward_model();
  Proving test(model, world);
  ASSERT_TRUE(test.started) << test.started.error().message;
  EXPECT_LT(glm::distance(test.layout().hubs[0], {-1, 0.4F, -1.5F}), 1e-4F);
  EXPECT_LT(glm::distance(test.layout().hubs[3], {1, 0.4F, 1.5F}), 1e-4F);
  EXPECT_LT(glm::distance(test.layout().bounds.size(), {2.4F, 1.8F, 4.4F}), 1e-4F);

  test.drive(0.5F, 0, 0, 180);
  const Pose& pose = test.scene.transforms().world(test.car());
  EXPECT_GT(glm::dot(test.vehicle().velocity, -pose.forward()), 5.0F);
  EXPECT_EQ(pose.scale, 2.0F);
  const Pose& wheel = test.scene.transforms().world(find_node(test.scene, test.car(), "Wheel.FL"));
  EXPECT_LT(glm::distance(wheel.apply({0, 0, 5}), pose.apply({0.5F, -0.2F, 1.0F})), 0.05F);
  EXPECT_NEAR(wheel.apply({0, 0, 5}).y, 0.4F, 0.02F);
}

TEST(VehicleData, CarriesOnThroughAReloadWithItsNewHandling) {
  const auto [model, world] = awkward_model();
  Proving before(model, world);
  before.reach(25.0F);
  before.drive(1, 0, 0.2F, 60);
  ASSERT_GT(before.vehicle().gear, 1);
  const SavedGame game = before.simulation.save();
  Proving same(model, world, &game);
  Proving weak(with(with(model, "engine", {{"torque", {20}}}), "gearbox", {{"ratios", {1}}}), world,
               &game);
  EXPECT_EQ(same.layout().hubs, before.layout().hubs);
  for (int tick = 0; tick < 60; ++tick) {
    const Vec3 last = weak.vehicle().velocity;
    for (Proving* test : {&before, &same, &weak}) {
      test->drive(1, 0, 0.2F);
    }
    ASSERT_LT(glm::distance(weak.vehicle().velocity, last), 0.25F);
  }
  EXPECT_LT(glm::distance(same.scene.world_position(same.car()),
                          before.scene.world_position(before.car())),
            0.05);
  EXPECT_LT(weak.vehicle().speed, same.vehicle().speed - 1.0F);
  Prefab larger = model;
  larger.nodes[0].scale = 3.0F;
  EXPECT_NEAR(Proving(larger, world, &game).layout().wheelbase(), 4.5F, 1e-4F);
  EXPECT_FALSE(Proving(with(model, "gearbox", {{"ratios", {}}}), world, &game).started);
}

TEST(VehicleData, TakesUpAnEditWhileDriving) {
  Proving test(bare_car());
  test.reach(20.0F);
  test.scene.add(test.car(), BrakeSettings{.torque = 0});
  test.drive(0, 1, 0, 60);
  EXPECT_NEAR(test.vehicle().speed, 19.0F, 1.5F);
}

TEST(VehicleData, LoadsWithItsPrefabsWheelsAndHandlingWherePlayHasSpoiltThem) {
  Proving test(bare_car());
  test.reach(20.0F);
  for (const char* wheel : {"wheel_front_left", "wheel_rear_left"}) {
    test.scene.destroy(find_node(test.scene, test.car(), wheel));
  }
  test.scene.add(test.car(), BrakeSettings{.torque = 0});
  const SavedGame lame = test.simulation.save();
  test.scene.add(test.car(), GearboxSettings{.ratios = {}});
  const SavedGame senseless = test.simulation.save();
  for (const SavedGame* game : {&lame, &senseless}) {
    Proving loaded(bare_car(), {}, game);
    ASSERT_TRUE(loaded.started);
    EXPECT_EQ(loaded.scene.entity_count(), 3U);
    EXPECT_EQ(loaded.layout().hubs, test.layout().hubs);
    loaded.drive(0, 1, 0, 60);
    EXPECT_NEAR(loaded.vehicle().speed, game == &lame ? 19.0F : 11.0F, 2.0F);
  }
}

TEST(VehicleData, MayTakeItsShapeFromColliders) {
  Prefab car = with(bare_car(), "collider", {{"size", {1, 3, 1}}, {"centre", {0, 2, 0}}});
  for (const auto& [shape, top] : {std::pair{"outline", 1.42F}, {"colliders", 3.5F}}) {
    Proving test(with(car, "chassis", {{"shape", {}, shape}}));
    test.drive(0, 0, 0, 120);
    const Vec3 above = test.scene.transforms().world(test.car()).position + Vec3(0, 9, 0);
    EXPECT_NEAR(test.simulation.physics().cast_ray(above, {0, -9, 0})->position.y, top, 0.03F);
  }
}

TEST(VehicleData, IsRefusedByNameWhenItMakesNoSense) {
  const std::vector<PrefabComponent> faults{
      {"chassis", {{"mass", {0}}}},          {"chassis", {{"size", {0, 1, 4}}}},
      {"chassis", {{"clearance", {2}}}},     {"chassis", {{"shape", {}, "colliders"}}},
      {"engine", {{"curve", {0, 1, 1}}}},    {"engine", {{"idle_rpm", {7000}}}},
      {"gearbox", {{"ratios", {}}}},         {"gearbox", {{"ratios", {1, 2}}}},
      {"gearbox", {{"shift_down", {0.89}}}}, {"tyres", {{"grip_curve", {5, 1, 5, 1}}}},
      {"tyres", {{"radius", {0}}}},          {"vehicle", {{"front_left", {}, "nothing"}}}};
  for (const auto& [type, fields] : faults) {
    const Proving test(with(bare_car(), type, fields));
    ASSERT_FALSE(test.started) << fields[0].name;
    EXPECT_TRUE(test.started.error().message.contains(type + "." + fields[0].name))
        << test.started.error().message;
  }
}

TEST(VehicleData, AtTheEndsOfItsRangesDrivesOrIsRefused) {
  Random random(5);
  Proving schemas(bare_car());
  int driven = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Prefab car = bare_car();
    for (const char* type :
         {"chassis", "engine", "gearbox", "suspension", "tyres", "brakes", "steering", "assists"}) {
      for (const Field& field : schemas.scene.component_type(type)->schema.fields) {
        if (field.type == FieldType::number && random.between(0.0F, 1.0F) < 0.2F) {
          const bool high = random.between(0.0F, 1.0F) < 0.5F;
          car = with(car, type, {{field.name, {high ? field.rules.max : field.rules.min}}});
        }
      }
    }
    if (Proving test(car); test.started) {
      ++driven;
      test.drive(1, 0, 0.5F, 150);
      test.drive(0, 1, -1, 50);
      ASSERT_TRUE(test.scene.component_type("vehicle")->schema.check(&test.vehicle())) << trial;
    }
  }
  EXPECT_GT(driven, 8);
}

TEST(VehicleData, SuitsTheAutopilotToALorry) {
  const RingRoad ring{.tile = {-1, 1}, .corner_radius = 12.0F};
  const Data lorry{"", 9000, 4.8F, 0.52F, 1000, 9.0F, 0.5F, 2500, 0.6F, 5.0F};
  MadeWorld world{.ring = ring, .prefabs = {{"test", lorry.prefab()}}};
  Jobs jobs(1);
  Simulation simulation(jobs, {.vehicle = "test"}, world.source());
  const PlayerId driver = simulation.add_driver().value();
  simulation.set_autopilot(driver, true);
  const Entity car = simulation.scene().players().find(driver)->body;
  float metres = 0.0F;
  for (int tick = 0; tick < 90 * ticks_per_second; ++tick) {
    ASSERT_TRUE(simulation.tick());
    ASSERT_LT(ring.distance_to(simulation.scene().world_position(car)), 1.0);
    metres += simulation.scene().get<Vehicle>(car).speed * tick_seconds;
  }
  EXPECT_GT(metres, 700.0F);
}

}  // namespace
}  // namespace sprawl
