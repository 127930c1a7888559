// Decodes WAV, Ogg, FLAC and MP3 files, whole or piece by piece. Every call goes to the disk.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/files.hpp"

struct sf_private_tag;  // NOLINT: libsndfile's name.

namespace sprawl {

struct SoundPiece {
  std::vector<float> samples;  ///< The channels by turns. All are finite.
  int channels = 1;
  int rate = 1;                 ///< Frames a second.
  bool last = false;            ///< Nothing follows.
  std::optional<Error> damage;  ///< Why nothing follows, if it should have.

  [[nodiscard]] std::size_t frames() const { return samples.size() / channels; }
};

/// One that cannot be opened has no length, and says why in its first piece.
class SoundFile {
 public:
  explicit SoundFile(Path path);

  [[nodiscard]] double seconds() const { return static_cast<double>(frames_) / rate_; }
  /// Beyond the end, a loop goes round.
  void seek(double seconds, bool loop);
  /// Up to that many seconds. A loop goes on from its start.
  [[nodiscard]] SoundPiece read(double seconds, bool loop);

 private:
  void give_up(std::string_view cause);

  Path path_;
  std::shared_ptr<sf_private_tag> file_;  ///< Null once it has ended or failed.
  std::optional<Error> damage_;
  int channels_ = 1;
  int rate_ = 1;
  std::int64_t frames_ = 0;
  std::int64_t next_frame_ = 0;
  bool exact_length_ = true;
};

}  // namespace sprawl
