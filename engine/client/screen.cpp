#include "client/screen.hpp"

#include "client/captions.hpp"
#include "client/effect_player.hpp"
#include "client/sightings.hpp"
#include "core/file_watch.hpp"
#include "population/time_of_day.hpp"
#include "render/game_shaders.hpp"
#include "render/quality_file.hpp"
#include "scene/cases.hpp"
#include "scene/lod.hpp"
#include "scene/scene.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

void Screen::take_debug_keys(const Buttons<Key>& keys) {
  constexpr std::uint32_t all = (1U << debug_line_names.size()) - 1;
  DebugChoices& debug = options_.debug;
  shows_timings_ ^= keys.pressed(Key::f3);
  if (keys.pressed(Key::f4)) {  // Each by itself, then all, then none.
    const std::uint32_t next = std::bit_ceil(debug.lines + 1);
    debug.lines = debug.lines == all ? 0 : std::min(next, all);
  }
  constexpr std::array<Key, kind_count> list_keys{Key::f5, Key::f6, Key::f7, Key::f8, Key::f9};
  for (int kind = 0; kind < kind_count; ++kind) {
    debug.hidden.bits ^= keys.pressed(list_keys[kind]) ? 1U << kind : 0U;
  }
}

void Screen::set_quality(Quality quality) {
  if (std::exchange(options_.quality, quality) != quality) {
    renderer_.reset();
    generation_.reset();
  }
}

Result<bool> Screen::take_edits() {
  const std::vector<Path> folders{client_.game().world_folder(), client_.game().folder()};
  if (shaders_ == nullptr) {
    shaders_ = std::make_shared<GameShaders>(folders);
  }
  std::uint64_t revision = 0;
  for (const Path& folder : folders) {
    revision = hash_pair(revision, folder.empty() ? 0 : revision_of(folder / "quality.xml"));
  }
  if (std::exchange(levels_revision_, revision) == revision) {
    return shaders_->refresh();
  }
  const Result<QualityLevels> levels = read_quality_levels(folders);
  SPRAWL_TRY(levels);
  levels_ = *levels;
  renderer_.reset();
  generation_.reset();
  return shaders_->refresh().transform([](bool /*edited*/) { return true; });
}

bool Screen::is_stale() const {
  return generation_ != client_.game().generation();
}

Result<> Screen::attach() {
  const Game& game = client_.game();
  if (game.world() == nullptr) {
    return fail("there is no world to draw");
  }
  if (renderer_ == nullptr) {
    if (!levels_) {
      levels_revision_ = 0;
      SPRAWL_TRY(take_edits());
    }
    Result<std::unique_ptr<Renderer>> renderer = Renderer::create({.window = window_,
                                                                   .size = options_.size,
                                                                   .quality = options_.quality,
                                                                   .levels = levels_,
                                                                   .flat_out = options_.flat_out});
    SPRAWL_TRY(renderer);
    renderer_ = std::move(*renderer);
    options_.quality = renderer_->quality();
    drawing_.device = renderer_->device_name();
  }
  SPRAWL_TRY(renderer_->attach(game.world()));
  generation_ = game.generation();
  return {};
}

Result<> Screen::take_scene(const Camera& camera) {
  Simulation& simulation = client_.game().simulation();
  Scene& scene = simulation.scene();
  renderer_->set_viewer(scene, camera);
  const Result<> shaded = shaders_->take(scene);
  if (Result<> taken =
          renderer_->take_changes(scene, client_.fraction).and_then([&] { return shaded; });
      !taken) {
    if (window_ == nullptr) {
      return taken;
    }
    complaint_ = taken.error().message;
  }
  renderer_->hide(options_.debug.hidden, drawn_entities_of(scene, options_.debug.hidden));
  lines_ = debug_lines(simulation, camera.position, options_.debug);
  if (options_.debug.shows(DebugLines::occlusion) && client_.game().world()) {
    lines_.append_range(occlusion_lines(*client_.game().world(), camera.position));
  }
  return {};
}

Result<> Screen::load_view() {
  if (is_stale()) {
    SPRAWL_TRY(attach());
  }
  // Levels of detail follow the viewer with each tick, but here no tick comes first.
  const Camera& camera = client_.place_camera();
  Scene& scene = client_.game().simulation().scene();
  renderer_->set_viewer(scene, camera);
  auto& levels = scene.resource<LodLevels>();
  levels.update(scene.resource<Jobs>());
  for (const Entity entity : levels.changed()) {
    review_cases(scene, entity);
  }
  SPRAWL_TRY(take_scene(camera));
  return renderer_->load_view(camera);
}

Frame Screen::frame(const Camera& camera) const {
  const Scene& scene = client_.game().simulation().scene();
  Frame frame{
      .camera = camera,
      .hour = options_.hour.value_or(time_of_day(scene, client_.fraction).value_or(Frame().hour)),
      .seconds = scene.clock().seconds() + double{client_.fraction} / ticks_per_second,
      .overlay = &client_.interface().canvas().overlay(),
      .lines = lines_,
      .particles = &client_.effects().picture(camera, renderer_->size(),
                                              renderer_->settings().particles, client_.fraction),
      .shaders = shaders_.get(),
      .occlusion = options_.occlusion};
  const Entity body = client_.body();
  if (const VehiclePlan* plan = body != no_entity ? plan_of(scene, body) : nullptr) {
    const Pose car = chassis_pose(scene, body, client_.fraction);
    const auto& box = plan->settings.chassis.layout.bounds;
    const Vec3 middle{box.centre().x, 0.0F, box.centre().z};
    if (!options_.debug.hidden.has(Kind::vehicle)) {
      frame.contact_shadow = {scene.origin() + DVec3(car.apply(middle)), car.rotation,
                              from_above(box.size()) / 2.0F};
    }
  }
  return frame;
}

void Screen::paint(bool with_interface, bool complete) {
  client_.interface().canvas().clear();
  if (with_interface) {
    client_.interface().resize(renderer_->size());
    client_.paint(complete);
  }
  draw_credits(client_.interface().canvas(), renderer_->size(),
               client_.game().world()->info().credits);
}

void Screen::paint_timings(double frame_seconds) {
  std::vector<Timing> systems;
  for (const SystemTime& system : client_.game().simulation().scene().system_times()) {
    systems.push_back({system.name, static_cast<float>(system.seconds * 1000.0)});
  }
  timing_panel_.draw(client_.interface().canvas(), static_cast<float>(frame_seconds * 1000.0),
                     systems, renderer_->statistics());
}

void Screen::note_frame() {
  drawing_.last_frame = renderer_->statistics();
  drawing_.most_triangles = std::max(drawing_.most_triangles, drawing_.last_frame.triangles);
}

Result<> Screen::draw(double frame_seconds) {
  if (is_stale()) {
    SPRAWL_TRY(load_view());
  }
  const Camera& camera = client_.place_camera();
  paint(renderer_->size().x > 0, false);
  draw_debug_choices(client_.interface().canvas(), renderer_->size(), options_.debug);
  if (shows_timings_) {
    paint_timings(frame_seconds);
  }
  SPRAWL_TRY(take_scene(camera));
  SPRAWL_TRY(renderer_->draw(frame(camera)));
  note_frame();
  ++drawing_.frames;
  drawing_.seconds += frame_seconds;
  return {};
}

Result<> Screen::finish() {
  return renderer_ != nullptr ? renderer_->finish().transform([this] { note_frame(); })
                              : Result<>();
}

Result<Picture> Screen::capture(bool with_interface) {
  client_.fraction = 1.0F;
  SPRAWL_TRY(load_view());
  paint(with_interface, true);
  Result<Picture> picture = renderer_->capture(frame(client_.camera().view()));
  SPRAWL_TRY(picture);
  note_frame();
  return picture;
}

Result<> Screen::save_picture(const Path& path, bool with_interface) {
  return capture(with_interface).and_then([&](const Picture& picture) {
    return write_png(path, picture);
  });
}

}  // namespace sprawl
