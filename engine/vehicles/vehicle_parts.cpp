#include "vehicles/vehicle_parts.hpp"

#include "scene/scene.hpp"

namespace sprawl {
namespace {

FieldRules within(double min, double max, std::string unit = {}) {
  return {.unit = std::move(unit), .min = min, .max = max};
}

FieldRules one_of(std::vector<std::string> choices) {
  return {.choices = std::move(choices)};
}

void add_state(Scene& scene) {
  using State = VehicleState;
  scene.register_component(
      SchemaOf<State>("sprawl.vehicle_state")
          .field("engine", &State::engine, one_of({"off", "running", "dead"}))
          .field("locked", &State::locked)
          .field("alarm", &State::alarm, one_of({"none", "armed", "sounding"}))
          .field("alarm_seconds", &State::alarm_seconds, within(0.1, 3600, "s"))
          .field("alarm_sounded", &State::alarm_sounded, within(0, 3600, "s"))
          .field("lamps", &State::lamps, one_of({"auto", "off", "on"}))
          .field("hazards", &State::hazards)
          .field("siren", &State::siren)
          .field("horn", &State::horn)
          .server_only({"alarm_sounded"}));
  scene.register_component(SchemaOf<Controls>("sprawl.controls")
                               .field("throttle", &Controls::throttle, within(0, 1))
                               .field("brake", &Controls::brake, within(0, 1))
                               .field("steer", &Controls::steer, within(-1, 1))
                               .field("handbrake", &Controls::handbrake)
                               .field("aim", &Controls::aim, within(-1e9, 1e9))
                               .field("reset", &Controls::reset)
                               .field("stranded", &Controls::stranded)
                               .server_only());
}

void add_tank_parts(Scene& scene) {
  scene.register_component(
      SchemaOf<Turret>("sprawl.turret")
          .field("node", &Turret::node)
          .field("barrel", &Turret::barrel)
          .field("traverse_rate", &Turret::traverse_rate, within(0, 3600, "deg/s"))
          .field("left", &Turret::left, within(0, 180, "deg"))
          .field("right", &Turret::right, within(0, 180, "deg"))
          .field("elevation_rate", &Turret::elevation_rate, within(0, 3600, "deg/s"))
          .field("up", &Turret::up, within(0, 90, "deg"))
          .field("down", &Turret::down, within(0, 90, "deg"))
          .field("yaw", &Turret::yaw, within(-180, 180, "deg"))
          .field("pitch", &Turret::pitch, within(-90, 90, "deg"))
          .field("on_target", &Turret::on_target)
          .continuous("yaw", 0.02)
          .continuous("pitch", 0.02));
  scene.register_component(
      SchemaOf<Tracks>("sprawl.tracks")
          .field("turn_rate", &Tracks::turn_rate, within(1, 180, "deg/s"))
          .field("strength", &Tracks::strength, within(0.001, 1e9))
          .field("repair_seconds", &Tracks::repair_seconds, within(0, 3600, "s"))
          .field("left_broken", &Tracks::left_broken)
          .field("right_broken", &Tracks::right_broken)
          .field("left_damage", &Tracks::left_damage, within(0, 1e9))
          .field("right_damage", &Tracks::right_damage, within(0, 1e9))
          .field("repaired", &Tracks::repaired, within(0, 3600, "s"))
          .server_only({"repaired"}));
}

}  // namespace

void add_vehicle_parts(Scene& scene) {
  add_state(scene);
  add_tank_parts(scene);
  scene.register_component(SchemaOf<Balance>("sprawl.balance")
                               .field("lean", &Balance::lean, within(0, 60, "deg"))
                               .field("lean_rate", &Balance::lean_rate, within(30, 300, "deg/s"))
                               .field("stand", &Balance::stand, within(-15, 15, "deg")));
  scene.register_component(SchemaOf<Boat>("sprawl.boat")
                               .field("draught", &Boat::draught, within(0.1, 10, "m"))
                               .field("thrust", &Boat::thrust, within(0, 1e7, "N"))
                               .field("top_speed", &Boat::top_speed, within(1, 80, "m/s"))
                               .field("turn_rate", &Boat::turn_rate, within(1, 180, "deg/s"))
                               .field("bank", &Boat::bank, within(-30, 30, "deg"))
                               .field("sink_seconds", &Boat::sink_seconds, within(0, 3600, "s"))
                               .field("flooded", &Boat::flooded, within(0, 1))
                               .continuous("flooded", 0.01));
}

}  // namespace sprawl
