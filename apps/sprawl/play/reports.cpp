#include "play/reports.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "play/session.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

using Json = nlohmann::ordered_json;

constexpr float trace_radius = 400.0F;  ///< Metres.

Json to_thousandths(const DVec3& vector) {
  const DVec3 rounded = glm::round(vector * 1000.0) / 1000.0;
  return {rounded.x, rounded.y, rounded.z};
}

Json to_json(const Drawing& drawing) {
  const RenderStatistics& last = drawing.last_frame;
  Json passes;
  for (const Timing& pass : last.passes) {
    passes[pass.name] = std::round(pass.milliseconds * 100.0) / 100.0;
  }
  return {{"device", drawing.device},
          {"frames", drawing.frames},
          {"seconds", drawing.seconds},
          {"most_triangles", drawing.most_triangles},
          {"triangles", last.triangles},
          {"terrain_triangles", last.terrain_triangles},
          {"shadow_triangles", last.shadow_triangles},
          {"detail", last.detail},
          {"shaded_size", {last.shaded_size.x, last.shaded_size.y}},
          {"draw_calls", last.draw_calls},
          {"mesh_bytes", last.mesh_bytes},
          {"terrain_bytes", last.terrain_bytes},
          {"pass_ms", passes},
          {"validation_errors", last.validation_errors}};
}

}  // namespace

std::string trace_line(const Session& session) {
  const Scene& scene = session.simulation().scene();
  const SectorLists& lists = session.simulation().sector_lists();
  std::vector<Listing> near;
  lists.within_radius(scene.transforms().world(session.car()).position, trace_radius, Kind::vehicle,
                      near);
  // The player comes first, and is there even before the first tick has listed it.
  std::vector<Entity> vehicles{session.car()};
  for (const Listing listing : near) {
    if (const Entity entity = lists.thing(listing).entity; entity != session.car()) {
      vehicles.push_back(entity);
    }
  }
  Json entities = Json::array();
  for (const Entity entity : vehicles) {
    const Cars::Entry* live = scene.resource<Cars>().find(scene, entity);
    const Pose pose = compose(scene.transforms().world(entity), live ? live->plan.mount : Pose());
    entities.push_back({{"id", scene.id_of(entity)},
                        {"kind", "car"},
                        {"position", to_thousandths(scene.world_position(entity))},
                        {"up", to_thousandths(pose.up())}});
  }
  entities.front()["player"] = true;
  return Json{{"tick", session.ticks()}, {"entities", entities}}.dump() + '\n';
}

void print_summary(const Session& session, std::span<const std::string> pictures, bool as_json) {
  const Simulation& simulation = session.simulation();
  const DVec3 position = simulation.scene().world_position(session.car());
  const std::string hash = fmt::format("{:016x}", simulation.scene().state_hash());
  const StreamStatistics streaming = simulation.streaming();
  if (as_json) {
    const Autopilot* autopilot = simulation.autopilot(session.player());
    const Json summary{{"ticks", session.ticks()},
                       {"state_hash", hash},
                       {"player", to_thousandths(position)},
                       {"metres_driven", std::round(session.metres_driven())},
                       {"resets", session.vehicle().resets},
                       {"times_stuck", autopilot != nullptr ? autopilot->times_stuck() : 0},
                       {"sectors_activated", streaming.activations},
                       {"sector_bytes", streaming.bytes},
                       {"stalls", streaming.stalls},
                       {"pictures", pictures},
                       {"drawing", session.drawing ? to_json(*session.drawing) : Json()}};
    fmt::print("{}\n", summary.dump(-1, ' ', false, Json::error_handler_t::replace));
    return;
  }
  fmt::print(
      "Drove {:.0f} m in {:.1f} s ({} ticks) of {}, and stopped at {:.1f}, {:.1f}, {:.1f}.\n",
      session.metres_driven(), static_cast<double>(session.ticks()) / ticks_per_second,
      session.ticks(), session.world()->info().name, position.x, position.y, position.z);
  fmt::print("{} sectors were streamed in. The state's hash is {}.\n", streaming.activations, hash);
  for (const std::string& picture : pictures) {
    fmt::print("Wrote {}\n", picture);
  }
}

}  // namespace sprawl
