#include "online/remote_game.hpp"

#include "online/headway.hpp"
#include "replication/presence.hpp"
#include "scene/foreign.hpp"
#include "scene/spawner.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

// Ticks.
constexpr double show_delay = 6.0;  ///< Behind the latest snapshot, so that one may be lost.
constexpr double longest_drift = 20.0;
constexpr double longest_overrun = 12.0;  ///< Past the latest snapshot.

constexpr std::size_t corrections_kept = 1200;
constexpr std::uint64_t retelling = 300;  ///< Ticks in which a new cell tells of all in view.

}  // namespace

Result<std::unique_ptr<RemoteGame>> RemoteGame::open(std::shared_ptr<Game> game, net::Link& link) {
  require(link.welcome().has_value(), "a remote game starts with a welcome");
  if (PlayerId{link.welcome()->player} >= first_stand_in) {
    return fail("the server's welcome is damaged");
  }
  Result<Simulation> twin = game->make_twin(Predictor::settings());
  SPRAWL_TRY(twin);
  return std::make_unique<RemoteGame>(std::move(game), link, std::move(*twin));
}

RemoteGame::RemoteGame(std::shared_ptr<Game> game, net::Link& link, Simulation twin)
    : game_(std::move(game)),
      link_(link),
      scene_(game_->simulation().scene()),
      mirror_(scene_, link_.welcome()->catalogue, [this] { show_prediction(); }),
      predictor_(std::move(twin), mirror_, link_.welcome()->catalogue) {
  scene_.players().add_as(PlayerId{link_.welcome()->player}, scene_.origin());
}

bool RemoteGame::is_ready() const {
  const Entity record = scene_.find(link_.welcome()->record);
  return record != no_entity && scene_.has<Presence>(record) &&
         scene_.find(link_.welcome()->game) != no_entity &&
         scene_.id_of(scene_.players().all().front().body) == scene_.get<Presence>(record).body;
}

void RemoteGame::follow_source(const net::Snapshot& snapshot) {
  if (snapshot.source != source_) {
    old_sources_.emplace_back(snapshot.tick + retelling, std::exchange(source_, snapshot.source));
  }
  for (; !old_sources_.empty() && old_sources_.front().first <= snapshot.tick;
       old_sources_.pop_front()) {
    mirror_.forget_source(old_sources_.front().second);
  }
}

Result<> RemoteGame::take_snapshots() {
  for (net::Message& message : link_.take_messages()) {
    if (const auto* catalogue = std::get_if<net::Catalogue>(&message)) {
      mirror_.use(*catalogue);
      predictor_.use(*catalogue);
    } else {
      messages_.push_back(std::move(message));
    }
  }
  for (net::Snapshot& snapshot : link_.take_snapshots()) {
    follow_source(snapshot);
    if (snapshot.tick > newest_) {
      if (snapshot.origin) {
        predictor_.use_origin(*snapshot.origin);
      }
      newest_ = snapshot.tick;
      due_ = static_cast<double>(newest_) - show_delay - 1.0;
      own_ = OwnState::read(snapshot.own);
      has_news_ = true;
      if (Player& player = scene_.players().all().front(); !scene_.alive(player.body)) {
        player.focus = snapshot.anchor.position();
      }
    }
    SPRAWL_TRY(mirror_.add(std::move(snapshot)));
  }
  return {};
}

void RemoteGame::keep_time() {
  const auto latest = static_cast<double>(newest_) + longest_overrun;
  due_ = std::min(due_ + 1.0, latest);
  const double behind = due_ - shown_ - 1.0;
  behind_ += (behind - behind_) * 0.05;
  if (std::abs(behind) > longest_drift) {
    shown_ = std::max(due_, 0.0);
    behind_ = 0.0;
  } else {
    const double haste = std::abs(behind_) > 1.0 ? std::clamp(behind_ * 0.02, -0.5, 0.5) : 0.0;
    shown_ = std::min(shown_ + 1.0 + haste, latest);
  }
}

void RemoteGame::follow_presence() {
  Player& player = scene_.players().all().front();
  const Entity record = scene_.find(link_.welcome()->record);
  if (const auto* presence =
          record != no_entity ? scene_.registry().try_get<Presence>(record) : nullptr) {
    // While the new body is on its way, the old one will do.
    const Entity body = scene_.find(presence->body);
    player.body = body != no_entity || presence->body == 0 ? body : player.body;
    scene_.resource<PlayerOrders>()[player.id].frozen = presence->frozen;
  }
  if (scene_.alive(player.body)) {
    player.focus = scene_.world_position(player.body);
  }
}

void RemoteGame::advise_autopilot() {
  constexpr double reach = 50.0;  // Metres.
  const Player& player = scene_.players().all().front();
  for (auto& [id, autopilot] : scene_.resource<Autopilots>()) {
    std::vector<DVec3> others;
    for (const auto& [other, track] : mirror_.tracks()) {
      const DVec3 place =
          track.newest().position_at(static_cast<double>(link_.inputs().last_tick()));
      if (other != scene_.id_of(player.body) && glm::distance(place, player.focus) < reach) {
        others.push_back(place);
      }
    }
    autopilot.advise(keep_headway(autopilot.course(), others));
  }
}

Result<> RemoteGame::predict(double now) {
  Player& player = scene_.players().all().front();
  if (std::exchange(has_news_, false)) {
    const StableId body = scene_.id_of(player.body);
    if (own_ && own_->body == static_cast<std::uint32_t>(body)) {
      const auto moved = predictor_.correct(body, newest_ + own_->ticks_later, *own_);
      SPRAWL_TRY(moved);
      if (*moved) {
        corrections_.push_back(**moved);
      }
      if (corrections_.size() > corrections_kept) {
        corrections_.pop_front();
      }
    } else {
      predictor_.stop();
    }
  }
  PlayerInput input = player.input;
  if (scene_.resource<Autopilots>().contains(player.id)) {  // It decides within the tick.
    input = player.last_input;
    advise_autopilot();
  }
  player.input.hold(Button::reset, false);
  net::InputClock& clock = link_.inputs();
  const int due = clock.take_due();
  for (int made = 0; made < due; ++made) {
    SPRAWL_TRY(predictor_.advance(clock.add(input), input));
  }
  if (due > 0) {
    link_.flush(now,
                static_cast<int>(std::max(static_cast<double>(clock.last_tick()) - shown_, 0.0)));
  }
  return {};
}

/// Between a body that is predicted and one that follows the server's snapshots.
void RemoteGame::hand_over() {
  const Entity body = mirror_.puppets().root(predictor_.body());
  const StableId id = body != no_entity && predictor_.shown({}) ? predictor_.body() : 0;
  Entity& predicted = mirror_.puppets().fields().predicted;
  if (const Entity before = std::exchange(predicted, id != 0 ? body : no_entity);
      before != predicted && scene_.alive(before) && !scene_.has<Guided>(before)) {
    scene_.add<Guided>(before);
  }
  if (std::exchange(predicted_, id) != id) {
    mirror_.leave_to_caller(id);
    if (id != 0) {
      predictor_.glide_from(scene_.world_position(body));
    }
  }
  if (id != 0 && scene_.has<Vehicle>(body)) {  // So that its wheels, tyres and engine are real.
    scene_.remove<Guided>(body);
  }
}

void RemoteGame::show_prediction() {
  const Entity body = mirror_.puppets().root(predicted_);
  if (const std::optional<OwnState> own = predictor_.shown(scene_.origin());
      own && body != no_entity) {
    own->give_to(scene_, body);
    if (scene_.has<Character>(body)) {
      scene_.registry().get_or_emplace<Guided>(body).velocity = own->velocity();
    }
  }
}

Result<> RemoteGame::prepare_tick(double now) {
  link_.poll(now);
  if (const Result<> taken = take_snapshots(); !taken) {
    link_.close(taken.error().message);
  }
  if (newest_ == 0) {
    return {};
  }
  keep_time();
  mirror_.show(shown_);
  follow_presence();
  SPRAWL_TRY(predict(now));
  hand_over();
  return {};
}

std::vector<net::Message> RemoteGame::take_messages() {
  std::vector<net::Message> due;
  for (; !messages_.empty(); messages_.pop_front()) {
    // What a call is about is in the first snapshot after it.
    if (const auto* call = std::get_if<net::Call>(&messages_.front());
        call != nullptr && static_cast<double>(call->tick) + net::ticks_a_snapshot > shown_) {
      break;
    }
    due.push_back(std::move(messages_.front()));
  }
  return due;
}

std::vector<float> RemoteGame::take_corrections() {
  return {std::from_range, std::exchange(corrections_, {})};
}

}  // namespace sprawl
