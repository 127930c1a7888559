#include "characters/character.hpp"

#include <algorithm>

#include "animation/animator.hpp"
#include "characters/people.hpp"
#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/concealed.hpp"
#include "scene/foreign.hpp"
#include "scene/mirrored.hpp"
#include "scene/spawner.hpp"

namespace sprawl {
namespace {

constexpr std::uint64_t far_ticks = 4;  ///< Between looks at one who is guided and far off.
constexpr float near_reach = 40.0F;     ///< Metres from a player.

void register_components(Scene& scene) {
  const FieldRules speed{.unit = "m/s", .min = 0, .max = 50};
  const FieldRules pace{.unit = "m/s", .min = 0.1, .max = 50};
  const FieldRules metres{.unit = "m", .min = 0, .max = 20};
  const FieldRules velocity{.unit = "m/s", .min = -1000, .max = 1000};
  const FieldRules direction{.min = -1e6, .max = 1e6};
  scene.register_component(
      SchemaOf<Character>("sprawl.character")
          .field("walk_speed", &Character::walk_speed, speed)
          .field("run_speed", &Character::run_speed, speed)
          .field("sprint_speed", &Character::sprint_speed, speed)
          .field("swim_speed", &Character::swim_speed, speed)
          .field("acceleration", &Character::acceleration, {.unit = "m/s2", .min = 0.1, .max = 1e3})
          .field("jump_height", &Character::jump_height, metres)
          .field("step_height", &Character::step_height, metres)
          .field("climb_height", &Character::climb_height, metres)
          .field("reach", &Character::reach, metres)
          .field("height", &Character::height, {.unit = "m", .min = 0.2, .max = 20})
          .field("radius", &Character::radius, {.unit = "m", .min = 0.05, .max = 5})
          .field("steepest", &Character::steepest, {.unit = "deg", .min = 5, .max = 85})
          .field("mass", &Character::mass, {.unit = "kg", .min = 1, .max = 1e4})
          .field("walk_pace", &Character::walk_pace, pace)
          .field("run_pace", &Character::run_pace, pace)
          .field("clips", &Character::clips)
          .field("wanted_velocity", &Character::wanted_velocity, velocity)
          .field("facing", &Character::facing, direction)
          .field("aim", &Character::aim, direction)
          .field("aiming", &Character::aiming)
          .field("jump", &Character::jump)
          .field("dead", &Character::dead)
          .field("stance", &Character::stance,
                 {.choices = {"standing", "airborne", "swimming", "climbing", "seated", "down",
                              "rising"}})
          .field("velocity", &Character::velocity, velocity)
          .field("stride", &Character::stride, velocity)
          .field("ticks", &Character::ticks, {.min = 0, .max = most_stance_ticks})
          .field("limp", &Character::limp)
          .server_only({"wanted_velocity", "jump", "velocity", "stride", "ticks"})
          .continuous("aim", 0.02)
          .continuous("facing", 0.05));
  scene.register_component(SchemaOf<Seat>("sprawl.seat")
                               .field("driver", &Seat::driver)
                               .field("open", &Seat::open)
                               .field("hidden", &Seat::hidden)
                               .field("clip", &Seat::clip));
}

void drop_capsule(Scene& scene, Person& person) {
  if (person.capsule != BodyId::none) {
    scene.resource<PhysicsWorld>().remove_body(std::exchange(person.capsule, BodyId::none));
  }
}

void drop_bodies(Scene& scene, Person& person) {
  drop_capsule(scene, person);
  person.walker.reset();
  person.ragdoll.reset();
  person.resting = false;
  if (scene.alive(person.entity)) {
    scene.remove<BodyExtent>(person.entity);
  }
}

void take_up_changes(Scene& scene, People& people) {
  if (people.changed.empty()) {
    return;
  }
  std::vector<Entity> changed = std::exchange(people.changed, {});
  std::ranges::sort(changed);
  const auto is_person = [&](Entity entity) {
    return scene.alive(entity) && scene.has<Character>(entity);
  };
  for (Person& person : people.all) {
    if (std::ranges::binary_search(changed, person.entity) && !is_person(person.entity)) {
      drop_bodies(scene, person);
      person.entity = no_entity;
    }
  }
  std::erase_if(people.all, [](const Person& person) { return person.entity == no_entity; });
  for (const Entity entity : changed) {
    if (is_person(entity) && people.find(scene, entity) == nullptr) {
      const StableId id = scene.id_of(entity);
      people.all.insert(std::ranges::lower_bound(people.all, id, {}, &Person::id), {entity, id});
    }
  }
}

/// Finds its animator, and drops what was made for another size of person.
void measure(Scene& scene, Person& person, float scale) {
  const Character& character = character_in(scene, person.entity);
  const float height = std::clamp(character.height * scale, 0.1F, 100.0F);
  const WalkerSettings build{height, std::clamp(character.radius * scale, 0.02F, height / 2.1F),
                             std::min(character.step_height * scale, height / 2.0F),
                             glm::radians(character.steepest), character.mass};
  if (std::exchange(person.build, build) != build) {
    drop_bodies(scene, person);
  }
  if (!scene.alive(person.animator) || !scene.has<Animator>(person.animator)) {
    const std::vector<Entity> tree = scene.transforms().subtree(person.entity);
    const auto found =
        std::ranges::find_if(tree, [&](Entity at) { return scene.has<Animator>(at); });
    person.animator = found != tree.end() ? *found : no_entity;
  }
}

/// Lists it. One that has outlived the vehicle's tree that it was stored in must sleep by itself.
void put_in_the_open(Scene& scene, const Person& person, float scale) {
  const Entity entity = person.entity;
  const float half = person.build.height / 2.0F;
  scene.add(entity, BodyExtent{{Kind::pedestrian,
                                upwards * half / scale,
                                {person.build.radius, half, person.build.radius}}});
  if (scene.has_resource<Spawner>() && !scene.has<Transient>(entity) &&
      scene.transforms().parent(entity) == no_entity) {
    scene.resource<Spawner>().remember(entity, "");
  }
}

void lead_capsule(Scene& scene, Person& person, bool near) {
  constexpr float longest_step = 2.0F;  // Metres.
  auto& physics = scene.resource<PhysicsWorld>();
  const Vec3 feet = pose_within(scene, person.entity).position;
  if (person.capsule == BodyId::none) {
    person.capsule = add_capsule(physics, person.build, feet, std::to_underlying(person.entity))
                         .value_or(BodyId::none);
  } else if (!near) {
    place_capsule(physics, person.capsule, feet);
  } else if (glm::distance(physics.pose(person.capsule).position, feet) > longest_step) {
    physics.set_pose(person.capsule, {feet});
    physics.set_velocity(person.capsule, {});
  } else {
    physics.lead(person.capsule, {feet}, tick_seconds);
  }
}

/// One who has just got in slides to the seat.
void sit(Scene& scene, Person& person, const Seat& seat) {
  constexpr float share_a_tick = 0.2F;
  Character& character = character_in(scene, person.entity);
  take_stance(character, Footing::seated);
  character.limp = character.jump = false;
  character.velocity = character.stride = {};
  drop_bodies(scene, person);
  const Pose now = scene.transforms().local(person.entity);
  const Pose seated{.scale = now.scale};
  const bool arrived = glm::length(now.position) < 0.02F && std::abs(now.rotation.w) > 0.9999F;
  if (now == seated) {
    person.idles = Footing::seated;
  } else {
    scene.transforms().set_local(person.entity,
                                 arrived ? seated : blend(now, seated, share_a_tick));
  }
  if (const bool hides = seat.hidden && glm::length(now.position) < 0.5F;
      hides && !scene.has<Concealed>(person.entity)) {
    scene.add<Concealed>(person.entity);
  } else if (!hides) {
    scene.remove<Concealed>(person.entity);
  }
}

void be_guided(Scene& scene, const People& people, Person& person, const Vec3& feet) {
  Character& character = character_in(scene, person.entity);
  const Vec3& velocity = scene.get<Guided>(person.entity).velocity;
  character.velocity = character.stride = level_part(velocity);
  if (!people.mirrored && !scene.has<Foreign>(person.entity)) {
    take_stance(character, Footing::standing);
    character.limp = false;
  } else if (character.stance != Footing::standing) {
    character.velocity = velocity;
    character.ticks = std::min(character.ticks + 1, most_stance_ticks);
  } else {
    character.ticks = 0;
  }
  person.pace = glm::length(character.stride);
  person.walker.reset();
  person.ragdoll.reset();
  person.resting = false;
  const bool near = is_near_a_player(scene, feet, near_reach);
  if (character.stance == Footing::down) {
    drop_capsule(scene, person);
  } else {
    lead_capsule(scene, person, near);
  }
  person.idles = near ? std::nullopt : std::optional(Footing::standing);
}

void be_free(Scene& scene, People& people, Person& person) {
  Character& character = character_in(scene, person.entity);
  character.limp &= character.stance == Footing::down;
  prepare_ragdoll(scene, people, person);
  if (!character.limp) {
    walk(scene, person);
    recover(scene, person);
  }
  if (character.stance == Footing::down) {
    drop_capsule(scene, person);
  } else {
    lead_capsule(scene, person, true);
  }
}

void move_person(Scene& scene, People& people, Person& person) {
  const Entity entity = person.entity;
  Character& character = character_in(scene, entity);
  if (character.dead && character.stance != Footing::down && !people.mirrored &&
      !scene.has<Foreign>(entity)) {
    knock_down(scene, entity, {});
  }
  if (person.idles == character.stance && !person.has_turn(scene, far_ticks) &&
      (character.stance == Footing::seated || scene.has<Guided>(entity))) {
    return;
  }
  person.idles.reset();
  const Pose pose = pose_within(scene, entity);
  measure(scene, person, pose.scale);
  if (const Entity seat = seat_of(scene, entity); seat != no_entity) {
    sit(scene, person, scene.get<Seat>(seat));
    return;
  }
  if (character.stance == Footing::seated) {
    take_stance(character, Footing::standing);
  }
  if (scene.has<SwitchedOff>(entity) || !(glm::length(pose.position) < farthest_body)) {
    drop_bodies(scene, person);
    return;
  }
  if (!scene.has<BodyExtent>(entity)) {
    scene.remove<Concealed>(entity);
    put_in_the_open(scene, person, pose.scale);
  }
  if (scene.has<Guided>(entity)) {
    be_guided(scene, people, person, pose.position);
  } else {
    be_free(scene, people, person);
  }
}

void move_people(Scene& scene, People& people) {
  take_up_changes(scene, people);
  read_players_intents(scene);
  for (Person& person : people.all) {
    move_person(scene, people, person);
  }
}

void show_people(Scene& scene, People& people) {
  take_up_changes(scene, people);
  if (people.all.empty()) {
    return;
  }
  if (!people.mirrored) {
    strike_people(scene, people);
    throw_riders_in_crashes(scene, people);
  }
  for (Person& person : people.all) {
    if (person.ragdoll) {
      follow_ragdoll(scene, person);
    }
    // Those who are guided or seated are many, and seldom change what they do.
    const Character& character = character_in(scene, person.entity);
    if (person.walker || person.shown != character.stance || character.aiming ||
        person.has_turn(scene, person.idles ? 2 * far_ticks : far_ticks)) {
      choose_clips(scene, person);
    }
  }
}

}  // namespace

const Person* People::find(const Scene& scene, Entity entity) const {
  const auto found = std::ranges::lower_bound(all, scene.id_of(entity), {}, &Person::id);
  return found != all.end() && found->entity == entity ? &*found : nullptr;
}

Person* People::find(const Scene& scene, Entity entity) {
  return const_cast<Person*>(std::as_const(*this).find(scene, entity));
}

bool is_near_a_player(const Scene& scene, const Vec3& point, float reach) {
  const DVec2 place = from_above(scene.origin() + DVec3(point));
  return std::ranges::any_of(scene.players().to_judge(place), [&](const Player& player) {
    return glm::distance(Vec3(player.focus - scene.origin()), point) <= reach;
  });
}

Entity character_of(const Scene& scene, const Player& player) {
  if (!scene.alive(player.body)) {
    return no_entity;
  }
  return scene.has<Character>(player.body) ? player.body : driver_of(scene, player.body);
}

Entity character_to_heed(const Scene& scene, const Player& player) {
  const bool can_wait = scene.players().are_many() && player.input.buttons == 0 &&
                        (scene.clock().ticks + std::to_underlying(player.id)) % far_ticks != 0 &&
                        scene.alive(player.body) && !scene.has<Character>(player.body);
  return can_wait ? no_entity : character_of(scene, player);
}

Vec3 aim_of(const Scene& scene, Entity person) {
  const Vec3 aim = scene.has<Character>(person) ? scene.get<Character>(person).aim : Vec3();
  return glm::length(aim) > 1e-6F ? glm::normalize(aim) : pose_within(scene, person).forward();
}

BodyId capsule_of(const Scene& scene, Entity person) {
  const Person* found = scene.resource<People>().find(scene, person);
  return found != nullptr ? found->capsule : BodyId::none;
}

void add_characters(Scene& scene) {
  register_components(scene);
  scene.add_resource<CharacterSettings>();
  auto& people = scene.add_resource<People>();
  people.mirrored = scene.has_resource<Mirrored>();
  scene.registry().on_construct<Character>().connect<&People::note>(people);
  scene.registry().on_destroy<Character>().connect<&People::note>(people);
  std::ignore =
      std::tie(scene.events<RunOver>(), scene.events<HardLanding>(), scene.events<Boarded>(),
               scene.events<Alighted>(), scene.events<LockedOut>(), scene.events<Contact>());
  Schedule& schedule = scene.schedule();
  schedule.add_closer("boarding", Phase::input, [&] { board_at_players_word(scene); });
  schedule.add_closer("move people", Phase::control, [&] { move_people(scene, people); });
  schedule.add_closer("show people", Phase::physics, [&] { show_people(scene, people); });
}

}  // namespace sprawl
