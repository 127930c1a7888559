// What is over in a moment and leaves no state: effects, sounds, debris, waves and collisions.
#pragma once

#include "net/wire.hpp"
#include "scene/scene.hpp"

namespace sprawl {

struct NotedHappening {
  DVec2 place{};
  float reach = 0.0F;    ///< Metres within which it is noticed.
  StableId subject = 0;  ///< If that is hidden, so is this.
  Bytes bytes;
  bool is_foreign = false;  ///< Another cell has told of it.
};

/// Appends those of the latest tick. From its first call on, the scene keeps them all.
void note_happenings(Scene& scene, std::vector<NotedHappening>& noted);

/// One that another cell has noted, to be passed on to this one's clients.
[[nodiscard]] NotedHappening foreign_happening(Bytes bytes);

/// Call it within a tick. It ignores one that is damaged, or of a kind that it does not know.
void play_happening(Scene& scene, net::ByteSpan bytes);

}  // namespace sprawl
