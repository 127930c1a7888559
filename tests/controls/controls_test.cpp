#include <gtest/gtest.h>

#include "controls/chase_camera.hpp"
#include "controls/driving_controls.hpp"
#include "controls/free_camera.hpp"
#include "scene/tick.hpp"
#include "support/made_ground.hpp"

namespace sprawl {
namespace {

Vec3 direction_of(const Camera& camera) {
  return camera.rotation * Vec3(0, 0, -1);
}

/// A car on a circle of 60 m at 20 m/s, whose heading passes every angle.
ChaseTarget circling(double seconds) {
  const double angle = seconds / 3.0;
  const Vec3 facing(-std::sin(angle), 0.0, -std::cos(angle));
  return {{60.0 * std::cos(angle), 0.0, -60.0 * std::sin(angle)}, facing, 20.0F * facing};
}

/// The camera in each frame of twenty seconds, ticked as the window's loop ticks it.
std::vector<Camera> film(int frames_a_second) {
  const PhysicsWorld physics;
  ChaseCamera camera;
  camera.cut_to(circling(0.0));
  TickAccumulator accumulator;
  std::vector<Camera> frames;
  for (int frame = 0, ticks = 0; frame < 20 * frames_a_second; ++frame) {
    for (int due = accumulator.advance(1.0 / frames_a_second); due > 0; --due) {
      camera.tick(circling(++ticks / 60.0), physics);
    }
    const DVec3 drawn = glm::mix(circling((ticks - 1) / 60.0).position,
                                 circling(ticks / 60.0).position, double{accumulator.fraction()});
    frames.push_back(camera.view(drawn, accumulator.fraction(), 0.0F, physics));
  }
  return frames;
}

TEST(ChaseCamera, MovesEvenlyAtAnyFrameRate) {
  for (const int rate : {17, 30, 60, 75, 144, 240}) {
    const std::vector<Camera> frames = film(rate);
    for (std::size_t frame = 4 * rate; frame < frames.size(); ++frame) {
      const Camera& last = frames[frame - 1];
      ASSERT_NEAR(glm::distance(frames[frame].position, last.position) * rate, 20.0, 0.5) << rate;
      ASSERT_NEAR(glm::distance(direction_of(frames[frame]), direction_of(last)) * rate, 1.0 / 3.0,
                  0.01)
          << rate;
    }
  }
}

TEST(ChaseCamera, ShowsTheSameMomentAlikeAtAnyFrameRate) {
  const std::vector<Camera> slow = film(17);
  const std::vector<Camera> fast = film(144);
  for (std::size_t second = 1; second <= 20; ++second) {
    EXPECT_LT(glm::distance(slow[second * 17 - 1].position, fast[second * 144 - 1].position),
              0.005);
  }
}

TEST(ChaseCamera, StaysThisSideOfAWallAndEasesBackOut) {
  PhysicsWorld physics;
  physics.add_sector(
      shapes_of({}, level_ground, {{sheet(Hit::building, {0, 0, 63}, {128, 0, 0}, {0, 30, 0})}}));
  const ChaseTarget car{{60, 0, 60}};
  ChaseCamera camera;
  camera.cut_to(car);
  camera.tick(car, physics);
  double last = camera.view(car.position, 1.0F, 0.0F, physics).position.z;
  EXPECT_NEAR(last, 63.0 - ChaseSettings().radius, 0.02);

  const Camera back = camera.view(car.position, 1.0F, pi, physics);
  EXPECT_LT(back.position.z, 55.0);
  EXPECT_GT(direction_of(back).z, 0.95F);

  physics.remove_sector({});
  for (int tick = 0; tick < 180; ++tick) {
    camera.tick(car, physics);
    const double now = camera.view(car.position, 1.0F, 0.0F, physics).position.z;
    ASSERT_LT(now - std::exchange(last, now), 0.15);
  }
  EXPECT_GT(last, 65.5);
}

TEST(ChaseCamera, RisesAboveAHillInTheAerialView) {
  PhysicsWorld physics;
  physics.add_sector(shapes_of({0, 1}, [](DVec2) { return 300.0F; }));
  ChaseCamera camera;
  camera.cut_to({{60, 0, 0}});
  EXPECT_GT(camera.aerial_view({60, 0, 0}, 1.0F, physics).position.y, 310.0);
}

TEST(FreeCamera, FliesWhereItLooks) {
  FreeCamera camera({0, 10, 0}, {3, 0, 0}, {.speed = 10.0F});
  InputState devices;
  devices.keys.set(Key::w, true);
  camera.fly(devices, 2.0F);
  EXPECT_LT(glm::distance(camera.view().position, DVec3(20, 10, 0)), 0.001);
  devices.mouse.motion.x = pi / 2.0F / FreeCameraSettings().radians_a_pixel;
  camera.fly(devices, 1.0F);
  EXPECT_LT(glm::distance(camera.view().position, DVec3(20, 10, 10)), 0.001);
  EXPECT_NEAR(direction_of(FreeCamera({}, {0, -5, 0}).view()).y, -1.0F, 1e-5F);
}

PlayerInput driving_with(const InputState& devices) {
  Actions actions;
  actions.read(devices);
  return read_driving(actions);
}

TEST(DrivingControls, ReadTheKeyboard) {
  InputState devices;
  for (const Key key : {Key::up, Key::a, Key::space, Key::b, Key::p}) {
    devices.keys.set(key, true);
  }
  Actions actions;
  actions.read(devices);
  const PlayerInput input = read_driving(actions);
  EXPECT_EQ(input.throttle(), 1.0F);
  EXPECT_EQ(input.steer(), -1.0F);
  EXPECT_TRUE(input.held(Button::handbrake));
  EXPECT_TRUE(actions[BuiltIn::autopilot].pressed);
  devices.keys.forget_presses();
  actions.read(devices);
  EXPECT_FALSE(actions[BuiltIn::autopilot].pressed);
  EXPECT_EQ(read_glance(actions, devices.gamepad), pi);
}

TEST(DrivingControls, ReadAGamepadAndIgnoreItsDrift) {
  InputState devices;
  devices.gamepad = {.left_stick = {0.08F, 0.0F}, .right_trigger = 0.05F};
  EXPECT_EQ(driving_with(devices), PlayerInput());
  devices.gamepad = {.left_stick = {1.0F, 0.0F}, .left_trigger = 0.56F};
  devices.gamepad.buttons.set(PadButton::north, true);
  EXPECT_EQ(driving_with(devices).steer(), 1.0F);
  EXPECT_NEAR(driving_with(devices).brake(), 0.5F, 0.01F);
  EXPECT_TRUE(driving_with(devices).held(Button::reset));
}

TEST(Actions, APressThatClosesAMenuDoesNotReachTheGame) {
  InputState devices;
  devices.keys.set(Key::space, true);
  devices.keys.set(Key::w, true);
  Actions actions;
  actions.read(devices, {.keys = true});
  EXPECT_EQ(read_driving(actions), PlayerInput());
  devices.forget_events();
  actions.read(devices);
  EXPECT_FALSE(actions[BuiltIn::handbrake].held());
  EXPECT_TRUE(actions[BuiltIn::throttle].held());
  devices.keys.set(Key::space, true);
  actions.read(devices);
  EXPECT_TRUE(actions[BuiltIn::handbrake].pressed);
}

TEST(Controls, ATriggerIsTouchedOnceAsItPassesHalfWay) {
  InputState devices;
  devices.gamepad.right_trigger = 0.9F;
  EXPECT_EQ(first_touched(devices, {}), control_named("pad_right_trigger").value());
  EXPECT_EQ(first_touched(devices, devices.gamepad), std::nullopt);
}

}  // namespace
}  // namespace sprawl
