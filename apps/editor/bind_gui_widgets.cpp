// Binds Dear ImGui's windows and widgets. One that edits a value gives the new one, or None.
#include <imgui_stdlib.h>

#include "editor_module.hpp"
#include "gui_host.hpp"

namespace sprawl {
namespace {

template <class Value>
std::optional<Value> if_edited(bool edited, Value& value) {
  return edited ? std::optional(std::move(value)) : std::nullopt;
}

void bind_containers(nb::module_& gui) {
  gui.def("begin_panel", [](const char* name, const Vec2& corner, const Vec2& size) {
    ImGui::SetNextWindowPos(to_gui(corner));
    ImGui::SetNextWindowSize(to_gui(size));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
  });
  gui.def("end_panel", &ImGui::End);
  gui.def("begin_child",
          [](const char* name, const Vec2& size) { ImGui::BeginChild(name, to_gui(size)); });
  gui.def("end_child", &ImGui::EndChild);
  gui.def("begin_menu_bar", &ImGui::BeginMainMenuBar);
  gui.def("end_menu_bar", &ImGui::EndMainMenuBar);
  gui.def("begin_menu", [](const char* name) { return ImGui::BeginMenu(name); });
  gui.def("end_menu", &ImGui::EndMenu);
  gui.def("open_popup", [](const char* name) { ImGui::OpenPopup(name); });
  gui.def("begin_popup", [](const char* name) { return ImGui::BeginPopup(name); });
  gui.def("begin_dialog", [](const char* name) {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), 0, {0.5F, 0.5F});
    return ImGui::BeginPopupModal(name, nullptr, ImGuiWindowFlags_AlwaysAutoResize);
  });
  gui.def("close_popup", &ImGui::CloseCurrentPopup);
  gui.def("end_popup", &ImGui::EndPopup);
  gui.def("begin_combo",
          [](const char* name, const char* shown) { return ImGui::BeginCombo(name, shown); });
  gui.def("end_combo", &ImGui::EndCombo);
  gui.def("push_id", [](const char* id) { ImGui::PushID(id); });
  gui.def("pop_id", &ImGui::PopID);
}

void bind_layout(nb::module_& gui) {
  gui.def("same_line", [](float x) { ImGui::SameLine(x); }, nb::arg("x") = 0.0F);
  gui.def("indent",
          [](float width) { width >= 0.0F ? ImGui::Indent(width) : ImGui::Unindent(-width); });
  gui.def("next_width", &ImGui::SetNextItemWidth);
  gui.def("room", [] { return from_gui(ImGui::GetContentRegionAvail()); });
  gui.def("cursor", [] { return from_gui(ImGui::GetCursorScreenPos()); });
  gui.def("would_show", [](const Vec2& size) { return ImGui::IsRectVisible(to_gui(size)); });
  gui.def("space", [](const Vec2& size) { ImGui::Dummy(to_gui(size)); });
  gui.def("separator", &ImGui::Separator);
  gui.def("focus_next", [] { ImGui::SetKeyboardFocusHere(); });
  gui.def("has_just_opened", &ImGui::IsWindowAppearing);
  gui.def("item_box", [] {
    return std::pair(from_gui(ImGui::GetItemRectMin()), from_gui(ImGui::GetItemRectMax()));
  });
  gui.def("item_hovered", [] { return ImGui::IsItemHovered(); });
  gui.def("item_active", &ImGui::IsItemActive);
  gui.def("item_finished", &ImGui::IsItemDeactivatedAfterEdit);
  gui.def("tooltip", [](const char* text) { ImGui::SetItemTooltip("%s", text); });
}

void bind_plain_widgets(nb::module_& gui) {
  gui.def("text", [](const char* text, std::uint32_t colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, gui_colour(colour));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
  });
  gui.def("label", [](const char* text, std::uint32_t colour) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(gui_colour(colour)), "%s", text);
  });
  gui.def("heading", &ImGui::SeparatorText);
  gui.def("section", [](const char* name, bool closable) {
    bool kept = true;
    const bool open =
        ImGui::CollapsingHeader(name, closable ? &kept : nullptr, ImGuiTreeNodeFlags_DefaultOpen);
    return std::pair(open, !kept);
  });
  gui.def(
      "button",
      [](const char* name, bool lit, float width) {
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        ImGui::PushStyleColor(
            ImGuiCol_ButtonHovered,
            ImGui::GetColorU32(lit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
        const bool pressed = ImGui::Button(name, {width, 0.0F});
        ImGui::PopStyleColor(2);
        return pressed;
      },
      nb::arg("name"), nb::arg("lit") = false, nb::arg("width") = 0.0F);
  gui.def("area", [](const char* name, const Vec2& size) {
    return ImGui::InvisibleButton(name, to_gui(glm::max(size, 1.0F)));
  });
  gui.def("row", [](const char* name, bool chosen) { return ImGui::Selectable(name, chosen); });
  gui.def("menu_item", [](const char* name, const char* shortcut, bool ticked, bool enabled) {
    return ImGui::MenuItem(name, shortcut, ticked, enabled);
  });
}

void bind_value_widgets(nb::module_& gui) {
  gui.def("checkbox", [](const char* name, bool value) {
    return if_edited(ImGui::Checkbox(name, &value), value);
  });
  gui.def("numbers", [](const char* name, std::vector<double> values, float speed, double least,
                        double most, const char* format) {
    const bool edited = ImGui::DragScalarN(
        name, ImGuiDataType_Double, values.data(), static_cast<int>(values.size()), speed, &least,
        &most, format, ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    return if_edited(edited, values);
  });
  gui.def("whole",
          [](const char* name, int value, float speed, int least, int most, const char* format) {
            return if_edited(ImGui::DragInt(name, &value, speed, least, most, format,
                                            ImGuiSliderFlags_AlwaysClamp),
                             value);
          });
  gui.def("slider", [](const char* name, float value, float least, float most, const char* format) {
    return if_edited(
        ImGui::SliderFloat(name, &value, least, most, format, ImGuiSliderFlags_AlwaysClamp), value);
  });
  gui.def("typed", [](const char* name, std::string value, const char* hint) {
    return if_edited(
        ImGui::InputTextWithHint(name, hint, &value, ImGuiInputTextFlags_AutoSelectAll), value);
  });
  gui.def("colour", [](const char* name, Vec4 value, bool with_alpha) {
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_DisplayHex | (with_alpha ? 0 : ImGuiColorEditFlags_NoAlpha);
    return if_edited(ImGui::ColorEdit4(name, &value.x, flags), value);
  });
}

}  // namespace

void bind_gui_widgets(nb::module_& gui) {
  bind_containers(gui);
  bind_layout(gui);
  bind_plain_widgets(gui);
  bind_value_widgets(gui);
}

}  // namespace sprawl
