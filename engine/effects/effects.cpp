#include "effects/effects.hpp"

#include "effects/foliage.hpp"
#include "effects/lights.hpp"
#include "effects/wind.hpp"
#include "scene/actions.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// Every parked car has effects for when it burns, and those must cost nothing.
struct SwitchedOnEffects {
  entt::basic_sparse_set<Entity> entities;

  void note_effect(const Registry& registry, Entity entity) {
    if (!registry.all_of<SwitchedOff>(entity)) {
      note_switched_on(registry, entity);
    }
  }
  void note_switched_on(const Registry& registry, Entity entity) {
    if (registry.all_of<Effect>(entity) && !entities.contains(entity)) {
      entities.push(entity);
    }
  }
  void forget(const Registry& /*registry*/, Entity entity) { entities.remove(entity); }
};

bool perform_effect(Scene& scene, Entity entity, const Action& action) {
  const bool starts = action.verb == Verb::start_effect;
  const bool names_one = !action.value.empty();
  const Entity target = find_target(scene, entity, action.target, [&](Entity node) {
    return names_one || scene.has<Effect>(node);
  });
  if (target == no_entity) {
    return false;
  }
  if (names_one) {
    const Pose& pose = scene.transforms().world(target);
    scene.events<EffectEvent>().push({action.value, scene.world_position(target), pose.up(),
                                      pose.scale, scene.id_of(target), !starts});
  } else {
    scene.edit<Effect>(target, [&](Effect& effect) { effect.playing = starts; });
  }
  return true;
}

}  // namespace

void play_effect(Scene& scene, std::string_view name, const Vec3& position, const Vec3& direction,
                 float scale) {
  if (!name.empty()) {
    scene.events<EffectEvent>().push(
        {std::string(name), scene.origin() + DVec3(position), direction, scale});
  }
}

std::span<const Entity> switched_on_effects(const Scene& scene) {
  const auto& entities = scene.resource<SwitchedOnEffects>().entities;
  return {entities.data(), entities.size()};
}

void add_effects(Scene& scene) {
  scene.register_component(SchemaOf<Effect>("sprawl.effect")
                               .field("name", &Effect::name)
                               .field("playing", &Effect::playing)
                               .field("scale", &Effect::scale,
                                      {.min = smallest_effect_scale, .max = largest_effect_scale})
                               .field("strength", &Effect::strength, {.min = 0, .max = 4}));
  add_lights(scene);
  static_cast<void>(scene.events<EffectEvent>());  // Made now, since a client may only read.
  define_verb(scene, Verb::start_effect, perform_effect);
  define_verb(scene, Verb::stop_effect, perform_effect);
  add_wind(scene);
  add_clearings(scene);

  auto& on = scene.add_resource<SwitchedOnEffects>();
  Registry& registry = scene.registry();
  registry.on_construct<Effect>().connect<&SwitchedOnEffects::note_effect>(on);
  registry.on_destroy<Effect>().connect<&SwitchedOnEffects::forget>(on);
  registry.on_construct<SwitchedOff>().connect<&SwitchedOnEffects::forget>(on);
  registry.on_destroy<SwitchedOff>().connect<&SwitchedOnEffects::note_switched_on>(on);
}

}  // namespace sprawl
