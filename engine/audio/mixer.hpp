// Keeps every sound that plays, heard or not, and gives the back ends those that matter most.
#pragma once

#include <set>

#include "audio/backend.hpp"
#include "audio/library.hpp"
#include "audio/motion.hpp"
#include "core/random.hpp"

namespace sprawl {

inline constexpr int most_voices = 64;
inline constexpr std::size_t most_sounds = 4096;
inline constexpr float faintest_gain = 2e-4F;

/// Nothing for an entity that is gone.
using Locator = std::function<std::optional<Whereabouts>(StableId)>;

struct Hearer {
  DVec3 position{};
  Quat rotation = no_rotation;
  Vec3 velocity{};
};

class Mixer {
 public:
  /// Either back end may be null.
  Mixer(SoundLibrary library, std::unique_ptr<SoundBackend> speakers,
        std::unique_ptr<SoundBackend> recorder);

  [[nodiscard]] const SoundLibrary& library() const { return library_; }
  /// Loops go on with their new files, and sounds that it lacks end.
  void set_library(SoundLibrary library);
  /// For names in data. Null for an empty one, and for an unknown one, which gives one warning.
  [[nodiscard]] const SoundEntry* find_or_warn(const std::string& name);
  [[nodiscard]] bool has_backend() const { return backends_[speakers] || backends_[recorder]; }

  /// A sound that `keeps_voice` outranks every priority. Gives `none` beyond `most_sounds`.
  SoundId play(const SoundEntry& entry, const SoundPlayback& playback, bool keeps_voice = false);
  void tune(SoundId id, const Tuning& tuning);
  void stop(SoundId id, float fade);
  [[nodiscard]] bool playing(SoundId id) const;

  /// Moves the sounds, and mixes one tick of them. `samples` is empty unless there is a recorder.
  void tick(const Locator& locate, std::span<float> samples);
  /// Only music and the interface go on, and only on the speakers.
  void pause(float seconds);

  struct GroupGain {
    float volume = 1.0F;  ///< The player's.
    Fader level;          ///< The game's.
  };
  [[nodiscard]] GroupGain& group(SoundGroup group) { return groups_[std::to_underlying(group)]; }

  Hearer hearer;

 private:
  enum Output : std::uint8_t { speakers, recorder, output_count };

  struct Voicing {
    std::optional<VoiceId> voice;
    bool finished = false;
  };

  struct Playing {
    const SoundEntry* entry = nullptr;
    SoundPlayback playback;
    bool keeps_voice = false;
    float variation = 1.0F;  ///< A factor on its pitch.
    Fader fade;
    Speedometer speedometer;
    double seconds = 0.0;  ///< Of the file, that have passed.
    bool ended = false;
    VoiceState state;
    float loudness = 0.0F;  ///< Its gain at the ears.
    bool chosen = false;
    std::array<Voicing, output_count> voicings;
  };

  static void move(Playing& sound, const Locator& locate);
  void mix(float seconds, bool paused);
  void weigh(Playing& sound, float seconds, bool paused);
  [[nodiscard]] bool has_run_out(Playing& sound);
  void choose_voices();
  void voice(Playing& sound, Output output);
  void release_voices(Playing& sound);

  SoundLibrary library_;
  std::array<std::unique_ptr<SoundBackend>, output_count> backends_;
  std::array<GroupGain, sound_group_names.size()> groups_;
  std::map<SoundId, Playing> sounds_;
  std::map<std::uint64_t, double> lengths_;  ///< Seconds by revision, when there is no back end.
  std::set<std::string> unknown_names_;
  std::uint64_t sounds_started_ = 0;
  std::uint64_t voices_started_ = 0;
  Random random_;
};

/// A loop that is told its name and tuning anew in each tick. It must be stopped by its owner.
class HeldLoop {
 public:
  /// Null stops it. `playback.fade` also serves for stopping.
  void hold(Mixer& mixer, const SoundEntry* entry, SoundPlayback playback,
            bool keeps_voice = false);
  void stop(Mixer& mixer);

 private:
  SoundId id_ = SoundId::none;
  std::string name_;
  float fade_ = 0.0F;
};

}  // namespace sprawl
