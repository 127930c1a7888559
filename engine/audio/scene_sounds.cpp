#include "audio/scene_sounds.hpp"

#include "physics/body_components.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"
#include "scene/sounds.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

/// Components that are not playing, or are out of reach, take turns to be looked at.
constexpr std::size_t components_a_tick = 512;
/// For this long, one thing sounds again only for a much harder blow. A crash has many contacts.
constexpr std::uint64_t blow_ticks = 8;

// Metres a second at which things meet.
constexpr float softest_bump = 1.0F;
constexpr float hardest_bump = 10.0F;
constexpr float softest_crash = 4.0F;
constexpr float hardest_crash = 20.0F;

/// Null unless the entity has a `Sound` that should be heard now.
const SoundEntry* audible_sound(const Scene& scene, Mixer& mixer, Entity entity) {
  const Sound* sound = scene.alive(entity) ? scene.registry().try_get<Sound>(entity) : nullptr;
  const SoundEntry* entry = sound == nullptr ? nullptr : mixer.find_or_warn(sound->name);
  const bool audible =
      entry != nullptr && sound->playing && !scene.has<SwitchedOff>(entity) &&
      glm::distance(scene.world_position(entity), mixer.hearer.position) < entry->reach;
  return audible ? entry : nullptr;
}

}  // namespace

std::optional<Whereabouts> locate(const Scene& scene, StableId id) {
  const Entity entity = id == 0 ? no_entity : scene.find(id);
  if (entity == no_entity) {
    return std::nullopt;
  }
  const Transforms& transforms = scene.transforms();
  return Whereabouts{scene.world_position(entity),
                     scene.origin() + DVec3(transforms.between_ticks(entity, 0.0F).position),
                     transforms.world(entity).rotation};
}

void SceneSounds::tick(const Scene& scene, Mixer& mixer) {
  ++ticks_;
  hold_loops(scene, mixer);
  play_events(scene, mixer);
  std::erase_if(recent_blows_,
                [&](const auto& entry) { return ticks_ - entry.second.tick >= blow_ticks; });
  for (const Contact& contact : scene.resource<Events<Contact>>().latest()) {
    play_contact(scene, mixer, contact);
  }
}

void SceneSounds::hold_loops(const Scene& scene, Mixer& mixer) {
  const Registry::common_type& components = *scene.registry().storage<Sound>();
  for (std::size_t left = std::min(components.size(), components_a_tick); left > 0; --left) {
    const Entity entity = components[next_component_++ % components.size()];
    if (audible_sound(scene, mixer, entity) != nullptr) {
      loops_.try_emplace(scene.id_of(entity));
    }
  }
  for (auto held = loops_.begin(); held != loops_.end();) {
    const Entity entity = scene.find(held->first);
    if (const SoundEntry* entry = audible_sound(scene, mixer, entity)) {
      const auto& sound = scene.get<Sound>(entity);
      held->second.hold(
          mixer, entry,
          {.tuning = {.volume = sound.volume, .pitch = sound.pitch, .entity = held->first},
           .fade = sound.fade});
      ++held;
    } else {
      held->second.stop(mixer);
      held = loops_.erase(held);
    }
  }
}

void SceneSounds::play_events(const Scene& scene, Mixer& mixer) {
  std::erase_if(started_, [&](const auto& entry) { return !mixer.playing(entry.second); });
  for (const SoundEvent& event : scene.resource<Events<SoundEvent>>().latest()) {
    const SoundEntry* entry = mixer.find_or_warn(event.name);
    const std::pair key(event.entity, event.name);
    const float fade = std::min(event.fade, longest_fade);
    if (event.stops) {
      for (auto [started, end] = started_.equal_range(key); started != end; ++started) {
        mixer.stop(started->second, fade);
      }
    } else if (entry != nullptr) {
      const Tuning place{.position = event.position, .entity = event.entity};
      started_.emplace(key, mixer.play(*entry, {.tuning = place, .fade = fade}));
    }
  }
}

void SceneSounds::play_contact(const Scene& scene, Mixer& mixer, const Contact& contact) {
  const auto is_vehicle = [&](Entity one) { return scene.alive(one) && scene.has<Vehicle>(one); };
  const bool second_sounds =
      !scene.alive(contact.first) || (is_vehicle(contact.second) && !is_vehicle(contact.first));
  const Entity entity = second_sounds ? contact.second : contact.first;
  if (contact.speed < softest_bump) {
    return;
  }
  const StableId id = scene.id_of(entity);
  Blow& last = recent_blows_[id];
  if (contact.speed < 2.0F * last.speed) {
    return;
  }
  last = {ticks_, contact.speed};

  VehicleSound sounds;
  Tuning place{.position = scene.origin() + DVec3(contact.position)};
  if (is_vehicle(entity)) {
    // It goes with the vehicle, so that the driver hears no Doppler effect.
    const Pose& pose = scene.transforms().world(entity);
    place.entity = id;
    place.offset = glm::conjugate(pose.rotation) * (contact.position - pose.position);
    sounds = scene.has<VehicleSound>(entity) ? scene.get<VehicleSound>(entity) : sounds;
  } else {
    sounds.crash.clear();
  }
  const auto play = [&](const std::string& name, float hardest) {
    if (const SoundEntry* entry = mixer.find_or_warn(name)) {
      const float force = std::min(contact.speed / hardest, 1.0F);
      place.volume = sounds.volume * force;
      place.tone = 0.3F + 0.7F * force;
      mixer.play(*entry, {.tuning = place, .group = SoundGroup::vehicles});
    }
  };
  play(sounds.bump, hardest_bump);
  if (contact.speed >= softest_crash) {
    play(sounds.crash, hardest_crash);
  }
}

}  // namespace sprawl
