// Binds explosions, damage and weapons, and their news. python/sprawl/_combat.py is the public
// face.
#include "combat/explosions.hpp"
#include "combat/projectiles.hpp"
#include "combat/weapons.hpp"
#include "physics/body_trees.hpp"
#include "script/game_class.hpp"
#include "simulation/placement.hpp"

namespace sprawl {
namespace {

using Self = const ScriptedGame&;

/// A resource: how far scripts have read each kind of event.
struct CombatInboxes {
  std::uint64_t fired = 0;
  std::uint64_t struck = 0;
  std::uint64_t explosions = 0;
  std::uint64_t damaged = 0;
  std::uint64_t destroyed = 0;
};

float amount(double value, double most, std::string_view name) {
  return static_cast<float>(within(value, 0.0, most, name));
}

Vec3 in_scene(Self game, const DVec3& position) {
  accept(check_place(position));
  return position - game.scene().origin();
}

std::optional<Vec3> in_scene(Self game, const std::optional<DVec3>& position) {
  return position ? std::optional(in_scene(game, *position)) : std::nullopt;
}

Entity armed(Self game, StableId id) {
  const Entity weapon = weapon_of(game.scene(), game.entity(id));
  if (weapon == no_entity) {
    throw ScriptFailure(fmt::format("the entity {} has no weapon at or under it",
                                    describe_entity(game.scene(), game.entity(id))));
  }
  return weapon;
}

StableId throw_thing(Self game, StableId id, const std::string& prefab, StableId thing,
                     const std::optional<DVec3>& at) {
  Scene& scene = game.changing();
  const Entity thrower = game.entity(id);
  const std::optional<Vec3> point = in_scene(game, at);
  const Entity projectile = thing != 0 ? game.entity(thing) : take(make_projectile(scene, prefab));
  take(throw_projectile(scene, thrower, projectile, point));
  return scene.id_of(projectile);
}

void detonate(Self game, StableId id, StableId owner, double delay) {
  const Entity entity = game.entity(id);
  if (!game.scene().has<Explosive>(entity)) {
    throw ScriptFailure(
        fmt::format("the entity {} has no explosive", describe_entity(game.scene(), entity)));
  }
  light(game.changing(), entity, owner, amount(delay, 86'400, "delay"));
}

/// Each is an event's name and its record's fields, causes before their effects.
nb::list take_combat(Self game) {
  nb::list news;
  Scene& scene = game.scene();
  auto& read = scene.has_resource<CombatInboxes>() ? scene.resource<CombatInboxes>()
                                                   : scene.add_resource<CombatInboxes>();
  for (const Fired& shot : scene.events<Fired>().read(read.fired)) {
    news.append(nb::make_tuple("fired", shot.projectile, shot.name, shot.weapon, shot.owner,
                               shot.position, shot.velocity));
  }
  for (const Struck& hit : scene.events<Struck>().read(read.struck)) {
    news.append(nb::make_tuple("impact", hit.projectile, hit.name, static_cast<int>(hit.outcome),
                               hit.target, hit.owner, hit.position, hit.normal));
  }
  for (const Explosion& blast : scene.events<Explosion>().read(read.explosions)) {
    news.append(
        nb::make_tuple("explosion", blast.position, blast.radius, blast.owner, blast.source));
  }
  const auto tell = [&](const char* name, const Damaged& harm) {
    news.append(nb::make_tuple(name, harm.entity, harm.points, static_cast<int>(harm.cause),
                               harm.attacker, harm.position));
  };
  for (const Damaged& harm : scene.events<Damaged>().read(read.damaged)) {
    tell("damaged", harm);
  }
  for (const Destroyed& harm : scene.events<Destroyed>().read(read.destroyed)) {
    tell("wrecked", harm);
  }
  return news;
}

}  // namespace

void bind_combat(GameClass& game) {
  using nb::arg;
  game.def("explode",
           [](Self self, const DVec3& position, double radius, double damage, double push,
              StableId owner) {
             accept(check_place(position));
             explode(self.changing(),
                     {position, amount(radius, 200, "radius"), amount(damage, 1e9, "damage"),
                      amount(push, 100, "push"), owner});
           })
      .def("damage",
           [](Self self, StableId id, double points, int cause, StableId attacker) {
             const float taken = amount(points, 1e9, "points");
             return damage(self.changing(), self.entity(id), taken, static_cast<Harm>(cause),
                           attacker);
           })
      .def(
          "fire",
          [](Self self, StableId id, const std::optional<DVec3>& at) {
            return self.scene().id_of(
                take(fire(self.changing(), armed(self, id), in_scene(self, at))));
          },
          arg(), arg().none())
      .def("aim_for",
           [](Self self, StableId id, const DVec3& at) {
             return take(aim_for(self.scene(), armed(self, id), in_scene(self, at)));
           })
      .def("throw", throw_thing, arg(), arg(), arg(), arg().none())
      .def("detonate", detonate)
      .def("take_combat", take_combat);
}

}  // namespace sprawl
