// Plays effects for python/sprawl/_effects.py, and shows tests what a client has made of them.
#include <nanobind/stl/string.h>

#include "client/client.hpp"
#include "client/effect_player.hpp"
#include "effects/effects.hpp"
#include "effects/wind.hpp"
#include "script/module.hpp"
#include "script/scripted_game.hpp"

namespace sprawl {
namespace {

void play(EffectLibrary& library, const ScriptedGame& game, const std::string& name,
          const DVec3& position, const Vec3& direction, double scale, StableId entity) {
  Scene& scene = game.changing();
  if (library.find(name) == nullptr) {
    std::ignore = library.refresh();
  }
  if (library.find(name) == nullptr) {
    take<std::invalid_argument>(library.check(name));
  }
  within(scale, 0.01, largest_effect_scale, "scale");
  scene.events<EffectEvent>().push({name, position, direction, static_cast<float>(scale), entity});
}

void fire(const ScriptedGame& game, const DVec3& centre, double radius, double strength,
          double speed) {
  fire_wave(game.changing(), centre,
            {static_cast<float>(within(radius, 0, widest_wave, "radius")),
             static_cast<float>(within(strength, 0, strongest_wind, "strength")),
             static_cast<float>(within(speed, slowest_wave, fastest_wave, "speed"))});
}

nb::list particles_of(Client& client) {
  const Particles& particles = client.effects().particles();
  nb::list rows;
  for (const std::shared_ptr<EffectSwarms>& swarms : particles.swarms()) {
    for (std::size_t layer = 0; layer < swarms->layers.size(); ++layer) {
      const Swarm& swarm = swarms->layers[layer];
      for (std::size_t index = 0; index < swarm.size(); ++index) {
        const ParticleMotion motion = swarm.motion(index);
        rows.append(nb::make_tuple(swarms->name, swarms->definition->layers[layer].name,
                                   particles.origin() + DVec3(motion.position), motion.velocity,
                                   swarm.traits(index).size));
      }
    }
  }
  return rows;
}

}  // namespace

void bind_effects(nb::module_& module) {
  nb::class_<EffectLibrary>(module, "Effects")
      .def("__init__",
           [](EffectLibrary* library, const ScriptedGame& scripted) {
             new (library)
                 EffectLibrary({scripted.game().world_folder(), scripted.game().folder()});
           })
      .def("check",
           [](const EffectLibrary& library, const std::string& name) { take(library.check(name)); })
      .def("play", play);
  module.def("fire_wave", fire);
  module.def("wind_at",
             [](const ScriptedGame& game, const DVec3& at) { return wind_at(game.scene(), at); });
  module.def("particles_of", particles_of);
  module.def("take_effect_edits",
             [](Client& client) { return take(client.effects().take_edits()); });
}

}  // namespace sprawl
