#include "play/screen.hpp"

#include "play/hud.hpp"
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
  return Screen(session, std::move(*renderer), std::move(*canvas), options.hour);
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
          .contact_shadow = {scene.origin() + DVec3(car.position), car.rotation, half_car}};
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
  if (hud.timings) {
    std::vector<Timing> systems;
    for (const SystemTime& system : simulation.scene().system_times()) {
      systems.push_back({system.name, static_cast<float>(system.seconds * 1000.0)});
    }
    timing_panel_.draw(canvas_, static_cast<float>(frame_seconds * 1000.0), systems,
                       renderer_->statistics());
  }
  SPRAWL_TRY(renderer_->take_changes(session_->simulation().scene(), tick_fraction));
  SPRAWL_TRY(renderer_->draw(frame(camera, tick_fraction)));
  note_frame();
  ++session_->drawing->frames;
  session_->drawing->seconds += frame_seconds;
  return {};
}

Result<> Screen::save_picture(const Camera& camera, const Path& path) {
  SPRAWL_TRY(renderer_->take_changes(session_->simulation().scene()));
  SPRAWL_TRY(load_view(camera));
  canvas_.clear();
  draw_credits(canvas_, renderer_->size(), session_->world()->info().credits);
  const Result<Picture> picture = renderer_->capture(frame(camera, 1.0F));
  SPRAWL_TRY(picture);
  note_frame();
  return write_png(path, *picture);
}

}  // namespace sprawl
