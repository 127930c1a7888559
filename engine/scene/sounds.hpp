// What should be heard in a scene. The simulation only keeps these; a client plays them.
#pragma once

#include <string>

#include "core/hash.hpp"
#include "core/math.hpp"

namespace sprawl {

class Scene;

/// Loops at its entity, unless that is switched off.
struct Sound {
  std::string name;
  bool playing = true;
  float volume = 1.0F;
  float pitch = 1.0F;
  float fade = 0.1F;  ///< Seconds in which it rises and falls.
};

/// A vehicle without one has these defaults. An empty name is silence.
struct VehicleSound {
  std::string engine = "engine";
  std::string skid = "skid";
  std::string road = "road";
  std::string gravel = "gravel";  ///< In place of the last two, on the terrain.
  std::string wind = "wind";
  std::string bump = "bump";
  std::string crash = "crash";
  float volume = 1.0F;
  float pitch = 1.0F;  ///< Of the engine.
};

/// An action plays a sound once, or cuts that short.
struct SoundEvent {
  std::string name;
  StableId entity = 0;
  DVec3 position{};  ///< World metres, since the entity may not outlive the tick.
  bool stops = false;
  float fade = 0.0F;  ///< Seconds.
};

/// Registers the components and the verbs. Every scene does this itself.
void add_sounds(Scene& scene);

}  // namespace sprawl
