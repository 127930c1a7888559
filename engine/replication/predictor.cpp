#include "replication/predictor.hpp"

#include "combat/debris.hpp"
#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "scene/spawner.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

// Metres.
constexpr double neighbourhood = 45.0;
constexpr float longest_smoothed = 10.0F;

constexpr float kept_each_tick = 0.88F;  ///< Of a correction that is still to be shown.
constexpr std::size_t inputs_kept = 128;
constexpr std::uint64_t corrections_between_sweeps = 15;

}  // namespace

SimulationSettings Predictor::settings() {
  SimulationSettings settings{.physics = {.most_bodies = 8192,
                                          .most_body_pairs = 4096,
                                          .most_contacts = 4096,
                                          .bodies_worth_threads = 8192},
                              .mirrored = true};
  settings.world.origin_reach = std::numeric_limits<float>::infinity();  // As on the server.
  settings.world.stream = {.needed_radius = 48.0F, .active_radius = 64.0F, .lead = 96.0F};
  return settings;
}

Predictor::Predictor(Simulation twin, const Mirror& mirror, const net::Catalogue& catalogue)
    : twin_(std::move(twin)), mirror_(mirror), puppets_(scene(), mirror.known()) {
  keep_showing_systems(scene(), {"ramming", "clearing", "ground limits"});
  scene().resource<DebrisSettings>().most_pieces = 0;
  scene().players().add({});
  use(catalogue);
}

std::optional<OwnState> Predictor::state() const {
  return body_ != 0 ? OwnState::of(twin_.scene(), twin_.scene().players().all().front())
                    : std::nullopt;
}

void Predictor::stop() {
  puppets_.remove(std::exchange(body_, 0));
  puppets_.fields().predicted = no_entity;
}

void Predictor::use_origin(const DVec3& origin) {
  if (origin != scene().origin()) {
    move_origin(scene(), Sector::containing(from_above(origin)));
  }
}

/// It breaks lamp posts and fences itself, or it would stop dead at each. Within two sweeps the
/// server has either agreed or not.
void Predictor::forget_own_doings() {
  for (const Entity entity : std::exchange(doomed_, {})) {
    scene().destroy(entity);
  }
  for (const Entity entity : scene().registry().view<Entity>()) {
    if (scene().transforms().parent(entity) == no_entity &&
        puppets_.root(scene().id_of(entity)) != entity) {
      doomed_.insert(entity);
    }
  }
}

Result<> Predictor::gather(StableId body, std::uint64_t tick, const DVec3& position) {
  const auto time = static_cast<double>(tick);
  neighbours_.clear();
  for (const auto& [id, track] : mirror_.tracks()) {
    if (id != body && glm::distance(track.newest().position_at(time), position) < neighbourhood &&
        mirror_.known().contains(id)) {
      neighbours_.push_back(id);
    }
  }
  puppets_.remove_unless(
      [&](StableId id) { return id == body || std::ranges::contains(neighbours_, id); });
  const auto show = [&](StableId id) {
    const MotionTrack::Sample& latest = mirror_.tracks().at(id).newest();
    return puppets_.show(id,
                         {latest.position_at(time) - scene().origin(), latest.motion.rotation()});
  };
  std::ranges::for_each(neighbours_, show);
  const Entity own = show(body);
  const bool has_jumped =
      glm::distance(std::exchange(player().focus, position), position) > neighbourhood;
  player().body = puppets_.fields().predicted = own;
  if (own != no_entity) {
    scene().remove<Guided>(own);
  }
  SPRAWL_TRY(has_jumped && scene().has_resource<ActiveSectors>() ? settle_sectors(scene())
                                                                 : Result<>());
  std::ignore = scene().resource<Cars>().update(scene());
  return {};
}

void Predictor::place_neighbours(std::uint64_t tick, bool jumps) {
  for (const StableId id : neighbours_) {
    const Entity root = puppets_.root(id);
    const auto track = mirror_.tracks().find(id);
    if (root == no_entity || track == mirror_.tracks().end()) {
      continue;
    }
    const MotionTrack::Sample& latest = track->second.newest();
    const Pose& old = scene().transforms().local(root);
    const Pose pose{latest.position_at(static_cast<double>(tick)) - scene().origin(),
                    latest.motion.rotation(), old.scale};
    if (pose == old) {
      continue;
    }
    scene().transforms().set_local(root, pose);
    if (auto* guided = scene().registry().try_get<Guided>(root)) {
      guided->velocity = latest.motion.velocity();
    }
    // Led back in one step, its body would sweep all before it.
    const auto* vehicle = scene().registry().try_get<GuidedBody>(root);
    if (const BodyId body = vehicle != nullptr ? vehicle->body : body_of(scene(), root);
        jumps && body != BodyId::none) {
      const Pose place = vehicle != nullptr ? compose(pose, vehicle->plan->mount) : pose;
      twin_.physics().set_pose(body, {place.position, glm::normalize(place.rotation)});
    }
  }
}

Result<> Predictor::step(std::uint64_t tick) {
  const auto input_of = [&](std::uint64_t wanted) {
    const auto after = inputs_.upper_bound(wanted);
    PlayerInput input = after != inputs_.begin() ? std::prev(after)->second : PlayerInput{};
    input.hold(Button::reset, false);  // Where that leads is the server's to say.
    return input;
  };
  player().input = input_of(tick);
  player().last_input = input_of(tick - 1);
  scene().resume(tick - 1, scene().ids_issued());
  place_neighbours(tick, false);
  return twin_.tick();
}

Result<std::optional<float>> Predictor::correct(StableId body, std::uint64_t tick, OwnState own) {
  if (body != body_) {
    stop();
  }
  std::optional<OwnState> before = state();
  const std::uint64_t last = inputs_.empty() ? 0 : inputs_.rbegin()->first;
  if (!mirror_.known().contains(body) || last > tick + inputs_kept) {
    stop();
    return std::nullopt;
  }
  if (++corrections_ % corrections_between_sweeps == 0) {
    forget_own_doings();
  }
  SPRAWL_TRY(gather(body, tick, scene().origin() + DVec3(own.pose().position)));
  if (player().body == no_entity) {
    return std::nullopt;
  }
  body_ = body;
  scene().resource<PlayerOrders>()[player().id].frozen = own.frozen;
  own.give_to(scene(), player().body);
  place_neighbours(tick, true);
  for (std::uint64_t again = tick + 1; again <= last; ++again) {
    SPRAWL_TRY(step(again));
  }
  std::optional<OwnState> after = state();
  if (!before || !after) {
    offset_ = {};
    twist_ = no_rotation;
    return std::nullopt;
  }
  const Vec3 correction = after->pose().position - before->pose().position;
  offset_ -= correction;
  twist_ =
      glm::normalize(twist_ * before->pose().rotation * glm::conjugate(after->pose().rotation));
  if (glm::length(offset_) > longest_smoothed) {
    offset_ = {};
    twist_ = no_rotation;
  }
  return glm::length(correction);
}

Result<> Predictor::advance(std::uint64_t tick, const PlayerInput& input) {
  inputs_[tick] = input;
  if (inputs_.size() > inputs_kept) {
    inputs_.erase(inputs_.begin());
  }
  offset_ *= kept_each_tick;
  twist_ = glm::normalize(glm::slerp(no_rotation, twist_, kept_each_tick));
  return body_ != 0 ? step(tick) : Result<>();
}

void Predictor::glide_from(const DVec3& position) {
  const Vec3 gap = position - player().focus;
  offset_ = glm::length(gap) < longest_smoothed ? gap : Vec3();
}

std::optional<OwnState> Predictor::shown(const DVec3& origin) const {
  std::optional<OwnState> own = state();
  if (own) {
    BodyPose& pose = own->pose();
    pose = {twin_.scene().origin() - origin + DVec3(pose.position + offset_),
            twist_ * pose.rotation};
  }
  return own;
}

}  // namespace sprawl
