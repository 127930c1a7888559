// All that one player hears. It reads a simulation and never changes it. See docs/sound.md.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "audio/backend.hpp"
#include "audio/playback.hpp"
#include "core/files.hpp"

namespace sprawl {

class CookedWorld;
class Simulation;

struct AudioOptions {
  /// The world's folder, then the game's: a later one's sounds win. Empty paths are skipped.
  std::vector<Path> folders;
  /// Plays on the default device, if there is one, and takes up edited files.
  bool speakers = false;
  /// The WAV file that `finish` writes. With neither this nor `speakers`, names are still checked,
  /// but no device is opened and nothing is mixed.
  Path recording;
  SoundBackendFactory backend;  ///< Empty for OpenAL Soft.
};

/// Where the camera is.
struct Ears {
  DVec3 position{};  ///< World metres.
  Quat rotation = no_rotation;
  /// What the camera follows, if anything. The ears have its velocity, and move with it from one
  /// `listen` to the next.
  StableId carrier = 0;
};

/// For one thread at a time. It keeps nothing of a simulation, so that may be replaced.
class Audio {
 public:
  /// Fails on a broken `sounds.xml`, or a recording that could not be written.
  [[nodiscard]] static Result<std::shared_ptr<Audio>> open(const AudioOptions& options);

  struct Parts;
  explicit Audio(std::unique_ptr<Parts> parts);
  ~Audio();

  /// The land that chooses the ambience. May be null.
  void set_world(std::shared_ptr<const CookedWorld> world);
  /// Call it before the first tick, and whenever the camera has moved.
  void listen(const Simulation& simulation, const Ears& ears);
  /// Call it once after each tick. It records a sixtieth of a second.
  void tick(const Simulation& simulation);
  /// Call it for each frame while the game is paused. Music and the interface go on, unrecorded,
  /// and all else holds until the next `tick`.
  void pause(float seconds);
  /// Whether edited files were taken up since the last call. A broken edit is an error, once.
  [[nodiscard]] Result<bool> take_edits();
  /// Writes the recording, if there is one.
  [[nodiscard]] Result<> finish();

  /// An unknown name is an error, which gives the nearest.
  [[nodiscard]] Result<SoundId> play(const std::string& name, const SoundPlayback& playback = {});
  void tune(SoundId sound, const Tuning& tuning);
  void stop(SoundId sound, float fade = 0.0F);
  [[nodiscard]] bool playing(SoundId sound) const;

  /// Overrules what the XML chooses for `music` or `ambience`. An empty name is silence, and no
  /// name at all hands the choice back.
  [[nodiscard]] Result<> choose(SoundGroup group, const std::optional<std::string>& name,
                                std::optional<float> fade = std::nullopt);

  /// From 0 to 1. This is the player's setting; `set_level` is the game's, and the two multiply.
  void set_volume(SoundGroup group, float volume);
  void set_level(SoundGroup group, float level, float fade = 0.0F);
  [[nodiscard]] float level(SoundGroup group) const;

  /// In order.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl
