// The decals that effects and tyres leave for one viewer. They fade away, and are never saved.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "effects/lights.hpp"

namespace sprawl {

class Particles;

struct LeftMark {
  PlacedDecal placed;
  float life = 60.0F;  ///< Seconds. It fades in the second half.
  float rise = 0.0F;   ///< Seconds in which it spreads and darkens.
  float age = 0.0F;
};

/// Holds a bounded number. Once it is nearly full, the oldest fade early.
class Marks {
 public:
  explicit Marks(std::size_t most) : most_(most) {}

  void leave(const LeftMark& mark);
  void tick();
  /// Adds them as they now look, the oldest first.
  void show(std::vector<PlacedDecal>& decals) const;

 private:
  std::size_t most_;
  std::deque<LeftMark> marks_;
};

/// Those that effects' definitions ask for.
class EffectMarks {
 public:
  static constexpr std::size_t most = 1024;

  /// Follows the particles' tick.
  void tick(const Particles& particles);
  void show(std::vector<PlacedDecal>& decals) const { marks_.show(decals); }

 private:
  struct Latest {
    DVec3 position{};
    float seconds = 0.0F;  ///< Of the emitter.
  };

  Marks marks_{most};
  std::map<std::uint64_t, Latest> latest_;  ///< By the emitter's serial.
};

}  // namespace sprawl
