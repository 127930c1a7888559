#include "scene/sounds.hpp"

#include "scene/actions.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

bool perform_sound(Scene& scene, Entity entity, const Action& action) {
  const bool starts = action.verb == Verb::start_sound;
  const bool names_one = !action.value.empty();
  const Entity target = find_target(scene, entity, action.target, [&](Entity node) {
    return names_one || scene.has<Sound>(node);
  });
  if (target == no_entity) {
    return false;
  }
  if (names_one) {
    scene.events<SoundEvent>().push(
        {action.value, scene.id_of(target), scene.world_position(target), !starts, action.fade});
  } else {
    scene.edit<Sound>(target, [&](Sound& sound) { sound.playing = starts; });
  }
  return true;
}

}  // namespace

void add_sounds(Scene& scene) {
  const FieldRules volume{.min = 0, .max = 4};
  const FieldRules pitch{.min = 0.05, .max = 8};
  scene.register_component(SchemaOf<Sound>("sound")
                               .field("name", &Sound::name)
                               .field("playing", &Sound::playing)
                               .field("volume", &Sound::volume, volume)
                               .field("pitch", &Sound::pitch, pitch)
                               .field("fade", &Sound::fade, {.unit = "s", .min = 0, .max = 600}));
  scene.register_component(SchemaOf<VehicleSound>("vehicle_sound")
                               .field("engine", &VehicleSound::engine)
                               .field("skid", &VehicleSound::skid)
                               .field("road", &VehicleSound::road)
                               .field("gravel", &VehicleSound::gravel)
                               .field("wind", &VehicleSound::wind)
                               .field("bump", &VehicleSound::bump)
                               .field("crash", &VehicleSound::crash)
                               .field("volume", &VehicleSound::volume, volume)
                               .field("pitch", &VehicleSound::pitch, pitch));
  static_cast<void>(scene.events<SoundEvent>());  // Made now, since a listener may only read.
  define_verb(scene, Verb::start_sound, perform_sound);
  define_verb(scene, Verb::stop_sound, perform_sound);
}

}  // namespace sprawl
