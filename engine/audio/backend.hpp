// What makes the sound. The engine decides what plays, how loudly and where; a back end decodes,
// places and mixes it. A plug-in may bring its own. This header needs only the standard library.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sprawl {

inline constexpr int recording_rate = 48'000;  ///< Frames a second.

/// Never used twice with one back end.
enum class VoiceId : std::uint64_t {};

/// On the world's axes: +X east, +Y up, -Z north.
using SoundVector = std::array<float, 3>;

/// It is always at zero, since voices are placed relative to it.
struct SoundListener {
  SoundVector forward{0.0F, 0.0F, -1.0F};
  SoundVector up{0.0F, 1.0F, 0.0F};
  SoundVector velocity{};  ///< Metres a second, through the air.
};

struct VoiceSource {
  std::string name;            ///< Such as "checkpoint".
  std::filesystem::path file;  ///< Empty for one of the back end's `own_sounds`.
  std::uint64_t revision = 0;  ///< Changes when the file does.
  bool loop = false;
  double offset = 0.0;  ///< Seconds to skip. A loop's may exceed its length.
};

/// All numbers are finite.
struct VoiceState {
  float gain = 1.0F;   ///< Of amplitude, with groups and fades but before distance.
  float pitch = 1.0F;  ///< A factor on the speed, before the Doppler effect.
  float tone = 1.0F;   ///< The share of the treble that is kept.
  bool paused = false;
  bool positioned = false;  ///< If not, it goes straight to the speakers, and the rest is unused.
  SoundVector position{};   ///< Metres from the listener.
  SoundVector velocity{};   ///< Metres a second, through the air.
  float radius = 1.0F;      ///< Metres. Beyond it, the gain is scaled by radius / distance.
};

struct SoundBackendOptions {
  /// Open no device, and mix only in `render`. Wait for files then, so that a run sounds the same
  /// every time.
  bool recording = false;
  int voices = 0;                              ///< The most that are started and not yet stopped.
  std::vector<std::filesystem::path> folders;  ///< Of the world and the game, where there are any.
};

/// One thread at a time calls it, and no call may throw or, unless it records, wait for the disk.
/// A process may have several at once.
class SoundBackend {
 public:
  virtual ~SoundBackend() = default;

  /// Names that need no file, such as the events of a bank. They win over files. Asked once.
  [[nodiscard]] virtual std::vector<std::string> own_sounds() const { return {}; }

  virtual void start(VoiceId voice, const VoiceSource& source, const VoiceState& state) = 0;
  virtual void change(VoiceId voice, const VoiceState& state) = 0;
  /// Whether it has reached its end, or cannot be played.
  [[nodiscard]] virtual bool finished(VoiceId voice) const = 0;
  /// Called once for each voice, finished or not, unless the back end ends first.
  virtual void stop(VoiceId voice) = 0;
  /// Ends a batch of the calls above, about 60 times a second.
  virtual void update(const SoundListener& listener) = 0;

  /// Only when recording. Mixes the next frames at `recording_rate` into `samples`, which start as
  /// zeros: left and right by turns, from -1 to 1.
  virtual void render(std::span<float> samples) = 0;
};

/// Gives null if there is no device to play on, and the game then runs in silence.
using SoundBackendFactory =
    std::function<std::unique_ptr<SoundBackend>(const SoundBackendOptions& options)>;

}  // namespace sprawl
