#include "render/environment.hpp"

#include <glm/gtc/packing.hpp>

#include "effects/sprites.hpp"
#include "render/noise.hpp"
#include "world/terrain.hpp"

namespace sprawl {
namespace {

constexpr float hour_step = 1.0F / 360;  ///< Ten seconds, in which no colour changes enough to see.
constexpr double pattern_period = 4096.0;  ///< Metres after which every pattern repeats.
constexpr double clock_period = 4096.0;    ///< Seconds after which every animation does.

struct FrameUniforms {
  std::array<Mat4, most_views> to_clip{};
  std::array<std::array<Vec4, 6>, most_views> planes{};
  Vec4 cascade_texels{};
  Vec3 ray_right{};
  Vec3 ray_down{};
  Vec3 ray_ahead{};
  Vec3 pattern_eye{};
  IVec2 eye_cell{};
  Vec2 eye_in_cell{};
  Vec3 to_sun{};
  Vec3 to_light{};
  Vec3 light{};
  std::array<Vec3, 4> ambient{};
  Vec3 contact_position{};
  Mat3 to_contact{};
  Vec2 contact_half_size{};
  float night = 0.0F;
  float seconds = 0.0F;
  float nearest = 0.0F;
  float horizon = 0.0F;
  float shadow_distance = 0.0F;
  std::int32_t cascades = 0;
  std::int32_t view_count = 0;
  VkBool32 soft_shadows = VK_TRUE;
  VkBool32 smoke_casts = VK_FALSE;
};

}  // namespace

Environment::Environment(const gpu::Device& device)
    : sky_(device, {IVec2(sky_table_side), VK_FORMAT_R16G16B16A16_SFLOAT}),
      noise_(device, {.size = IVec2(noise_texture_side),
                      .mip_levels = std::bit_width(unsigned{noise_texture_side})}) {}

void Environment::take_changes(const Scene& scene) {
  const Sky* sky = find_sky(scene);
  weather_ = sky != nullptr ? *sky : usual_weather;
}

void Environment::set_light(gpu::Recording& recording, const Frame& frame) {
  if (!hour_) {
    std::uint32_t level = 0;
    for (const std::vector<std::uint8_t>& texels : noise_texture_levels()) {
      recording.upload(recording.scratch_with(texels), noise_, {},
                       IVec2(noise_texture_side >> level), level);
      ++level;
    }
    noise_.use_as(recording.commands(), gpu::Use::sampled);
  }
  weather_.hour = daylight_.weather.hour;
  if (hour_ && studio_ == frame.studio &&
      (studio_ || (weather_ == daylight_.weather && std::abs(*hour_ - frame.hour) < hour_step))) {
    if (!studio_) {
      turn_heavens(daylight_, frame.hour);
    }
    return;
  }
  hour_ = weather_.hour = frame.hour;
  studio_ = frame.studio;
  daylight_ = studio_ ? studio_light() : daylight_at(weather_);
  std::vector<std::uint64_t> texels;
  texels.reserve(daylight_.sky.size());
  for (const Vec3& colour : daylight_.sky) {
    texels.push_back(glm::packHalf4x16(Vec4(colour, 1.0F)));
  }
  recording.upload(recording.scratch_with(texels), sky_, {}, sky_.size());
  sky_.use_as(recording.commands(), gpu::Use::sampled);
}

void Environment::put(gpu::Recording& recording, Slots& slots, const Views& views,
                      const QualitySettings& settings, const Frame& frame) {
  slots.put("sky", 12, sky_, gpu::Sampling::linear);
  slots.put("noise", 13, noise_, gpu::Sampling::tiled);
  const Mat3 axes = glm::mat3_cast(views.camera().rotation);
  const DVec2 below_eye = from_above(views.eye());
  const DVec2 eye_cell = glm::floor(below_eye / double{terrain_spacing});
  FrameUniforms block{.ray_right = axes[0] * views.half_extent().x,
                      .ray_down = -axes[1] * views.half_extent().y,
                      .ray_ahead = -axes[2],
                      .pattern_eye = at_height(glm::mod(below_eye, pattern_period), views.eye().y),
                      .eye_cell = eye_cell,
                      .eye_in_cell = below_eye - eye_cell * double{terrain_spacing},
                      .to_sun = daylight_.to_sun,
                      .to_light = daylight_.to_light,
                      .light = daylight_.light,
                      .ambient = daylight_.ambient,
                      .contact_position = frame.contact_shadow.position - views.eye(),
                      .to_contact = glm::mat3_cast(glm::conjugate(frame.contact_shadow.rotation)),
                      .contact_half_size = frame.contact_shadow.half_size,
                      .night = daylight_.night,
                      .seconds = static_cast<float>(std::fmod(frame.seconds, clock_period)),
                      .nearest = views.camera().nearest,
                      .horizon = settings.stream.horizon,
                      .shadow_distance = views.shadow_distance(),
                      .cascades = views.cascades(),
                      .view_count = views.count(),
                      .soft_shadows = settings.shadows.soft};
  if (frame.particles != nullptr) {
    block.smoke_casts = !frame.particles->casters.empty();
  }
  for (int view = 0; view < views.count(); ++view) {
    block.to_clip[view] = views[view].to_clip;
    block.planes[view] = views[view].planes;
    if (view > 0 && view <= views.cascades()) {
      block.cascade_texels[view - 1] = views[view].texel;
    }
  }
  slots.put(0, recording.scratch_with(std::span(&block, 1)));
}

}  // namespace sprawl
