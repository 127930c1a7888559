// The program that makes and cooks worlds. `sprawl` hands it those commands unchanged.
#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "core/log.hpp"
#include "core/process.hpp"

namespace sprawl {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

void add_common_options(CLI::App& command, ToolSettings& settings) {
  command.add_flag("--json", settings.json, "Report as one JSON object");
  command.add_option("--threads", settings.threads, "Threads to use; one per core by default")
      ->check(CLI::Range(1, 256));
}

void add_output_options(CLI::App& command, ToolSettings& settings) {
  command.add_option("-o,--output", settings.world, "The folder to make")
      ->type_name("WORLD")
      ->required()
      ->check([](const std::string& path) { return path.empty() ? "needs a name" : ""; });
  command.add_flag("--force", settings.force, "Replace a world that is already there");
  add_common_options(command, settings);
}

Rect bounds_from(const std::vector<double>& degrees) {
  const Rect box{{degrees[0], degrees[1]}, {degrees[2], degrees[3]}};
  const Rect earth{{-180.0, -90.0}, {180.0, 90.0}};
  const bool across_date_line = box.min.x > 90.0 && box.max.x < -90.0;
  if (!earth.contains(box.min) || !earth.contains(box.max) || box.min.y >= box.max.y ||
      (box.min.x >= box.max.x && !across_date_line)) {
    throw CLI::ValidationError("--bounds", "must be WEST,SOUTH,EAST,NORTH, in degrees");
  }
  return box;
}

/// Adds a flag that takes `count` numbers with commas between them.
CLI::Option* add_numbers_option(CLI::App& command, const std::string& name, int count,
                                const std::string& help,
                                const std::function<void(const std::vector<double>&)>& take) {
  return command.add_option_function<std::vector<double>>(name, take, help)
      ->delimiter(',')
      ->expected(count)
      ->allow_extra_args(false);
}

CLI::Option* add_bounds_option(CLI::App& command, std::optional<Rect>& bounds,
                               std::string_view otherwise) {
  return add_numbers_option(
             command, "--bounds", 4,
             fmt::format("WEST,SOUTH,EAST,NORTH in degrees; {} by default", otherwise),
             [&](const auto& degrees) { bounds = bounds_from(degrees); })
      ->type_name("DEGREES");
}

void add_terrain_options(CLI::App& command, HeightmapSettings& terrain) {
  command.add_option("FILE", terrain.file, "16-bit .png, .r16, GeoTIFF or SRTM")->required();
  CLI::Option* extent =
      add_numbers_option(command, "--extent", 1, "From the first sample to the last",
                         [&](const auto& metres) { terrain.extent = metres[0]; })
          ->type_name("METRES");
  add_numbers_option(command, "--heights", 2, "MIN,MAX: the heights of black and of white",
                     [&](const auto& metres) {
                       if (!(metres[0] < metres[1] && std::isfinite(metres[1] - metres[0]))) {
                         throw CLI::ValidationError("--heights",
                                                    "must be MIN,MAX, the lower first");
                       }
                       terrain.heights = DVec2(metres[0], metres[1]);
                     })
      ->type_name("METRES");
  add_bounds_option(command, terrain.bounds, "the whole file")->excludes(extent);
}

void add_model_options(CLI::App& command, ModelImport& import, ToolSettings& settings) {
  command.add_option("FILE", import.file, ".gltf, .glb, .dae, .fbx or .obj")->required();
  const auto add_setting = [&](const std::string& name, const std::string& help) {
    std::string flag = "--" + name;
    std::ranges::replace(flag, '_', '-');
    return command.add_option_function<std::string>(
        flag, [&import, name](const std::string& value) { import.settings[name] = value; }, help);
  };
  add_setting("scale", "Multiplies the file's lengths")->check(CLI::Range(1e-6, 1e6));
  add_setting("up", "The axis that is up")->check(CLI::IsMember({"y", "z"}));
  add_setting("facing", "Where its front points; it is turned to face -z")
      ->check(CLI::IsMember({"-z", "+z", "-x", "+x"}));
  add_setting("collision", "auto is mesh, or none if it has a rig")
      ->check(CLI::IsMember({"auto", "none", "box", "hull", "mesh"}));
  add_setting("rig", "false drops skins and clips, and keeps the nodes")
      ->check(CLI::IsMember({"true", "false"}));
  add_setting("lods", "Make levels of detail")->check(CLI::IsMember({"true", "false"}));
  add_setting("texture_size", "The longest side of a texture")->check(CLI::Range(4, 8192));
  add_output_options(command, settings);
  command.get_option("--output")->type_name("ASSET");
  command.get_option("--force")->description("Replace an asset's model, and keep its settings");
}

void add_import_options(CLI::App& command, ImportSettings& import) {
  command.add_option("FILE", import.file, ".osm, .osm.pbf, .osm.gz or .osm.bz2")->required();
  command.add_option("--elevation", import.elevation, "SRTM or GeoTIFF; repeat for several tiles")
      ->type_name("FILE")
      ->allow_extra_args(false);
  add_bounds_option(command, import.bounds, "the built-up area");
  command
      .add_option_function<std::string>(
          "--driving-side",
          [&](const std::string& side) {
            import.driving_side = side == "left" ? DrivingSide::left : DrivingSide::right;
          },
          "Found from the map by default")
      ->check(CLI::IsMember({"left", "right"}));
}

int run(int argument_count, char** arguments) {
  ToolSettings settings;
  CLI::App program("Makes and cooks Sprawl's worlds.", "sprawl");
  program.require_subcommand(1);

  GenerateSettings city;
  CLI::App& generate = *program.add_subcommand("generate", "Make a city from a seed");
  generate.add_option("--km", city.kilometres, "The side of the square that the city fills")
      ->capture_default_str()
      ->check([](const std::string& text) {  // CLI11 would read 1,5 as 15.
        return text.contains(',') ? "takes a decimal point, not a comma" : "";
      });
  generate.add_option("--seed", city.seed, "Picks the city")->capture_default_str();
  generate.add_flag("--empty", city.empty, "Make flat, bare land instead");
  add_output_options(generate, settings);

  ImportSettings map;
  CLI::App& import = *program.add_subcommand("import", "Bring in a map, a heightmap or a model");
  CLI::App& import_map = *import.require_subcommand(1)->add_subcommand(
      "map", "Make a world from an OpenStreetMap file");
  add_import_options(import_map, map);
  add_output_options(import_map, settings);

  HeightmapSettings terrain;
  CLI::App& import_terrain = *import.add_subcommand("terrain", "Make a world from a heightmap");
  add_terrain_options(import_terrain, terrain);
  add_output_options(import_terrain, settings);

  ModelImport model;
  CLI::App& import_model = *import.add_subcommand("model", "Make an asset from a model file");
  add_model_options(import_model, model, settings);

  CLI::App& cook =
      *program.add_subcommand("cook", "Bring a world's or an asset's cache up to date");
  cook.add_option("FOLDER", settings.world, "The world or the asset")->required();
  cook.add_option("--cache", settings.cache)->group("");      // For `CookedAsset`.
  cook.add_option("--request", settings.request)->group("");  // For `cook_layer`.
  cook.add_flag("--quiet", settings.quiet)->group("");        // For `cook_quietly`.
  add_common_options(cook, settings);

  CLI::App& bake =
      *program.add_subcommand("bake", "Work out what a world's buildings hide from its streets");
  bake.add_option("WORLD", settings.world, "The world's folder")->required();
  add_common_options(bake, settings);

  std::string expanded;
  CLI::App& expand =
      *program.add_subcommand("expand", "Print a prefab, a model or a sector as plain XML");
  expand.add_option("WORLD", settings.world, "The world's folder")->required();
  expand.add_option("NAME", expanded,
                    "A prefab, or a file of the world; by default, all components");
  add_common_options(expand, settings);

  try {
    program.parse(argument_count, arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : exit_usage;
  }
  const Result<> outcome = generate.parsed()         ? run_generate(city, settings)
                           : import_map.parsed()     ? run_import_map(map, settings)
                           : import_model.parsed()   ? run_import_model(model, settings)
                           : import_terrain.parsed() ? run_import_terrain(terrain, settings)
                           : bake.parsed()           ? run_bake(settings)
                           : expand.parsed()         ? run_expand(expanded, settings)
                                                     : run_cook(settings);
  if (!outcome) {
    if (!settings.quiet) {
      log_line(LogLevel::error, outcome.error().message);
    }
    if (settings.json) {
      print_json_error(outcome.error());
    }
  }
  return outcome ? 0 : exit_failure;
}

}  // namespace
}  // namespace sprawl

int main(int argument_count, char** arguments) {
  return sprawl::run_program([&] { return sprawl::run(argument_count, arguments); });
}
