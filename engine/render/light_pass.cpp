#include "render/light_pass.hpp"

#include <glm/packing.hpp>

#include "combat/stumps.hpp"
#include "core/profile.hpp"
#include "effects/sprites.hpp"
#include "render/daylight.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::uint32_t binding = 2;
/// The map's lamps are seen as points this many times as far as they light their surroundings.
constexpr float glare_reach = 12.0F;

/// The twin of `Lamp` in shaders/lamps.glsl.
struct PackedLamp {
  Vec3 position{};
  float radius = 0.0F;
  std::array<std::uint32_t, 2> direction_and_rim{};
  std::array<std::uint32_t, 2> peak_and_falloff{};
  std::uint32_t sharpness_and_dip = 0;
};

struct Candidate {
  const Lamp* lamp = nullptr;
  float level = 1.0F;
  float remoteness = 0.0F;
  float depth = 0.0F;
};

PackedLamp pack(const Lamp& lamp, float level) {
  constexpr float largest_half = 60'000.0F;
  const float falloff = std::min(1.0F / (lamp.size * lamp.size), largest_half);
  const Vec3 peak = glm::min(lamp.colour * (level * falloff), largest_half);
  const float sharpness = 1.0F / std::max(lamp.core - lamp.rim, 1.0F / largest_half);
  return {lamp.position,
          lamp.radius,
          {glm::packSnorm2x16({lamp.direction.x, lamp.direction.y}),
           glm::packSnorm2x16({lamp.direction.z, lamp.rim})},
          {glm::packHalf2x16({peak.r, peak.g}), glm::packHalf2x16({peak.b, falloff})},
          glm::packHalf2x16({sharpness, lamp.dip})};
}

float steadiness(const Lamp& lamp, double seconds) {
  if (lamp.flicker == 0.0F) {
    return 1.0F;
  }
  const double time = seconds + lamp.phase;
  const double waver =
      0.5 + 0.2 * std::sin(11.0 * time) + 0.3 * std::sin(27.0 * time) * std::sin(4.3 * time);
  return 1.0F - lamp.flicker * static_cast<float>(waver);
}

/// A fire counts for more at night, when the picture is exposed for less light.
Lamp lamp_of(const Flash& flash) {
  const float size = flash.radius / 5.5F;
  return {.position = flash.position,
          .radius = flash.radius,
          .colour = flash.colour * (3.0F * size * size),
          .size = size,
          .by_day = 1.0F / 3.0F};
}

std::vector<Candidate> candidates_among(std::span<const Lamp> lamps, const FrameState& state,
                                        float distance) {
  const Vec3 ahead = state.frame.camera.rotation * Vec3(0.0F, 0.0F, -1.0F);
  std::vector<Candidate> candidates;
  for (const Lamp& lamp : lamps) {
    const float level = glm::mix(lamp.by_day, 1.0F, state.daylight.night);
    const float remoteness = glm::length(lamp.position) / lighting_distance(lamp.radius, distance);
    if (level > 0.0F && remoteness < 1.0F && lamp.colour != Vec3(0.0F) &&
        in_view(state.views, lamp.position, lamp.radius)) {
      candidates.push_back({&lamp, level * steadiness(lamp, state.frame.seconds), remoteness,
                            glm::dot(lamp.position, ahead)});
    }
  }
  return candidates;
}

}  // namespace

LightPass::LightPass(const PassSetup& setup)
    : Pass({"lights", {}, {"lamps"}}),
      device_(setup.device),
      settings_(setup.settings),
      clusters_(setup, binding) {}

void LightPass::attach(const std::shared_ptr<const CookedWorld>& world) {
  streamer_.reset();
  map_.reset();
  of_components_.clear();
  of_vehicles_.clear();
  vehicles_ = VehicleLamps(world, settings_.shading >= 2);
  if (world != nullptr) {
    const float reach = std::min(settings_.stream.horizon, settings_.lights.distance * glare_reach);
    streamer_.emplace(map_.emplace(device_, world, std::max(reach, float{sector_size})));
  }
}

void LightPass::take_changes(Scene& scene, float tick_fraction) {
  SPRAWL_ZONE("take lights");
  if (map_ && scene.has_resource<Stumps>()) {
    map_->set_gone(scene.resource<Stumps>().gone());
  }
  origin_ = scene.origin();
  of_components_.clear();
  for (const auto [entity, light] :
       scene.registry().view<Light>(entt::exclude<SwitchedOff, Unseen>).each()) {
    if (light.on) {
      of_components_.push_back(
          placed(lamp_of(light), scene.transforms().between_ticks(entity, tick_fraction)));
      of_components_.back().phase = static_cast<float>(scene.id_of(entity) % 64);
    }
  }
  of_vehicles_.clear();
  vehicles_.gather(scene, tick_fraction, of_vehicles_);
}

Result<> LightPass::load(gpu::Recording& recording, const FrameContents& /*contents*/,
                         const DVec3& eye, bool wait) {
  if (!map_ || !streamer_) {
    return {};
  }
  Result<> streamed = streamer_->update(recording, eye, settings_.stream.frame_upload, wait);
  map_->upload(recording);
  return streamed;
}

std::vector<Lamp> LightPass::moving_lamps(const FrameState& state) const {
  std::vector<Lamp> lamps = of_components_;
  if (!state.contents.hidden.has(Kind::vehicle)) {
    lamps.append_range(of_vehicles_);
  }
  for (const Vec3 offset = origin_ - state.views.eye(); Lamp& lamp : lamps) {
    lamp.position += offset;
  }
  if (state.frame.particles != nullptr) {
    for (const Flash& flash : state.frame.particles->flashes) {
      lamps.push_back(lamp_of(flash));
    }
  }
  return lamps;
}

void LightPass::list_glares(FrameState& state, std::span<const Lamp> moving, bool dark) {
  std::vector<Glare> glares;
  for (const Lamp& lamp : moving) {
    if (lamp.glare > 0.0F && (dark || lamp.by_day > 0.0F) &&
        in_view(state.views, lamp.position, lamp.glare)) {
      glares.emplace_back(glare_of(lamp)).colour *= steadiness(lamp, state.frame.seconds);
    }
  }
  glares_.clear();
  add_batches(glares_, {state.recording.scratch_with(glares).address, Vec3(0.0F),
                        static_cast<std::uint32_t>(glares.size())});
  if (map_ && !state.contents.hidden.has(Kind::object)) {
    map_->gather_glares(state.views, dark, glares_);
  }
}

void LightPass::prepare(FrameState& state) {
  SPRAWL_ZONE("pick lights");
  const bool dark = state.daylight.night > 0.0F;
  const float distance = settings_.lights.distance * std::max(state.frame.camera.zoom(), 1.0F);
  std::vector<Lamp> lamps = moving_lamps(state);
  list_glares(state, lamps, dark);
  if (map_) {
    map_->gather(state.views, distance, dark, lamps);
  }
  std::vector<Candidate> candidates = candidates_among(lamps, state, distance);
  const float limit = keep_nearest(candidates, settings_.lights.most);
  // Those that a cluster holds then share few words of its mask.
  std::ranges::stable_sort(candidates, {}, &Candidate::depth);

  std::vector<PackedLamp> packed;
  std::vector<ClusterVolume> volumes;
  for (const auto& [lamp, level, remoteness, depth] : candidates) {
    packed.push_back(pack(*lamp, level * fading_towards(remoteness, limit)));
    volumes.push_back({lamp->position, lamp->radius, lamp->direction, lamp->rim});
  }
  clusters_.prepare(state, volumes, state.recording.scratch_with(packed).address);
  count_ = packed.size();
  state.statistics.counts.push_back({"lights", count_});
}

std::unique_ptr<Pass> make_light_pass(const PassSetup& setup) {
  return std::make_unique<LightPass>(setup);
}

}  // namespace sprawl
