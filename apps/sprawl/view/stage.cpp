#include "view/stage.hpp"

#include "animation/animator.hpp"
#include "scene/prefabs.hpp"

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

Vec3 corner_of(const Box& box, int bits) {
  return box.min + box.size() * Vec3(bits & 1, bits >> 1 & 1, bits >> 2);
}

/// Adds the skinned meshes, whose own bounds hold every pose.
Result<> add_room_for_clips(Box& bounds, const ArtSource& art, const Prefab& prefab) {
  std::vector<Pose> poses;
  for (const PrefabNode& node : prefab.nodes) {
    const Pose local{node.position, node.rotation, node.scale};
    poses.push_back(node.parent < 0 ? local : compose(poses.at(node.parent), local));
    const Result<Mesh> mesh = node.mesh.empty() ? Mesh() : art.mesh(node.mesh);
    SPRAWL_TRY(mesh);
    for (int corner = 0; corner < 8 && !mesh->skin.empty(); ++corner) {
      bounds.add(poses.back().apply(corner_of(mesh->bounds, corner)));
    }
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Stage>> Stage::open(std::shared_ptr<const CookedAsset> asset, bool moving,
                                           IVec2 size, Window* window) {
  Result<std::unique_ptr<Renderer>> renderer =
      Renderer::create({.window = window, .size = size, .settings = studio_settings});
  SPRAWL_TRY(renderer);
  SPRAWL_TRY((*renderer)->attach_art(asset));
  auto stage = std::make_unique<Stage>(std::move(asset), std::move(*renderer));
  SPRAWL_TRY(stage->place_model(moving));
  return stage;
}

Result<> Stage::place_model(bool moving) {
  add_animation(scene_, asset_.get());
  Result<Prefab> prefab = asset_->prefab(asset_->name());
  SPRAWL_TRY(prefab);
  drop_unknown_components(*prefab, scene_);
  Box bounds = asset_->summary().bounds;
  if (moving) {
    SPRAWL_TRY(add_room_for_clips(bounds, *asset_, *prefab));
    const Result<Rig> rig = asset_->rig(asset_->name());
    SPRAWL_TRY(rig);
    for (const Clip& clip : rig->clips) {
      clip_seconds_[clip.name] = clip.seconds;
    }
  }
  const double diagonal = bounds.empty() ? 0.0 : glm::length(DVec3(bounds.size()));
  if (diagonal <= 0.0) {
    return fail("the model has no size, so there is nothing to see");
  }
  const auto scale = static_cast<float>(2.0 * model_radius / diagonal);
  half_size_ = bounds.size() * scale / 2.0F;
  const Result<Entity> root = instantiate(
      scene_, *prefab, {.pose = {model_centre - bounds.centre() * scale, no_rotation, scale}});
  SPRAWL_TRY(root);
  root_ = *root;
  return {};
}

Result<> Stage::pose(const std::string& clip, float seconds) {
  if (scene_.has<Animator>(root_)) {
    const float length = clip_seconds_[clip];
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

Frame Stage::frame(const Orbit& orbit) const {
  const Vec2 size = glm::max(renderer_->size(), 1);
  const Vec2 spread = size / size.y * std::tan(field_of_view / 2) / margin;
  float distance = 0.0F;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 seen = glm::inverse(rotation_of({})) * corner_of({-half_size_, half_size_}, corner);
    distance = std::max(
        distance, seen.z + std::max(std::abs(seen.x) / spread.x, std::abs(seen.y) / spread.y));
  }
  const Quat rotation = rotation_of(orbit);
  const Vec3 eye = model_centre + rotation * Vec3(0.0F, 0.0F, distance * orbit.remoteness);
  return {.camera = {eye, rotation, field_of_view}, .studio = true};
}

}  // namespace sprawl
