// Music and ambience: which loops suit the place of the ears, and the cross-fades between them.
#pragma once

#include "assets/loader.hpp"
#include "audio/mixer.hpp"

namespace sprawl {

class CookedWorld;

/// Names of loops, and the share of each, from 0 to 1.
using Blend = std::map<std::string, float>;

/// The loops of one group. One that is wanted again before it has faded out goes on.
class CrossFade {
 public:
  explicit CrossFade(SoundGroup group) : group_(group) {}

  /// `fade` counts only for the loops whose share changes.
  void aim(const Blend& blend, float fade);
  void advance(Mixer& mixer, float seconds);

 private:
  struct Layer {
    HeldLoop loop;
    Fader share{0.0F, 0.0F};
  };

  SoundGroup group_;
  std::map<std::string, Layer> layers_;
};

class Soundscape {
 public:
  /// If it `waits` for the disk, a run sounds the same every time.
  Soundscape(Loader& loader, bool waits) : loader_(loader), waits_(waits) {}

  void set_world(std::shared_ptr<const CookedWorld> world);
  /// `group` is music or ambience. With no name, the place decides again.
  void choose(SoundGroup group, std::optional<std::string> name, std::optional<float> fade);
  void advance(Mixer& mixer, float seconds, bool paused);

 private:
  struct Channel {
    CrossFade loops;
    std::optional<std::string> chosen;  ///< By the game.
    std::optional<float> next_fade;     ///< Seconds, for the change that the game has asked for.
  };

  [[nodiscard]] Blend land_around(const DVec2& place);

  Loader& loader_;
  bool waits_;
  Channel music_{CrossFade(SoundGroup::music)};
  Channel ambience_{CrossFade(SoundGroup::ambience)};
  std::shared_ptr<const CookedWorld> world_;
  std::optional<DVec2> surveyed_place_;
  std::future<Blend> survey_;
  Blend land_;
};

}  // namespace sprawl
