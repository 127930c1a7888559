#include "scene/players.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sprawl {
namespace {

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

PlayerId Players::add(const DVec3& focus, Entity body) {
  players_.push_back({.id = PlayerId{joined_++}, .focus = focus, .body = body});
  return players_.back().id;
}

void Players::remove(PlayerId id) {
  std::erase_if(players_, [id](const Player& player) { return player.id == id; });
}

Player* Players::find(PlayerId id) {
  return const_cast<Player*>(std::as_const(*this).find(id));
}

const Player* Players::find(PlayerId id) const {
  const auto found = std::ranges::lower_bound(players_, id, {}, &Player::id);
  return found != players_.end() && found->id == id ? &*found : nullptr;
}

}  // namespace sprawl
