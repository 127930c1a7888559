// Rules in data: when something happens, wait, then do something. An action that is not counting
// down costs nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

enum class Cause : std::uint8_t {
  added,     ///< Once in its life, as soon as it is in the scene and not switched off.
  switched,  ///< The nearest `Switch` at or above it has changed.
  enter,     ///< Something has entered a trigger at or above it.
  leave,
  event,
};

/// Files hold these by name. A later room adds its own here, and gives them a `Performance`.
enum class Verb : std::uint8_t {
  send,
  set_switch,
  destroy,
  play,
  stop,
  start_sound,
  stop_sound,
  start_effect,
  stop_effect,
  fire_wave
};

struct Action {
  Cause on = Cause::added;
  std::string when;    ///< The new state, or the event's name. Empty stands for any state.
  float delay = 0.0F;  ///< Seconds. While it waits, it hears nothing.
  bool once = false;
  Verb verb = Verb::send;
  std::string target;  ///< The name of a node; see `find_target`.
  std::string value;   ///< The event, the state, the clip, the sound or the effect.
  float fade = 0.0F;   ///< Seconds, for `play` and for sounds.
  bool loop = false;   ///< For `play`.

  bool spent = false;
  std::int32_t ticks_left = -1;  ///< Below zero unless it is waiting.
};

/// Systems receive these through an `Inbox`. Send them with `send_event`.
struct NamedEvent {
  std::string name;
  Entity within = no_entity;  ///< The subtree that it is meant for, or none for the whole scene.
};

void send_event(Scene& scene, const NamedEvent& event);

/// Given the action's entity. It returns false if it has found nothing to act on.
using Performance = std::function<bool(Scene&, Entity, const Action&)>;
void define_verb(Scene& scene, Verb verb, Performance performance);

/// The nearest node that `suits` and has the name. An empty name fits any, and "/" the root. It
/// looks at `from` and its ancestors, then below `from`, then below its parent, and so on.
/// `no_entity` if there is none.
[[nodiscard]] Entity find_target(const Scene& scene, Entity from, const std::string& name,
                                 const std::function<bool(Entity)>& suits);

/// Registers the component and its system. Every scene does this itself.
void add_actions(Scene& scene);

}  // namespace sprawl
