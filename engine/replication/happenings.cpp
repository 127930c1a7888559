#include "replication/happenings.hpp"

#include "combat/debris.hpp"
#include "effects/effects.hpp"
#include "effects/wind.hpp"
#include "physics/body_components.hpp"
#include "scene/sounds.hpp"

namespace sprawl {
namespace {

/// Replays hold these, so new ones go last.
enum class HappeningKind : std::uint8_t { effect, sound, debris, wave, contact };

constexpr float hundredths = 100.0F;
// Metres.
constexpr float far_reach = 2000.0F;
constexpr float contact_reach = 100.0F;

float reach_of_sound(std::string_view name) {
  return name == "footstep" ? 25.0F : far_reach;
}

/// Numbers go in hundredths.
struct HappeningWriter : net::Writer {
  void number(double value) { whole(std::isfinite(value) ? std::llrint(value * hundredths) : 0); }
  void vector(const DVec3& value) {
    number(value.x);
    number(value.y);
    number(value.z);
  }
};

struct HappeningReader : net::Reader {
  float number(float least, float most) {
    return std::clamp(static_cast<float>(whole()) / hundredths, least, most);
  }
  DVec3 vector(double most) {
    const DVec3 steps{whole(), whole(), whole()};
    return glm::clamp(steps / double{hundredths}, -most, most);
  }
};

}  // namespace

void note_happenings(Scene& scene, std::vector<NotedHappening>& noted) {
  const auto begin = [&](HappeningKind kind, const DVec3& position, float reach, StableId subject) {
    HappeningWriter out{{noted.emplace_back(from_above(position), reach, subject).bytes}};
    out.plain(kind);
    out.vector(position);
    out.count(subject);
    return out;
  };
  for (const EffectEvent& effect : scene.events<EffectEvent>().latest()) {
    HappeningWriter out = begin(HappeningKind::effect, effect.position, far_reach, effect.entity);
    out.text(effect.name);
    out.vector(effect.direction / std::max(glm::length(effect.direction), 1e-6F) / 2.0F);
    out.number(effect.scale);
    out.count(effect.stops ? 1 : 0);
  }
  for (const SoundEvent& sound : scene.events<SoundEvent>().latest()) {
    HappeningWriter out =
        begin(HappeningKind::sound, sound.position, reach_of_sound(sound.name), sound.entity);
    out.text(sound.name);
    out.count(sound.stops ? 1 : 0);
    out.number(sound.fade);
  }
  for (const Scatter& debris : scene.events<Scatter>().latest()) {
    HappeningWriter out = begin(HappeningKind::debris, debris.centre, 200.0F, 0);
    out.text(debris.pieces);
    out.vector(debris.velocity);
    out.number(debris.burst);
    out.vector(debris.half_size);
    out.plain(debris.tint);
  }
  for (const auto& [centre, wave] : scene.events<WaveEvent>().latest()) {
    begin(HappeningKind::wave, centre, wave.radius + 100.0F, 0)
        .vector({wave.radius, wave.strength, wave.speed});
  }
  for (const Contact& contact : scene.events<Contact>().latest()) {
    if (contact.speed >= 1.0F) {
      begin(HappeningKind::contact, scene.origin() + DVec3(contact.position), contact_reach,
            scene.id_of(scene.alive(contact.first) ? contact.first : contact.second))
          .number(contact.speed);
    }
  }
}

NotedHappening foreign_happening(Bytes bytes) {
  HappeningReader in{{bytes}};
  const auto kind = in.plain<HappeningKind>();
  const DVec2 place = from_above(in.vector(1e5));
  const StableId subject = in.count();
  const std::string_view sound = kind == HappeningKind::sound ? in.text() : "";
  const float reach = kind == HappeningKind::contact ? contact_reach : reach_of_sound(sound);
  return {place, reach, subject, std::move(bytes), true};
}

void play_happening(Scene& scene, net::ByteSpan bytes) {
  HappeningReader in{{bytes}};
  const auto kind = in.plain<HappeningKind>();
  const DVec3 position = in.vector(1e5);
  const StableId subject = in.count();
  const StableId present = scene.find(subject) != no_entity ? subject : 0;
  if (kind == HappeningKind::effect) {
    const EffectEvent effect{std::string(in.text()),
                             position,
                             in.vector(1.0),
                             in.number(smallest_effect_scale, largest_effect_scale),
                             present,
                             in.count() != 0};
    if (in.done()) {
      scene.events<EffectEvent>().push(effect);
    }
  } else if (kind == HappeningKind::sound) {
    const SoundEvent sound{std::string(in.text()), present, position, in.count() != 0,
                           in.number(0.0F, 600.0F)};
    if (in.done()) {
      scene.events<SoundEvent>().push(sound);
    }
  } else if (kind == HappeningKind::debris) {
    const Scatter debris{position,         std::string(in.text()),
                         in.vector(200.0), in.number(0.0F, 100.0F),
                         in.vector(100.0), in.plain<Colour>()};
    if (in.done()) {
      throw_debris(scene, debris);
    }
  } else if (kind == HappeningKind::wave) {
    fire_wave(scene, position,
              {in.number(0.0F, widest_wave), in.number(0.0F, strongest_wind),
               in.number(slowest_wave, fastest_wave)});
  } else if (kind == HappeningKind::contact && present != 0) {
    scene.events<Contact>().push({.first = scene.find(present),
                                  .position = position - scene.origin(),
                                  .speed = in.number(0.0F, 1000.0F)});
  }
}

}  // namespace sprawl
