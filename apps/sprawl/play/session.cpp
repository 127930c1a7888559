#include "play/session.hpp"

#include "play/reports.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

Result<PlayerId> resume(Simulation& simulation, const SavedGame& game) {
  SPRAWL_TRY(simulation.resume(game));
  const Scene& scene = simulation.scene();
  for (const Player& player : scene.players().all()) {
    if (scene.resource<Cars>().find(scene, player.body) != nullptr) {
      return player.id;
    }
  }
  return fail("it has no player in a vehicle");
}

}  // namespace

Result<std::unique_ptr<Session>> Session::start(const Path& folder, const PlayOptions& options,
                                                const SavedGame* saved) {
  const Result<std::shared_ptr<const CookedWorld>> world = CookedWorld::open(folder);
  SPRAWL_TRY(world);
  Result<WorldSource> source = WorldSource::from(*world);
  SPRAWL_TRY(source);
  auto session = std::make_unique<Session>(*world, std::move(*source), options);
  const Result<PlayerId> player = saved != nullptr
                                      ? resume(session->simulation_, *saved)
                                      : session->simulation_.add_driver(options.start_near);
  if (!player) {
    return fail("{}: cannot start: {}", saved != nullptr ? options.load : folder.string(),
                player.error().message);
  }
  session->player_ = *player;
  session->take_car();
  session->simulation_.set_autopilot(*player, options.autopilot);
  session->observe();
  return session;
}

Session::Session(std::shared_ptr<const CookedWorld> world, WorldSource source,
                 const PlayOptions& options)
    : world_(std::move(world)),
      jobs_(options.threads),
      simulation_(jobs_, {.seed = options.seed, .vehicle = options.vehicle}, std::move(source)),
      trace_every_(options.trace.empty() ? 0 : options.trace_every) {}

Result<> Session::tick(const PlayerInput& input) {
  simulation_.scene().players().find(player_)->input = input;
  SPRAWL_TRY(simulation_.tick());
  ++ticks_;
  metres_driven_ += glm::length(vehicle().velocity) * tick_seconds;
  observe();
  return {};
}

Result<> Session::try_loading(const SavedGame& game) {
  Result<WorldSource> source = WorldSource::from(world_);
  SPRAWL_TRY(source);
  Simulation trial(jobs_, {}, std::move(*source));
  return resume(trial, game).transform([](PlayerId) {});
}

Result<> Session::reload(std::shared_ptr<const CookedWorld> world, WorldSource source) {
  SavedGame game = simulation_.save();
  game.world_name = world->info().name;  // It may be what was edited.
  Simulation next(jobs_, {}, std::move(source));
  const Result<PlayerId> player = resume(next, game);
  if (!player) {
    return fail("the game cannot go on in the edited world: {}", player.error().message);
  }
  std::swap(simulation_, next);
  world_ = std::move(world);
  player_ = *player;
  take_car();
  return {};
}

void Session::take_car() {
  const Scene& scene = simulation_.scene();
  car_ = scene.players().find(player_)->body;
  const VehiclePlan& plan = scene.resource<Cars>().find(scene, car_)->plan;
  mount_ = plan.mount;
  camera_.adjust(ChaseSettings::for_vehicle(plan.settings.chassis.layout.bounds.size()));
}

void Session::observe() {
  if (std::exchange(resets_seen_, vehicle().resets) != vehicle().resets) {
    camera_.cut_to(target(1.0F));
  }
  camera_.tick(target(1.0F), simulation_.physics());
  if (trace_every_ > 0 && ticks() % trace_every_ == 0) {
    trace_ += trace_line(*this);
  }
}

const Vehicle& Session::vehicle() const {
  return simulation_.scene().get<Vehicle>(car_);
}

ChaseTarget Session::target(float fraction) const {
  const Scene& scene = simulation_.scene();
  const Pose pose = compose(scene.transforms().between_ticks(car_, fraction), mount_);
  return {scene.origin() + DVec3(pose.position), pose.forward(), vehicle().velocity};
}

Camera Session::chase_view(float fraction, float glance) const {
  return camera_.view(target(fraction).position, fraction, glance, simulation_.physics());
}

Camera Session::aerial_view(float fraction) const {
  return camera_.aerial_view(target(fraction).position, fraction, simulation_.physics());
}

}  // namespace sprawl
