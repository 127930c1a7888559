#include "ui/timing_panel.hpp"

namespace sprawl {
namespace {

constexpr float smoothing = 0.1F;  ///< The weight of the latest frame.
constexpr Vec2 panel_corner{10.0F, 10.0F};
constexpr float panel_width = 250.0F;
constexpr float margin = 8.0F;
constexpr float row_height = 14.0F;
constexpr Colour panel_colour{12, 16, 24, 190};
constexpr Colour bar_colour{90, 160, 230, 110};
constexpr Colour heading_colour = Colour::hex(0xFFD48A);

struct Row {
  std::string label;
  std::string value;
  float share = 0.0F;  ///< Of the frame.
  bool heading = false;
};

void draw_rows(Canvas& canvas, std::span<const Row> rows) {
  const float height = row_height * static_cast<float>(rows.size());
  canvas.panel(panel_corner, Vec2(panel_width, height) + 2 * margin, panel_colour);
  Vec2 pen = panel_corner + margin;
  for (const Row& row : rows) {
    canvas.panel(pen + Vec2(0, 1), {panel_width * std::min(row.share, 1.0F), row_height - 2},
                 bar_colour);
    TextStyle style{13, Typeface::monospaced, row.heading ? heading_colour : Colour(), {}, false};
    canvas.text(pen + Vec2(row.heading ? 0.0F : margin, 0.0F), row.label, style);
    style.anchor = {1.0F, 0.0F};
    canvas.text(pen + Vec2(panel_width, 0.0F), row.value, style);
    pen.y += row_height;
  }
}

}  // namespace

float TimingPanel::smoothed(const std::string& name, float milliseconds) {
  float& average = averages_.try_emplace(name, milliseconds).first->second;
  average += (milliseconds - average) * smoothing;
  return average;
}

void TimingPanel::draw(Canvas& canvas, float frame_milliseconds, std::span<const Timing> systems,
                       const RenderStatistics& rendering) {
  const float frame = std::max(smoothed("frame", frame_milliseconds), 0.001F);
  std::vector<Row> rows{{fmt::format("Frame, {:.0f} a second", 1000.0F / frame),
                         fmt::format("{:.2f} ms", frame), 0.0F, true}};
  const auto add_time = [&](const std::string& group, const Timing& timing) {
    const float time = smoothed(group + timing.name, timing.milliseconds);
    rows.push_back({timing.name, fmt::format("{:.2f} ms", time), time / frame});
  };
  add_time("frame", {"submit", rendering.submit_milliseconds});
  for (const auto& [group, timings] :
       {std::pair("Systems", systems), std::pair("GPU passes", std::span(rendering.passes))}) {
    rows.push_back({.label = group, .heading = true});
    for (const Timing& timing : timings) {
      add_time(group, timing);
    }
  }
  rows.push_back({.label = "Drawn", .heading = true});
  rows.push_back({"triangles", std::to_string(rendering.triangles)});
  rows.push_back({"instances", std::to_string(rendering.instances)});
  rows.push_back({"draw calls", std::to_string(rendering.draw_calls)});
  rows.push_back(
      {"meshes", fmt::format("{:.1f} MB", static_cast<double>(rendering.mesh_bytes) / 1e6)});
  rows.push_back(
      {"terrain", fmt::format("{:.1f} MB", static_cast<double>(rendering.terrain_bytes) / 1e6)});
  draw_rows(canvas, rows);
}

}  // namespace sprawl
