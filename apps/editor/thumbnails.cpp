#include "thumbnails.hpp"

#include "animation/animator.hpp"
#include "assets/art_source.hpp"
#include "effect_preview.hpp"
#include "effects/sprites.hpp"
#include "physics/body_trees.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr int thumbnail_side = 128;   ///< Pixels.
constexpr float shown_radius = 3.0F;  ///< Metres, to which each is scaled.
constexpr float lens = 0.4F;          ///< Radians.

constexpr QualitySettings thumbnail_settings{
    .lod_scale = 1e30F, .bloom = false, .shadows = {.cascades = 0}};

/// `radius` is the metres that fill the picture.
Camera camera_on(const DVec3& centre, float radius) {
  const DVec3 way = glm::normalize(DVec3(0.7, 0.45, -1.0));
  Camera camera = Camera::looking_at(centre + way * (0.9 * radius / std::tan(lens / 2)), centre);
  camera.field_of_view = lens;
  return camera;
}

Box drawn_bounds(const Scene& scene, const ArtSource& art) {
  Box all;
  for (const auto& [node, render] : scene.registry().view<const Render>().each()) {
    const Pose pose = pose_within(scene, node);
    for (const Vertex& vertex : art.mesh(render.mesh).value_or(Mesh()).vertices) {
      all.add(pose.apply(vertex.position));
    }
  }
  return all;
}

}  // namespace

Result<Bitmap> Thumbnails::draw(std::shared_ptr<const ArtSource> art, const std::string& prefab) {
  Result<Prefab> tree = art->prefab(prefab);
  SPRAWL_TRY(tree);
  Jobs jobs(1);
  Scene scene(jobs);
  add_animation(scene, art.get());
  drop_unknown_components(*tree, scene);
  std::erase_if(tree->nodes.front().components,  // A weapon would look for its holder.
                [](const PrefabComponent& component) { return component.type == "attachment"; });
  const Entity stand = scene.create();
  SPRAWL_TRY(instantiate(scene, *tree, {.parent = stand}));
  const Box bounds = drawn_bounds(scene, *art);
  if (bounds.empty() || !std::isnormal(glm::length(bounds.size()))) {
    return fail("it draws nothing");
  }
  const float scale = 2.0F * shown_radius / glm::length(bounds.size());
  scene.transforms().teleport(stand, {-bounds.centre() * scale, no_rotation, scale});
  scene.tick();
  return capture(std::move(art), scene, {.camera = camera_on({}, shown_radius), .studio = true});
}

Result<Bitmap> Thumbnails::draw_effect(std::shared_ptr<const ArtSource> art, const Path& file) {
  Result<EffectDefinition> effect = read_effect(file);
  SPRAWL_TRY(effect);
  EffectPreview preview(std::move(*effect), {.speed = 1.0F});
  const auto seen_by = [&](const Camera& camera) {
    return picture_of(preview.particles(),
                      {camera.position, camera.rotation, Vec2(std::tan(lens / 2))});
  };
  const Camera far_off = camera_on({}, 100.0F);
  std::pair fullest(0.0F, 0);
  for (const int tick : {3, 10, 25, 60, 120}) {
    preview.seek(tick);
    float fullness = 0.0F;
    for (const ParticleSprite& sprite : seen_by(far_off).sprites) {
      fullness += sprite.opacity * (1.0F + 4.0F * sprite.heat);
    }
    fullest = std::max(fullest, {fullness, tick});
  }
  preview.seek(fullest.second);
  Box bounds;
  for (const ParticleSprite& sprite : seen_by(far_off).sprites) {
    const Vec3 place = Vec3(far_off.position) + sprite.position;
    bounds.add(Box{place, place}.grown(sprite.size / 4));
  }
  if (bounds.empty()) {
    return fail("it draws nothing");
  }
  const Camera camera = camera_on(bounds.centre(), std::max(glm::length(bounds.size()) / 3, 0.1F));
  const ParticlePicture particles = seen_by(camera);
  Jobs jobs(1);
  Scene scene(jobs);
  return capture(std::move(art), scene,
                 {.camera = camera, .studio = true, .particles = &particles});
}

Result<Bitmap> Thumbnails::capture(std::shared_ptr<const ArtSource> art, Scene& scene,
                                   const Frame& frame) {
  if (!renderer_) {
    auto made = Renderer::create({.size = IVec2(thumbnail_side), .settings = thumbnail_settings});
    SPRAWL_TRY(made);
    renderer_ = std::move(*made);
  }
  SPRAWL_TRY(renderer_->attach_art(std::move(art)));
  SPRAWL_TRY(renderer_->take_changes(scene));
  SPRAWL_TRY(renderer_->load_view(frame.camera));
  return renderer_->capture(frame).transform([](const Picture& picture) {
    Bitmap bitmap{IVec2(thumbnail_side)};
    for (std::size_t pixel = 0; pixel < picture.rgb.size(); pixel += 3) {
      bitmap.texels.append_range(std::span(&picture.rgb[pixel], 3));
      bitmap.texels.push_back(255);
    }
    return bitmap;
  });
}

}  // namespace sprawl
