// The component that plays a rig's clips. It holds a time and the tick at which that held, so
// playing costs the simulation nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "scene/entity.hpp"

namespace sprawl {

class ArtSource;
class Scene;

/// Change it through the functions below, which keep the motion smooth, or `Scene::edit`.
struct Animator {
  std::string rig;
  std::string clip;    ///< Empty for the rest pose.
  float time = 0.0F;   ///< Seconds into the clip, before the tick `since`.
  float speed = 1.0F;  ///< Below zero it plays backwards.
  bool loop = true;    ///< Otherwise it stays at its end.
  bool playing = true;
  std::string blend_clip;  ///< Mixed in, and stretched to keep in step with `clip`.
  float blend = 0.0F;      ///< Its share, from 0 to 1.
  std::string clips_from;  ///< Another humanoid's rig, whose clips are then the ones named.
  std::string bone_map;    ///< "ours=theirs, ..." for the joints that are not paired rightly.

  /// The first tick that moves it on from `time`, counting from 1. While it is 0, a loop runs by
  /// the scene's clock, and any other clip starts with the next tick.
  std::uint64_t since = 0;

  // What is fading out.
  float fade = 0.0F;   ///< Seconds in all.
  float faded = 0.0F;  ///< Seconds gone, before the tick `since`.
  std::string old_clip;
  float old_time = 0.0F;
  float old_speed = 0.0F;
  bool old_loop = true;
  std::string old_blend_clip;
  float old_blend = 0.0F;
};

struct Playback {
  float fade = 0.0F;  ///< Seconds for which it is mixed with what played before.
  bool loop = true;
  float speed = 1.0F;
};

/// From its start, or from its end if the speed is below zero.
void play_clip(Scene& scene, Entity entity, std::string_view clip, const Playback& how = {});
/// Holds the present pose, or goes on from it.
void set_playing(Scene& scene, Entity entity, bool playing);
void set_clip_speed(Scene& scene, Entity entity, float speed);

/// The entity itself if it has an `Animator`, or else the nearest above it, or `no_entity`.
[[nodiscard]] Entity animator_of(const Scene& scene, Entity entity);

/// Registers the components, systems and actions. `art` gives the rigs, and must outlive the scene.
/// Without it, nothing is posed. A `Simulation` does this itself.
void add_animation(Scene& scene, const ArtSource* art);

/// Has every rig read again from `art`, as after a model's file has changed.
void reload_rigs(Scene& scene, const ArtSource* art);

}  // namespace sprawl
