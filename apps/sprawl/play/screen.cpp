#include "play/screen.hpp"

#include "play/hud.hpp"
#include "scene/cases.hpp"
#include "scene/lod.hpp"
#include "scene/scene.hpp"

namespace sprawl {

Result<Screen> Screen::open(Session& session, const PlayOptions& options, Window* window) {
  Result<std::unique_ptr<Renderer>> renderer =
      Renderer::create({.window = window, .size = options.size, .quality = options.quality});
  SPRAWL_TRY(renderer);
  SPRAWL_TRY((*renderer)->attach(session.world()));
  Result<Canvas> canvas = Canvas::create();
  SPRAWL_TRY(canvas);
  session.drawing = {.device = std::string((*renderer)->device_name())};
  return Screen(session, std::move(*renderer), std::move(*canvas), options);
}

Result<> Screen::reattach(Session& session) {
  if (!session.drawing) {
    session.drawing = {.device = std::string(renderer_->device_name())};
  }
  session_ = &session;
  return renderer_->attach(session.world());
}

void Screen::take_debug_keys(const Buttons<Key>& keys) {
  constexpr std::uint32_t all = (1U << debug_line_names.size()) - 1;
  if (keys.pressed(Key::f4)) {  // Each by itself, then all, then none.
    const std::uint32_t next = std::bit_ceil(debug_.lines + 1);
    debug_.lines = debug_.lines == all ? 0 : std::min(next, all);
  }
  constexpr std::array<Key, kind_count> list_keys{Key::f5, Key::f6, Key::f7, Key::f8, Key::f9};
  for (int kind = 0; kind < kind_count; ++kind) {
    debug_.hidden.bits ^= keys.pressed(list_keys[kind]) ? 1U << kind : 0U;
  }
}

Result<> Screen::take_scene(const Camera& camera, float tick_fraction) {
  Scene& scene = session_->simulation().scene();
  renderer_->set_viewer(scene, camera);
  SPRAWL_TRY(renderer_->take_changes(scene, tick_fraction));
  renderer_->hide(debug_.hidden, drawn_entities_of(scene, debug_.hidden));
  lines_ = debug_lines(session_->simulation(), camera.position, debug_);
  return {};
}

Result<> Screen::load_view(const Camera& camera) {
  // Levels of detail follow the viewer with each tick, but here no tick comes first.
  Scene& scene = session_->simulation().scene();
  renderer_->set_viewer(scene, camera);
  auto& levels = scene.resource<LodLevels>();
  levels.update(scene.resource<Jobs>());
  for (const Entity entity : levels.changed()) {
    review_cases(scene, entity);
  }
  SPRAWL_TRY(take_scene(camera, 1.0F));
  return renderer_->load_view(camera);
}

Frame Screen::frame(const Camera& camera, float tick_fraction) const {
  constexpr Vec3 between_headlamps{0.0F, 0.6F, -2.2F};  // Metres, on the car.
  constexpr Vec2 half_car{0.9F, 2.2F};
  const Scene& scene = session_->simulation().scene();
  const Pose car = scene.transforms().between_ticks(session_->car(), tick_fraction);
  return {.camera = camera,
          .hour = hour_,
          .seconds = (static_cast<double>(session_->ticks()) + tick_fraction) / ticks_per_second,
          .overlay = &canvas_.overlay(),
          .headlamps = {scene.origin() + DVec3(car.apply(between_headlamps)), car.forward()},
          .contact_shadow = {scene.origin() + DVec3(car.position), car.rotation,
                             debug_.hidden.has(Kind::vehicle) ? Vec2() : half_car},
          .lines = lines_};
}

void Screen::note_frame() {
  Drawing& drawing = *session_->drawing;
  drawing.last_frame = renderer_->statistics();
  drawing.most_triangles = std::max(drawing.most_triangles, drawing.last_frame.triangles);
}

Result<> Screen::draw(const Camera& camera, float tick_fraction, const HudChoices& hud,
                      double frame_seconds) {
  const Simulation& simulation = session_->simulation();
  const Vec2 size = renderer_->size();
  canvas_.clear();
  draw_credits(canvas_, size, session_->world()->info().credits);
  draw_dials(canvas_, size, session_->vehicle(),
             simulation.autopilot(session_->player()) != nullptr);
  draw_help(canvas_, size, hud.help && !hud.timings, hud.free_camera);
  draw_debug_choices(canvas_, size, debug_);
  if (hud.timings) {
    std::vector<Timing> systems;
    for (const SystemTime& system : simulation.scene().system_times()) {
      systems.push_back({system.name, static_cast<float>(system.seconds * 1000.0)});
    }
    timing_panel_.draw(canvas_, static_cast<float>(frame_seconds * 1000.0), systems,
                       renderer_->statistics());
  }
  draw_notice(canvas_, size, hud.notice);
  SPRAWL_TRY(take_scene(camera, tick_fraction));
  SPRAWL_TRY(renderer_->draw(frame(camera, tick_fraction)));
  note_frame();
  ++session_->drawing->frames;
  session_->drawing->seconds += frame_seconds;
  return {};
}

Result<> Screen::save_picture(const Camera& camera, const Path& path) {
  SPRAWL_TRY(load_view(camera));
  canvas_.clear();
  draw_credits(canvas_, renderer_->size(), session_->world()->info().credits);
  const Result<Picture> picture = renderer_->capture(frame(camera, 1.0F));
  SPRAWL_TRY(picture);
  note_frame();
  return write_png(path, *picture);
}

}  // namespace sprawl
