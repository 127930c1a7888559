// `sprawl info`: what a world holds, and whether its roads can be driven.
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "asset_info.hpp"
#include "commands.hpp"
#include "hit_names.hpp"
#include "physics/lane_check.hpp"
#include "world/cooked_world.hpp"
#include "world/tunnel_tile.hpp"

namespace sprawl {
namespace {

using Json = nlohmann::ordered_json;

struct InfoOptions {
  Path world;
  bool check_roads = false;
  bool json = false;
};

double rounded(double metres) {
  return std::round(metres * 10.0) / 10.0;
}

struct TunnelTotals {
  double metres = 0.0;
  std::uint32_t portals = 0;
};

Result<TunnelTotals> add_up_tunnels(const CookedWorld& world) {
  TunnelTotals totals;
  for (int index = 0; index < world.info().tiles.count(); ++index) {
    const auto tile = world.tile_piece<TunnelTile>(world.info().tiles.at(index), tunnels_piece);
    SPRAWL_TRY(tile);
    totals.portals += tile->portals;
    for (const TunnelSpan& span : tile->spans) {
      totals.metres += glm::distance(span.start, span.end);
    }
  }
  return totals;
}

Json describe(const WorldManifest& manifest, const TunnelTotals& tunnels) {
  const auto total = [&]<class Number>(Number TileSummary::* field) {
    double sum = 0.0;
    for (const TileSummary& tile : manifest.tiles) {
      sum += tile.*field;
    }
    return std::llround(sum);
  };
  const WorldInfo& info = manifest.info;
  const Rect area = info.tiles.area();
  Json skipped = Json::object();
  for (const Tally& tally : info.skipped) {
    skipped[tally.name] = tally.count;
  }
  return {
      {"name", info.name},
      {"bounds", {{"min", {area.min.x, area.min.y}}, {"max", {area.max.x, area.max.y}}}},
      {"sectors",
       {info.tiles.columns() * sectors_per_tile_side, info.tiles.rows() * sectors_per_tile_side}},
      {"origin_lonlat", info.on_earth ? Json{info.origin_lonlat.x, info.origin_lonlat.y} : Json()},
      {"driving_side", info.driving_side == DrivingSide::right ? "right" : "left"},
      {"buildings", total(&TileSummary::buildings)},
      {"objects", total(&TileSummary::placements)},
      {"lane_metres", total(&TileSummary::lane_metres)},
      {"junctions", total(&TileSummary::junctions)},
      {"bridges", total(&TileSummary::bridges)},
      {"tunnel_metres", std::llround(tunnels.metres)},
      {"tunnel_portals", tunnels.portals},
      {"closed_tunnels", total(&TileSummary::closed_tunnels)},
      {"skipped", skipped},
      {"credits", info.credits},
  };
}

void print_description(const Json& facts) {
  const auto count = [&](const char* key) { return facts[key].get<std::int64_t>(); };
  const auto number = [&](const char* path) {
    return facts[Json::json_pointer(path)].get<double>();
  };
  fmt::print("{}: {} x {} sectors, from {},{} to {},{}\n", facts["name"].get<std::string>(),
             number("/sectors/0"), number("/sectors/1"), number("/bounds/min/0"),
             number("/bounds/min/1"), number("/bounds/max/0"), number("/bounds/max/1"));
  if (!facts["origin_lonlat"].is_null()) {
    fmt::print("Origin at longitude {:.5f}, latitude {:.5f}\n", number("/origin_lonlat/0"),
               number("/origin_lonlat/1"));
  }
  fmt::print("{} buildings; {} trees, lamps and other objects\n", count("buildings"),
             count("objects"));
  fmt::print("{:.1f} km of lanes, driven on the {}; {} junctions, {} bridges\n",
             number("/lane_metres") / 1000.0, facts["driving_side"].get<std::string>(),
             count("junctions"), count("bridges"));
  fmt::print("{:.1f} km of tunnels, with {} portals; {} closed tunnels\n",
             number("/tunnel_metres") / 1000.0, count("tunnel_portals"), count("closed_tunnels"));
  for (const auto& [reason, skipped] : facts["skipped"].items()) {
    fmt::print("Skipped {}: {}\n", skipped.dump(), reason);
  }
  for (const Json& credit : facts["credits"]) {
    fmt::print("{}\n", credit.get<std::string>());
  }
}

const char* name_of(LaneFault fault) {
  constexpr std::array names{"gap", "step", "steep", "obstacle"};
  return names.at(static_cast<std::size_t>(fault));
}

double clear_share(const LaneReport& report) {
  return report.metres > 0.0 ? 1.0 - report.bad_metres / report.metres : 1.0;
}

Json describe(const LaneReport& report) {
  Json places = Json::array();
  for (const BadPlace& place : report.places) {
    const DVec3& at = place.position;
    places.push_back({{"fault", name_of(place.fault)},
                      {"position", {rounded(at.x), rounded(at.y), rounded(at.z)}},
                      {"metres", rounded(place.metres)}});
    if (place.fault == LaneFault::obstacle) {
      places.back()["hit"] = name_of(place.met);
    }
  }
  return {
      {"metres", rounded(report.metres)}, {"clear", clear_share(report)}, {"bad_places", places}};
}

void print_report(const LaneReport& report) {
  constexpr std::size_t most_listed = 20;
  // Rounded down, so that only a perfect network shows as 100%.
  fmt::print("{:.2f}% of the lane length is clear; {} bad places\n",
             std::floor(clear_share(report) * 1e4) / 100.0, report.places.size());
  for (const BadPlace& place :
       std::span(report.places).first(std::min(report.places.size(), most_listed))) {
    fmt::print("  --at={:.0f},{:.0f}  {:.0f} m: {}{}\n", place.position.x, place.position.z,
               place.metres, name_of(place.fault),
               place.fault == LaneFault::obstacle ? fmt::format(" ({})", name_of(place.met)) : "");
  }
  if (report.places.size() > most_listed) {
    fmt::print("  and {} shorter ones, which --json lists\n", report.places.size() - most_listed);
  }
}

Result<> info(const InfoOptions& options) {
  if (names_a_model(options.world)) {
    return options.check_roads
               ? fail("{}: is not a world, so it has no roads to check", options.world.string())
               : print_asset_info(options.world, options.json);
  }
  const auto world = CookedWorld::open(options.world);
  SPRAWL_TRY(world);
  const Result<TunnelTotals> tunnels = add_up_tunnels(**world);
  SPRAWL_TRY(tunnels);
  Json facts = describe((*world)->manifest(), *tunnels);
  if (!options.json) {
    print_description(facts);
  }
  if (options.check_roads) {
    Jobs jobs;
    const Result<LaneReport> report = check_lanes(*world, jobs);
    SPRAWL_TRY(report);
    if (options.json) {
      facts["road_check"] = describe(*report);
    } else {
      print_report(*report);
    }
  }
  if (options.json) {
    fmt::print("{}\n", facts.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  return {};
}

}  // namespace

Command add_info(CLI::App& program) {
  const auto options = std::make_shared<InfoOptions>();
  CLI::App& command = *program.add_subcommand("info", "Describe a world or an asset");
  command.add_option("world", options->world, "A world's or an asset's folder, or a model file")
      ->required();
  command.add_flag("--check-roads", options->check_roads,
                   "Sweep every lane for gaps, steps and obstacles");
  command.add_flag("--json", options->json, "Print the description as JSON");
  return {&command, [options] { return info(*options); }};
}

}  // namespace sprawl
