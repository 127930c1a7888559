// The steady sounds of the vehicles near the ears: engines, tyres, wind and alarms.
#pragma once

#include "audio/mixer.hpp"

namespace sprawl {

class Simulation;

/// What a vehicle is doing, as far as that can be heard.
struct Running {
  float rpm = 0.0F;
  float revs = 0.0F;      ///< From 0 at idle to 1 at the limit.
  float throttle = 0.0F;  ///< From 0 to 1.
  float speed = 0.0F;     ///< Metres a second.
  float slide = 0.0F;     ///< From 0 while the tyres grip to 1 in a full skid.
  float on_hard = 0.0F;   ///< The share of its wheels on a hard surface.
  float on_soft = 0.0F;   ///< And on the terrain.
};

class VehicleSounds {
 public:
  struct Heard {
    HeldLoop pulling, coasting, idling, skid, road, gravel, wind, alarm, siren, horn;
    Running running;
    std::vector<float> wheel_angles;  ///< Radians, a tick ago.
    std::uint64_t tick = 0;           ///< Of the scene, when it was last heard.
    bool current = false;
  };

  /// Call it once after each tick. The simulation may be another each time.
  void tick(const Simulation& simulation, Mixer& mixer);

 private:
  std::map<StableId, Heard> heard_;
};

}  // namespace sprawl
