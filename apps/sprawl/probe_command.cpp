// `sprawl probe`: what a ray straight down meets at given places.
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "commands.hpp"
#include "core/log.hpp"
#include "hit_names.hpp"
#include "numbers.hpp"
#include "physics/survey.hpp"
#include "world/cooked_world.hpp"
#include "world/projection.hpp"

namespace sprawl {
namespace {

struct Place {
  DVec2 coordinates{};
  bool is_lonlat = false;
};

struct ProbeOptions {
  Path world;
  std::vector<Place> places;  ///< In the order of the command line.
  bool json = false;
};

struct Finding {
  DVec3 position{};
  Hit hit = Hit::terrain;
};

Result<std::vector<DVec2>> world_points(const ProbeOptions& options, const WorldInfo& info) {
  std::vector<DVec2> points;
  for (const auto& [coordinates, is_lonlat] : options.places) {
    if (is_lonlat && !info.on_earth) {
      return fail("{}: was not made from a real map, so it has no longitudes; use --at",
                  options.world.string());
    }
    points.push_back(is_lonlat ? Projection(info.origin_lonlat).to_world(coordinates)
                               : coordinates);
  }
  return points;
}

/// Nothing for a point over a hole, or outside the world.
Result<std::vector<std::optional<Finding>>> cast_down(
    const std::shared_ptr<const CookedWorld>& world, std::span<const DVec2> points) {
  constexpr float margin = 500.0F;  // Metres, for what has been placed above the map.
  const std::vector<TileSummary>& tiles = world->manifest().tiles;
  const float top = std::ranges::max(tiles, {}, &TileSummary::highest).highest + margin;
  const float bottom = std::ranges::min(tiles, {}, &TileSummary::lowest).lowest - margin;

  std::vector<std::size_t> order(points.size());  // By sector, so that each is loaded about once.
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {},
                    [&](std::size_t index) { return Sector::containing(points[index]); });
  std::vector<std::optional<Finding>> findings(points.size());
  Survey survey(world);
  for (const std::size_t index : order) {
    const DVec2 point = points[index];
    if (!world->contains(Sector::containing(point))) {
      continue;
    }
    SPRAWL_TRY(survey.cover({point, point}));
    const PhysicsWorld& physics = survey.physics();
    if (const auto hit = physics.cast_ray(physics.to_local(at_height(point, top)),
                                          {0.0F, bottom - top, 0.0F}, {.water = true})) {
      findings[index] = Finding{at_height(point, physics.to_world(hit->position).y), hit->kind};
    }
  }
  return findings;
}

Result<> probe(const ProbeOptions& options) {
  const auto world = CookedWorld::open(options.world);
  SPRAWL_TRY(world);
  if (options.places.empty()) {
    log_warning("there is no place to probe; give --at=X,Z or --lonlat=LON,LAT");
  }
  const auto points = world_points(options, (*world)->info());
  SPRAWL_TRY(points);
  const auto findings = cast_down(*world, *points);
  SPRAWL_TRY(findings);

  nlohmann::json list = nlohmann::json::array();
  for (std::size_t index = 0; const std::optional<Finding>& found : *findings) {
    const DVec2 point = (*points)[index++];
    if (options.json && found) {
      list.push_back(
          {{"position", {point.x, found->position.y, point.y}}, {"hit", name_of(found->hit)}});
    } else if (options.json) {
      list.push_back({{"position", nullptr}, {"hit", nullptr}});
    } else {
      fmt::print("{:.2f},{:.2f}: {}\n", point.x, point.y,
                 found ? fmt::format("{} at {:.2f} m", name_of(found->hit), found->position.y)
                       : "nothing");
    }
  }
  if (options.json) {
    fmt::print("{}\n", nlohmann::json{{"points", list}}.dump());
  }
  return {};
}

void add_place_flag(CLI::App& command, ProbeOptions& options, bool is_lonlat) {
  const char* name = is_lonlat ? "--lonlat" : "--at";
  const char* form = is_lonlat ? "LON,LAT" : "X,Z";
  const auto take = [=, &options](const std::string& text) {
    const std::vector<double> pair = numbers_in<double>(text, ',', 2);
    if (pair.empty() || (is_lonlat && (std::abs(pair[0]) > 180.0 || std::abs(pair[1]) > 90.0))) {
      throw CLI::ValidationError(name, fmt::format("'{}' will not do for {}", text, form));
    }
    options.places.push_back({{pair[0], pair[1]}, is_lonlat});
  };
  command
      .add_option_function<std::string>(
          name, take,
          fmt::format("A place in {}; may be repeated", is_lonlat ? "degrees" : "metres"))
      ->type_name(form)
      ->trigger_on_parse();
}

}  // namespace

Command add_probe(CLI::App& program) {
  const auto options = std::make_shared<ProbeOptions>();
  CLI::App& command = *program.add_subcommand("probe", "Find what lies on top at given places");
  command.add_option("world", options->world, "A world's folder")->required();
  add_place_flag(command, *options, false);
  add_place_flag(command, *options, true);
  command.add_flag("--json", options->json, "Print the points as JSON");
  return {&command, [options] { return probe(*options); }};
}

}  // namespace sprawl
