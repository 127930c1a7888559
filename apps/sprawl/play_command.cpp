// `sprawl play`: its flags, and the choice between a window and a run without one.
#include <CLI/CLI.hpp>

#include <ranges>

#include "commands.hpp"
#include "numbers.hpp"
#include "play/play.hpp"

namespace sprawl {
namespace {

constexpr int most_threads = 256;

bool read_place(const std::string& text, PlayOptions& options) {
  const std::vector<double> place = numbers_in<double>(text, ',', 2);
  if (!place.empty()) {
    options.start_near = DVec2(place[0], place[1]);
  }
  return !place.empty();
}

bool read_size(const std::string& text, PlayOptions& options) {
  const std::vector<int> sides = numbers_in<int>(text, 'x', 2);
  options.size = sides.empty() ? IVec2() : IVec2(sides[0], sides[1]);
  return Bounds{IVec2(16), IVec2(largest_picture_side)}.contains(options.size);
}

bool read_time(const std::string& text, PlayOptions& options) {
  const std::vector<unsigned> time = numbers_in<unsigned>(text, ':', 2);
  if (time.empty() || time[0] > 23 || time[1] > 59) {
    return false;
  }
  options.hour = static_cast<float>(time[0]) + static_cast<float>(time[1]) / 60.0F;
  return true;
}

bool read_quality(const std::string& text, PlayOptions& options) {
  constexpr std::array names{"software", "minimal", "medium", "ultra"};
  const auto* const found = std::ranges::find(names, text);
  options.quality = static_cast<Quality>(found - names.begin());
  return found != names.end();
}

bool read_camera(const std::string& text, PlayOptions& options) {
  if (text == "chase" || text == "aerial") {
    options.view = text == "chase" ? Viewpoint::chase : Viewpoint::aerial;
    return true;
  }
  const std::vector<double> both = numbers_in<double>(text, ',', 6);
  if (both.empty()) {
    return false;
  }
  options.view = Viewpoint::free;
  options.eye = {both[0], both[1], both[2]};
  options.target = {both[3], both[4], both[5]};
  return options.eye != options.target;
}

/// One bit for each of `names` in a list with commas. Nothing if it has another word, or none.
std::optional<std::uint32_t> named_bits(std::string_view text,
                                        std::span<const std::string_view> names) {
  std::uint32_t bits = 0;
  for (const auto word : std::views::split(text, ',')) {
    const auto found = std::ranges::find(names, std::string_view(word));
    if (found == names.end()) {
      return std::nullopt;
    }
    bits |= 1U << (found - names.begin());
  }
  return bits != 0 ? std::optional(bits) : std::nullopt;
}

bool read_debug(const std::string& text, PlayOptions& options) {
  options.debug.lines = named_bits(text, debug_line_names).value_or(0);
  return options.debug.lines != 0;
}

bool read_hidden(const std::string& text, PlayOptions& options) {
  options.debug.hidden.bits = named_bits(text, sector_list_names).value_or(0);
  return options.debug.hidden.bits != 0;
}

/// Adds a flag whose value has a form of its own.
void add_value(CLI::App& command, PlayOptions& options, const std::string& name,
               const std::string& form, const std::string& help,
               bool (*read)(const std::string&, PlayOptions&)) {
  const auto take = [=, &options](const std::string& text) {
    if (!read(text, options)) {
      throw CLI::ValidationError(name,
                                 fmt::format("'{}' will not do for {}. {}", text, form, help));
    }
  };
  command.add_option_function<std::string>(name, take, help)->type_name(form);
}

}  // namespace

Command add_play(CLI::App& program) {
  const auto options = std::make_shared<PlayOptions>();
  CLI::App& command = *program.add_subcommand("play", "Drive a car through a world");
  command.add_option("world", options->world, "A world's folder; by default, a generated city");
  CLI::Option* ticks =
      command.add_option("--ticks", options->ticks, "Stop after this many ticks, 60 to the second")
          ->check(CLI::NonNegativeNumber.description(""));
  command.add_flag("--headless", options->headless, "Run as fast as possible, with no window")
      ->needs(ticks);
  command.add_flag("--autopilot", options->autopilot, "Let the car tour the roads by itself");
  command.add_option("--seed", options->seed, "Picks the start and the autopilot's route");
  command.add_option("--threads", options->threads, "By default, one for each core")
      ->check(CLI::Range(1, most_threads));
  add_value(command, *options, "--at", "X,Z", "Start near this place, in metres", read_place);
  add_value(command, *options, "--camera", "VIEW",
            "chase, aerial, or X,Y,Z,X,Y,Z for an eye and its target", read_camera);
  add_value(command, *options, "--quality", "LEVEL", "software, minimal, medium or ultra",
            read_quality);
  add_value(command, *options, "--size", "WxH",
            fmt::format("Pixels, from 16 to {} a side", largest_picture_side), read_size);
  add_value(command, *options, "--time", "HH:MM", "The time of day", read_time);
  add_value(command, *options, "--debug", "A,B", "Draw any of bounds, axes, shapes and sectors",
            read_debug);
  add_value(command, *options, "--hide", "A,B",
            "Any of buildings, objects, vehicles, pedestrians and dummies", read_hidden);
  command
      .add_option("--fps", options->frames_per_second, "The most frames a second; 0 for no limit")
      ->check(CLI::Range(0, 1000));
  command.add_option("--load", options->load, "Go on from a saved game")->excludes("--at");
  command.add_option("--vehicle", options->vehicle, "The prefab to drive; by default, sedan")
      ->excludes("--load");
  command.add_option("--save", options->save, "Save the game at the end");
  command.add_option("--screenshot", options->screenshot, "Write the last frame as a PNG");
  CLI::Option* trace =
      command.add_option("--trace", options->trace, "Write vehicles' positions as JSON lines");
  command.add_option("--trace-every", options->trace_every, "Ticks between the trace's lines")
      ->check(CLI::Range(1, 1'000'000'000).description(""))
      ->needs(trace);
  command.add_flag("--json", options->json, "Print the summary as JSON");
  return {&command, [options] { return play(*options); }};
}

}  // namespace sprawl
