#include "commands.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "bake/bake_world.hpp"
#include "cook/build_world.hpp"
#include "cook/cook_game.hpp"
#include "cook/expand_text.hpp"
#include "map/source.hpp"
#include "world/seal.hpp"

namespace sprawl {
namespace {

using Json = nlohmann::ordered_json;

void print_json(const Json& report) {
  fmt::print("{}\n", report.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// A slip in `-o` must not cost anybody a folder of other work.
Result<> check_replaceable(const Path& world) {
  std::error_code error;
  const bool vacant =
      !std::filesystem::exists(world, error) ||
      (std::filesystem::is_directory(world, error) && std::filesystem::is_empty(world, error));
  if (!vacant && !std::filesystem::exists(world / "world.xml", error)) {
    return fail("{}: already exists and is not a world, so not even --force replaces it",
                world.string());
  }
  return {};
}

Result<> check_unsealed(const Path& folder) {
  return seal_of(folder) ? fail("{}: is packaged, and has no source to cook", folder.string())
                         : Result<>();
}

/// Links into `next` whatever else the old world's folder holds, such as its git history.
Result<> keep_other_files(const Path& world, const Path& next) {
  using enum std::filesystem::copy_options;
  constexpr std::array replaced{"world.xml", "map", "heights", ".cache"};
  std::error_code error;
  for (const Path& entry : std::filesystem::directory_iterator(world, error)) {
    if (std::ranges::contains(replaced, entry.filename())) {
      continue;
    }
    const Path kept = next / entry.filename();
    for (const auto how : {create_hard_links, none}) {  // Not every file system has hard links.
      std::filesystem::remove_all(kept, error);
      std::filesystem::copy(entry, kept, recursive | copy_symlinks | how, error);
      if (!error) {
        break;
      }
    }
    if (error) {
      return fail("{}: cannot keep it: {}", entry.string(), error.message());
    }
  }
  return {};
}

void print_report(const WorldInfo& info, std::size_t buildings, std::size_t roads,
                  const ToolSettings& settings) {
  const DVec2 size = info.tiles.area().size() / 1000.0;
  if (settings.json) {
    Json skipped = Json::object();
    for (const Tally& tally : info.skipped) {
      skipped[tally.name] = tally.count;
    }
    print_json({{"world", settings.world.string()},
                {"size_km", {size.x, size.y}},
                {"buildings", buildings},
                {"roads", roads},
                {"skipped", skipped},
                {"credits", info.credits}});
    return;
  }
  fmt::print("{}: {:.1f} x {:.1f} km, {} buildings, {} roads\n", settings.world.string(), size.x,
             size.y, buildings, roads);
  for (const Tally& tally : info.skipped) {
    fmt::print("  skipped {}: {}\n", tally.name, tally.count);
  }
  for (const std::string& credit : info.credits) {
    fmt::print("  {}\n", credit);
  }
}

Result<> make_world(const std::function<Result<Map>(Jobs&)>& make_map,
                    const ToolSettings& settings) {
  SPRAWL_TRY(check_replaceable(settings.world));
  Result<StagedFolder> folder = StagedFolder::create(settings.world, settings.force);
  SPRAWL_TRY(folder);
  Jobs jobs(settings.threads);
  Result<Map> map = make_map(jobs);
  SPRAWL_TRY(map);
  const WorldInfo info = map->info;
  const std::size_t buildings = map->features.buildings.size();
  const std::size_t roads = map->features.roads.size();
  SPRAWL_TRY(build_world(std::move(*map), folder->path(), jobs));
  if (buildings > 0) {
    SPRAWL_TRY(bake_world(folder->path(), jobs));
  }
  if (std::error_code error; !settings.force && exists(settings.world / "world.xml", error)) {
    return fail("{}: has been made meanwhile; pass --force to replace it", settings.world.string());
  }
  SPRAWL_TRY(keep_other_files(settings.world, folder->path()));
  SPRAWL_TRY(folder->commit());
  print_report(info, buildings, roads, settings);
  return {};
}

}  // namespace

Result<> run_generate(const GenerateSettings& generate, const ToolSettings& settings) {
  return make_world([&](Jobs& jobs) { return generate_map(generate, jobs); }, settings);
}

Result<> run_import_map(const ImportSettings& import, const ToolSettings& settings) {
  ImportSettings again = import;
  if (const Result<WorldInfo> replaced = read_world_info(settings.world)) {
    again.replaced = *replaced;
  }
  return make_world([&](Jobs& jobs) { return import_map(again, jobs); }, settings);
}

Result<> run_import_terrain(const HeightmapSettings& terrain, const ToolSettings& settings) {
  return make_world([&](Jobs&) { return import_terrain(terrain); }, settings);
}

Result<> run_import_model(const ModelImport& import, const ToolSettings& settings) {
  Jobs jobs(settings.threads);
  const Result<ModelSummary> model = import_model(import, settings.world, settings.force, jobs);
  SPRAWL_TRY(model);
  const Vec3 size = model->bounds.size();
  if (settings.json) {
    print_json({{"asset", settings.world.string()},
                {"size", {size.x, size.y, size.z}},
                {"triangles", model->triangles},
                {"joints", model->joints},
                {"clips", model->clips},
                {"warnings", model->warnings}});
  } else {
    fmt::print("{}: {:.4g} x {:.4g} x {:.4g} m, {} triangles, {} joints, {} clips\n",
               settings.world.string(), size.x, size.y, size.z, model->triangles, model->joints,
               model->clips.size());
  }
  return {};
}

Result<> run_cook(const ToolSettings& settings) {
  SPRAWL_TRY(check_unsealed(settings.world));
  Jobs jobs(settings.threads);
  std::error_code error;
  const bool is_asset = exists(settings.world / asset_file, error);
  if (is_asset || !settings.cache.empty()) {
    const Path folder = is_asset ? settings.world : absolute(settings.world).parent_path();
    const Path name = is_asset ? asset_file : settings.world.filename();
    SPRAWL_TRY(cook_model(folder, name.string(), jobs, settings.cache));
    if (settings.json) {
      print_json({{"asset", settings.world.string()}});
    }
    return {};
  }
  if (settings.request.empty() && exists(settings.world / "game.xml", error) &&
      !exists(settings.world / "world.xml", error)) {
    return fail("{}: a game is cooked when it starts, since its scripts declare components",
                settings.world.string());
  }
  const Result<std::size_t> sectors =
      settings.request.empty()
          ? cook_world(settings.world, jobs)
          : cook_game(settings.request, jobs).transform([] { return std::size_t{0}; });
  SPRAWL_TRY(sectors);
  if (settings.json) {
    print_json({{"world", settings.world.string()}, {"cooked_sectors", *sectors}});
  }
  return {};
}

Result<> run_bake(const ToolSettings& settings) {
  SPRAWL_TRY(check_unsealed(settings.world));
  if (std::error_code error; !exists(settings.world / "world.xml", error)) {
    return fail("{}: not a world, since it has no world.xml", settings.world.string());
  }
  Jobs jobs(settings.threads);
  SPRAWL_TRY(cook_world(settings.world, jobs));  // Also mends a damaged tile.
  const Result<BakeReport> report = bake_world(settings.world, jobs);
  SPRAWL_TRY(report);
  if (settings.json) {
    print_json({{"world", settings.world.string()},
                {"baked_sectors", report->baked_sectors},
                {"kept_sectors", report->kept_sectors},
                {"cells", report->cells},
                {"bytes", report->bytes}});
  } else {
    fmt::print("{}: {} sectors baked and {} kept; {} viewing cells in {:.1f} MB\n",
               settings.world.string(), report->baked_sectors, report->kept_sectors, report->cells,
               static_cast<double>(report->bytes) / 1e6);
  }
  return {};
}

Result<> run_expand(const std::string& name, const ToolSettings& settings) {
  Jobs jobs(settings.threads);
  const Result<std::string> text = expanded_text(settings.world, name, jobs);
  SPRAWL_TRY(text);
  if (settings.json) {
    print_json({{"xml", *text}});
  } else {
    fmt::print("{}", *text);
  }
  return {};
}

void print_json_error(const Error& error) {
  print_json({{"error", error.message}});
}

}  // namespace sprawl
