#include "audio/openal_backend.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include <cmath>
#include <map>
#include <set>

#include "assets/loader.hpp"
#include "audio/sound_file.hpp"
#include "core/log.hpp"

namespace sprawl {
namespace {

constexpr double longest_clip = 10.0;  ///< Seconds. Longer files are streamed.
constexpr double piece_seconds = 0.5;
constexpr int pieces_ahead = 6;  ///< So music outlasts a stall of the game, such as a reload.
constexpr std::size_t kept_bytes = 128'000'000;
constexpr float highest_gain = 16.0F;
constexpr float source_size = 0.5F;  ///< Metres. Nearer than this, a sound surrounds the ears.

/// OpenAL's calls go to this context, on this thread, for as long as this lives.
struct Current {
  explicit Current(ALCcontext* context) { alcSetThreadContext(context); }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
  ~Current() { alcSetThreadContext(nullptr); }
};

/// What is known of a file. All the voices that play it share this.
struct Clip {
  std::future<std::optional<SoundPiece>> decoding;  ///< Gives nothing for a file to be streamed.
  bool streamed = false;
  ALuint buffer = 0;
  std::size_t bytes = 0;
  double seconds = 0.0;
  std::uint64_t last_voice = 0;
};

struct Stream {
  /// Only the loader's thread touches it.
  std::shared_ptr<std::optional<SoundFile>> file = std::make_shared<std::optional<SoundFile>>();
  std::future<SoundPiece> next;
  std::deque<ALuint> queued;
  bool drained = false;
};

struct Voice {
  ALuint handle = 0;
  VoiceSource source;
  std::shared_ptr<Clip> clip;
  Stream stream;
  bool paused = false;
  bool begun = false;
  bool finished = false;
};

ALuint upload(const SoundPiece& piece) {
  ALuint buffer = 0;
  alGenBuffers(1, &buffer);
  alBufferData(buffer, piece.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
               piece.samples.data(), static_cast<ALsizei>(std::span(piece.samples).size_bytes()),
               piece.rate);
  return buffer;
}

ALint property(const Voice& voice, ALenum name) {
  ALint value = 0;
  alGetSourcei(voice.handle, name, &value);
  return value;
}

class OpenAl final : public SoundBackend {
 public:
  OpenAl(ALCdevice* device, ALCcontext* context, bool recording)
      : device_(device), context_(context), recording_(recording) {
    const Current current(context_);
    alGenFilters(1, &filter_);
    alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
  }
  OpenAl(const OpenAl&) = delete;
  OpenAl& operator=(const OpenAl&) = delete;
  ~OpenAl() override {
    alcDestroyContext(context_);
    alcCloseDevice(device_);
  }

  void start(VoiceId id, const VoiceSource& source, const VoiceState& state) override {
    const Current current(context_);
    Voice& voice = voices_[id];
    voice.source = source;
    voice.clip = clip_of(source);
    voice.clip->last_voice = std::to_underlying(id);
    alGenSources(1, &voice.handle);
    alSourcef(voice.handle, AL_MAX_GAIN, highest_gain);
    apply(voice, state);
  }

  void change(VoiceId id, const VoiceState& state) override {
    const Current current(context_);
    apply(voices_.at(id), state);
  }

  [[nodiscard]] bool finished(VoiceId id) const override { return voices_.at(id).finished; }

  void stop(VoiceId id) override {
    const Current current(context_);
    const Voice& voice = voices_.at(id);
    alSourceStop(voice.handle);
    alDeleteSources(1, &voice.handle);
    for (const ALuint buffer : voice.stream.queued) {
      alDeleteBuffers(1, &buffer);
    }
    voices_.erase(id);
  }

  void update(const SoundListener& listener) override {
    const Current current(context_);
    const std::array axes{listener.forward[0], listener.forward[1], listener.forward[2],
                          listener.up[0],      listener.up[1],      listener.up[2]};
    alListenerfv(AL_ORIENTATION, axes.data());
    alListenerfv(AL_VELOCITY, listener.velocity.data());
    take_decoded_clips();
    for (auto& [id, voice] : voices_) {
      if (voice.paused) {
        alSourcePause(voice.handle);
      } else if (voice.clip->streamed) {
        run_stream(voice);
      } else if (!voice.clip->decoding.valid()) {
        run_clip(voice);
      }
    }
  }

  void render(std::span<float> samples) override {
    alcRenderSamplesSOFT(device_, samples.data(), static_cast<ALCsizei>(samples.size() / 2));
  }

 private:
  void apply(Voice& voice, const VoiceState& state) const {
    voice.paused = state.paused;
    alSourcef(voice.handle, AL_GAIN, state.gain);
    alSourcef(voice.handle, AL_PITCH, state.pitch);
    alFilterf(filter_, AL_LOWPASS_GAINHF, state.tone);
    alSourcei(voice.handle, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
    alSourcei(voice.handle, AL_SOURCE_SPATIALIZE_SOFT, state.positioned ? AL_TRUE : AL_FALSE);
    alSourcei(voice.handle, AL_DIRECT_CHANNELS_SOFT,
              state.positioned ? AL_FALSE : AL_REMIX_UNMATCHED_SOFT);
    if (state.positioned) {
      alSourcefv(voice.handle, AL_POSITION, state.position.data());
      alSourcefv(voice.handle, AL_VELOCITY, state.velocity.data());
      alSourcef(voice.handle, AL_REFERENCE_DISTANCE, state.radius);
      alSourcef(voice.handle, AL_SOURCE_RADIUS, source_size);
    }
  }

  std::shared_ptr<Clip> clip_of(const VoiceSource& source) {
    std::shared_ptr<Clip>& clip = clips_[{source.file, source.revision}];
    if (!clip) {
      clip = std::make_shared<Clip>();
      clip->decoding = loader_.load([path = source.file]() -> std::optional<SoundPiece> {
        SoundFile file(path);
        if (file.seconds() > longest_clip) {
          return std::nullopt;
        }
        return file.read(file.seconds() + piece_seconds, false);  // An MP3's length is a guess.
      });
    }
    return clip;
  }

  void report(const SoundPiece& piece) {
    if (piece.damage && reported_.insert(piece.damage->message).second) {
      log_warning("{}", piece.damage->message);
    }
  }

  void take_decoded_clips() {
    for (auto& [key, clip] : clips_) {
      if (!clip->decoding.valid() || !(recording_ || is_ready(clip->decoding))) {
        continue;
      }
      const std::optional<SoundPiece> whole = clip->decoding.get();
      clip->streamed = !whole;
      if (whole) {
        report(*whole);
      }
      if (whole && whole->frames() > 0) {
        clip->buffer = upload(*whole);
        clip->seconds = static_cast<double>(whole->frames()) / whole->rate;
        clip->bytes = std::span(whole->samples).size_bytes();
        clip_bytes_ += clip->bytes;
      }
    }
    while (clip_bytes_ > kept_bytes && forget_oldest_clip()) {
    }
  }

  bool forget_oldest_clip() {
    auto oldest = clips_.end();
    for (auto entry = clips_.begin(); entry != clips_.end(); ++entry) {
      const auto& clip = entry->second;
      if (clip.use_count() == 1 && clip->bytes > 0 &&
          (oldest == clips_.end() || clip->last_voice < oldest->second->last_voice)) {
        oldest = entry;
      }
    }
    if (oldest == clips_.end()) {
      return false;
    }
    alDeleteBuffers(1, &oldest->second->buffer);
    clip_bytes_ -= oldest->second->bytes;
    clips_.erase(oldest);
    return true;
  }

  static void run_clip(Voice& voice) {
    const Clip& clip = *voice.clip;
    if (std::exchange(voice.begun, true)) {
      const ALint state = property(voice, AL_SOURCE_STATE);
      voice.finished = state != AL_PLAYING && state != AL_PAUSED;
      if (state == AL_PAUSED) {
        alSourcePlay(voice.handle);
      }
    } else if (clip.buffer != 0 && (voice.source.loop || voice.source.offset < clip.seconds)) {
      alSourcei(voice.handle, AL_BUFFER, static_cast<ALint>(clip.buffer));
      alSourcei(voice.handle, AL_LOOPING, voice.source.loop ? AL_TRUE : AL_FALSE);
      alSourcef(voice.handle, AL_SEC_OFFSET,
                static_cast<float>(std::fmod(voice.source.offset, clip.seconds)));
      alSourcePlay(voice.handle);
    }
  }

  void run_stream(Voice& voice) {
    Stream& stream = voice.stream;
    // Asked first: were it to run dry after the queue is trimmed, playing would repeat a piece.
    const bool playing = property(voice, AL_SOURCE_STATE) == AL_PLAYING;
    for (ALint played = property(voice, AL_BUFFERS_PROCESSED); played > 0; --played) {
      alSourceUnqueueBuffers(voice.handle, 1, &stream.queued.front());
      alDeleteBuffers(1, &stream.queued.front());
      stream.queued.pop_front();
    }
    while (!stream.drained && stream.queued.size() < pieces_ahead && queue_piece(voice)) {
    }
    if (!playing && !stream.queued.empty()) {
      alSourcePlay(voice.handle);
    }
    voice.finished = stream.drained && stream.queued.empty();
  }

  /// Returns false while the piece is still being decoded.
  bool queue_piece(Voice& voice) {
    Stream& stream = voice.stream;
    if (!stream.next.valid()) {
      stream.next = loader_.load([file = stream.file, source = voice.source] {
        if (!*file) {
          file->emplace(source.file).seek(source.offset, source.loop);
        }
        return (*file)->read(piece_seconds, source.loop);
      });
    }
    if (!recording_ && !is_ready(stream.next)) {
      return false;
    }
    const SoundPiece piece = stream.next.get();
    report(piece);
    stream.drained = piece.last;
    if (piece.frames() > 0) {
      alSourceQueueBuffers(voice.handle, 1, &stream.queued.emplace_back(upload(piece)));
    }
    return true;
  }

  ALCdevice* device_;
  ALCcontext* context_;
  bool recording_;
  ALuint filter_ = 0;  ///< A source copies its settings, so one serves all.
  std::map<std::pair<Path, std::uint64_t>, std::shared_ptr<Clip>> clips_;
  std::size_t clip_bytes_ = 0;
  std::map<VoiceId, Voice> voices_;
  std::set<std::string> reported_;
  Loader loader_;
};

}  // namespace

std::unique_ptr<SoundBackend> open_openal(const SoundBackendOptions& options) {
  std::map<ALCint, ALCint> wishes{{ALC_MONO_SOURCES, options.voices},
                                  {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE}};
  if (options.recording) {
    wishes.insert({{ALC_FREQUENCY, recording_rate},
                   {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                   {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                   {ALC_OUTPUT_MODE_SOFT, ALC_STEREO_BASIC_SOFT}});
  }
  std::vector<ALCint> attributes;
  for (const auto& [name, value] : wishes) {
    attributes.insert(attributes.end(), {name, value});
  }
  attributes.push_back(0);

  ALCdevice* device =
      options.recording ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
  if (device == nullptr) {
    return nullptr;
  }
  ALCcontext* context = alcCreateContext(device, attributes.data());
  if (context == nullptr) {
    alcCloseDevice(device);
    return nullptr;
  }
  return std::make_unique<OpenAl>(device, context, options.recording);
}

}  // namespace sprawl
