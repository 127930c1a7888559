#include "editor_view.hpp"

#include "scene/render_feed.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

Result<> EditorView::show(std::shared_ptr<Game> game) {
  Result<std::unique_ptr<StillWorld>> next = StillWorld::open(*game, outlook.focus);
  SPRAWL_TRY(next);
  SPRAWL_TRY(renderer_->attach(game->world()));
  still_ = std::move(*next);
  if (const auto earlier = std::exchange(map_, std::make_unique<MapSquares>(game->world()))) {
    map_->take_stand_ins(*earlier);
  }
  game_ = std::move(game);
  whole_meshes_.clear();
  SPRAWL_TRY(take_scene());
  return renderer_->load_view(outlook.camera);
}

Result<> EditorView::show_level(Entity root, std::size_t level) {
  Scene& scene = still_->scene();
  for (const Entity node : scene.transforms().subtree(root)) {
    if (!scene.has<Render>(node)) {
      continue;
    }
    std::string name = whole_meshes_.try_emplace(node, scene.get<Render>(node).mesh).first->second;
    if (level < most_mesh_levels) {
      Result<Mesh> mesh = still_->world()->mesh(name);
      SPRAWL_TRY(mesh);
      const MeshLevel kept = mesh->levels[std::min(level, mesh->levels.size() - 1)];
      mesh->indices = {std::from_range,
                       std::span(mesh->indices).subspan(kept.first_index, kept.index_count)};
      mesh->levels = {{0, kept.index_count}};
      name = fmt::format("level {}", ++meshes_added_);
      SPRAWL_TRY(renderer_->add_mesh(name, *mesh));
    }
    scene.edit<Render>(node, [&](Render& render) { render.mesh = name; });
  }
  return {};
}

const InputState& EditorView::begin_frame(float scale, float seconds) {
  const InputState& input = window_ ? window_->poll() : no_input_;
  gui_.begin_frame(input, renderer_->size(),
                   scale > 0.0F ? scale : (window_ ? window_->scale() : 1.0F), seconds);
  return input;
}

Result<> EditorView::take_scene() {
  renderer_->set_viewer(still_->scene(), outlook.camera);
  const Result<> advanced = still_->advance(outlook.focus, outlook.camera.position);
  return renderer_->take_changes(still_->scene()).and_then([&] { return advanced; });
}

Result<> EditorView::end_frame(const EffectPreview* effect, const std::optional<Path>& picture) {
  const Overlay& overlay = gui_.end_frame();
  Result<> taken = take_scene();
  const Camera& camera = outlook.camera;
  std::vector<DebugLine> lines = debug_lines(still_->simulation(), camera.position, outlook.debug);
  if (outlook.debug.shows(DebugLines::occlusion)) {
    lines.append_range(occlusion_lines(*still_->world(), camera.position));
  }
  const Vec2 sides = glm::max(renderer_->size(), 1);
  ParticlePicture particles = picture_of(
      effect != nullptr ? effect->particles() : still_->particles(),
      {camera.position, camera.rotation, sides / sides.y * std::tan(camera.field_of_view / 2.0F)});
  if (effect != nullptr) {
    effect->marks().show(particles.marks);
  }
  const Frame frame{.camera = camera,
                    .hour = outlook.hour,
                    .seconds = still_->scene().clock().seconds(),
                    .overlay = &overlay,
                    .lines = lines,
                    .particles = &particles};
  if (picture) {
    SPRAWL_TRY(renderer_->load_view(camera));
    SPRAWL_TRY(renderer_->capture(frame).and_then(
        [&](const Picture& drawn) { return write_png(*picture, drawn); }));
  } else if (window_) {
    SPRAWL_TRY(renderer_->draw(frame));
  }
  return taken;
}

}  // namespace sprawl
