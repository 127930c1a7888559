#include "audio/sound_file.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>

namespace sprawl {
namespace {

constexpr int lowest_rate = 1'000;
constexpr int highest_rate = 384'000;
constexpr float highest_sample = 4.0F;  ///< Files of floats may hold anything.

}  // namespace

SoundFile::SoundFile(Path path) : path_(std::move(path)) {
  if (const Result<Bytes> readable = read_file_part(path_, 0, 0); !readable) {
    damage_ = readable.error();
    return;
  }
  SF_INFO info{};
  SNDFILE* opened = sf_open(path_.c_str(), SFM_READ, &info);
  if (opened == nullptr) {
    give_up("is damaged, or is not WAV, Ogg, FLAC or MP3");
    return;
  }
  file_.reset(opened, sf_close);
  if (info.channels > 2) {
    give_up(fmt::format("has {} channels, but a sound has 1 or 2", info.channels));
  } else if (info.samplerate < lowest_rate || info.samplerate > highest_rate) {
    give_up(fmt::format("has {} samples a second, but a sound has from {} to {}", info.samplerate,
                        lowest_rate, highest_rate));
  } else if (info.frames <= 0) {
    give_up("holds no sound");
  } else {
    channels_ = info.channels;
    rate_ = info.samplerate;
    frames_ = info.frames;
    exact_length_ = (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG && frames_ != SF_COUNT_MAX;
  }
}

void SoundFile::give_up(std::string_view cause) {
  damage_ = Error{fmt::format("{}: {}", path_.string(), cause)};
  file_.reset();
}

void SoundFile::seek(double seconds, bool loop) {
  if (!file_ || seconds <= 0.0) {
    return;
  }
  const auto frame = static_cast<std::int64_t>(seconds * rate_);
  if (frame >= frames_ && !loop) {
    file_.reset();
    return;
  }
  next_frame_ = std::max<std::int64_t>(sf_seek(file_.get(), frame % frames_, SEEK_SET), 0);
}

SoundPiece SoundFile::read(double seconds, bool loop) {
  const auto wanted = static_cast<std::int64_t>(std::ceil(seconds * rate_));
  SoundPiece piece{std::vector<float>(file_ ? wanted * channels_ : 0), channels_, rate_};
  std::int64_t done = 0;
  while (file_ && done < wanted) {
    const sf_count_t got =
        sf_readf_float(file_.get(), &piece.samples[done * channels_], wanted - done);
    done += got;
    next_frame_ += got;
    const bool cut_short =
        got == 0 && (next_frame_ == 0 || (exact_length_ && next_frame_ < frames_));
    if (cut_short || sf_error(file_.get()) != SF_ERR_NO_ERROR) {
      give_up(fmt::format("is damaged after {:.1f} s", static_cast<double>(next_frame_) / rate_));
    } else if (got == 0 && loop && sf_seek(file_.get(), 0, SEEK_SET) == 0) {
      next_frame_ = 0;
    } else if (got == 0) {
      file_.reset();
    }
  }
  piece.samples.resize(done * channels_);
  for (float& sample : piece.samples) {
    sample = std::isfinite(sample) ? std::clamp(sample, -highest_sample, highest_sample) : 0.0F;
  }
  piece.last = !file_;
  piece.damage = damage_;
  return piece;
}

}  // namespace sprawl
