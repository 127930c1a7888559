// What the files that bind the editors' parts share.
#pragma once

#include <imgui.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "render/overlay.hpp"
#include "script/binding.hpp"

namespace sprawl {

/// A bitmap as Python holds it.
struct GuiImage {
  std::shared_ptr<const Bitmap> bitmap;
};

inline ImVec2 to_gui(const Vec2& point) {
  return {point.x, point.y};
}
inline Vec2 from_gui(const ImVec2& point) {
  return {point.x, point.y};
}
/// From 0xRRGGBBAA.
inline ImU32 gui_colour(std::uint32_t colour) {
  return std::byteswap(colour);
}

void bind_gui_widgets(nb::module_& gui);
void bind_gui_canvas(nb::module_& gui);
void bind_views(nb::module_& module);
void bind_facts(nb::module_& module);

}  // namespace sprawl
