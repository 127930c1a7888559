#include "animation/animator.hpp"

#include <utility>

#include "animation/attachments.hpp"
#include "animation/overrides.hpp"
#include "animation/postures.hpp"
#include "animation/rigs.hpp"
#include "scene/actions.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// Puts the time that has passed into the fields, then calls `change`.
template <class Change>
void change_now(Scene& scene, Entity entity, Change change) {
  scene.edit<Animator>(entity, [&](Animator& animator) {
    const Repertoire repertoire = scene.resource<Rigs>().repertoire(animator);
    const double run = seconds_run(animator, static_cast<double>(scene.clock().ticks));
    const bool leads = repertoire.clip != nullptr && repertoire.clip->seconds > 0.0F;
    animator.time = time_within(leads ? repertoire.clip : repertoire.blend_clip,
                                animator.time + run * animator.speed, animator.loop);
    animator.old_time = time_within(
        repertoire.old_clip, animator.old_time + run * animator.old_speed, animator.old_loop);
    animator.faded = static_cast<float>(std::min<double>(animator.faded + run, animator.fade));
    animator.since = scene.clock().ticks + 1;
    change(animator);
  });
}

/// Only one thing fades out, so a fade that is cut short keeps the stronger of its two.
void begin_fade(Animator& animator, float seconds) {
  if (2.0F * animator.faded >= animator.fade) {
    animator.old_clip = animator.clip;
    animator.old_time = animator.time;
    animator.old_speed = animator.playing ? animator.speed : 0.0F;
    animator.old_loop = animator.loop;
    animator.old_blend_clip = animator.blend_clip;
    animator.old_blend = animator.blend;
  }
  animator.fade = seconds;
  animator.faded = 0.0F;
}

/// Notes the tick at which each clip that plays once has begun.
struct Starter {
  std::vector<Entity> waiting;

  void note(const Registry& registry, Entity entity) {
    if (const auto& animator = registry.get<Animator>(entity);
        animator.since == 0 && !animator.loop && animator.playing && !animator.clip.empty()) {
      waiting.push_back(entity);
    }
  }

  void tick(Scene& scene) {
    for (const Entity entity : std::exchange(waiting, {})) {
      if (scene.has<Animator>(entity) && scene.get<Animator>(entity).since == 0) {
        scene.edit<Animator>(entity,
                             [&](Animator& animator) { animator.since = scene.clock().ticks + 1; });
      }
    }
  }
};

bool perform(Scene& scene, Entity entity, const Action& action) {
  const Entity target = find_target(scene, entity, action.target,
                                    [&](Entity node) { return scene.has<Animator>(node); });
  if (target == no_entity) {
    return false;
  }
  if (action.verb == Verb::play && !action.value.empty()) {
    play_clip(scene, target, action.value, {.fade = action.fade, .loop = action.loop});
  } else {
    set_playing(scene, target, action.verb == Verb::play);
  }
  return true;
}

void register_animator(Scene& scene) {
  const FieldRules seconds{.unit = "s", .min = 0};
  const FieldRules share{.min = 0, .max = 1};
  scene.register_component(SchemaOf<Animator>("animator")
                               .field("rig", &Animator::rig)
                               .field("clip", &Animator::clip)
                               .field("time", &Animator::time, seconds)
                               .field("speed", &Animator::speed)
                               .field("loop", &Animator::loop)
                               .field("playing", &Animator::playing)
                               .field("blend_clip", &Animator::blend_clip)
                               .field("blend", &Animator::blend, share)
                               .field("clips_from", &Animator::clips_from)
                               .field("bone_map", &Animator::bone_map)
                               .field("since", &Animator::since)
                               .field("fade", &Animator::fade, seconds)
                               .field("faded", &Animator::faded, seconds)
                               .field("old_clip", &Animator::old_clip)
                               .field("old_time", &Animator::old_time, seconds)
                               .field("old_speed", &Animator::old_speed)
                               .field("old_loop", &Animator::old_loop)
                               .field("old_blend_clip", &Animator::old_blend_clip)
                               .field("old_blend", &Animator::old_blend, share));
}

}  // namespace

void play_clip(Scene& scene, Entity entity, std::string_view clip, const Playback& how) {
  change_now(scene, entity, [&](Animator& animator) {
    begin_fade(animator, std::max(how.fade, 0.0F));
    animator.clip = clip;
    animator.speed = how.speed;
    animator.loop = how.loop;
    animator.playing = true;
    animator.blend_clip.clear();
    animator.blend = 0.0F;
    const Clip* found = scene.resource<Rigs>().repertoire(animator).clip;
    animator.time = how.speed < 0.0F && found != nullptr ? found->seconds : 0.0F;
  });
}

void set_playing(Scene& scene, Entity entity, bool playing) {
  change_now(scene, entity, [&](Animator& animator) { animator.playing = playing; });
}

void set_clip_speed(Scene& scene, Entity entity, float speed) {
  change_now(scene, entity, [&](Animator& animator) { animator.speed = speed; });
}

Entity animator_of(const Scene& scene, Entity entity) {
  while (entity != no_entity && !scene.has<Animator>(entity)) {
    entity = scene.transforms().parent(entity);
  }
  return entity;
}

void add_animation(Scene& scene, const ArtSource* art) {
  register_animator(scene);
  scene.add_resource<Rigs>(art);
  auto& starter = scene.add_resource<Starter>();
  scene.registry().on_construct<Animator>().connect<&Starter::note>(starter);
  scene.registry().on_update<Animator>().connect<&Starter::note>(starter);
  scene.schedule().add_closer("animators", Phase::update, [&] { starter.tick(scene); });
  add_overrides(scene);
  add_attachments(scene);
  define_verb(scene, Verb::play, perform);
  define_verb(scene, Verb::stop, perform);
}

void reload_rigs(Scene& scene, const ArtSource* art) {
  scene.resource<Rigs>().reload(art);
  forget_figures(scene);
  restart_postures(scene);
  wake_attachments(scene);
}

}  // namespace sprawl
