#include "audio/audio.hpp"

#include "audio/openal_backend.hpp"
#include "audio/recording.hpp"
#include "audio/scene_sounds.hpp"
#include "audio/soundscape.hpp"
#include "audio/vehicle_sounds.hpp"
#include "core/log.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {
namespace {

/// Looks for edited sounds about once a second, on the loader's thread.
class LibraryWatch {
 public:
  LibraryWatch(std::vector<Path> folders, std::vector<std::string> own)
      : folders_(std::move(folders)), own_(std::move(own)), stamp_(SoundLibrary::stamp(folders_)) {}

  void poll(Loader& loader, Mixer& mixer, float seconds) {
    seconds_waited_ += seconds;
    if (!look_.valid() && seconds_waited_ >= 1.0F) {
      look_ = loader.load(
          [folders = folders_, own = own_, known = stamp_] { return look(folders, own, known); });
    }
    if (look_.valid() && is_ready(look_)) {
      take_up(look_.get(), mixer);
    }
  }

  void look_now(Mixer& mixer) {
    look_ = {};  // It would be out of date.
    take_up(look(folders_, own_, stamp_), mixer);
  }

  [[nodiscard]] Result<bool> take_news() { return std::exchange(news_, false); }

 private:
  struct Look {
    std::uint64_t stamp = 0;
    std::optional<Result<SoundLibrary>> edited;
  };

  static Look look(const std::vector<Path>& folders, const std::vector<std::string>& own,
                   std::uint64_t known) {
    const std::uint64_t stamp = SoundLibrary::stamp(folders);
    return stamp == known ? Look{stamp} : Look{stamp, SoundLibrary::load(folders, own)};
  }

  void take_up(Look found, Mixer& mixer) {
    stamp_ = found.stamp;
    seconds_waited_ = 0.0F;
    if (found.edited && *found.edited) {
      mixer.set_library(std::move(**found.edited));
      news_ = true;
    } else if (found.edited) {
      news_ = std::unexpected(found.edited->error());
    }
  }

  std::vector<Path> folders_;
  std::vector<std::string> own_;
  std::uint64_t stamp_;
  float seconds_waited_ = 0.0F;
  std::future<Look> look_;
  Result<bool> news_ = false;
};

struct Backends {
  std::unique_ptr<SoundBackend> speakers;
  std::unique_ptr<SoundBackend> recorder;
  std::vector<std::string> own_sounds;
};

Result<Backends> open_backends(const AudioOptions& options, const std::vector<Path>& folders) {
  const auto open = [&](bool recording) {
    const SoundBackendOptions wanted{recording, most_voices, folders};
    return options.backend ? options.backend(wanted) : open_openal(wanted);
  };
  Backends backends;
  if (!options.recording.empty()) {
    backends.recorder = open(true);
    if (!backends.recorder) {
      return fail("{}: the sound back end cannot record", options.recording.string());
    }
  }
  if (options.speakers) {
    backends.speakers = open(false);
    if (!backends.speakers) {
      log_note("There is no sound device, so the game is silent");
    }
  }
  if (backends.speakers || backends.recorder) {
    backends.own_sounds = (backends.speakers ? backends.speakers : backends.recorder)->own_sounds();
  } else if (const auto unheard = options.backend ? open(true) : nullptr) {
    backends.own_sounds = unheard->own_sounds();  // A game may name them, heard or not.
  }
  return backends;
}

}  // namespace

struct Audio::Parts {
  Parts(SoundLibrary library, Backends& backends, std::optional<SoundRecording> begun)
      : mixer(std::move(library), std::move(backends.speakers), std::move(backends.recorder)),
        recording(std::move(begun)),
        soundscape(loader, recording.has_value()) {}

  void advance(float seconds, bool paused) {
    if (watch) {
      watch->poll(loader, mixer, seconds);
    }
    if (mixer.has_backend()) {
      soundscape.advance(mixer, seconds, paused);
    }
  }

  /// Code may be reloaded sooner than the watch finds the new file that it plays.
  [[nodiscard]] Result<const SoundEntry*> sound_named(const std::string& name) {
    if (watch && mixer.library().find(name) == nullptr) {
      watch->look_now(mixer);
    }
    return mixer.library().get(name);
  }

  Mixer mixer;
  std::optional<SoundRecording> recording;
  Loader loader;
  std::optional<LibraryWatch> watch;
  Soundscape soundscape;
  SceneSounds scene_sounds;
  VehicleSounds vehicle_sounds;
  StableId carrier = 0;
  DVec3 from_carrier{};
  Speedometer ears;
};

Result<std::shared_ptr<Audio>> Audio::open(const AudioOptions& options) {
  std::vector<Path> folders;
  for (const Path& folder : options.folders) {
    if (!folder.empty() && !std::ranges::contains(folders, folder)) {
      folders.push_back(folder);
    }
  }
  std::optional<SoundRecording> recording;
  if (!options.recording.empty()) {
    Result<SoundRecording> begun = SoundRecording::begin(options.recording);
    SPRAWL_TRY(begun);
    recording = std::move(*begun);
  }
  Result<Backends> backends = open_backends(options, folders);
  SPRAWL_TRY(backends);
  std::optional<LibraryWatch> watch;
  if (options.speakers) {
    watch.emplace(folders, backends->own_sounds);  // Before loading, so that it misses no edit.
  }
  Result<SoundLibrary> library = SoundLibrary::load(folders, backends->own_sounds);
  SPRAWL_TRY(library);
  auto parts = std::make_unique<Parts>(std::move(*library), *backends, std::move(recording));
  parts->watch = std::move(watch);
  return std::make_shared<Audio>(std::move(parts));
}

Audio::Audio(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Audio::~Audio() = default;

void Audio::set_world(std::shared_ptr<const CookedWorld> world) {
  parts_->soundscape.set_world(std::move(world));
}

void Audio::listen(const Simulation& simulation, const Ears& ears) {
  if (!std::isfinite(glm::length(ears.position) + glm::length(ears.rotation))) {
    return;
  }
  const std::optional<Whereabouts> carrier = locate(simulation.scene(), ears.carrier);
  const StableId id = carrier ? ears.carrier : 0;
  if (std::exchange(parts_->carrier, id) != id) {
    parts_->ears = {};
  }
  parts_->from_carrier = carrier ? ears.position - carrier->position : DVec3{};
  parts_->mixer.hearer.position = ears.position;
  parts_->mixer.hearer.rotation = ears.rotation;
}

void Audio::tick(const Simulation& simulation) {
  const Scene& scene = simulation.scene();
  Mixer& mixer = parts_->mixer;
  if (const std::optional<Whereabouts> carrier = locate(scene, parts_->carrier)) {
    mixer.hearer.position = carrier->position + parts_->from_carrier;
    parts_->ears.follow(*carrier);
  } else {
    parts_->ears.follow(mixer.hearer.position);
  }
  mixer.hearer.velocity = parts_->ears.velocity();

  parts_->advance(tick_seconds, false);
  parts_->scene_sounds.tick(scene, mixer);
  parts_->vehicle_sounds.tick(simulation, mixer);
  std::vector<float> samples(parts_->recording ? 2 * recording_rate / ticks_per_second : 0);
  mixer.tick([&](StableId id) { return locate(scene, id); }, samples);
  if (parts_->recording) {
    parts_->recording->add(samples);
  }
}

void Audio::pause(float seconds) {
  parts_->advance(seconds, true);
  parts_->mixer.pause(seconds);
}

Result<bool> Audio::take_edits() {
  return parts_->watch ? parts_->watch->take_news() : false;
}

Result<> Audio::finish() {
  return parts_->recording ? parts_->recording->write() : Result<>{};
}

Result<SoundId> Audio::play(const std::string& name, const SoundPlayback& playback) {
  const Result<const SoundEntry*> entry = parts_->sound_named(name);
  SPRAWL_TRY(entry);
  return parts_->mixer.play(**entry, playback);
}

void Audio::tune(SoundId sound, const Tuning& tuning) {
  parts_->mixer.tune(sound, tuning);
}

void Audio::stop(SoundId sound, float fade) {
  parts_->mixer.stop(sound, fade);
}

bool Audio::playing(SoundId sound) const {
  return parts_->mixer.playing(sound);
}

Result<> Audio::choose(SoundGroup group, const std::optional<std::string>& name,
                       std::optional<float> fade) {
  if (group != SoundGroup::music && group != SoundGroup::ambience) {
    return fail("only music and ambience are chosen");
  }
  if (name && !name->empty()) {
    SPRAWL_TRY(parts_->sound_named(*name));
  }
  parts_->soundscape.choose(group, name, fade);
  return {};
}

void Audio::set_volume(SoundGroup group, float volume) {
  parts_->mixer.group(group).volume = volume;
}

void Audio::set_level(SoundGroup group, float level, float fade) {
  parts_->mixer.group(group).level.aim(level, fade);
}

float Audio::level(SoundGroup group) const {
  return parts_->mixer.group(group).level.goal;
}

std::vector<std::string> Audio::names() const {
  return parts_->mixer.library().names();
}

}  // namespace sprawl
