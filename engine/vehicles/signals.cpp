#include "vehicles/signals.hpp"

#include <entt/signal/sigh.hpp>

#include <algorithm>
#include <vector>

#include "physics/body_components.hpp"
#include "scene/cases.hpp"
#include "scene/lamp_glow.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

using Alarm = VehicleState::Alarm;
using Engine = VehicleState::Engine;

/// Both are bits of `LampGlow`. Nothing is saved of it.
struct LitLamps {
  std::uint8_t pedals = 0;
  std::optional<std::uint8_t> shown;
};

struct ShownTracks {
  std::optional<std::array<bool, 2>> broken;
};

/// A resource: the vehicles whose state has changed, or has something that flashes.
struct Signalling {
  explicit Signalling(Registry& registry)
      : connections{registry.on_construct<VehicleState>().connect<&Signalling::note>(*this),
                    registry.on_update<VehicleState>().connect<&Signalling::note>(*this),
                    registry.on_destroy<VehicleState>().connect<&Signalling::note>(*this)} {}
  void note(const Registry& /*registry*/, Entity entity) { vehicles.push_back(entity); }

  std::vector<Entity> vehicles;  ///< One may be there twice.
  std::uint64_t contacts_seen = 0;
  std::array<entt::scoped_connection, 3> connections;
};

bool headlamps_lit(const VehicleState& state) {
  using Lamps = VehicleState::Lamps;
  return state.lamps == Lamps::automatic ? state.engine == Engine::running
                                         : state.lamps == Lamps::on;
}

std::uint8_t lamps_of(const Scene& scene, Entity vehicle, std::uint8_t pedals) {
  constexpr std::uint64_t blink_ticks = 24;
  constexpr std::uint64_t siren_ticks = 12;
  if (!scene.has<VehicleState>(vehicle)) {
    return 0;
  }
  const VehicleState& state = scene.get<VehicleState>(vehicle);
  if (state.engine == Engine::dead) {
    return LampGlow::dark;
  }
  const std::uint64_t ticks = scene.clock().ticks;
  const bool blink = ticks / blink_ticks % 2 == 0;
  const bool alarm = state.alarm == Alarm::sounding;
  unsigned bits = state.engine == Engine::running ? pedals : 0U;
  bits |= headlamps_lit(state) || (alarm && blink) ? 0U : LampGlow::dark;
  bits |= (alarm || state.hazards) && blink ? LampGlow::indicators : 0U;
  if (state.siren) {
    bits |= ticks / siren_ticks % 2 == 0 ? LampGlow::first_siren : LampGlow::second_siren;
  }
  return static_cast<std::uint8_t>(bits);
}

/// A model's lamps are nodes with these names, which are drawn only while they are lit.
std::optional<bool> is_lit(std::string_view node, std::uint8_t bits) {
  constexpr std::array<std::string_view, 6> names{"lit_lamps",   "lit_brakes",  "lit_indicators",
                                                  "lit_siren_1", "lit_siren_2", "lit_reversing"};
  const auto* found = std::ranges::find(names, node);
  if (found == names.end()) {
    return std::nullopt;
  }
  return ((bits ^ LampGlow::dark) >> (found - names.begin()) & 1) != 0;
}

void show_lamps(Scene& scene, Entity vehicle) {
  LitLamps& lamps = scene.registry().get_or_emplace<LitLamps>(vehicle);
  const std::uint8_t bits = lamps_of(scene, vehicle, lamps.pedals);
  if (std::exchange(lamps.shown, bits) == bits) {
    return;
  }
  for (const Entity node : scene.transforms().subtree(vehicle)) {
    if (!scene.has<Render>(node)) {
      continue;
    }
    if (const std::optional<bool> lit = scene.has<NodeName>(node)
                                            ? is_lit(scene.get<NodeName>(node).text, bits)
                                            : std::nullopt) {
      scene.edit<Render>(node, [&](Render& render) { render.visible = *lit; });
    } else if (!scene.get<Render>(node).mesh.contains('#')) {  // As a model's meshes do.
      scene.registry().emplace_or_replace<LampGlow>(node, bits);
      scene.edit<Render>(node, [](Render& /*unchanged*/) {});
    }
  }
}

/// Returns whether it must be looked at again in the next tick.
bool signal(Scene& scene, Entity vehicle) {
  if (!scene.alive(vehicle)) {
    return false;
  }
  auto* state = scene.registry().try_get<VehicleState>(vehicle);
  if (state != nullptr && state->alarm == Alarm::sounding) {
    state->alarm_sounded += tick_seconds;
    if (state->alarm_sounded >= state->alarm_seconds || state->engine == Engine::dead) {
      // One that has been driven off stays quiet from then on.
      state->alarm = state->engine == Engine::off ? Alarm::armed : Alarm::none;
      state->alarm_sounded = 0.0F;
    }
  }
  show_lamps(scene, vehicle);
  return state != nullptr && state->engine != Engine::dead &&
         (state->alarm == Alarm::sounding || state->hazards || state->siren);
}

/// Sets the switches of the nodes "track_left" and "track_right", if there are any.
void show_tracks(Scene& scene, Entity tank, const Tracks& tracks) {
  const std::array broken{tracks.left_broken, tracks.right_broken};
  if (std::exchange(scene.registry().get_or_emplace<ShownTracks>(tank).broken, broken) == broken) {
    return;
  }
  for (const int side : {0, 1}) {
    const Entity node = find_node(scene, tank, side == 0 ? "track_left" : "track_right");
    const std::string_view state = broken[side] ? "broken" : "whole";
    if (node != no_entity && scene.has<Switch>(node) && scene.get<Switch>(node).state != state) {
      set_switch(scene, node, state);
    }
  }
}

void repair_tracks(Scene& scene) {
  for (auto [entity, tracks] : scene.registry().storage<Tracks>().each()) {
    show_tracks(scene, entity, tracks);
    const auto* state = scene.registry().try_get<VehicleState>(entity);
    if (!(tracks.left_broken || tracks.right_broken) || tracks.repair_seconds == 0.0F ||
        (state != nullptr && state->engine == Engine::dead)) {
      continue;
    }
    tracks.repaired += tick_seconds;
    if (tracks.repaired >= tracks.repair_seconds) {
      tracks = {tracks.turn_rate, tracks.strength, tracks.repair_seconds};
    }
  }
}

void run_signals(Scene& scene, Signalling& signalling) {
  constexpr float jolt = 1.0F;  // Metres a second.
  for (const Contact& contact : scene.events<Contact>().read(signalling.contacts_seen)) {
    if (contact.speed > jolt && contact.second != no_entity) {
      sound_alarm(scene, contact.first);
      sound_alarm(scene, contact.second);
    }
  }
  std::vector<Entity>& vehicles = signalling.vehicles;
  std::ranges::sort(vehicles);
  vehicles.erase(std::ranges::unique(vehicles).begin(), vehicles.end());
  std::erase_if(vehicles, [&](Entity vehicle) { return !signal(scene, vehicle); });
  repair_tracks(scene);
}

}  // namespace

std::uint8_t lamp_bits(const Scene& scene, Entity vehicle) {
  const auto* lamps = scene.registry().try_get<LitLamps>(vehicle);
  return lamps != nullptr && lamps->shown ? *lamps->shown : lamps_of(scene, vehicle, 0);
}

void show_pedals(Scene& scene, Entity vehicle, bool braking, bool reversing) {
  const auto bits = static_cast<std::uint8_t>((braking ? LampGlow::brakes : 0U) |
                                              (reversing ? LampGlow::reversing : 0U));
  if (auto* lamps = scene.registry().try_get<LitLamps>(vehicle);
      lamps != nullptr && std::exchange(lamps->pedals, bits) != bits) {
    scene.resource<Signalling>().vehicles.push_back(vehicle);
  }
}

void add_vehicle_signals(Scene& scene) {
  auto& signalling = scene.add_resource<Signalling>(scene.registry());
  scene.schedule().add_closer("vehicle signals", Phase::late,
                              [&scene, &signalling] { run_signals(scene, signalling); });
}

}  // namespace sprawl
