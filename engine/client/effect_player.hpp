// Plays a game's effects for one client: their particles, their marks and their sounds.
#pragma once

#include <set>

#include "audio/playback.hpp"
#include "client/tyre_marks.hpp"
#include "effects/library.hpp"
#include "effects/particles.hpp"
#include "effects/sprites.hpp"
#include "render/camera.hpp"
#include "render/quality.hpp"

namespace sprawl {

class Audio;
class Game;

/// It follows the game to each new simulation by itself.
class EffectPlayer {
 public:
  explicit EffectPlayer(const Game& game);

  /// Call it once after each tick, before the audio's.
  void tick(Game& game, const Camera& camera, Audio& audio);
  /// It lasts until the next call. `size` is in pixels.
  [[nodiscard]] const ParticlePicture& picture(const Camera& camera, IVec2 size,
                                               const SpriteSettings& settings, float tick_fraction);
  /// Whether edited files were taken up. A broken edit is an error, once, and so is an effect that
  /// could not be played.
  [[nodiscard]] Result<bool> take_edits();

  [[nodiscard]] const Particles& particles() const { return particles_; }

 private:
  [[nodiscard]] std::shared_ptr<const EffectDefinition> effect_named(const std::string& name);
  SoundId start(Audio& audio, const EffectCue& cue, const Tuning& tuning);
  void play_cues(Audio& audio);

  EffectLibrary library_;
  Particles particles_;
  EffectMarks marks_;
  TyreMarks tyre_marks_;
  std::uint64_t generation_ = 0;  ///< Of the game.
  std::set<std::string> checked_;
  std::set<std::string> unknown_sounds_;
  Result<> complaint_;
  std::map<std::uint64_t, SoundId> loops_;
  ParticlePicture picture_;
};

}  // namespace sprawl
