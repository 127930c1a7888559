#include "audio/mixer.hpp"

#include <tuple>

#include "audio/sound_file.hpp"
#include "core/log.hpp"

namespace sprawl {
namespace {

constexpr float orphan_fade = 0.1F;  ///< Seconds in which a loop ends after its entity.
constexpr float fading_share_of_reach = 0.25F;
/// A sound must be this much louder to take another's voice, so that two do not keep swapping.
constexpr float incumbent_advantage = 1.25F;

SoundVector plain(const Vec3& vector) {
  return {vector.x, vector.y, vector.z};
}

}  // namespace

Mixer::Mixer(SoundLibrary library, std::unique_ptr<SoundBackend> speakers_backend,
             std::unique_ptr<SoundBackend> recorder_backend)
    : library_(std::move(library)),
      backends_{std::move(speakers_backend), std::move(recorder_backend)} {}

void Mixer::set_library(SoundLibrary library) {
  const SoundLibrary old = std::exchange(library_, std::move(library));
  for (auto& [id, sound] : sounds_) {
    const SoundEntry* entry = library_.find(sound.entry->name);
    if (entry == nullptr || (sound.playback.loop && entry->revision != sound.entry->revision)) {
      release_voices(sound);
      sound.seconds = 0.0;
    }
    sound.entry = entry;
  }
  std::erase_if(sounds_, [](const auto& sound) { return sound.second.entry == nullptr; });
  unknown_names_.clear();
}

const SoundEntry* Mixer::find_or_warn(const std::string& name) {
  const SoundEntry* entry = library_.find(name);
  if (entry == nullptr && !name.empty() && unknown_names_.insert(name).second) {
    log_warning("{}", library_.get(name).error().message);
  }
  return entry;
}

SoundId Mixer::play(const SoundEntry& entry, const SoundPlayback& playback, bool keeps_voice) {
  if (sounds_.size() >= most_sounds) {
    return SoundId::none;
  }
  const SoundId id{++sounds_started_};
  Playing& sound = sounds_[id] = {.entry = &entry,
                                  .playback = playback,
                                  .keeps_voice = keeps_voice,
                                  .variation = 1.0F + random_.between(-entry.vary, entry.vary),
                                  .fade = {.value = 0.0F}};
  sound.fade.aim(1.0F, playback.fade);
  return id;
}

void Mixer::tune(SoundId id, const Tuning& tuning) {
  const auto found = sounds_.find(id);
  if (found == sounds_.end()) {
    return;
  }
  Tuning& old = found->second.playback.tuning;
  if (tuning.entity != old.entity) {
    found->second.speedometer = {};
  }
  // Where its entity was last seen is newer than anything that the caller knows.
  const bool follows_on = tuning.entity != 0 && tuning.entity == old.entity;
  const std::optional<DVec3> position = follows_on ? old.position : tuning.position;
  old = tuning;
  old.position = position;
}

void Mixer::stop(SoundId id, float fade) {
  if (const auto found = sounds_.find(id); found != sounds_.end()) {
    found->second.fade.aim(0.0F, fade);
    found->second.ended |= found->second.fade.value == 0.0F;
  }
}

bool Mixer::playing(SoundId id) const {
  const auto found = sounds_.find(id);
  return found != sounds_.end() && !found->second.ended;
}

void Mixer::move(Playing& sound, const Locator& locate) {
  Tuning& tuning = sound.playback.tuning;
  if (const std::optional<Whereabouts> entity =
          tuning.entity == 0 ? std::nullopt : locate(tuning.entity)) {
    tuning.position = entity->position + DVec3(entity->rotation * tuning.offset);
    sound.speedometer.follow(*entity);
  } else if (tuning.entity != 0) {
    sound.speedometer = {};
    sound.ended |= !tuning.position;
    if (sound.playback.loop && sound.fade.goal > 0.0F) {
      sound.fade.aim(0.0F, orphan_fade);
    }
  } else if (tuning.position) {
    sound.speedometer.follow(*tuning.position);
  }
}

void Mixer::tick(const Locator& locate, std::span<float> samples) {
  for (auto& [id, sound] : sounds_) {
    move(sound, locate);
  }
  mix(tick_seconds, false);
  if (backends_[recorder]) {
    backends_[recorder]->render(samples);
  }
}

void Mixer::pause(float seconds) {
  mix(seconds, true);
}

void Mixer::mix(float seconds, bool paused) {
  for (GroupGain& gain : groups_) {
    gain.level.advance(seconds);
  }
  for (auto& [id, sound] : sounds_) {
    weigh(sound, seconds, paused);
  }
  choose_voices();
  for (auto& [id, sound] : sounds_) {
    if (!sound.chosen) {
      release_voices(sound);
      sound.ended |= !sound.playback.loop;
    }
  }
  std::erase_if(sounds_, [](const auto& sound) { return sound.second.ended; });

  for (const Output output : {speakers, recorder}) {
    if (!backends_[output] || (paused && output == recorder)) {
      continue;
    }
    for (auto& [id, sound] : sounds_) {
      voice(sound, output);
    }
    backends_[output]->update({plain(hearer.rotation * Vec3(0.0F, 0.0F, -1.0F)),
                               plain(hearer.rotation * Vec3(0.0F, 1.0F, 0.0F)),
                               plain(hearer.velocity)});
  }
  for (auto& [id, sound] : sounds_) {
    sound.seconds += sound.state.paused ? 0.0 : double{seconds} * sound.state.pitch;
  }
}

void Mixer::weigh(Playing& sound, float seconds, bool paused) {
  const SoundEntry& entry = *sound.entry;
  const Tuning& tuning = sound.playback.tuning;
  const SoundGroup own = sound.playback.group.value_or(entry.group);
  const bool held = paused && own != SoundGroup::music && own != SoundGroup::interface;
  sound.fade.advance(held ? 0.0F : seconds);
  sound.ended |= (sound.fade.goal == 0.0F && sound.fade.value == 0.0F) || has_run_out(sound);

  const auto gain_of = [&](SoundGroup of) { return group(of).volume * group(of).level.value; };
  VoiceState& state = sound.state;
  state = {.gain = entry.volume * tuning.volume * sound.fade.eased() * gain_of(own) *
                   gain_of(SoundGroup::master),
           .pitch = std::clamp(entry.pitch * tuning.pitch * sound.variation, lowest_pitch,
                               highest_pitch),
           .tone = tuning.tone,
           .paused = held,
           .positioned = tuning.position.has_value(),
           .radius = entry.radius};
  sound.loudness = state.gain;
  if (tuning.position) {
    const Vec3 away(*tuning.position - hearer.position);
    const float distance = glm::length(away);
    state.position = plain(away);
    state.velocity = plain(sound.speedometer.velocity());
    state.gain *= std::clamp((1.0F - distance / entry.reach) / fading_share_of_reach, 0.0F, 1.0F);
    sound.loudness = state.gain * entry.radius / std::max(distance, entry.radius);
  }
}

bool Mixer::has_run_out(Playing& sound) {
  if (sound.playback.loop) {
    return false;
  }
  if (!has_backend()) {
    const auto [length, added] = lengths_.try_emplace(sound.entry->revision);
    if (added) {
      length->second = SoundFile(sound.entry->file).seconds();
    }
    return sound.seconds >= length->second;
  }
  // The speakers keep real time and the recorder the ticks' time, so either may be first.
  bool finished = false;
  bool sounding = false;
  for (const Output output : {speakers, recorder}) {
    if (Voicing& voicing = sound.voicings[output]; voicing.voice) {
      voicing.finished = voicing.finished || backends_[output]->finished(*voicing.voice);
      (voicing.finished ? finished : sounding) = true;
    }
  }
  return finished && !sounding;
}

void Mixer::choose_voices() {
  using Rank = std::tuple<bool, bool, int, float, SoundId>;
  std::vector<std::pair<Rank, Playing*>> wanting;
  for (auto& [id, sound] : sounds_) {
    const float loudness = sound.loudness * (sound.chosen ? incumbent_advantage : 1.0F);
    const bool audible = loudness >= faintest_gain;
    // One that plays once may yet become audible, so it takes a voice that nothing else wants.
    if (!sound.ended && (audible || !sound.playback.loop)) {
      wanting.emplace_back(Rank{audible, sound.keeps_voice, sound.entry->priority, loudness, id},
                           &sound);
    }
    sound.chosen = false;
  }
  if (wanting.size() > most_voices) {
    std::ranges::nth_element(wanting, wanting.begin() + most_voices, std::greater());
    wanting.resize(most_voices);
  }
  for (const auto& [rank, sound] : wanting) {
    sound->chosen = true;
  }
}

void Mixer::voice(Playing& sound, Output output) {
  std::optional<VoiceId>& id = sound.voicings[output].voice;
  if (id) {
    backends_[output]->change(*id, sound.state);
  } else if (sound.chosen) {
    const SoundEntry& entry = *sound.entry;
    VoiceState first = sound.state;
    first.gain = sound.seconds > 0.0 ? 0.0F : first.gain;  // Starting in mid-wave would click.
    id = VoiceId{++voices_started_};
    backends_[output]->start(
        *id, {entry.name, entry.file, entry.revision, sound.playback.loop, sound.seconds}, first);
  }
}

void Mixer::release_voices(Playing& sound) {
  for (const Output output : {speakers, recorder}) {
    if (const Voicing voicing = std::exchange(sound.voicings[output], {}); voicing.voice) {
      backends_[output]->stop(*voicing.voice);
    }
  }
}

void HeldLoop::hold(Mixer& mixer, const SoundEntry* entry, SoundPlayback playback,
                    bool keeps_voice) {
  fade_ = playback.fade;
  if (entry == nullptr || entry->name != name_) {
    stop(mixer);
  }
  if (mixer.playing(id_)) {
    mixer.tune(id_, playback.tuning);
  } else if (entry != nullptr) {
    playback.loop = true;
    id_ = mixer.play(*entry, playback, keeps_voice);
    name_ = entry->name;
  }
}

void HeldLoop::stop(Mixer& mixer) {
  mixer.stop(std::exchange(id_, SoundId::none), fade_);
}

}  // namespace sprawl
