#include "scene/players.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sprawl {
namespace {

constexpr float yaw_step = std::numbers::pi_v<float> / 32768.0F;    ///< Radians.
constexpr float pitch_step = std::numbers::pi_v<float> / 65534.0F;  ///< Radians.

template <class Steps>
Steps quantise(float value, float least) {
  const float held = std::isnan(value) ? 0.0F : std::clamp(value, least, 1.0F);
  return static_cast<Steps>(std::lround(held * std::numeric_limits<Steps>::max()));
}

}  // namespace

PlayerInput PlayerInput::from_axes(float throttle, float brake, float steer) {
  return {quantise<std::uint8_t>(throttle, 0.0F), quantise<std::uint8_t>(brake, 0.0F),
          quantise<std::int16_t>(steer, -1.0F)};
}

Vec3 PlayerInput::aim() const {
  const float yaw = static_cast<float>(yaw_steps) * yaw_step;
  const float pitch = static_cast<float>(pitch_steps) * pitch_step;
  return {-std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

void PlayerInput::aim_along(const Vec3& direction) {
  if (const float length = glm::length(direction); length > 0.0F && std::isfinite(length)) {
    const float pitch = std::atan2(direction.y, std::hypot(direction.x, direction.z));
    const float yaw = std::atan2(-direction.x, -direction.z);
    yaw_steps = static_cast<std::uint16_t>(std::lround(yaw / yaw_step));
    pitch_steps = static_cast<std::int16_t>(std::lround(pitch / pitch_step));
  }
}

PlayerId Players::add(const DVec3& focus, Entity body) {
  while (find(PlayerId{joined_}) != nullptr) {
    ++joined_;
  }
  Player& player = add_as(PlayerId{joined_++}, focus);
  player.body = body;
  return player.id;
}

Player& Players::add_as(PlayerId id, const DVec3& focus) {
  const auto place = std::ranges::lower_bound(players_, id, {}, &Player::id);
  Player& player = *players_.insert(place, {.id = id, .focus = focus});
  survey();
  return player;
}

void Players::remove(PlayerId id) {
  std::erase_if(players_, [id](const Player& player) { return player.id == id; });
  survey();
}

void Players::survey() {
  if (are_many()) {
    std::vector<DVec2> foci;
    foci.reserve(players_.size());
    for (const Player& player : players_) {
      foci.push_back(from_above(player.focus));
    }
    foci_ = PointIndex(foci);
  }
}

Player* Players::find(PlayerId id) {
  return const_cast<Player*>(std::as_const(*this).find(id));
}

const Player* Players::find(PlayerId id) const {
  const auto found = std::ranges::lower_bound(players_, id, {}, &Player::id);
  return found != players_.end() && found->id == id ? &*found : nullptr;
}

}  // namespace sprawl
