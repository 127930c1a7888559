#include "render/vehicle_lamps.hpp"

#include "assets/art_source.hpp"
#include "scene/cases.hpp"
#include "scene/dwindling.hpp"
#include "scene/lamp_glow.hpp"
#include "scene/render_feed.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/signals.hpp"

namespace sprawl {
namespace {

using Fitted = VehicleLamps::Fitted;

/// The first `detail` of a `Surface::lamp`.
enum class Role : std::uint8_t {
  none,
  head,
  tail,
  indicator,
  first_siren,
  second_siren,
  reversing
};

/// Neighbouring faces of one role.
struct Lens {
  Role role = Role::none;
  Box bounds;
  Vec3 facing{};  ///< Of any length.
};

/// How the lenses of a role shine while a bit is set. Together they make one light, and each has
/// its own glare.
struct Signal {
  Role role;
  std::uint8_t lit_by;
  std::uint32_t colour;
  float strength;
  float radius;  ///< Metres.
  float glare_strength;
  float by_day;
};

constexpr std::array<Signal, 7> signals{{
    {Role::head, LampGlow::dark, 0xFFF1DC, 520.0F, 48.0F, 120.0F, 0.0F},
    {Role::tail, LampGlow::dark, 0xFF1A10, 3.0F, 4.5F, 7.0F, 0.0F},
    {Role::tail, LampGlow::brakes, 0xFF1A10, 10.0F, 7.0F, 22.0F, 0.0F},
    {Role::indicator, LampGlow::indicators, 0xFF9A1C, 9.0F, 7.0F, 20.0F, 0.0F},
    {Role::first_siren, LampGlow::first_siren, 0xFF1810, 110.0F, 24.0F, 150.0F, 0.1F},
    {Role::second_siren, LampGlow::second_siren, 0x2058FF, 170.0F, 24.0F, 220.0F, 0.1F},
    {Role::reversing, LampGlow::reversing, 0xFFFFFF, 12.0F, 9.0F, 12.0F, 0.0F},
}};

std::vector<Lens> lenses_of(const Mesh& mesh) {
  constexpr float gap = 0.45F;  // Metres.
  std::vector<Lens> lenses;
  const std::size_t finest = mesh.levels.empty() ? 0 : mesh.levels.front().index_count;
  for (const std::uint32_t index : std::span(mesh.indices).first(finest)) {
    const Vertex& vertex = mesh.vertices[index];
    const Role role{vertex.material.detail[0]};
    if (vertex.material.surface != Surface::lamp || role == Role::none) {
      continue;
    }
    auto lens = std::ranges::find_if(lenses, [&](const Lens& known) {
      return known.role == role && glm::distance(known.bounds.centre(), vertex.position) < gap;
    });
    lens = lens != lenses.end() ? lens : lenses.insert(lens, {role});
    lens->bounds.add(vertex.position);
    lens->facing += Vec3(vertex.normal[0], vertex.normal[1], vertex.normal[2]);
  }
  return lenses;
}

std::vector<Lens> guessed_lenses(const Box& bounds) {
  const auto at = [&](Role role, float height, float along) {
    const Vec3 place(bounds.centre().x, height * bounds.max.y, along);
    return Lens{role, {place, place}};
  };
  return {at(Role::head, 0.42F, bounds.min.z), at(Role::tail, 0.5F, bounds.max.z),
          at(Role::reversing, 0.5F, bounds.max.z), at(Role::first_siren, 1.1F, 0.0F),
          at(Role::second_siren, 1.1F, 0.0F)};
}

Lamp light_of(const Signal& signal, const Vec3& place, float share) {
  Light light{.colour = Colour::hex(signal.colour),
              .strength = signal.strength * share,
              .radius = signal.radius,
              .size = 0.2F * signal.radius,
              .offset = place};
  if (signal.role == Role::head) {
    light.angle = 76.0F;
    light.softness = 0.9F;
    light.direction = {0.0F, -0.09F, -1.0F};
  } else if (signal.role == Role::tail || signal.role == Role::reversing) {
    light.angle = 170.0F;
    light.softness = 0.8F;
    light.direction = {0.0F, -0.2F, 1.0F};
  } else if (signal.role != Role::indicator) {
    light.offset.y += 0.3F;
  }
  Lamp lamp = lamp_of(light);
  lamp.dip = signal.role == Role::head ? 4.5F : 1.0F;
  lamp.by_day = signal.by_day;
  return lamp;
}

Lamp glare_at(const Signal& signal, const Lens& lens) {
  const bool beacon = signal.role == Role::first_siren || signal.role == Role::second_siren;
  Lamp lamp = lamp_of({.colour = Colour::hex(signal.colour),
                       .strength = signal.glare_strength,
                       .radius = 0.0F,
                       .angle = beacon ? 360.0F : 160.0F,
                       .offset = lens.bounds.centre(),
                       .direction = {0.0F, 0.0F, lens.facing.z},
                       .glare = signal.role == Role::head || beacon ? 0.2F : 0.12F});
  lamp.by_day = signal.by_day;
  return lamp;
}

std::vector<Fitted> fit(std::span<const Lens> lenses, bool paired) {
  std::vector<Fitted> fitted;
  for (const Signal& signal : signals) {
    Box all;
    for (const Lens& lens : lenses) {
      if (lens.role == signal.role) {
        all.add(lens.bounds.centre());
        if (lens.bounds.min != lens.bounds.max) {
          fitted.push_back({glare_at(signal, lens), signal.lit_by});
        }
      }
    }
    if (all.empty()) {
      continue;
    }
    const bool head = signal.role == Role::head;
    const bool rear = signal.role == Role::tail || signal.role == Role::reversing;
    const Vec3 place(all.centre().x, all.min.y, rear ? all.max.z : all.centre().z);
    if (const Vec3 aside(all.size().x / 2.0F, 0.0F, 0.0F); head && paired && aside.x > 0.3F) {
      fitted.push_back({light_of(signal, place - aside, 0.5F), signal.lit_by});
      fitted.push_back({light_of(signal, place + aside, 0.5F), signal.lit_by});
    } else {
      fitted.push_back({light_of(signal, place, 1.0F), signal.lit_by});
    }
  }
  return fitted;
}

}  // namespace

const std::vector<Fitted>& VehicleLamps::fitted_to(const std::string& mesh) {
  const auto [known, is_new] = meshes_.try_emplace(mesh);
  if (is_new && art_ != nullptr && !mesh.contains('.')) {  // As a model's names do.
    if (const Result<Mesh> read = art_->mesh(mesh)) {
      known->second = fit(lenses_of(*read), paired_);
    }
  }
  return known->second;
}

void VehicleLamps::gather(const Scene& scene, float tick_fraction, std::vector<Lamp>& lamps) {
  if (!scene.has_resource<Cars>()) {
    return;
  }
  for (const Entity entity : scene.registry().view<Vehicle>(entt::exclude<SwitchedOff, Unseen>)) {
    const unsigned lit = lamp_bits(scene, entity) ^ LampGlow::dark;
    const auto* render = scene.registry().try_get<Render>(entity);
    if (lit == 0 || (render != nullptr && !render->visible)) {
      continue;
    }
    Pose pose = scene.transforms().between_ticks(entity, tick_fraction);
    pose.scale *= scene.has<Dwindling>(entity) ? drawn_size(scene, entity) : 1.0F;
    std::span<const Fitted> fitted;
    if (render != nullptr) {
      fitted = fitted_to(render->mesh);
    }
    std::vector<Fitted> guessed;
    if (const VehiclePlan* plan = scene.resource<Cars>().plan_of(scene, entity);
        fitted.empty() && plan != nullptr) {
      fitted = guessed = fit(guessed_lenses(plan->settings.chassis.layout.bounds), paired_);
      pose = compose(pose, plan->mount);
    }
    for (const auto& [lamp, lit_by] : fitted) {
      if ((lit & lit_by) != 0 && pose.scale > 0.0F) {
        lamps.push_back(placed(lamp, pose));
      }
    }
  }
}

}  // namespace sprawl
