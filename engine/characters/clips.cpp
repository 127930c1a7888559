// Chooses what a person's animator plays, from what the person is doing.
#include <algorithm>
#include <ranges>

#include "animation/overrides.hpp"
#include "characters/people.hpp"
#include "physics/body_trees.hpp"
#include "scene/sounds.hpp"

namespace sprawl {
namespace {

constexpr float slowest_gait = 0.15F;  ///< Metres a second.
constexpr std::array<std::string_view, 12> own_clips{"idle",  "walk", "run",  "tread",
                                                     "climb", "jump", "fall", "swim",
                                                     "sit",   "ride", "die",  "get_up"};

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string_view::npos
             ? std::string_view()
             : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

float towards(float value, float goal, float step) {
  return value + std::clamp(goal - value, -step, step);
}

struct Gait {
  const Clip* slower = nullptr;
  const Clip* faster = nullptr;  ///< May be null.
  float blend = 0.0F;
  float cycle = 0.0F;  ///< Metres in two steps. Zero if there is no clip.
};

Gait gait_between(const Clip* slower, float slow_pace, const Clip* faster, float fast_pace,
                  float share) {
  if (slower == nullptr || faster == nullptr) {
    return {.slower = slower, .cycle = slower != nullptr ? slow_pace * slower->seconds : 0.0F};
  }
  const float blend = std::clamp(share, 0.0F, 1.0F);
  return {slower, faster, blend,
          glm::mix(slow_pace * slower->seconds, fast_pace * faster->seconds, blend)};
}

/// One person's clips in one tick.
class Choice {
 public:
  Choice(Scene& scene, Person& person)
      : scene_(scene),
        person_(person),
        character_(character_in(scene, person.entity)),
        animator_(scene.get<Animator>(person.animator)),
        repertoire_(scene.resource<Rigs>().repertoire(animator_)),
        is_new_(!person.shown),
        has_changed_(std::exchange(person.shown, character_.stance) != character_.stance) {}

  void make() {
    if (repertoire_.source != nullptr && !character_.limp) {
      choose_for_legs();
      choose_for_arms();
      let_go_of_held_pose();
    }
  }

 private:
  [[nodiscard]] const Clip* named(const std::string& name) const {
    const auto found = std::ranges::find(repertoire_.source->clips, name, &Clip::name);
    return found != repertoire_.source->clips.end() ? &*found : nullptr;
  }
  [[nodiscard]] const Clip* find(std::string_view clip) const {
    return named(clip_name(character_, clip));
  }

  /// Whether a game has played a clip, which lasts until it ends or the person moves on.
  [[nodiscard]] bool is_busy() const {
    if (is_own_clip(character_, animator_.clip) || repertoire_.clip == nullptr ||
        (has_changed_ && !is_new_)) {
      return false;
    }
    return animator_.loop
               ? person_.pace < slowest_gait || character_.stance == Footing::seated
               : !is_still(animator_, repertoire_, static_cast<double>(scene_.clock().ticks));
  }

  /// Returns whether it is now playing.
  bool play(const Clip* clip, Playback how) {
    clip = clip != nullptr ? clip : find("idle");
    if (clip == nullptr || (clip != repertoire_.clip && is_busy())) {
      return false;
    }
    if (clip != repertoire_.clip || (has_changed_ && !is_new_ && !how.loop) ||
        (!animator_.playing && has_changed_)) {
      how.fade = is_new_ ? 0.0F : how.fade;
      play_clip(scene_, person_.animator, clip->name, how);
      if (how.loop && is_new_) {  // A crowd is out of step.
        const float share = static_cast<float>(person_.id % 97) / 97.0F;
        scene_.edit<Animator>(person_.animator,
                              [&](Animator& at) { at.time = share * clip->seconds; });
      }
    } else if (std::abs(animator_.speed - how.speed) > 0.06F * std::abs(how.speed)) {
      set_clip_speed(scene_, person_.animator, how.speed);
    }
    return true;
  }

  /// Radians to the left of its face in which it strides.
  [[nodiscard]] float bearing() const {
    const float face = yaw_of(pose_within(scene_, person_.entity).forward());
    return person_.pace < slowest_gait ? 0.0F
                                       : std::remainder(yaw_of(character_.stride) - face, 2 * pi);
  }
  [[nodiscard]] bool backs_away() const {
    return (character_.aiming || character_.facing != Vec3()) && std::abs(bearing()) > 0.6F * pi;
  }

  /// The two clips between which a pace lies.
  [[nodiscard]] Gait gait_for(float pace) const {
    constexpr float sprint_over_run = 1.625F;
    const float run_pace = character_.run_pace;
    const Clip* run = find("run");
    const Clip* sprint = run != nullptr && pace > run_pace ? find("sprint") : nullptr;
    if (sprint != nullptr) {
      return gait_between(run, run_pace, sprint, run_pace * sprint_over_run,
                          (pace / run_pace - 1.0F) / (sprint_over_run - 1.0F));
    }
    const float brisk = character_.walk_pace * 1.5F;
    return gait_between(find("walk"), character_.walk_pace, run, run_pace,
                        (pace - brisk) / std::max(run_pace * 0.8F - brisk, 0.1F));
  }

  /// Goes from walking to running or back without breaking step.
  void change_lead(const Clip& lead) {
    const Clip* old = repertoire_.clip;
    if (old != nullptr && old != &lead && old->seconds > 0.0F &&
        (old == find("walk") || old == find("run"))) {
      set_clip_speed(scene_, person_.animator, animator_.speed);  // Brings its time up to date.
      scene_.edit<Animator>(person_.animator, [&](Animator& animator) {
        animator.clip = lead.name;
        animator.time *= lead.seconds / old->seconds;
      });
      repertoire_.clip = &lead;
    }
  }

  /// At the rate that keeps the feet from sliding.
  void stride() {
    const float pace = person_.pace / pose_within(scene_, person_.entity).scale;
    const Gait gait = person_.pace < slowest_gait ? Gait() : gait_for(pace);
    if (!(gait.cycle > 0.0F)) {
      play(nullptr, {.fade = 0.2F});
      return;
    }
    change_lead(*gait.slower);
    const float rate = std::min(pace * gait.slower->seconds / gait.cycle, 10.0F);
    if (!play(gait.slower, {.fade = 0.15F, .speed = backs_away() ? -rate : rate})) {
      return;
    }
    if (gait.faster != nullptr && (std::abs(animator_.blend - gait.blend) > 0.02F ||
                                   animator_.blend_clip != gait.faster->name)) {
      scene_.edit<Animator>(person_.animator, [&](Animator& animator) {
        animator.blend_clip = gait.faster->name;
        animator.blend = gait.blend;
      });
    }
    person_.stepped += person_.walker ? pace * tick_seconds : 0.0F;
    if (person_.stepped > gait.cycle / 2.0F) {
      person_.stepped = 0.0F;
      scene_.events<SoundEvent>().push(
          {"footstep", person_.id, scene_.world_position(person_.entity)});
    }
  }

  void fly() {
    constexpr int stumble_ticks = 12;  // A shorter drop does not break the stride.
    const Clip* jump = find("jump");
    if (character_.velocity.y > 1.5F && jump != nullptr && jump != repertoire_.clip) {
      play(jump, {.fade = 0.1F, .loop = false});
    } else if (character_.ticks > stumble_ticks && character_.velocity.y < -2.5F) {
      play(find("fall"), {.fade = 0.25F});
    }
  }

  void choose_for_legs() {
    const bool held = scene_.has<HeldPose>(person_.animator);
    switch (character_.stance) {
      case Footing::standing:
        stride();
        break;
      case Footing::airborne:
        fly();
        break;
      case Footing::swimming:
        play(find(person_.pace < 0.4F && find("tread") != nullptr ? "tread" : "swim"),
             {.fade = 0.4F});
        break;
      case Footing::climbing:
        play(find("climb") != nullptr ? find("climb") : find("run"), {.fade = 0.2F, .speed = 0.7F});
        break;
      case Footing::seated:
        if (const Entity seat = seat_of(scene_, person_.entity); seat != no_entity) {
          play(find(scene_.get<Seat>(seat).clip), {.fade = 0.15F});
        }
        break;
      case Footing::down:
        if (!held && find("die") != nullptr) {
          play(find("die"), {.fade = 0.1F, .loop = false});
        }
        break;
      case Footing::rising:
        if (const Clip* clip = find("get_up")) {
          const float speed = clip->seconds / (rising_ticks * tick_seconds);
          play(clip, {.fade = held ? 0.0F : 0.1F, .loop = false, .speed = speed});
        }
        break;
    }
  }

  /// A gesture plays to its end. Otherwise the arms aim, or go back to the legs' clip.
  void choose_for_arms() {
    constexpr float rate = 8.0F * tick_seconds;  // Of the share, and in radians.
    const bool able = character_.stance == Footing::standing ||
                      character_.stance == Footing::airborne ||
                      character_.stance == Footing::seated;
    const Clip* aim = able && character_.aiming ? find("aim") : nullptr;
    if (!scene_.has<UpperBody>(person_.animator)) {
      if (aim == nullptr) {
        return;
      }
      scene_.add(person_.animator, UpperBody{.clip = aim->name, .share = 0.0F});
    }
    UpperBody upper = scene_.get<UpperBody>(person_.animator);
    const Clip* clip = named(upper.clip);
    const double run =
        seconds_run({.since = upper.since}, static_cast<double>(scene_.clock().ticks));
    const bool gestures = able && !upper.loop && clip != nullptr && run < clip->seconds;
    if (!gestures && aim != nullptr) {
      upper.clip = aim->name;
      upper.loop = true;
    }
    const float aside = std::remainder(bearing() + (backs_away() ? pi : 0.0F), 2.0F * pi);
    const float pitch = std::asin(std::clamp(aim_of(scene_, person_.entity).y, -1.0F, 1.0F));
    upper.share = towards(upper.share, gestures || aim != nullptr ? 1.0F : 0.0F,
                          person_.walker || character_.aiming ? rate : 4.0F * rate);
    upper.pitch = aim != nullptr ? pitch : towards(upper.pitch, 0.0F, rate);
    upper.twist =
        towards(upper.twist, aim != nullptr ? std::clamp(aside, -1.2F, 1.2F) : 0.0F, rate);
    if (upper.share > 0.0F) {
      scene_.edit<UpperBody>(person_.animator, [&](UpperBody& kept) { kept = upper; });
    } else {
      scene_.remove<UpperBody>(person_.animator);
    }
  }

  void let_go_of_held_pose() {
    constexpr float seconds = 0.35F;
    if (!scene_.has<HeldPose>(person_.animator)) {
      return;
    }
    const float share = scene_.get<HeldPose>(person_.animator).share;
    const float left = share - (person_.walker ? tick_seconds / seconds : 1.0F);
    if (character_.stance == Footing::down && share >= 1.0F) {
      return;
    }
    if (left > 0.0F) {
      scene_.edit<HeldPose>(person_.animator, [&](HeldPose& held) { held.share = left; });
    } else {
      scene_.remove<HeldPose>(person_.animator);
    }
  }

  Scene& scene_;
  Person& person_;
  const Character& character_;
  const Animator& animator_;
  Repertoire repertoire_;
  bool is_new_;
  bool has_changed_;
};

}  // namespace

std::string clip_name(const Character& character, std::string_view clip) {
  for (const auto part : std::views::split(character.clips, ',')) {
    const std::string_view pair(part);
    if (const std::size_t sign = pair.find('=');
        sign != std::string_view::npos && trimmed(pair.substr(0, sign)) == clip) {
      return std::string(trimmed(pair.substr(sign + 1)));
    }
  }
  return std::string(clip);
}

bool is_own_clip(const Character& character, std::string_view clip) {
  return std::ranges::any_of(
      own_clips, [&](std::string_view own) { return clip_name(character, own) == clip; });
}

void choose_clips(Scene& scene, Person& person) {
  if (person.animator != no_entity && scene.has<Animator>(person.animator)) {
    Choice(scene, person).make();
  }
}

void play_gesture(Scene& scene, Entity person, std::string_view clip) {
  if (!scene.alive(person) || !scene.has<Character>(person)) {
    return;
  }
  for (const Entity node : scene.transforms().subtree(person)) {
    if (scene.has<Animator>(node)) {
      UpperBody upper =
          scene.has<UpperBody>(node) ? scene.get<UpperBody>(node) : UpperBody{.share = 0.0F};
      upper.clip = clip_name(scene.get<Character>(person), clip);
      upper.loop = false;
      upper.since = scene.clock().ticks + 1;
      scene.add(node, std::move(upper));
      return;
    }
  }
}

}  // namespace sprawl
