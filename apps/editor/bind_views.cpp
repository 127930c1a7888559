// Binds what the editors show: the view, its world, an effect's preview and thumbnails.
#include "animation/animator.hpp"
#include "editor_module.hpp"
#include "editor_view.hpp"
#include "scene/cases.hpp"
#include "script/scripted_game.hpp"
#include "thumbnails.hpp"
#include "vehicles/cars.hpp"
#include "world/cooked_asset.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

using ViewClass = nb::class_<EditorView>;

Quat turn_from(const Vec4& parts) {
  return Quat::wxyz(parts.w, parts.x, parts.y, parts.z);
}

/// A world that another thread may read, whatever its game does meanwhile.
struct HeldArt {
  std::shared_ptr<const ArtSource> art;
};

void open_view(EditorView* self, const std::optional<std::string>& title, const Vec2& size,
               std::optional<Quality> quality) {
  std::unique_ptr<Window> window = title ? take(Window::open(*title, size)) : nullptr;
  std::unique_ptr<Renderer> renderer =
      take(Renderer::create({.window = window.get(), .size = size, .quality = quality}));
  new (self) EditorView(std::move(window), std::move(renderer));
}

void bind_frames(ViewClass& view) {
  view.def("__init__", open_view, nb::arg("title").none(), nb::arg("size"),
           nb::arg("quality").none())
      .def("show",
           [](EditorView& self, const ScriptedGame& game) { take(self.show(game.shared())); })
      .def("show_entities",
           [](EditorView& self, const ScriptedGame& game) {
             self.world().take_entities(game.game().world());
           })
      .def("look",
           [](EditorView& self, const DVec3& eye, const Vec4& turn, float nearest,
              const DVec3& focus, float hour, std::uint32_t lines) {
             self.outlook = {{.position = eye, .rotation = turn_from(turn), .nearest = nearest},
                             focus,
                             hour,
                             {.lines = lines}};
             self.outlook.debug.reach += static_cast<float>(glm::distance(eye, focus));
           })
      .def("begin_frame",
           [](EditorView& self, float scale, float seconds) {
             const InputState& input = self.begin_frame(scale, seconds);
             const std::vector<Path> dropped(std::from_range, input.dropped_files);
             return std::tuple(input.quit, dropped, !input.steps.empty());
           })
      .def(
          "end_frame",
          [](EditorView& self, const EffectPreview* effect, const std::optional<Path>& picture) {
            const nb::gil_scoped_release others_may_run;
            take(self.end_frame(effect, picture));
          },
          nb::arg("effect").none(), nb::arg("picture").none())
      .def("set_title",
           [](EditorView& self, const std::string& title) {
             if (self.window() != nullptr) {
               self.window()->set_title(title);
             }
           })
      .def("map", [](EditorView& self, const DVec2& least, const DVec2& most,
                     double metres_per_pixel, bool wait) {
        std::vector<std::tuple<GuiImage, DVec2, DVec2>> squares;
        for (auto& [square, bitmap] : self.map().covering({least, most}, metres_per_pixel, wait)) {
          const Rect area = square.area().grown(square.side() / map_square_texels);  // Its rim.
          squares.emplace_back(GuiImage{bitmap}, area.min, area.max);
        }
        return squares;
      });
}

/// Its position, rotation and scale, and the corners of its bounds in its own space.
nb::object shown(EditorView& self, StableId id) {
  Scene& scene = self.world().scene();
  const Entity root = scene.find(id);
  if (root == no_entity) {
    return nb::none();
  }
  const Pose& pose = scene.transforms().local(root);
  const Box bounds = self.world().bounds_of(root);
  return nb::make_tuple(scene.origin() + DVec3(pose.position),
                        Vec4(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w),
                        pose.scale, bounds.empty() ? Vec3() : bounds.min,
                        bounds.empty() ? Vec3() : bounds.max);
}

void bind_handling(ViewClass& view) {
  using Given = std::tuple<DVec3, Vec4, float>;
  view.def("shown", shown)
      .def("cast",
           [](EditorView& self, const DVec3& start, const Vec3& path, bool solid_entities,
              const std::vector<StableId>& ignored) {
             return self.world()
                 .cast(start, path, solid_entities, ignored)
                 .transform([&](const SurfaceHit& hit) {
                   return std::pair(self.world().scene().origin() + DVec3(hit.position),
                                    static_cast<int>(hit.kind));
                 });
           })
      .def("pick", [](EditorView& self, const DVec3& start,
                      const Vec3& direction) { return self.world().pick(start, direction); })
      .def("shift",
           [](EditorView& self, StableId id, const Given& from, const Given& to) {
             const auto pose = [&](const Given& given) {
               const auto& [position, turn, scale] = given;
               return Pose{Vec3(position - std::get<0>(from)), turn_from(turn), scale};
             };
             self.world().shift(id, std::get<0>(from), pose(from), pose(to));
           })
      .def("erase", [](EditorView& self, StableId id) { self.world().erase(id); });
}

/// Each wheel's hub in the entity's space, and its radius. Raises if it is no sound vehicle.
std::vector<std::pair<Vec3, float>> wheels_of(EditorView& self, StableId id) {
  Scene& scene = self.world().scene();
  std::vector<std::pair<Vec3, float>> wheels;
  if (const Entity root = scene.find(id); root != no_entity && scene.has<Vehicle>(root)) {
    const VehiclePlan plan = take(scene.resource<Cars>().plan(scene, root));
    const ChassisLayout& layout = plan.settings.chassis.layout;
    for (std::size_t wheel = 0; wheel < wheel_count; ++wheel) {
      wheels.emplace_back(plan.mount.apply(layout.hubs[wheel]), layout.radii[wheel]);
    }
  }
  return wheels;
}

void bind_model_preview(ViewClass& view) {
  view.def("wheels", wheels_of)
      .def("show_level",
           [](EditorView& self, StableId id, std::size_t level) {
             if (const Entity root = self.world().scene().find(id); root != no_entity) {
               take(self.show_level(root, level));
             }
           })
      .def("show_state",
           [](EditorView& self, StableId id, const std::string& state) {
             Scene& scene = self.world().scene();
             if (const Entity root = scene.find(id); root != no_entity && scene.has<Switch>(root) &&
                                                     scene.get<Switch>(root).state != state) {
               set_switch(scene, root, state);
             }
           })
      .def("show_clip", [](EditorView& self, StableId id, const std::string& clip, float seconds) {
        Scene& scene = self.world().scene();
        if (const Entity root = scene.find(id); root != no_entity && scene.has<Animator>(root)) {
          scene.edit<Animator>(root, [&](Animator& animator) {
            animator = {.rig = animator.rig,
                        .clip = clip,
                        .time = seconds,
                        .loop = false,
                        .playing = false};
          });
        }
      });
}

void bind_previews(nb::module_& module) {
  nb::class_<EffectPreview>(module, "EffectPreview")
      .def("__init__",
           [](EffectPreview* self, const Path& file, const DVec3& ground, float height, float speed,
              bool held, std::uint8_t over) {
             new (self) EffectPreview(take(read_effect(file)),
                                      {ground, height, speed, held, Underfoot{over}});
           })
      .def("seek", &EffectPreview::seek)
      .def("counts", &EffectPreview::counts);
  nb::class_<HeldArt>(module, "Art").def("__init__", [](HeldArt* self, const ScriptedGame& game) {
    new (self) HeldArt{game.game().world()};
  });
  const auto held = [](Bitmap&& bitmap) {
    return GuiImage{std::make_shared<const Bitmap>(std::move(bitmap))};
  };
  nb::class_<Thumbnails>(module, "Thumbnails")
      .def(nb::init<>())
      .def("of_prefab",
           [=](Thumbnails& self, const HeldArt& source, const std::string& prefab) {
             const nb::gil_scoped_release others_may_run;
             return held(take(self.draw(source.art, prefab)));
           })
      .def("of_effect",
           [=](Thumbnails& self, const HeldArt& source, const Path& file) {
             const nb::gil_scoped_release others_may_run;
             return held(take(self.draw_effect(source.art, file)));
           })
      .def("of_model", [=](Thumbnails& self, const Path& model) {
        const nb::gil_scoped_release others_may_run;
        const std::shared_ptr<const CookedAsset> asset = take(CookedAsset::open(model));
        return held(take(self.draw(asset, asset->name())));
      });
}

}  // namespace

void bind_views(nb::module_& module) {
  ViewClass view(module, "View");
  bind_frames(view);
  bind_handling(view);
  bind_model_preview(view);
  bind_previews(module);
}

}  // namespace sprawl
