#include "effect_preview.hpp"

#include "effects/effects.hpp"

namespace sprawl {
namespace {

constexpr float circle_radius = 6.0F;  ///< Metres.

Vec3 place_at(const PreviewSettings& settings, std::uint64_t tick) {
  const float angle = settings.speed * static_cast<float>(tick) * tick_seconds / circle_radius;
  return Vec3(std::sin(angle), 0.0F, std::cos(angle) - 1.0F) * circle_radius +
         Vec3(0.0F, settings.height, 0.0F);
}

}  // namespace

EffectPreview::Run::Run(Jobs& jobs, const PreviewSettings& settings)
    : scene(jobs, settings.ground), emitter(scene.create({{place_at(settings, 0)}})) {
  add_effects(scene);
  if (settings.held) {
    scene.add(emitter, Effect{"preview"});
  } else {
    scene.events<EffectEvent>().push({.name = "preview",
                                      .position = scene.world_position(emitter),
                                      .entity = scene.id_of(emitter)});
  }
}

EffectPreview::EffectPreview(EffectDefinition definition, const PreviewSettings& settings)
    : definition_(std::make_shared<const EffectDefinition>(std::move(definition))),
      settings_(settings),
      run_(std::make_unique<Run>(jobs_, settings)) {}

void EffectPreview::seek(int tick) {
  if (std::cmp_less(tick, run_->scene.clock().ticks)) {
    run_ = std::make_unique<Run>(jobs_, settings_);
  }
  // The eye is always close, so that the count is the full one wherever the camera is.
  const EffectSurroundings around{
      settings_.ground, 1.0F, [&](const std::string& /*name*/) { return definition_; },
      [&](const Vec3& point) {
        return EffectGround{{point.x, 0.0F, point.z}, {0.0F, 1.0F, 0.0F}, settings_.over};
      }};
  for (Scene& scene = run_->scene; std::cmp_less(scene.clock().ticks, tick);) {
    scene.transforms().set_position(run_->emitter, place_at(settings_, scene.clock().ticks));
    scene.tick();
    run_->particles.tick(scene, around);
    run_->marks.tick(run_->particles);
  }
}

std::vector<std::size_t> EffectPreview::counts() const {
  std::vector<std::size_t> counts(definition_->layers.size());
  for (const auto& swarms : particles().swarms()) {
    for (std::size_t layer = 0; layer < counts.size(); ++layer) {
      counts[layer] += swarms->layers[layer].size();
    }
  }
  return counts;
}

}  // namespace sprawl
