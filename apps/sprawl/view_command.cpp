// `sprawl view`: its flags, and the choice between a window and a screenshot.
#include <CLI/CLI.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "numbers.hpp"
#include "platform/window.hpp"
#include "view/view_window.hpp"

namespace sprawl {
namespace {

struct ViewOptions {
  std::string asset;
  std::string screenshot;
  IVec2 size{960, 720};
  std::string clip;
  std::optional<float> seconds;
  bool json = false;
};

/// A window plays the first clip, but a screenshot shows the rest pose unless it is given a time.
Result<std::string> choose_clip(const ViewOptions& options, const std::vector<std::string>& clips) {
  if (options.clip.empty()) {
    const bool plays = options.screenshot.empty() || options.seconds;
    return plays && !clips.empty() ? clips.front() : "";
  }
  if (clips.empty()) {
    return fail("{}: it has no clips", options.asset);
  }
  if (!std::ranges::contains(clips, options.clip)) {
    return fail("{}: there is no clip '{}'; it has '{}'", options.asset, options.clip,
                fmt::join(clips, "', '"));
  }
  return options.clip;
}

Result<> take_screenshot(const std::shared_ptr<const CookedAsset>& asset,
                         const ViewOptions& options, const std::string& clip) {
  const Result<std::unique_ptr<ViewStage>> stage = ViewStage::open(asset, options.size, nullptr);
  SPRAWL_TRY(stage);
  SPRAWL_TRY((*stage)->pose(clip, options.seconds.value_or(0.0F)));
  Renderer& renderer = (*stage)->renderer();
  const Frame frame = (*stage)->frame({});
  SPRAWL_TRY(renderer.load_view(frame.camera));
  const Result<Picture> picture = renderer.capture(frame);
  SPRAWL_TRY(picture);
  SPRAWL_TRY(write_png(options.screenshot, *picture));
  const RenderStatistics& drawn = renderer.statistics();
  const nlohmann::json summary{{"screenshot", options.screenshot},
                               {"clip", clip},
                               {"triangles", drawn.triangles - drawn.shadow_triangles},
                               {"draw_calls", drawn.draw_calls},
                               {"mesh_bytes", drawn.mesh_bytes},
                               {"texture_bytes", drawn.texture_bytes}};
  fmt::println("{}", options.json
                         ? summary.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
                         : fmt::format("Wrote {}", options.screenshot));
  return {};
}

Result<> view(const ViewOptions& options) {
  const Result<std::shared_ptr<const CookedAsset>> asset = CookedAsset::open(options.asset);
  SPRAWL_TRY(asset);
  const Result<std::string> clip = choose_clip(options, (*asset)->summary().clips);
  SPRAWL_TRY(clip);
  if (!options.screenshot.empty()) {
    return take_screenshot(*asset, options, *clip);
  }
  if (!has_display()) {
    return fail("there is no display to show {} on; --screenshot FILE.png needs none",
                options.asset);
  }
  return view_in_window("Sprawl: " + options.asset, *asset, options.size, *clip,
                        options.seconds.value_or(0.0F));
}

}  // namespace

Command add_view(CLI::App& program) {
  const auto options = std::make_shared<ViewOptions>();
  CLI::App& command = *program.add_subcommand("view", "Look at a model, and play its clips");
  command.add_option("asset", options->asset, "An imported model's folder, or a model file")
      ->required();
  CLI::Option* screenshot =
      command.add_option("--screenshot", options->screenshot, "Write a PNG, and open no window");
  const std::string size_help = fmt::format("Pixels, from 16 to {} a side", largest_picture_side);
  const auto take_size = [=](const std::string& text) {
    const std::vector<int> sides = numbers_in<int>(text, 'x', 2);
    options->size = sides.empty() ? IVec2() : IVec2(sides[0], sides[1]);
    if (!Bounds{IVec2(16), IVec2(largest_picture_side)}.contains(options->size)) {
      throw CLI::ValidationError("--size",
                                 fmt::format("'{}' will not do for WxH. {}", text, size_help));
    }
  };
  const auto take_time = [=](float seconds) {
    if (!std::isfinite(seconds) || seconds < 0.0F) {
      throw CLI::ValidationError("--time", "it must be zero or more seconds");
    }
    options->seconds = seconds;
  };
  command.add_option_function<std::string>("--size", take_size, size_help)->type_name("WxH");
  command.add_option("--clip", options->clip, "The clip to play")->type_name("NAME");
  command.add_option_function<float>("--time", take_time, "How far into the clip")
      ->type_name("SECONDS");
  command.add_flag("--json", options->json, "Print what was drawn as JSON")->needs(screenshot);
  return {&command, [options] { return view(*options); }};
}

}  // namespace sprawl
