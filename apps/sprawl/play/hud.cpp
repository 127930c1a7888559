#include "play/hud.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace sprawl {
namespace {

constexpr Colour backing{14, 18, 24, 150};
constexpr Colour faint{255, 255, 255, 60};
constexpr Colour quiet = Colour::hex(0xD5DBE3);
constexpr Colour accent = Colour::hex(0xFFC24A);

struct KeyHelp {
  std::string_view keys;
  std::string_view action;
};
constexpr std::array driving_keys{
    KeyHelp{"W A S D", "Drive; S brakes, then reverses"},
    KeyHelp{"Space", "Handbrake"},
    KeyHelp{"B", "Look back"},
    KeyHelp{"R", "Back on the road"},
    KeyHelp{"P", "Autopilot"},
    KeyHelp{"C", "Chase, aerial or free camera"},
    KeyHelp{"F3", "Timings"},
    KeyHelp{"F4", "Bounds, axes, shapes, sectors"},
    KeyHelp{"F5 - F9", "Hide a sector list"},
    KeyHelp{"F1", "Hide this"},
    KeyHelp{"Esc", "Quit"},
};
constexpr std::array flying_keys{
    KeyHelp{"W A S D", "Fly"},
    KeyHelp{"Q  E", "Down, up"},
    KeyHelp{"Mouse", "Look; the arrows do too"},
    KeyHelp{"Shift", "Faster; the wheel sets the pace"},
    KeyHelp{"C", "Back to the car"},
    KeyHelp{"F1", "Hide this"},
};

/// Sizes here are pixels of a picture 720 high. Small pictures keep their text readable.
float scale_of(Vec2 size) {
  return std::clamp(size.y / 720.0F, 0.8F, 3.0F);
}

int scaled(int pixels, Vec2 size) {
  return static_cast<int>(std::lround(static_cast<float>(pixels) * scale_of(size)));
}

}  // namespace

void draw_credits(Canvas& canvas, Vec2 size, std::span<const std::string> credits) {
  const TextStyle style{.size = scaled(13, size), .anchor = {1.0F, 1.0F}};
  Vec2 corner = size - Vec2(8.0F, 5.0F) * scale_of(size);
  for (const std::string& credit : credits | std::views::reverse) {
    corner.y -= canvas.text(corner, credit, style).y;
  }
}

void draw_dials(Canvas& canvas, Vec2 size, const Vehicle& vehicle, bool autopilot) {
  constexpr Vec2 panel{176.0F, 80.0F};
  constexpr Vec2 rev_bar{148.0F, 4.0F};
  constexpr float full_bar_rpm = 7000.0F;
  const float scale = scale_of(size);
  const Vec2 corner = Vec2(size.x, 0.0F) + Vec2(-panel.x - 16.0F, 16.0F) * scale;
  const auto at = [&](float x, float y) { return corner + Vec2(x, y) * scale; };
  const auto style = [&](int pixels, Colour colour, float anchor) {
    return TextStyle{scaled(pixels, size), Typeface::bold, colour, {anchor, 1.0F}, false};
  };
  canvas.panel(corner, panel * scale, backing);
  const std::string gear = vehicle.gear > 0   ? std::to_string(vehicle.gear)
                           : vehicle.gear < 0 ? "R"
                                              : "N";
  canvas.text(at(14.0F, 54.0F), gear, style(26, accent, 0.0F));
  canvas.text(at(122.0F, 58.0F), fmt::format("{:.0f}", std::abs(vehicle.speed) * 3.6F),
              style(44, {}, 1.0F));
  canvas.text(at(128.0F, 52.0F), "km/h", style(14, quiet, 0.0F));
  canvas.panel(at(14.0F, 64.0F), rev_bar * scale, faint);
  const float revs = std::min(1.0F, vehicle.rpm / full_bar_rpm);
  canvas.panel(at(14.0F, 64.0F), rev_bar * Vec2(revs, 1.0F) * scale, accent);
  if (autopilot) {
    canvas.panel(at(0.0F, panel.y + 4.0F), Vec2(panel.x, 24.0F) * scale, backing);
    canvas.text(at(panel.x / 2.0F, panel.y + 24.0F), "Autopilot", style(14, accent, 0.5F));
  }
}

void draw_help(Canvas& canvas, Vec2 size, bool in_full, bool free_camera) {
  const float scale = scale_of(size);
  const Vec2 bottom_left = Vec2(0.0F, size.y) + Vec2(16.0F, -16.0F) * scale;
  if (!in_full) {
    canvas.text(bottom_left, "F1  Keys", {.size = scaled(14, size), .anchor = {0.0F, 1.0F}});
    return;
  }
  const auto rows = free_camera ? std::span<const KeyHelp>(flying_keys) : driving_keys;
  constexpr float row_height = 21.0F;
  const Vec2 panel = Vec2(320.0F, row_height * static_cast<float>(rows.size()) + 18.0F) * scale;
  const Vec2 corner = bottom_left - Vec2(0.0F, panel.y);
  canvas.panel(corner, panel, backing);
  Vec2 pen = corner + Vec2(14.0F, 11.0F) * scale;
  for (const auto& [keys, action] : rows) {
    canvas.text(pen, keys, {scaled(14, size), Typeface::bold, accent, {}, false});
    canvas.text(pen + Vec2(76.0F * scale, 0.0F), action,
                {.size = scaled(14, size), .shadow = false});
    pen.y += row_height * scale;
  }
}

void draw_debug_choices(Canvas& canvas, Vec2 size, const DebugChoices& choices) {
  Vec2 pen(size.x - 16.0F, 12.0F);
  const auto list = [&](std::string line, std::uint32_t bits,
                        std::span<const std::string_view> names) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if ((bits >> index & 1U) != 0) {
        line += fmt::format(" {}", names[index]);
      }
    }
    if (bits != 0) {
      pen.y += canvas.text(pen, line, {.size = scaled(14, size), .anchor = {1.0F, 0.0F}}).y;
    }
  };
  list("Outlined:", choices.lines, debug_line_names);
  list("Hidden:", choices.hidden.bits, sector_list_names);
}

}  // namespace sprawl
