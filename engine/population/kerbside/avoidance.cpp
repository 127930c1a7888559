#include "population/kerbside/avoidance.hpp"

#include <algorithm>
#include <array>

namespace sprawl::kerbside {
namespace {

struct AvoidanceSettings {
  float horizon = 2.2F;       ///< Seconds ahead in which meetings count.
  float soon = 0.4F;          ///< Seconds, in which any overlap is to be gone.
  float edge_seconds = 0.5F;  ///< In which a person may reach the edge of its way.
  float fastest_back = 0.9F;  ///< Metres a second, towards a way that it is beside.
  float from_things = 0.4F;   ///< Metres.
  // Costs, against 1 for each metre a second that it strays from what it prefers.
  float change_cost = 0.25F;
  float meeting_cost = 6.0F;  ///< Of each metre of overlap, a second from now.
};
constexpr AvoidanceSettings settings;

Vec2 within(const Passage& passage, const Vec2& velocity) {
  const Vec2 right = right_of(passage.direction);
  const float sideways = glm::dot(velocity, right);
  const float least =
      std::min((-passage.room - passage.offset) / settings.edge_seconds, settings.fastest_back);
  const float most =
      std::max((passage.room - passage.offset) / settings.edge_seconds, -settings.fastest_back);
  return velocity + right * (std::clamp(sideways, least, most) - sideways);
}

/// Negative inside.
float distance_to_box(const Hindrance& box, const Vec2& point) {
  const Vec2 offset = point - box.centre;
  const Vec2 beyond =
      glm::abs(Vec2(glm::dot(offset, box.axis), cross(box.axis, offset))) - box.half_size;
  return glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F);
}

float risk_of(const Vec2& velocity, const Hindrance& other, float berth) {
  const Vec2 closing = velocity - other.velocity;
  if (other.half_size == Vec2()) {
    const float nearest_in = glm::dot(other.centre, closing) / (glm::dot(closing, closing) + 1e-4F);
    const auto overlap_in = [&](float seconds) {
      return std::max(berth - glm::distance(other.centre, closing * seconds), 0.0F) / seconds;
    };
    return overlap_in(settings.soon) +
           overlap_in(std::clamp(nearest_in, settings.soon, settings.horizon));
  }
  float risk = 0.0F;
  for (const float seconds : {0.2F, 0.45F, 0.8F, 1.2F, 1.7F}) {
    const float overlap = settings.from_things - distance_to_box(other, closing * seconds);
    risk += std::max(overlap, 0.0F) / seconds;
  }
  return risk;
}

}  // namespace

Vec2 avoid(const Vec2& preferred, const Vec2& present, const Passage& passage,
           std::span<const Hindrance> hindrances, float berth) {
  const auto risk = [&](const Vec2& velocity) {
    float sum = 0.0F;
    for (const Hindrance& other : hindrances) {
      // It is for the one behind to keep a distance.
      const bool follows = other.half_size == Vec2() && glm::dot(other.centre, preferred) < 0.0F &&
                           glm::dot(other.velocity, preferred) >= 0.0F;
      sum += risk_of(velocity, other, follows ? berth / 2.0F : berth);
    }
    return sum;
  };
  Vec2 best = within(passage, preferred);
  if (risk(best) == 0.0F) {
    return best;
  }
  float least = std::numeric_limits<float>::max();
  const auto consider = [&](const Vec2& candidate) {
    const Vec2 velocity = within(passage, candidate);
    const float cost = glm::distance(velocity, preferred) +
                       settings.change_cost * glm::distance(velocity, present) +
                       settings.meeting_cost * risk(velocity);
    if (cost < least) {
      least = cost;
      best = velocity;
    }
  };
  consider({});
  // One who stands still steps aside slowly. Of two equal turns, that to the right is taken.
  const Vec2 ahead = glm::length(preferred) > 0.5F ? preferred : passage.direction * 0.5F;
  constexpr auto turns = std::to_array<Vec2>(
      {{1.0F, 0.0F}, {0.99F, 0.14F}, {0.95F, 0.31F}, {0.82F, 0.57F}, {0.5F, 0.87F}, {0.0F, 1.0F}});
  for (const float share : {1.0F, 0.7F, 0.35F}) {
    for (const Vec2& turn : turns) {
      consider((ahead * turn.x + right_of(ahead) * turn.y) * share);
      if (turn.y > 0.0F) {
        consider((ahead * turn.x - right_of(ahead) * turn.y) * share);
      }
    }
  }
  return best;
}

}  // namespace sprawl::kerbside
