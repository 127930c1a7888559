#include "audio/hearing.hpp"
#include "scene/actions.hpp"
#include "scene/cases.hpp"
#include "scene/sounds.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

constexpr double silent = 1e-3;

TEST_F(Hearing, ActionsStartAndStopAComponentAndASoundOfTheirOwn) {
  add_tone("alarm", 300);
  add_tone("creak", 500, 3);
  open();
  const Entity bell = scene().create({.pose = {.position = {0, 0, -3}}});
  scene().add(bell, Sound{.name = "alarm", .playing = false});
  for (const char* value : {"", "creak"}) {
    for (const auto& [event, verb] :
         {std::pair("open", Verb::start_sound), std::pair("shut", Verb::stop_sound)}) {
      scene().add(
          scene().create({.parent = bell}),
          Action{.on = Cause::event, .when = event, .verb = verb, .target = "/", .value = value});
    }
  }
  for (const char* event : {"knock", "open", "shut"}) {
    send_event(scene(), {event});
    run(0.5);
  }
  EXPECT_LT(heard(0, 0.5).peak(), silent);
  EXPECT_GT(heard(0.7, 1).amplitude(300), 0.1);
  EXPECT_GT(heard(0.7, 1).amplitude(500), 0.1);
  EXPECT_LT(heard(1.2, 1.5).peak(), silent);
}

TEST_F(Hearing, TheOneComponentWithinReachIsFoundAmongThousandsUntilItIsSwitchedOff) {
  add_tone("hum", 300);
  open();
  const Entity machine = scene().create();
  scene().add(machine, Switch{.state = "on"});
  for (int index = -2500; index < 2500; ++index) {
    const Entity part =
        scene().create({.pose = {.position = {300.0F * index, 0, -3}}, .parent = machine});
    scene().add(part, Sound{.name = "hum"});
    scene().add(part, SwitchCase{"on"});
  }
  run(0.6);
  set_switch(scene(), machine, "off");
  run(0.4);
  EXPECT_GT(heard(0.3, 0.6).amplitude(300), 0.1);
  EXPECT_LT(heard(0.8, 1).peak(), silent);
}

/// A car that makes only the sounds that a test names, on a hard plain or on the terrain.
class Driving : public Hearing {
 protected:
  static constexpr double wall_z = 4.0;

  void start(const VehicleSound& sounds, Hit surface = Hit::road, double z = 900.0) {
    MadeWorld world{.tiles = {{0, 0}, {0, 0}}};
    world.solids = [=](Sector sector) {
      SectorSolids solids{{sheet(surface, {0, 0.2F, 0}, {0, 0, 128}, {128, 0, 0})}};
      if (sector.z == 0) {
        solids.meshes.push_back(sheet(Hit::building, {0, -50, wall_z}, {128, 0, 0}, {0, 100, 0}));
      }
      return solids;
    };
    simulation = Simulation(jobs, {}, world.source());
    id = simulation.add_driver(DVec2(500, z)).value();
    scene().add(player().body, sounds);
    ears.carrier = scene().id_of(player().body);
  }

  void drive(double seconds, float throttle, float steer = 0.0F, bool handbrake = false) {
    run(seconds, [&] {
      player().input = PlayerInput::from_axes(throttle, 0.0F, steer);
      player().input.hold(Button::handbrake, handbrake);
      const Pose& pose = scene().transforms().world(player().body);
      ears.position = scene().origin() + DVec3(pose.apply({0, 2, 6}));
      ears.rotation = pose.rotation;
    });
  }

  static VehicleSound only(std::string VehicleSound::* field, const char* name) {
    VehicleSound sounds{"", "", "", "", "", "", ""};
    sounds.*field = name;
    return sounds;
  }
  Player& player() { return *scene().players().find(id); }
  const Vehicle& vehicle() { return scene().get<Vehicle>(player().body); }

  PlayerId id{};
};

TEST_F(Driving, AnEnginesPitchFollowsItsRevs) {
  add_tone("engine", 400);  // The built-in `engine_idle` and `engine_coast` must stay out of it.
  open("<sound name='engine' rpm='2000'/>");
  start(only(&VehicleSound::engine, "engine"));
  drive(1, 0);
  EXPECT_NEAR(heard(0.5, 1).hertz(), 400 * 900 / 2000.0, 2.0);
  drive(1.9, 0.6F);
  const float rpm = vehicle().rpm;
  drive(0.2, 0.6F);
  ASSERT_GT(rpm, 2500);
  EXPECT_NEAR(heard(2.85, 3.05).hertz() / (400 * rpm / 2000), 1.0, 0.03);
  EXPECT_GT(heard(2.85, 3.05).peak(), 1.5 * heard(0.5, 1).peak());
}

TEST_F(Driving, TyresSkidUnderTheHandbrakeAndNotInAGentleBend) {
  add_tone("squeal", 600);
  open();
  start(only(&VehicleSound::skid, "squeal"));
  drive(4, 0.7F);
  drive(1, 0.3F, 0.3F);
  drive(1, 0, 1, true);
  EXPECT_LT(heard(1, 5).peak(), silent);
  EXPECT_GT(heard(5.3, 6).peak(), 0.1);
}

TEST_F(Driving, OnTheTerrainGravelTakesThePlaceOfSkids) {
  add_tone("stones", 600);
  add_tone("squeal", 2000);
  open();
  VehicleSound sounds = only(&VehicleSound::gravel, "stones");
  sounds.skid = sounds.road = "squeal";
  start(sounds, Hit::terrain);
  drive(3, 1);
  drive(1, 0, 1, true);
  EXPECT_GT(heard(2.5, 3).peak(), 2 * heard(0.7, 1).peak());
  EXPECT_LT(heard(3.3, 4).hertz(), 800);
  EXPECT_GT(heard(3.3, 4).hertz(), 400);
}

TEST_F(Driving, ABlowIsAsLoudAsItIsFastAndOnlyAHardOneCrashes) {
  add_tone("thud", 200, 0.3);
  add_tone("smash", 700, 0.3);
  open();
  VehicleSound sounds = only(&VehicleSound::bump, "thud");
  sounds.crash = "smash";
  for (const float speed : {3.0F, 9.0F}) {
    start(sounds, Hit::road, 40.0);
    drive(0.5, 0);
    Pose pose = scene().transforms().local(player().body);
    pose.position.z = static_cast<float>(wall_z + 2.3 - scene().origin().z);
    pose.rotation = no_rotation;
    scene().transforms().teleport(player().body, pose);
    scene().edit<Vehicle>(player().body, [&](Vehicle& car) { car.velocity = {0, 0, -speed}; });
    drive(0.5, 0);
  }
  EXPECT_NEAR(heard(1.6, 1.75).amplitude(200) / heard(0.6, 0.75).amplitude(200), 3.0, 0.4);
  EXPECT_LT(heard(0.6, 0.8).amplitude(700), silent);
  EXPECT_GT(heard(1.6, 1.8).amplitude(700), 0.02);
}

TEST_F(Driving, ListeningDoesNotChangeTheSimulation) {
  open();
  start({});
  drive(2, 1, 0.5F);
  const std::uint64_t heard_hash = scene().state_hash();
  EXPECT_GT(heard(1, 2).peak(), 0.1);

  start({});
  player().input = PlayerInput::from_axes(1, 0, 0.5F);
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {
    ASSERT_TRUE(simulation.tick());
  }
  EXPECT_EQ(scene().state_hash(), heard_hash);
}

}  // namespace
}  // namespace sprawl
