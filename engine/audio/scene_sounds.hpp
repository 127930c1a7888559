// Plays what a scene asks for: `sound` components, sound actions and collisions.
#pragma once

#include "audio/mixer.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;
struct Contact;

class SceneSounds {
 public:
  /// Call it once after each tick. The scene may be another each time.
  void tick(const Scene& scene, Mixer& mixer);

 private:
  struct Blow {
    std::uint64_t tick = 0;
    float speed = 0.0F;  ///< Metres a second.
  };

  void hold_loops(const Scene& scene, Mixer& mixer);
  void play_events(const Scene& scene, Mixer& mixer);
  void play_contact(const Scene& scene, Mixer& mixer, const Contact& contact);

  std::map<StableId, HeldLoop> loops_;  ///< Those within reach.
  std::size_t next_component_ = 0;
  std::multimap<std::pair<StableId, std::string>, SoundId> started_;  ///< By actions.
  std::map<StableId, Blow> recent_blows_;
  std::uint64_t ticks_ = 0;
};

/// A `Locator`'s answer.
[[nodiscard]] std::optional<Whereabouts> locate(const Scene& scene, StableId id);

}  // namespace sprawl
