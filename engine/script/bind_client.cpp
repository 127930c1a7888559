// Binds a client, its screen and its window. python/sprawl checks what games pass to these.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/vector.h>

#include "client/client_window.hpp"
#include "client/sightings.hpp"
#include "game/game_folders.hpp"
#include "scene/scene.hpp"
#include "script/module.hpp"
#include "script/scripted_game.hpp"
#include "vehicles/handling.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

using namespace nb::literals;
using Names = std::vector<std::string>;

InputAction& action_of(Client& client, const std::string& name) {
  return *take<std::invalid_argument>(client.actions().find(name));
}

/// Those for which `wanted` holds.
template <class Test>
Names action_names(Client& client, Test wanted) {
  Names names;
  for (const InputAction& action : client.actions().all()) {
    if (wanted(action) && client.offers(action)) {
      names.push_back(action.name);
    }
  }
  return names;
}

Names controls_of(Client& client, const std::string& action) {
  Names names;
  for (const Control control : action_of(client, action).controls) {
    names.push_back(name_of(control));
  }
  return names;
}

void rebind(Client& client, const std::string& action, const Names& names) {
  std::vector<Control> controls;
  controls.reserve(names.size());
  for (const std::string& name : names) {
    controls.push_back(take<std::invalid_argument>(control_named(name)));
  }
  action_of(client, action).controls = std::move(controls);
}

void open_client(Client* client, ScriptedGame& scripted, std::uint32_t player,
                 std::shared_ptr<Interface> interface, bool speakers, const Path& recording) {
  const Game& game = scripted.game();
  std::shared_ptr<Audio> audio = take(Audio::open({.folders = {game.world_folder(), game.folder()},
                                                   .speakers = speakers,
                                                   .recording = recording,
                                                   .backend = game.plugins().sound_backend()}));
  new (client) Client(scripted.shared(), PlayerId{player}, std::move(interface), std::move(audio));
}

nb::tuple view_of(Client& client) {
  const Camera& view = client.place_camera();
  const Quat& turn = view.rotation;
  return nb::make_tuple(view.position, nb::make_tuple(turn.x, turn.y, turn.z, turn.w),
                        view.field_of_view);
}

nb::list sightings_of(Client& client, float radius) {
  nb::list sightings;
  for (const Sighting& seen : vehicles_near(client.game().simulation(), client.player(), radius)) {
    sightings.append(
        nb::make_tuple(seen.id, seen.position, seen.up, seen.is_player, std::string(seen.kind)));
  }
  return sightings;
}

nb::dict statistics_of(Client& client) {
  const Simulation& simulation = client.game().simulation();
  const Scene& scene = simulation.scene();
  const Player* player = scene.players().find(client.player());
  const Autopilot* autopilot = simulation.autopilot(client.player());
  const Entity body = client.body();
  const StreamStatistics streaming = simulation.streaming();
  nb::dict figures;
  figures["state_hash"] = fmt::format("{:016x}", scene.state_hash());
  figures["player"] = body != no_entity   ? scene.world_position(body)
                      : player != nullptr ? player->focus
                                          : client.camera().view().position;
  figures["metres_driven"] = std::round(client.metres_driven());
  figures["resets"] =
      body != no_entity && scene.has<Vehicle>(body) ? scene.get<Vehicle>(body).resets : 0;
  figures["times_stuck"] = autopilot != nullptr ? autopilot->times_stuck() : 0;
  figures["sectors_activated"] = streaming.activations;
  figures["sector_bytes"] = streaming.bytes;
  figures["stalls"] = streaming.stalls;
  return figures;
}

nb::dict drawing_of(const Screen& screen) {
  const Drawing& drawing = screen.drawing();
  const RenderStatistics& last = drawing.last_frame;
  nb::dict passes;
  nb::dict draw_calls;
  nb::dict triangles;
  for (const Timing& pass : last.passes) {
    passes[pass.name.c_str()] = std::round(pass.milliseconds * 100.0) / 100.0;
    draw_calls[pass.name.c_str()] = pass.draw_calls;
    triangles[pass.name.c_str()] = pass.triangles;
  }
  nb::dict figures;
  figures["device"] = drawing.device;
  figures["frames"] = drawing.frames;
  figures["seconds"] = drawing.seconds;
  figures["most_triangles"] = drawing.most_triangles;
  figures["triangles"] = last.triangles;
  figures["mesh_triangles"] = last.mesh_triangles;
  figures["terrain_triangles"] = last.terrain_triangles;
  figures["shadow_triangles"] = last.shadow_triangles;
  figures["detail"] = last.detail;
  figures["shaded_size"] = nb::make_tuple(last.shaded_size.x, last.shaded_size.y);
  figures["draw_calls"] = last.draw_calls;
  figures["mesh_bytes"] = last.mesh_bytes;
  figures["terrain_bytes"] = last.terrain_bytes;
  figures["device_bytes"] = last.device_bytes;
  figures["pass_ms"] = passes;
  figures["pass_draw_calls"] = draw_calls;
  figures["pass_triangles"] = triangles;
  const nb::dict counts;
  for (const Count& count : last.counts) {
    counts[count.name.c_str()] = count.number;
  }
  figures["counts"] = counts;
  figures["validation_errors"] = last.validation_errors;
  return figures;
}

void bind_actions(nb::class_<Client>& type) {
  type.def("load_actions", [](Client& client) { take(client.load_actions()); })
      .def("actions",
           [](Client& client) {
             return action_names(client, [](const InputAction&) { return true; });
           })
      .def("has_action",
           [](Client& client, const std::string& name) {
             return client.actions().find(name).has_value();
           })
      .def("all_pressed",
           [](Client& client) {
             return action_names(client, [](const InputAction& action) { return action.pressed; });
           })
      .def("held",
           [](Client& client, const std::string& name) { return action_of(client, name).held(); })
      .def("pressed",
           [](Client& client, const std::string& name) { return action_of(client, name).pressed; })
      .def("enable",
           [](Client& client, const std::string& name, bool enabled) {
             InputAction& action = action_of(client, name);
             action = enabled ? action : InputAction{action.name, action.controls};
             action.enabled = enabled;
           })
      .def("controls", controls_of)
      .def("rebind", rebind)
      .def("hold_only",
           [](Client& client, const Names& names) {
             take<std::invalid_argument>(client.hold_only(names));
           })
      .def("let_go", &Client::let_go)
      .def("start_autopilot", &Client::start_autopilot);
}

void bind_camera(nb::class_<Client>& type) {
  type.def("set_shot", [](Client& client, CameraMode mode, StableId subject, DVec3 eye,
                          DVec3 target) { client.camera().shot = {mode, subject, eye, target}; })
      .def("prefer_shot", [](Client& client, CameraMode mode, DVec3 eye,
                             DVec3 target) { client.camera().prefer(Shot{mode, 0, eye, target}); })
      .def(
          "set_field_of_view",
          [](Client& client, std::optional<float> radians) {
            client.camera().field_of_view = radians;
          },
          "radians"_a.none())
      .def("set_sight",
           [](Client& client, float zoom) {
             client.camera().shot = {.mode = CameraMode::sight, .zoom = zoom};
           })
      .def("look_along",
           [](Client& client, const Vec3& direction) {
             client.camera().look_along(client.game().simulation(), direction);
           })
      .def("camera_mode", [](Client& client) { return client.camera().mode(); })
      .def("place_camera", [](Client& client) { client.place_camera(); })
      .def("view", view_of);
}

void bind_screen(nb::module_& module) {
  nb::enum_<Quality>(module, "Quality")
      .value("software", Quality::software)
      .value("minimal", Quality::minimal)
      .value("medium", Quality::medium)
      .value("ultra", Quality::ultra);
  nb::class_<ScreenOptions>(module, "ScreenOptions")
      .def(
          "__init__",
          [](ScreenOptions* options, IVec2 size, std::optional<Quality> quality,
             std::optional<float> hour, std::uint32_t lines, std::uint32_t hidden, bool occlusion) {
            new (options) ScreenOptions{size, quality, hour, occlusion};
            options->debug.lines = lines;
            options->debug.hidden.bits = hidden;
          },
          "size"_a, "quality"_a.none(), "hour"_a.none(), "lines"_a, "hidden"_a,
          "occlusion"_a = true)
      .def_rw("flat_out", &ScreenOptions::flat_out);
  nb::class_<Screen>(module, "Screen")
      .def(
          "__init__",
          [](Screen* screen, Client& client, const ScreenOptions& options) {
            new (screen) Screen(client, options, nullptr);
          },
          nb::keep_alive<1, 2>())
      .def("quality", &Screen::quality)
      .def("set_quality", &Screen::set_quality)
      .def("take_edits", [](Screen& screen) { return take(screen.take_edits()); })
      .def("load_view", [](Screen& screen) { take(screen.load_view()); })
      .def("save_picture",
           [](Screen& screen, const Path& file, bool with_interface) {
             take(screen.save_picture(file, with_interface));
           })
      .def("draw", [](Screen& screen, double seconds) { take(screen.draw(seconds)); })
      .def("finish", [](Screen& screen) { take(screen.finish()); })
      .def("take_complaint", &Screen::take_complaint)
      .def("drawing", drawing_of);
}

void bind_window(nb::module_& module) {
  nb::class_<FrameStart>(module, "FrameStart")
      .def_ro("seconds", &FrameStart::seconds)
      .def_ro("ticks", &FrameStart::ticks)
      .def_ro("closing", &FrameStart::closing)
      .def_ro("typing", &FrameStart::typing)
      .def_prop_ro("touched",
                   [](const FrameStart& start) { return start.touched.transform(name_of); });
  nb::class_<ClientWindow>(module, "Window")
      .def(
          "__init__",
          [](ClientWindow* window, Client& client, const std::string& title,
             const ScreenOptions& options) {
            new (window) ClientWindow(client, take(Window::open(title, options.size)), options);
          },
          nb::keep_alive<1, 2>())
      .def_prop_ro("screen", &ClientWindow::screen)
      .def("begin_frame", &ClientWindow::begin_frame, nb::call_guard<nb::gil_scoped_release>())
      .def("end_frame", [](ClientWindow& window) { take(window.end_frame()); })
      .def("skip_time", &ClientWindow::skip_time)
      .def("step_aside", &ClientWindow::step_aside)
      .def("set_frame_limit", &ClientWindow::set_frame_limit)
      .def("key_label", [](const ClientWindow& window, const std::string& name) {
        const std::optional<Key> key = button_named<Key>(name);
        return key ? window.window().key_label(*key) : "";
      });
}

/// What `sprawl play` needs besides.
void bind_play(nb::module_& module) {
  module.attr("LARGEST_PICTURE_SIDE") = largest_picture_side;
  module.attr("DEBUG_LINES") = Names(debug_line_names.begin(), debug_line_names.end());
  module.attr("SECTOR_LISTS") = Names(sector_list_names.begin(), sector_list_names.end());
  module.def("has_display", has_display);
  module.def("city_game", [] { return built_in_game("city"); });
  module.def("folders_of_save", [](const Path& file) {
    const SavedFolders folders = take(saved_folders(file));
    const auto or_none = [](const Path& path) {
      return path.empty() ? nb::none() : nb::cast(path);
    };
    return nb::make_tuple(or_none(folders.game), or_none(folders.world));
  });
  module.def("check_control",
             [](const std::string& name) { take<std::invalid_argument>(control_named(name)); });
  module.def("replace_file",
             [](const Path& file, const std::string& text) { take(write_file(file, text)); });
}

}  // namespace

void bind_client(nb::module_& module) {
  nb::enum_<CameraMode>(module, "CameraMode")
      .value("chase", CameraMode::chase)
      .value("aerial", CameraMode::aerial)
      .value("follow", CameraMode::follow)
      .value("fixed", CameraMode::fixed)
      .value("free", CameraMode::free)
      .value("sight", CameraMode::sight);
  nb::class_<Client> type(module, "Client");
  type.def("__init__", open_client)
      .def_rw("paused", &Client::paused)
      .def_rw("pace", &Client::pace)
      .def_rw("fraction", &Client::fraction)
      .def_prop_ro("audio", [](const Client& client) { return client.audio(); })
      .def("finish_recording", [](Client& client) { take(client.audio()->finish()); })
      .def("before_tick", &Client::before_tick)
      .def("after_tick", &Client::after_tick)
      .def("generation", [](Client& client) { return client.game().generation(); })
      .def("catch_up", [](Client& client) { client.game().catch_up(); })
      .def("game_name", [](Client& client) { return client.game().file().name; })
      .def("world_name",
           [](Client& client) {
             return client.game().world() != nullptr ? client.game().world()->info().name : "";
           })
      .def("sightings", sightings_of)
      .def("statistics", statistics_of);
  bind_actions(type);
  bind_camera(type);
  bind_screen(module);
  bind_window(module);
  bind_play(module);
}

}  // namespace sprawl
