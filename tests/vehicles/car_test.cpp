#include "vehicles/car.hpp"

#include <gtest/gtest.h>

#include "scene/tick.hpp"
#include "support/made_ground.hpp"

namespace sprawl {
namespace {

const PlayerInput no_pedals;
constexpr PlayerInput full_throttle{.throttle_steps = 255};
constexpr PlayerInput full_brake{.brake_steps = 255};

PlayerInput with_handbrake(PlayerInput input) {
  input.hold(Button::handbrake);
  return input;
}

/// A car at the origin of a paved plain 8 km across, facing north.
struct TestTrack {
  explicit TestTrack(const CarSettings& settings = {}, Vec3 uphill = {}, Sector origin = {})
      : world({}, origin),
        car(world, settings, {at_height(origin.corner(), 0.1), {0, -uphill.z, -1}}) {
    const Quat tilt(Vec3(0, 1, 0), glm::normalize(Vec3(0, 1, 0) - uphill));
    const BoxBody plain{{tilt * Vec3(0, -1, 0), tilt}, {4000, 1, 4000}, {}, 0.0F};
    EXPECT_TRUE(world.add_boxes({&plain, 1}));
    drive(no_pedals, 2.0F);
  }

  void drive(const PlayerInput& input, float seconds) {
    for (long tick = 0; tick < std::lround(seconds * ticks_per_second); ++tick) {
      car.drive(input);
      world.step(tick_seconds, jobs);
      least_upright = std::min(least_upright, (car.chassis().pose().rotation * Vec3(0, 1, 0)).y);
      if (const Vec2 motion = from_above(velocity()); glm::length(motion) > 3.0F) {
        const Vec2 facing = from_above(car.stance().facing);
        widest_slide = std::max(
            widest_slide, std::abs(std::atan2(cross(facing, motion), glm::dot(facing, motion))));
      }
    }
  }
  /// Returns the seconds that it took.
  float reach(float speed) {
    int ticks = 0;
    for (; car.speed() < speed && ticks < 60 * ticks_per_second; ++ticks) {
      drive(full_throttle, tick_seconds);
    }
    return static_cast<float>(ticks) * tick_seconds;
  }
  /// Speeds up, swerves, slides and brakes.
  void play_about() {
    drive(full_throttle, 4.0F);
    drive(PlayerInput::from_axes(1, 0, -0.6F), 1.0F);
    drive(with_handbrake(PlayerInput::from_axes(0, 0, 1)), 0.5F);
    drive(full_throttle, 1.5F);
    drive(full_brake, 1.0F);
  }
  [[nodiscard]] Vec3 position() const { return car.chassis().pose().position; }
  [[nodiscard]] Vec3 velocity() const { return car.chassis().velocity().linear; }

  Jobs jobs{1};
  PhysicsWorld world;
  Car car;
  float least_upright = 1.0F;
  float widest_slide = 0.0F;  ///< Radians.
};

TEST(Car, RestsWithItsOriginAndItsWheelsOnTheGround) {
  const TestTrack track;
  EXPECT_NEAR(track.position().y, 0.0F, 0.015F);
  const auto wheels = track.car.chassis().wheel_poses();
  EXPECT_LT(glm::distance(wheels[0].position, Vec3(-0.78F, 0.33F, -1.35F)), 0.015F);
  EXPECT_LT(glm::distance(wheels[3].position, Vec3(0.78F, 0.33F, 1.35F)), 0.015F);
}

TEST(Car, AcceleratesThroughItsGearsLikeABriskSaloon) {
  TestTrack track;
  const float to_100_kmh = track.reach(27.8F);
  EXPECT_GT(to_100_kmh, 4.0F);
  EXPECT_LT(to_100_kmh, 7.5F);
  track.drive(full_throttle, 45.0F);
  EXPECT_EQ(track.car.chassis().gear(), 5);
  EXPECT_GT(track.car.speed(), 55.0F);
  EXPECT_LT(track.car.speed(), 75.0F);
  EXPECT_LT(std::abs(track.position().x), 5.0F);
}

TEST(Car, BrakesToAStopAndThenReverses) {
  TestTrack track;
  track.reach(27.8F);
  const float start = track.position().z;
  while (track.car.speed() > 0.0F && start - track.position().z < 100.0F) {
    track.drive(full_brake, tick_seconds);
  }
  EXPECT_LT(start - track.position().z, 42.0F);
  track.drive(full_brake, 6.0F);
  EXPECT_EQ(track.car.chassis().gear(), -1);
  EXPECT_NEAR(track.car.speed(), -AssistSettings().top_reverse_speed, 1.0F);
}

TEST(Car, TurnsRightWithinAStreetsWidth) {
  TestTrack track;
  float widest = 0.0F;
  for (int tick = 0; tick < 15 * ticks_per_second; ++tick) {
    track.drive(PlayerInput::from_axes(track.car.speed() < 3.0F ? 0.3F : 0.0F, 0, 1), tick_seconds);
    widest = std::max(widest, track.position().x);
  }
  EXPECT_GT(widest, 6.0F);
  EXPECT_LT(widest, 8.5F);
  EXPECT_GT((track.car.chassis().wheel_poses()[0].rotation * Vec3(1, 0, 0)).z, 0.5F);
}

TEST(Car, NeitherSpinsNorRollsWhenTheKeysAreSlammedAtSpeed) {
  for (const float speed : {15.0F, 30.0F, 55.0F}) {
    for (const float brake : {0.0F, 1.0F}) {
      TestTrack track;
      track.reach(speed);
      for (const float steer : {1.0F, -1.0F, 1.0F, -1.0F}) {
        track.drive(PlayerInput::from_axes(1 - brake, brake, steer), speed < 20.0F ? 0.3F : 0.6F);
      }
      EXPECT_LT(track.widest_slide, 0.25F) << speed << " m/s, brake " << brake;
      EXPECT_GT(track.least_upright, 0.98F) << speed << " m/s, brake " << brake;
    }
  }
}

TEST(Car, CornersAtAboutOneGravityOnFullSteering) {
  for (const float speed : {15.0F, 40.0F}) {
    TestTrack track;
    track.reach(speed);
    track.drive(PlayerInput::from_axes(0.3F, 0, 1), 2.0F);
    const float cornering = -track.car.chassis().velocity().angular.y * track.car.speed();
    EXPECT_GT(cornering, 8.5F) << speed;
    EXPECT_LT(cornering, 15.0F) << speed;
  }
}

TEST(Car, SlidesOnTheHandbrakeAndRecovers) {
  TestTrack track;
  track.reach(20.0F);
  track.drive(with_handbrake(PlayerInput::from_axes(0, 0, 1)), 0.7F);
  track.drive(full_throttle, 2.0F);
  EXPECT_GT(track.widest_slide, 0.45F);
  EXPECT_LT(track.widest_slide, 1.3F);
  EXPECT_GT(track.least_upright, 0.97F);
  track.widest_slide = 0.0F;
  track.drive(full_throttle, 1.0F);
  EXPECT_LT(track.widest_slide, 0.05F);
  EXPECT_GT(track.car.speed(), 10.0F);
}

TEST(Car, HoldsStillOnASlopeWhenBraked) {
  for (const Vec3 uphill : {Vec3(0, 0, -0.35F), Vec3(0, 0, 0.35F), Vec3(0.3F, 0, 0)}) {
    for (const PlayerInput input :
         {no_pedals, with_handbrake({}), PlayerInput::from_axes(1, 1, 0)}) {
      TestTrack track({}, uphill);
      track.drive(input, 1.0F);
      const Vec3 start = track.position();
      EXPECT_LT(glm::length(start), 1.0F);
      track.drive(input, 30.0F);
      EXPECT_LT(glm::distance(track.position(), start), 0.005F);
    }
  }
}

TEST(Car, StartsUpASteepHillWithoutRollingBack) {
  TestTrack track({}, {0, 0, -0.35F});
  const float start = track.position().z;
  for (int tick = 0; tick < 4 * ticks_per_second; ++tick) {
    track.drive(full_throttle, tick_seconds);
    ASSERT_LT(track.position().z, start + 0.1F);
  }
  EXPECT_GT(track.car.speed(), 5.0F);
}

TEST(Car, DoesNotTunnelThroughAThinWallAtTopSpeed) {
  for (int phase = 0; phase < 6; ++phase) {
    TestTrack track;
    track.reach(55.0F);
    track.world.set_velocity(track.car.chassis().body(), {{0, 0, -80}});
    const float wall = track.position().z - 20.0F - 0.23F * static_cast<float>(phase);
    const SectorSolids solids{{sheet(Hit::building, {-200, -1, wall}, {400, 0, 0}, {0, 40, 0})}};
    track.world.add_sector(shapes_of({}, [](DVec2) { return -5.0F; }, solids));
    for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {
      track.drive(full_throttle, tick_seconds);
      ASSERT_GT(track.position().z, wall);
    }
    EXPECT_LT(track.position().z, wall + 15.0F);
  }
}

TEST(Car, RidesOverAKerbAtSpeed) {
  TestTrack track;
  track.reach(30.0F);
  const BoxBody pavement{{track.position() + Vec3(0, -0.85F, -220)}, {50, 1, 200}, {}, 0.0F};
  ASSERT_TRUE(track.world.add_boxes({&pavement, 1}));
  track.drive(full_throttle, 2.0F);
  EXPECT_GT(track.car.speed(), 30.0F);
  EXPECT_GT(track.least_upright, 0.99F);
}

TEST(Car, IsStrandedOnItsRoofUntilItIsReset) {
  TestTrack track;
  EXPECT_FALSE(track.car.stranded());
  track.world.set_pose(track.car.chassis().body(), {{0, 1.6F, 0}, Quat(Vec3(0, 0, pi))});
  track.drive(full_throttle, 4.0F);
  ASSERT_TRUE(track.car.stranded());
  track.car.reset({{10, 0, 10}, {1, 0, 0}});
  track.drive(full_throttle, 2.0F);
  EXPECT_FALSE(track.car.stranded());
  EXPECT_GT(track.velocity().x, 5.0F);
}

TEST(Car, IsStrandedUnderWaterButNotUnderABridge) {
  for (const Hit cover : {Hit::water, Hit::road}) {
    TestTrack track;
    const SectorSolids solids{{sheet(cover, {-50, 3, -50}, {0, 0, 100}, {100, 0, 0})}};
    track.world.add_sector(shapes_of({}, [](DVec2) { return -5.0F; }, solids));
    track.drive(no_pedals, 3.0F);
    EXPECT_EQ(track.car.stranded(), cover == Hit::water);
  }
}

TEST(Car, ReplaysToTheSameStateAfterARestore) {
  TestTrack track;
  track.reach(15.0F);
  // The snapshot is taken while the car scrapes along a wall, so that it has contacts.
  const BoxBody wall{{{3, 0, -100}}, {1, 5, 100}, {}, 0.0F};
  ASSERT_TRUE(track.world.add_boxes({&wall, 1}));
  track.drive(PlayerInput::from_axes(1, 0, 0.5F), 1.5F);
  const Bytes start = to_bytes(track.car.capture());
  track.play_about();
  const Bytes end = to_bytes(track.car.capture());
  ASSERT_NE(end, start);

  track.car.restore(from_bytes<CarSnapshot>(start).value());
  track.play_about();
  EXPECT_TRUE(to_bytes(track.car.capture()) == end);
}

TEST(Car, ReplaysInAnotherWorld) {
  TestTrack server;
  server.drive(PlayerInput::from_axes(1, 0, 0.3F), 3.0F);
  TestTrack client;
  client.car.restore(server.car.capture());
  TestTrack shifted;
  shifted.world.move_origin({1, -1});
  shifted.car.restore(server.car.capture());
  for (TestTrack* track : {&server, &client, &shifted}) {
    track->play_about();
  }
  EXPECT_EQ(client.position(), server.position());
  EXPECT_LT(glm::distance(shifted.car.stance().position, server.car.stance().position), 0.2);
}

TEST(CarSettings, EachHasAnEffect) {
  const auto outcome = [](const CarSettings& settings) {
    TestTrack track(settings);
    track.drive(PlayerInput::from_axes(0.4F, 0, 1), 1.0F);
    track.play_about();
    track.drive(no_pedals, 0.5F);
    track.drive(full_brake, 6.0F);
    return track.position();
  };
  const Vec3 usual = outcome({});
  CarSettings settings;
  auto& [layout, hull, engine, gears, springs, tyres, brakes] = settings.chassis;
  const auto expect_effects = [&](const char* group, std::initializer_list<float*> fields) {
    for (int index = 0; float* field : fields) {
      const float kept = std::exchange(*field, *field * 0.6F);
      EXPECT_NE(outcome(settings), usual) << group << " field " << index++;
      *field = kept;
    }
  };
  expect_effects("hull",
                 {&hull.mass, &hull.mass_height, &hull.front_weight, &hull.drag, &hull.downforce});
  expect_effects("engine", {&engine.torque, &engine.curve[1], &engine.idle_rpm, &engine.top_rpm,
                            &engine.inertia, &engine.damping});
  expect_effects("gears",
                 {&gears.ratios[1], &gears.reverse_ratio, &gears.final_ratio, &gears.shift_seconds,
                  &gears.shift_up, &gears.shift_down, &gears.front_drive});
  expect_effects("springs and brakes",
                 {&springs.hertz, &springs.damping, &brakes.torque, &brakes.handbrake_torque});
  expect_effects("tyres", {&tyres.front_grip, &tyres.rear_grip, &tyres.traction, &tyres.object,
                           &tyres.grip_curve[3], &tyres.traction_curve[1]});
  SteeringSettings& steering = settings.steering;
  expect_effects("steering", {&steering.lock, &steering.cornering, &steering.seconds,
                              &steering.centre_seconds});
  AssistSettings& aids = settings.assists;
  expect_effects("assists", {&aids.counter_steer, &aids.handbrake_grip, &aids.grip_return_seconds,
                             &aids.coasting_brake, &aids.holding_speed, &aids.top_reverse_speed});
}

}  // namespace
}  // namespace sprawl
