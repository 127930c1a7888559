// People who are knocked down: what does it, the ragdoll that they fall as, and getting up.
#include <algorithm>

#include "animation/overrides.hpp"
#include "characters/people.hpp"
#include "core/random.hpp"
#include "physics/body_trees.hpp"
#include "scene/foreign.hpp"
#include "scene/spawner.hpp"

namespace sprawl {
namespace {

constexpr float fastest_throw = 35.0F;  ///< Metres a second.
constexpr int least_ticks_down = 100;
constexpr int most_ticks_limp = 600;

/// A share of the person's mass and of its height, and how the part may turn, in radians.
struct Build {
  int parent;
  float mass;
  float radius;
  float swing;
};

/// In the order of `Figure::Part`.
constexpr std::array<Build, Figure::part_count> builds{
    {{-1, 0.2F, 0.07F, 0.0F},
     {Figure::hips, 0.28F, 0.072F, 0.5F},
     {Figure::trunk, 0.08F, 0.06F, 0.6F},
     {Figure::trunk, 0.035F, 0.03F, 1.7F},
     {Figure::left_arm, 0.025F, 0.027F, 2.3F},
     {Figure::trunk, 0.035F, 0.03F, 1.7F},
     {Figure::right_arm, 0.025F, 0.027F, 2.3F},
     {Figure::hips, 0.1F, 0.043F, 0.9F},
     {Figure::left_thigh, 0.06F, 0.035F, 2.2F},
     {Figure::hips, 0.1F, 0.043F, 0.9F},
     {Figure::right_thigh, 0.06F, 0.035F, 2.2F}}};

RagdollPart part_at_rest(const Figure& figure, std::size_t index, const WalkerSettings& person,
                         float scale) {
  const Build& build = builds[index];
  RagdollPart part{build.parent, figure.starts[index] * scale, figure.ends[index] * scale,
                   build.radius * person.height, build.mass * person.mass};
  const Vec3 ahead = glm::cross(upwards, figure.right);
  const Vec3 along = part.end - part.start;
  part.swing = build.swing;
  part.axis = along;
  if (index >= Figure::left_arm) {
    const bool arm = index < Figure::left_thigh;
    const Vec3 out = (index - Figure::left_arm) % 4 < 2 ? -figure.right : figure.right;
    part.hinged = (index - Figure::left_arm) % 2 == 1;
    part.twist = arm ? 0.9F : 0.4F;
    part.axis = part.hinged ? glm::cross(along, arm ? ahead : -ahead)
                : arm       ? out + ahead * 0.5F - upwards * 0.5F
                            : ahead * 0.7F + out * 0.2F - upwards;
  }
  return part;
}

const Figure* figure_in(Scene& scene, const Person& person) {
  return person.animator == no_entity || !scene.has<Animator>(person.animator)
             ? nullptr
             : figure_of(scene,
                         scene.resource<Rigs>().repertoire(scene.get<Animator>(person.animator)));
}

/// From the pose that it has now. A blow takes the legs from under it, and a faint buckles them.
std::vector<RagdollPart> parts_of(Scene& scene, const Person& person, const Figure& figure) {
  const Rig& rig = *scene.resource<Rigs>().repertoire(scene.get<Animator>(person.animator)).rig;
  const RigPose pose = pose_at(scene, person.animator, static_cast<double>(scene.clock().ticks));
  std::vector<Mat4> matrices;
  joint_matrices(rig, pose, matrices);
  const Pose place = pose_within(scene, person.animator);
  const Vec3 velocity = character_in(scene, person.entity).velocity;
  const Vec3 ahead = place.rotation * glm::cross(upwards, figure.right);
  const bool upright = !scene.has<HeldPose>(person.animator);
  Random random(hash_pair(person.id, scene.clock().ticks));
  std::vector<RagdollPart> parts;
  for (std::size_t index = 0; index < Figure::part_count; ++index) {
    RagdollPart part = part_at_rest(figure, index, person.build, place.scale);
    const std::int32_t joint = figure.joints[index];
    part.pose = {
        place.apply(matrices[joint][3]),
        place.rotation * joint_rotation(rig, pose, joint) * glm::conjugate(figure.rests[index])};
    if (part.parent >= 0) {  // A joint between the two may be bent.
      const RagdollPart& above = parts[part.parent];
      part.pose.position = above.pose.position + above.pose.rotation * (part.start - above.start);
    }
    const float rise = (part.pose.position.y - place.position.y) / person.build.height - 0.55F;
    part.velocity = velocity;
    if (upright) {
      part.velocity += level_part(velocity) * (rise * -0.35F) +
                       ahead * (index >= Figure::left_thigh ? 0.7F : -rise * 1.5F);
    }
    const Vec3 flail{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    part.velocity +=
        flail * (index >= Figure::left_arm ? std::min(glm::length(velocity) * 0.4F, 4.0F) : 0.0F);
    parts.push_back(part);
  }
  return parts;
}

/// One who lies dead and still gives way to a newcomer.
bool make_room(Scene& scene, People& people) {
  int count = 0;
  Person* spare = nullptr;
  for (Person& other : people.all) {
    if (other.ragdoll) {
      ++count;
      spare = character_in(scene, other.entity).dead && !other.ragdoll->awake() ? &other : spare;
    }
  }
  if (count < scene.resource<CharacterSettings>().most_ragdolls) {
    return true;
  }
  if (spare != nullptr) {
    spare->ragdoll.reset();
    character_in(scene, spare->entity).limp = false;
  }
  return spare != nullptr;
}

void hold_still(Scene& scene, const Person& person) {
  if (person.animator != no_entity && scene.has<HeldPose>(person.animator) &&
      !scene.get<HeldPose>(person.animator).old_turns.empty()) {
    scene.edit<HeldPose>(person.animator, [](HeldPose& held) { held.old_turns.clear(); });
  }
}

/// Puts the entity under the ragdoll, and gives the animator its pose.
void copy_pose(Scene& scene, Person& person, const Ragdoll& ragdoll, const Figure& figure) {
  const auto& physics = scene.resource<PhysicsWorld>();
  const Pose before = pose_within(scene, person.animator);
  std::array<BodyPose, Figure::part_count> poses;
  float lowest = farthest_body;
  for (std::size_t part = 0; part < poses.size(); ++part) {
    poses[part] = physics.pose(ragdoll.body(part));
    const Vec3 along = poses[part].rotation * (figure.ends[part] - figure.starts[part]);
    lowest = std::min(lowest, poses[part].position.y + std::min(along.y * before.scale, 0.0F));
  }
  const Vec3 hips = poses[Figure::hips].position;
  move_entity(scene, person.entity,
              {{hips.x, lowest, hips.z}, pose_within(scene, person.entity).rotation});
  person.lies_at = physics.to_world(pose_within(scene, person.entity).position);
  const Pose within = inverse(pose_within(scene, person.animator));
  if (!scene.has<HeldPose>(person.animator)) {
    scene.add<HeldPose>(person.animator);
  }
  scene.edit<HeldPose>(person.animator, [&](HeldPose& held) {
    held.old_turns = held.turns;
    held.old_hips = std::exchange(held.hips, within.apply(hips));
    held.share = 1.0F;
    for (std::size_t part = 0; part < poses.size(); ++part) {
      held.set_turn(part, glm::normalize(within.rotation * poses[part].rotation));
    }
  });
}

/// Turns the entity, but not the held pose, so that the clip "get_up" starts the way that it lies.
void line_up(Scene& scene, const Person& person, const Figure& figure) {
  Animator rising = scene.get<Animator>(person.animator);
  rising = {.rig = rising.rig, .clips_from = rising.clips_from, .bone_map = rising.bone_map};
  Repertoire repertoire = scene.resource<Rigs>().repertoire(rising);
  const std::vector<Clip>& clips = repertoire.source->clips;
  const auto clip = std::ranges::find(
      clips, clip_name(character_in(scene, person.entity), "get_up"), &Clip::name);
  if (clip == clips.end()) {
    return;
  }
  repertoire.clip = &*clip;
  Poser poser;
  const Quat first = joint_rotation(*repertoire.rig, poser.pose(rising, repertoire, 0.0),
                                    figure.joints[Figure::trunk]) *
                     glm::conjugate(figure.rests[Figure::trunk]);
  const Quat lying = scene.get<HeldPose>(person.animator).turn(Figure::trunk);
  const Pose before = pose_within(scene, person.animator);
  Pose local = scene.transforms().local(person.entity);
  local.rotation = glm::normalize(
      glm::angleAxis(yaw_of(lying * upwards) - yaw_of(first * upwards), upwards) * local.rotation);
  scene.transforms().teleport(person.entity, local);
  const Pose change = compose(inverse(pose_within(scene, person.animator)), before);
  scene.edit<HeldPose>(person.animator, [&](HeldPose& held) {
    held.old_turns.clear();
    held.hips = change.apply(held.hips);
    for (std::size_t part = 0; part < Figure::part_count; ++part) {
      held.set_turn(part, change.rotation * held.turn(part));
    }
  });
}

}  // namespace

void knock_down(Scene& scene, Entity person, const Vec3& impulse) {
  if (!scene.alive(person) || !scene.has<Character>(person) ||
      !std::isfinite(glm::length(impulse)) ||
      leave_to_owner(scene, person, {.kind = Errand::Kind::fell, .push = impulse})) {
    return;
  }
  if (const Entity seat = seat_of(scene, person); seat != no_entity) {
    if (!scene.get<Seat>(seat).open) {
      return;
    }
    unseat(scene, person);
  }
  Character& character = character_in(scene, person);
  if (scene.has<Guided>(person)) {
    character.velocity = scene.get<Guided>(person).velocity;
    scene.remove<Guided>(person);
  }
  const Vec3 before = character.velocity;
  character.velocity += impulse / character.mass;
  character.velocity *= fastest_throw / std::max(glm::length(character.velocity), fastest_throw);
  character.stride = level_part(character.velocity);
  character.stance = Footing::down;
  character.ticks = 0;
  character.limp = true;  // If the next tick finds room for it.
  if (Person* known = scene.resource<People>().find(scene, person)) {
    known->resting = false;
    if (known->ragdoll) {
      known->ragdoll->add_velocity(character.velocity - before);
    }
  }
}

void prepare_ragdoll(Scene& scene, People& people, Person& person) {
  constexpr float lingering = 1.5F;  // Times the reach, within which one that is made stays.
  auto& physics = scene.resource<PhysicsWorld>();
  Character& character = character_in(scene, person.entity);
  const Vec3 place = pose_within(scene, person.entity).position;
  const float reach = scene.resource<CharacterSettings>().ragdoll_reach;
  const Figure* figure = character.limp ? figure_in(scene, person) : nullptr;
  character.limp =
      figure != nullptr && is_near_a_player(scene, place, reach * (person.ragdoll ? lingering : 1));
  if (person.ragdoll &&
      (!character.limp || glm::distance(physics.to_world(place), person.lies_at) > 0.05)) {
    person.ragdoll.reset();
    hold_still(scene, person);
  }
  if (!character.limp || figure == nullptr || person.ragdoll) {
    return;
  }
  character.limp = physics.check_room(Figure::part_count) && make_room(scene, people);
  if (character.limp) {
    const Ragdoll& made = person.ragdoll.emplace(physics, parts_of(scene, person, *figure),
                                                 std::to_underlying(person.entity));
    person.walker.reset();
    scene.remove<UpperBody>(person.animator);
    set_playing(scene, person.animator, false);
    copy_pose(scene, person, made, *figure);
  }
}

void follow_ragdoll(Scene& scene, Person& person) {
  constexpr float settled = 0.35F;  // Metres a second.
  const Figure* figure = figure_in(scene, person);
  Character& character = character_in(scene, person.entity);
  if (!person.ragdoll || figure == nullptr || !character.limp) {
    return;
  }
  Ragdoll& ragdoll = *person.ragdoll;
  if (character.dead && !ragdoll.awake()) {
    character.ticks = 0;
    character.velocity = character.stride = {};
    hold_still(scene, person);
    return;
  }
  const auto& physics = scene.resource<PhysicsWorld>();
  const Vec3 velocity = physics.velocity(ragdoll.body(Figure::hips)).linear;
  const Vec3 hips = physics.pose(ragdoll.body(Figure::hips)).position;
  if (!(glm::length(hips) + glm::length(velocity) < farthest_body)) {  // The solver has failed.
    character.limp = false;
    return;
  }
  character.velocity = velocity;
  character.stride = level_part(velocity);
  copy_pose(scene, person, ragdoll, *figure);
  const std::optional<float> water = water_above(physics, hips - upwards * 0.2F);
  if (water) {
    ragdoll.buoy(*water, tick_seconds);
  }
  character.ticks = std::min(character.ticks + 1, most_stance_ticks);
  const bool comes_round = (water && *water > hips.y + 0.3F) ||
                           (character.ticks >= least_ticks_down && glm::length(velocity) < settled);
  character.limp = character.ticks < most_ticks_limp && (character.dead || !comes_round);
  if (!character.limp && glm::length(velocity) < settled) {
    character.velocity = character.stride = {};
  }
}

void recover(Scene& scene, Person& person) {
  Character& character = character_in(scene, person.entity);
  if (character.stance == Footing::rising && character.ticks >= rising_ticks) {
    take_stance(character, Footing::standing);
  }
  if (character.stance != Footing::down || character.dead || character.ticks < least_ticks_down ||
      !person.walker || !person.walker->support().firm || character.stride != Vec3()) {
    return;
  }
  take_stance(character, Footing::rising);
  if (const Figure* figure = figure_in(scene, person);
      figure != nullptr && scene.has<HeldPose>(person.animator)) {
    line_up(scene, person, *figure);
  }
}

void strike_people(Scene& scene, People& people) {
  constexpr float lift = 0.25F;   // Of the speed.
  constexpr float glance = 0.3F;  // Likewise, away from the striker.
  std::vector<Vec3> walkers;
  for (const Person& person : people.all) {
    if (person.walker) {
      walkers.push_back(scene.transforms().world(person.entity).position);
    }
  }
  const float least = scene.resource<CharacterSettings>().felling_speed;
  for (const Strike& strike : find_strikes(scene.resource<PhysicsWorld>(), least, walkers)) {
    const Entity person{strike.person};
    // A mirrored striker's own cell tells of the blow.
    if (people.find(scene, person) == nullptr || scene.has<Foreign>(Entity{strike.striker}) ||
        character_in(scene, person).stance == Footing::down) {
      continue;
    }
    const Character& character = character_in(scene, person);
    const Vec3 thrown = strike.velocity * 0.85F +
                        (level_part(strike.normal) * glance + upwards * lift) * strike.speed;
    knock_down(scene, person, (thrown - character.velocity) * character.mass);
    scene.events<RunOver>().push({person, Entity{strike.striker}, strike.speed});
  }
}

}  // namespace sprawl
