#include "audio/recording.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>

#include "audio/backend.hpp"
#include "core/log.hpp"

namespace sprawl {
namespace {

constexpr std::uint32_t frame_bytes = 4;
constexpr std::uint32_t most_hours = 6;  ///< A WAV file counts its bytes in 32 bits.
constexpr std::uint32_t most_bytes = most_hours * 3600U * recording_rate * frame_bytes;
constexpr float full_scale = 32'700.0F;  ///< So that a limited peak does not read as clipping.

struct WavHeader {
  using Tag = std::array<char, 4>;

  Tag riff{'R', 'I', 'F', 'F'};
  std::uint32_t riff_bytes = 0;
  Tag wave{'W', 'A', 'V', 'E'};
  Tag format{'f', 'm', 't', ' '};
  std::uint32_t format_bytes = 16;
  std::uint16_t pcm = 1;
  std::uint16_t channels = 2;
  std::uint32_t rate = recording_rate;
  std::uint32_t bytes_a_second = recording_rate * frame_bytes;
  std::uint16_t bytes_a_frame = frame_bytes;
  std::uint16_t bits = 16;
  Tag data{'d', 'a', 't', 'a'};
  std::uint32_t data_bytes = 0;
};
static_assert(sizeof(WavHeader) == 44);

std::unexpected<Error> cannot_record(const Path& path, int code) {
  return fail("{}: cannot record: {}", path.string(), std::generic_category().message(code));
}

}  // namespace

Result<SoundRecording> SoundRecording::begin(const Path& path) {
  std::error_code ignored;
  const Path whole = std::filesystem::absolute(path, ignored);
  Path existing = whole;
  while (existing.has_relative_path() && !std::filesystem::exists(existing, ignored)) {
    existing = existing.parent_path();
  }
  const bool is_file = existing == whole;
  if (!whole.has_filename() || is_file == std::filesystem::is_directory(existing, ignored)) {
    return cannot_record(path, is_file || !whole.has_filename() ? EISDIR : ENOTDIR);
  }
  std::FILE* store = access(existing.c_str(), W_OK) == 0 ? std::tmpfile() : nullptr;
  if (store == nullptr) {
    return cannot_record(path, errno);
  }
  SoundRecording recording;
  recording.path_ = whole;
  recording.store_.reset(store, [](std::FILE* file) { std::fclose(file); });
  return recording;
}

void SoundRecording::add(std::span<const float> samples) {
  if (full_) {
    return;
  }
  std::vector<std::int16_t> whole(samples.size());
  std::ranges::transform(samples, whole.begin(), [](float sample) {
    return std::isnan(sample) ? 0 : std::lrint(std::clamp(sample, -1.0F, 1.0F) * full_scale);
  });
  const auto size = static_cast<std::uint32_t>(std::span(whole).size_bytes());
  if (bytes_ + size > most_bytes) {
    log_warning("{}: the recording stops at its limit of {} hours", path_.string(), most_hours);
    full_ = true;
  } else if (pwrite(fileno(store_.get()), whole.data(), size, sizeof(WavHeader) + bytes_) != size) {
    log_warning("{}: the recording stops, since the temporary folder is full", path_.string());
    full_ = true;
  } else {
    bytes_ += size;
  }
}

Result<> SoundRecording::write() const {
  const std::size_t size = sizeof(WavHeader) + bytes_;
  const WavHeader header{.riff_bytes = static_cast<std::uint32_t>(size - 8), .data_bytes = bytes_};
  const int descriptor = fileno(store_.get());
  if (pwrite(descriptor, &header, sizeof header, 0) != sizeof header) {
    return cannot_record(path_, errno);
  }
  void* mapped = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  if (mapped == MAP_FAILED) {
    return cannot_record(path_, errno);
  }
  Result<> written = write_file(path_, std::span(static_cast<const std::byte*>(mapped), size));
  munmap(mapped, size);
  return written;
}

}  // namespace sprawl
