// The sounds that there are, and what `sounds.xml` says about them. It opens no sound file.
#pragma once

#include <map>
#include <vector>

#include "audio/playback.hpp"
#include "core/files.hpp"

namespace sprawl {

struct SoundEntry {
  std::string name;
  Path file;                   ///< Empty for one of the back end's own.
  std::uint64_t revision = 0;  ///< Changes when the file does.
  SoundGroup group = SoundGroup::effects;
  float volume = 1.0F;
  float pitch = 1.0F;
  float vary = 0.0F;     ///< The share by which each playing may be higher or lower.
  float radius = 6.0F;   ///< Metres within which it is at full volume.
  float reach = 250.0F;  ///< Metres at which it is silent.
  int priority = 50;
  float rpm = 3000.0F;  ///< At which an engine was recorded.
};

/// An empty name is silence, and no name leaves the choice to a wider area.
struct SoundArea {
  std::optional<std::string> music;
  std::optional<std::string> ambience;
  std::optional<float> fade;   ///< Seconds.
  std::vector<DVec2> outline;  ///< Empty for everywhere.
  Rect bounds;

  [[nodiscard]] bool contains(const DVec2& point) const;
};

class SoundLibrary {
 public:
  /// The built-in sounds, then each folder's, then the back end's `own`. Later ones win.
  [[nodiscard]] static Result<SoundLibrary> load(const std::vector<Path>& folders,
                                                 const std::vector<std::string>& own);
  /// Changes when anything that `load` reads in the folders does.
  [[nodiscard]] static std::uint64_t stamp(const std::vector<Path>& folders);

  /// Null if there is none.
  [[nodiscard]] const SoundEntry* find(const std::string& name) const;
  /// The error gives the nearest name.
  [[nodiscard]] Result<const SoundEntry*> get(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> names() const;
  /// What `everywhere` and the district there choose. It has no outline.
  [[nodiscard]] SoundArea choice_at(const DVec2& point) const;

 private:
  [[nodiscard]] Result<> read_settings(const Path& path);

  std::map<std::string, SoundEntry> sounds_;
  SoundArea everywhere_;
  std::vector<SoundArea> districts_;
};

}  // namespace sprawl
