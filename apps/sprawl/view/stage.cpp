#include "view/stage.hpp"

#include "animation/animator.hpp"
#include "animation/sampling.hpp"
#include "scene/prefabs.hpp"
#include "scene/transforms.hpp"
#include "view/framing.hpp"

namespace sprawl {
namespace {

constexpr float model_radius = 3.0F;  ///< Metres.
/// Below sea level, since shadows grow coarser as the eye rises above it.
constexpr Vec3 model_centre{0.0F, -64.0F, 0.0F};
constexpr float field_of_view = 0.5F;
constexpr float margin = 1.08F;

constexpr QualitySettings studio_settings{
    .anisotropy = 8.0F,
    .lod_scale = 1e30F,  // The finest level, always.
    .shadows = {.cascades = 1, .first_distance = 10.0F, .last_distance = 24.0F},
    .stream = {.mesh_memory = 800'000'000, .texture_memory = 2'000'000'000}};

Quat rotation_of(const Orbit& orbit) {
  return glm::angleAxis(orbit.bearing, Vec3(0, 1, 0)) *
         glm::angleAxis(-orbit.elevation, Vec3(1, 0, 0));
}

float aspect_of(const Renderer& renderer) {
  const Vec2 size = glm::max(renderer.size(), 1);
  return size.x / size.y;
}

}  // namespace

Result<std::unique_ptr<ViewStage>> ViewStage::open(std::shared_ptr<const CookedAsset> asset,
                                                   IVec2 size, Window* window) {
  Result<std::unique_ptr<Renderer>> renderer =
      Renderer::create({.window = window, .size = size, .settings = studio_settings});
  SPRAWL_TRY(renderer);
  SPRAWL_TRY((*renderer)->attach_art(asset));
  auto stage = std::make_unique<ViewStage>(std::move(asset), std::move(*renderer));
  SPRAWL_TRY(stage->add_model());
  return stage;
}

Result<> ViewStage::add_model() {
  add_animation(scene_, asset_.get());
  Result<Prefab> prefab = asset_->prefab(asset_->name());
  SPRAWL_TRY(prefab);
  prefab_ = std::move(*prefab);
  drop_unknown_components(prefab_, scene_);
  const Result<Entity> root = instantiate(scene_, prefab_);
  SPRAWL_TRY(root);
  root_ = *root;
  if (!scene_.has<Animator>(root_)) {
    return {};
  }
  Result<Rig> rig = asset_->rig(asset_->name());
  SPRAWL_TRY(rig);
  rig_ = std::move(*rig);
  return check_playable(rig_);
}

Result<> ViewStage::fit_view(const Clip* clip) {
  Result<std::vector<Vec3>> points = swept_points(*asset_, prefab_, rig_, clip);
  SPRAWL_TRY(points);
  const Quat first_view = rotation_of({});
  Box bounds;
  for (const Vec3& point : *points) {
    bounds.add(point);
  }
  const double diagonal = bounds.empty() ? 0.0 : glm::length(DVec3(bounds.size()));
  if (!std::isnormal(static_cast<float>(diagonal))) {
    // A clip may shrink the model to nothing.
    return clip != nullptr
               ? fit_view(nullptr)
               : fail("the model has no triangles or no size, so there is nothing to see");
  }
  const auto scale = static_cast<float>(2.0 * model_radius / diagonal);
  for (Vec3& point : *points) {
    point = glm::inverse(first_view) * ((point - bounds.centre()) * scale);
  }
  aspect_ = aspect_of(*renderer_);
  const Vec3 eye = nearest_eye(*points, Vec2(aspect_, 1.0F) * std::tan(field_of_view / 2) / margin);
  distance_ = std::max(eye.z, 1.2F * model_radius);  // Outside the model, from any side.
  const Vec3 target = bounds.centre() * scale + first_view * Vec3(eye.x, eye.y, 0.0F);
  scene_.resource<Transforms>().teleport(root_, {model_centre - target, no_rotation, scale});
  return {};
}

Result<> ViewStage::pose(const std::string& clip, float seconds) {
  const auto found = std::ranges::find(rig_.clips, clip, &Clip::name);
  const Clip* playing = found == rig_.clips.end() ? nullptr : &*found;
  if (std::exchange(clip_, clip) != clip) {
    SPRAWL_TRY(fit_view(playing));
  }
  if (scene_.has<Animator>(root_)) {
    const float length = playing == nullptr ? 0.0F : playing->seconds;
    scene_.edit<Animator>(root_, [&](Animator& animator) {
      animator.clip = clip;
      animator.time = seconds > length && length > 0.0F ? std::fmod(seconds, length) : seconds;
      animator.playing = false;
      animator.loop = false;
    });
  }
  scene_.tick();
  return renderer_->take_changes(scene_);
}

Frame ViewStage::frame(const Orbit& orbit) const {
  const float distance = distance_ * std::max(1.0F, aspect_ / aspect_of(*renderer_));
  const Quat rotation = rotation_of(orbit);
  const Vec3 eye = model_centre + rotation * Vec3(0.0F, 0.0F, distance * orbit.remoteness);
  return {.camera = {eye, rotation, field_of_view}, .studio = true};
}

}  // namespace sprawl
