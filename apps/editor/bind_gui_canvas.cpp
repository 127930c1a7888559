// Binds Dear ImGui's free drawing and its view of the devices, from which gizmos and graphs are
// made. Places are in points from the window's top left, and colours are 0xRRGGBBAA.
#include <imgui_internal.h>

#include "editor_module.hpp"
#include "gui_host.hpp"

namespace sprawl {
namespace {

/// Valid for one frame.
struct GuiPen {
  ImDrawList* list = nullptr;
};

ImGuiKey gui_key(const char* name) {
  const std::optional<Key> key = button_named<Key>(name);
  if (!key || GuiHost::code_of(*key) == ImGuiKey_None) {
    throw std::invalid_argument(fmt::format("the editors have no key '{}'", name));
  }
  return static_cast<ImGuiKey>(GuiHost::code_of(*key));
}

void trace(ImDrawList& list, const std::vector<Vec2>& points) {
  for (const Vec2& point : points) {
    list.PathLineTo(to_gui(point));
  }
}

void bind_pen(nb::module_& gui) {
  using Pen = const GuiPen&;
  using Point = const Vec2&;
  nb::class_<GuiPen>(gui, "Pen")
      .def("line",
           [](Pen pen, const std::vector<Vec2>& points, std::uint32_t colour, float width) {
             trace(*pen.list, points);
             pen.list->PathStroke(gui_colour(colour), width);
           })
      .def("fill",
           [](Pen pen, const std::vector<Vec2>& points, std::uint32_t colour) {
             trace(*pen.list, points);
             pen.list->PathFillConvex(gui_colour(colour));
           })
      .def("disc",
           [](Pen pen, Point centre, float radius, std::uint32_t colour) {
             pen.list->AddCircleFilled(to_gui(centre), radius, gui_colour(colour));
           })
      .def("box",
           [](Pen pen, Point first, Point last, std::uint32_t colour) {
             pen.list->AddRectFilled(to_gui(first), to_gui(last), gui_colour(colour), 3.0F);
           })
      .def("gradient",
           [](Pen pen, Point first, Point last, std::uint32_t left, std::uint32_t right) {
             pen.list->AddRectFilledMultiColor(to_gui(first), to_gui(last), gui_colour(left),
                                               gui_colour(right), gui_colour(right),
                                               gui_colour(left));
           })
      .def("text",
           [](Pen pen, Point corner, const char* text, std::uint32_t colour) {
             pen.list->AddText(to_gui(corner), gui_colour(colour), text);
           })
      .def("image",
           [](Pen pen, const GuiImage& image, Point first, Point last) {
             pen.list->AddImage(GuiHost::current().lend(image.bitmap), to_gui(first), to_gui(last));
           })
      .def("clip", [](Pen pen, Point first,
                      Point last) { pen.list->PushClipRect(to_gui(first), to_gui(last), true); })
      .def("unclip", [](Pen pen) { pen.list->PopClipRect(); });
  gui.def("panel_pen", [] { return GuiPen{ImGui::GetWindowDrawList()}; });
  gui.def("view_pen", [] { return GuiPen{ImGui::GetBackgroundDrawList()}; });
  gui.def("text_width", [](const char* text) { return ImGui::CalcTextSize(text).x; });
}

void bind_devices(nb::module_& gui) {
  gui.def("window_size", [] { return from_gui(ImGui::GetIO().DisplaySize); });
  gui.def("mouse", [] { return from_gui(ImGui::GetMousePos()); });
  gui.def("mouse_motion", [] { return from_gui(ImGui::GetIO().MouseDelta); });
  gui.def("wheel", [] { return ImGui::GetIO().MouseWheel; });
  gui.def("mouse_down", [](int button) { return ImGui::IsMouseDown(button); });
  gui.def("mouse_pressed", [](int button) { return ImGui::IsMouseClicked(button); });
  gui.def("mouse_double_clicked", [] { return ImGui::IsMouseDoubleClicked(0); });
  gui.def("key_down", [](const char* name) { return ImGui::IsKeyDown(gui_key(name)); });
  gui.def("key_pressed",
          [](const char* name) { return ImGui::IsKeyPressed(gui_key(name), false); });
  gui.def("wants_mouse", [] { return ImGui::GetIO().WantCaptureMouse; });
  gui.def("wants_keys", [] { return ImGui::GetIO().WantTextInput; });
  gui.def("any_active", &ImGui::IsAnyItemActive);
  gui.def("leave_field", [] { ImGui::ClearActiveID(); });
}

}  // namespace

void bind_gui_canvas(nb::module_& gui) {
  bind_pen(gui);
  bind_devices(gui);
}

}  // namespace sprawl
