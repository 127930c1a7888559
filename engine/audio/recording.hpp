// Gathers a run's sound in a nameless temporary file, and writes it as a WAV file at the end.
#pragma once

#include <cstdio>
#include <memory>

#include "core/files.hpp"

namespace sprawl {

class SoundRecording {
 public:
  /// Fails at once for a path that cannot be written.
  [[nodiscard]] static Result<SoundRecording> begin(const Path& path);

  /// Left and right by turns, from -1 to 1.
  void add(std::span<const float> samples);
  /// Writes all that there is so far.
  [[nodiscard]] Result<> write() const;

 private:
  Path path_;
  std::shared_ptr<std::FILE> store_;
  std::uint32_t bytes_ = 0;  ///< Of samples.
  bool full_ = false;
};

}  // namespace sprawl
