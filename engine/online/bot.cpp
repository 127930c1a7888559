#include "online/bot.hpp"

#include "online/headway.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr double seconds_without_car = 5.0;  ///< After which it asks for one.
constexpr double roaming = 120.0;            ///< Metres from the place that it keeps near.

/// It decides once a snapshot, where an autopilot expects each tick.
AutopilotSettings settings_of_bots() {
  AutopilotSettings settings{.top_speed = 16.0F, .aim_seconds = 0.6F, .patience = 15.0F};
  for (float* seconds : {&settings.stuck_seconds, &settings.backing_seconds, &settings.patience}) {
    *seconds /= net::ticks_a_snapshot;
  }
  return settings;
}

}  // namespace

Bot::Bot(std::unique_ptr<net::Dialler> dialler, const net::LinkQuality& quality, std::string name,
         const BotSettings& settings)
    : link_(std::move(dialler), quality),
      name_(std::move(name)),
      settings_(settings),
      random_(hash_text(name_, quality.seed)),
      autopilot_(random_.next(), settings_of_bots()) {}

void Bot::take(const net::Snapshot& snapshot) {
  constexpr float longest_step = 30.0F;  // Metres. It has been put further.
  if (std::exchange(source_, snapshot.source) != snapshot.source && !seen_.empty()) {
    std::ranges::fill(seen_, Seen{});
    counts_from_ = snapshot.tick + std::uint64_t{2} * ticks_per_second;
  }
  if (snapshot.tick > own_tick_) {
    std::optional<OwnState> before = std::exchange(own_, OwnState::read(snapshot.own));
    if (own_ && snapshot.origin) {
      own_->pose().position += Vec3(*snapshot.origin - settings_.origin);
    }
    own_tick_ = snapshot.tick + (own_ ? own_->ticks_later : 0);
    const float step =
        own_ && before ? glm::distance(own_->pose().position, before->pose().position) : INFINITY;
    if (step < longest_step) {
      metres_ += step;
    } else {
      autopilot_.forget_course();
    }
  }
  for (const net::Record& record : snapshot.records) {
    seen_.resize(std::max<std::size_t>(seen_.size(), record.slot + 1));
    Seen& seen = seen_[record.slot];
    entities_seen_ +=
        record.kind == net::RecordKind::added && seen.tick == 0 && snapshot.tick >= counts_from_
            ? 1
            : 0;
    const bool is_other = record.kind != net::RecordKind::removed &&
                          !(own_ && static_cast<std::uint32_t>(record.id) == own_->body);
    seen = {record.motion, is_other ? snapshot.tick : 0};
  }
}

std::vector<DVec3> Bot::things_near(const DVec3& place, std::uint64_t tick) {
  constexpr std::uint64_t steps_between_looks = 10;
  constexpr double reach = 55.0;  // Metres.
  if (steps_++ % steps_between_looks == 0) {
    near_.clear();
    for (std::uint32_t slot = 0; slot < seen_.size(); ++slot) {
      if (const DVec3 way = seen_[slot].motion.position() - place;
          glm::dot(way, way) < reach * reach) {
        near_.push_back(slot);
      }
    }
  }
  std::vector<DVec3> places;
  for (const std::uint32_t slot : near_) {
    if (const Seen& seen = seen_[slot]; seen.tick != 0) {
      places.push_back(seen.motion.after(tick - std::min(tick, seen.tick)).position());
    }
  }
  return places;
}

PlayerInput Bot::drive(const CarState& car) {
  // It steers for where the car will be when this input is used.
  const std::uint64_t tick = std::max(link_.inputs().last_tick() + 1, own_tick_);
  const float ahead = std::min(static_cast<float>(tick - own_tick_) * tick_seconds, 0.5F);
  const auto& [linear, angular] = car.chassis.velocity;
  const Quat half_turn = glm::angleAxis(angular.y * ahead / 2.0F, Vec3(0.0F, 1.0F, 0.0F));
  const Vec3 facing = car.chassis.pose.rotation * Vec3(0.0F, 0.0F, -1.0F);
  const Stance stance{
      settings_.origin + DVec3(car.chassis.pose.position + half_turn * linear * ahead),
      half_turn * half_turn * facing};
  if (settings_.around && waypoints_.empty()) {
    const DVec2 aside(random_.between(-1, 1), random_.between(-1, 1));
    waypoints_.push_back(at_height(*settings_.around + aside * roaming, stance.position.y));
  }
  autopilot_.advise(keep_headway(autopilot_.course(), things_near(stance.position, tick)));
  const PlayerInput input = autopilot_.decide(stance, glm::dot(linear, facing), CarSettings{},
                                              *settings_.roads, &waypoints_);
  const bool has_road = autopilot_.course().points_left() > 0;
  return has_road ? input
                  : PlayerInput::from_axes(0.5F, 0.0F,
                                           0.4F * std::sin(static_cast<float>(steps_) / 100.0F));
}

void Bot::step(double now) {
  link_.poll(now);
  if (link_.greeting() && !std::exchange(has_logged_in_, true)) {
    link_.send(net::Login{.name = name_, .content = settings_.content});
  }
  if (!link_.welcome() || link_.ending()) {
    return;
  }
  if (!welcomed_at_) {
    welcomed_at_ = stepped_at_ = driving_at_ = now;
  }
  std::ignore = link_.take_messages();
  for (const net::Snapshot& snapshot : link_.take_snapshots()) {
    take(snapshot);
  }
  const auto* car = own_ ? std::get_if<CarState>(&own_->state) : nullptr;
  if (car == nullptr && now > driving_at_ + seconds_without_car) {
    link_.send(net::Call{"new_car", "[]"});
  }
  driving_at_ = car != nullptr || now > driving_at_ + seconds_without_car ? now : driving_at_;
  const PlayerInput input = car != nullptr ? drive(*car) : PlayerInput{};

  net::InputClock& clock = link_.inputs();
  ticks_owed_ +=
      std::min(now - std::exchange(stepped_at_, now), 0.5) * ticks_per_second * clock.pace();
  for (; ticks_owed_ >= 1.0; ticks_owed_ -= 1.0) {
    for (int due = clock.take_due(); due > 0; --due) {
      clock.add(input);
    }
  }
  link_.flush(now);
}

}  // namespace sprawl
