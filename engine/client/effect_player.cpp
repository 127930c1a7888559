#include "client/effect_player.hpp"

#include "audio/audio.hpp"
#include "core/log.hpp"
#include "game/game.hpp"

namespace sprawl {
namespace {

// Only the nearest are heard: a thousand blasts sound no different from a few.
constexpr int most_new_sounds = 8;  ///< In a tick.
constexpr std::size_t most_loops = 16;
constexpr float loop_fade = 0.4F;  ///< Seconds.

std::optional<EffectGround> ground_under(const PhysicsWorld& physics, const Vec3& point) {
  constexpr float lift = 1.0F;    // Metres, for a point that has sunk a little.
  constexpr float depth = 60.0F;  // Metres.
  const std::optional<SurfaceHit> hit = physics.cast_ray(
      point + Vec3(0.0F, lift, 0.0F), {0.0F, -depth, 0.0F}, {.water = true, .moving = false});
  return hit.transform([](const SurfaceHit& found) {
    const Hit kind = found.kind == Hit::object ? Hit::building : found.kind;
    static_assert(std::to_underlying(Hit::water) == std::to_underlying(Underfoot::water));
    return EffectGround{found.position, found.normal, static_cast<Underfoot>(kind)};
  });
}

}  // namespace

EffectPlayer::EffectPlayer(const Game& game)
    : library_({game.world_folder(), game.folder()}), generation_(game.generation()) {}

std::shared_ptr<const EffectDefinition> EffectPlayer::effect_named(const std::string& name) {
  if (checked_.insert(name).second) {
    // Code may be reloaded sooner than the new file that it plays is found.
    if (library_.find(name) == nullptr) {
      std::ignore = library_.refresh();
    }
    if (Result<> checked = library_.check(name); !checked) {
      log_warning("{}", checked.error().message);
      complaint_ = std::move(checked);
    }
  }
  return library_.find(name);
}

void EffectPlayer::tick(Game& game, const Camera& camera, Audio& audio) {
  if (std::exchange(generation_, game.generation()) != game.generation()) {
    particles_ = Particles();
    marks_ = {};
    tyre_marks_ = {};
    std::ignore = library_.refresh();  // What is broken is reported when it is played.
    checked_.clear();
    play_cues(audio);
  }
  const Simulation& simulation = game.simulation();
  particles_.tick(simulation.scene(),
                  {camera.position, std::max(camera.zoom(), 1.0F),
                   [this](const std::string& name) { return effect_named(name); },
                   [&](const Vec3& point) { return ground_under(simulation.physics(), point); }});
  marks_.tick(particles_);
  tyre_marks_.tick(simulation, camera.position);
  play_cues(audio);
}

SoundId EffectPlayer::start(Audio& audio, const EffectCue& cue, const Tuning& tuning) {
  const EffectSound& sound = *cue.sound;
  if (unknown_sounds_.contains(sound.name)) {
    return SoundId::none;
  }
  const Result<SoundId> started =
      audio.play(sound.name, {tuning, sound.loop, sound.loop ? loop_fade : 0.0F});
  if (!started) {
    unknown_sounds_.insert(sound.name);
    log_warning("an effect is silent, since {}", started.error().message);
  }
  return started.value_or(SoundId::none);
}

void EffectPlayer::play_cues(Audio& audio) {
  std::map<std::uint64_t, SoundId> before = std::exchange(loops_, {});
  int new_sounds = 0;
  for (const EffectCue& cue : particles_.cues()) {
    const Tuning tuning{.volume = std::min(cue.volume, loudest_volume),
                        .pitch = std::clamp(cue.pitch, lowest_pitch, highest_pitch),
                        .position = cue.position};
    if (!cue.sound->loop) {
      if (new_sounds++ < most_new_sounds) {
        start(audio, cue, tuning);
      }
    } else if (loops_.size() == most_loops) {
      continue;
    } else if (auto known = before.extract(cue.key); known && audio.playing(known.mapped())) {
      audio.tune(known.mapped(), tuning);
      loops_.insert(std::move(known));
    } else {
      loops_[cue.key] = start(audio, cue, tuning);
    }
  }
  for (const auto [key, sound] : before) {
    audio.stop(sound, loop_fade);
  }
}

const ParticlePicture& EffectPlayer::picture(const Camera& camera, IVec2 size,
                                             const SpriteSettings& settings, float tick_fraction) {
  const Vec2 sides = glm::max(size, 1);
  const Vec2 half_extent = sides / sides.y * std::tan(camera.field_of_view / 2.0F);
  picture_ = picture_of(particles_, {camera.position, camera.rotation, half_extent, tick_fraction,
                                     settings.overdraw, settings.shadow_distance});
  tyre_marks_.show(picture_.marks);
  marks_.show(picture_.marks);
  return picture_;
}

Result<bool> EffectPlayer::take_edits() {
  const Result<bool> edited = library_.refresh();
  if (edited.value_or(true)) {
    particles_.restart_held();
    unknown_sounds_.clear();
    complaint_ = {};
  }
  if (edited.value_or(false)) {
    checked_.clear();
  }
  SPRAWL_TRY(std::exchange(complaint_, {}));
  return edited;
}

}  // namespace sprawl
