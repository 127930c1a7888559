#include "navigation/feeler.hpp"

#include <algorithm>

namespace sprawl::navigation {
namespace {

constexpr Vec3 upward{0.0F, 1.0F, 0.0F};
constexpr float wading_depth = 0.4F;  ///< Metres. A boat needs more water than this.
constexpr float belly = 0.1F;         ///< Metres above the highest kerb at which a sweep begins.

/// The metres by which a foothold's plane rises on the way to a place.
float rise_to(const Foothold& from, const DVec2& to) {
  const Vec2 way(to - from_above(from.position));
  return -glm::dot(from_above(from.normal), way) / std::max(from.normal.y, 0.5F);
}

}  // namespace

bool Feeler::knows(const DVec2& place) const {
  return physics_.has_sector(Sector::containing(place));
}

std::optional<Foothold> Feeler::ground(const DVec3& near, float reach) const {
  std::optional<SurfaceHit> hit =
      physics_.cast_ray(physics_.to_local(near) + upward * reach, upward * (-2.0F * reach),
                        {.water = true, .moving = false});
  if (hit && hit->kind == Hit::water) {
    const Vec3 surface = hit->position;
    hit = physics_.cast_ray(surface, upward * -wading_depth, {.moving = false});
    if (!hit) {
      return Foothold{physics_.to_world(surface), upward, true};
    }
  }
  return hit.transform([&](const SurfaceHit& found) {
    return Foothold{physics_.to_world(found.position), found.normal};
  });
}

std::optional<Foothold> Feeler::ground_beside(const Foothold& from, const DVec2& to) const {
  const auto run = static_cast<float>(glm::distance(from_above(from.position), to));
  return ground(at_height(to, from.position.y + rise_to(from, to)), 1.0F + 0.3F * run);
}

bool Feeler::suits(const Foothold& from, const Foothold& to) const {
  // Whoever is in the wrong element may go on in it, to get out.
  const bool wrong = to.afloat != (build_.gait == Build::Gait::hull);
  return (!wrong || to.afloat == from.afloat) &&
         glm::length(from_above(to.normal)) <= build_.grade * to.normal.y;
}

/// Tells a stair or a bend in the slope from a wall, by looking ever closer.
bool Feeler::has_ledge(const Foothold& from, const Foothold& to) const {
  constexpr float tread = 0.3F;  // Metres.
  const auto rise = static_cast<float>(to.position.y - from.position.y);
  const float smooth =
      (rise_to(from, from_above(to.position)) - rise_to(to, from_above(from.position))) / 2.0F;
  if (std::abs(rise - smooth) <= build_.step) {
    return false;
  }
  if (flat_distance(from.position, to.position) < tread) {
    return true;
  }
  const std::optional<Foothold> middle =
      ground((from.position + to.position) / 2.0, std::abs(rise) + build_.step);
  return !middle || has_ledge(from, *middle) || has_ledge(*middle, to);
}

std::optional<Foothold> Feeler::step(const Foothold& from, const DVec2& to, float margin) const {
  const std::optional<Foothold> end = ground_beside(from, to);
  const float run = end ? flat_distance(from.position, end->position) : 0.0F;
  if (!end || !suits(from, *end) ||
      std::abs(end->position.y - from.position.y) > build_.grade * run + build_.step ||
      (!from.afloat && has_ledge(from, *end))) {
    ++work_;
    return std::nullopt;
  }
  if (end->position.y - from.position.y > 0.6F * build_.grade * run) {
    // On a climb near its limit, there may be a steeper strip between the ends.
    const std::optional<Foothold> middle = ground((from.position + end->position) / 2.0, 1.0F);
    if (middle && !suits(from, *middle)) {
      ++work_;
      return std::nullopt;
    }
  }
  if (sweep(from.position, end->position, margin, glm::normalize(from.normal + end->normal))) {
    return std::nullopt;
  }
  // Neither side may hang over a brink, or run into a bank.
  const DVec2 side(right_of(heading_of(end->position - from.position)) *
                   (build_.half_width + margin));
  for (const DVec2& edge : {to - side, to + side}) {
    const std::optional<Foothold> beside = ground_beside(*end, edge);
    if (!beside || (beside->afloat != end->afloat && from.afloat == end->afloat &&
                    end->afloat == (build_.gait == Build::Gait::hull))) {
      return std::nullopt;
    }
  }
  return end;
}

bool Feeler::is_straight(Foothold from, const DVec3& to, float margin) const {
  const float stride = build_.walks() ? 1.5F : 3.0F;
  const DVec3 start = from.position;
  const int steps = static_cast<int>(std::ceil(flat_distance(start, to) / stride));
  for (int done = 1; done <= steps; ++done) {
    const DVec3 place = glm::mix(start, to, static_cast<double>(done) / steps);
    const std::optional<Foothold> next = step(from, from_above(place), margin);
    if (!next) {
      return false;
    }
    from = *next;
  }
  return std::abs(from.position.y - to.y) < 1.0;
}

std::optional<Blocker> Feeler::sweep(const DVec3& from, const DVec3& to, float margin,
                                     const Vec3& up) const {
  ++work_;
  const Vec3 path(to - from);
  if (flat_distance(from, to) < 0.01F) {
    return std::nullopt;
  }
  const float bottom = build_.step + belly;
  const float half_height = std::max(build_.height - bottom, 0.2F) / 2.0F;
  const float half_width = build_.half_width + margin;
  const Quat rotation = glm::quatLookAt(glm::normalize(path), up);
  const Vec3 centre = physics_.to_local(from) + rotation * upward * (bottom + half_height);
  return first_blocker(physics_, {centre, rotation}, {half_width, half_height, half_width / 2.0F},
                       path, counts_);
}

std::optional<Blocker> Feeler::sweep_body(const DVec3& from, const DVec3& to,
                                          const Quat& facing) const {
  constexpr float skin = 0.08F;  // Metres, for the corners that swing out as it turns.
  ++work_;
  const float bottom = build_.step + belly;
  const Vec3 half_size{build_.half_width + skin, std::max(build_.height - bottom, 0.2F) / 2.0F,
                       build_.half_length + skin};
  const Vec3 centre = physics_.to_local(from) + facing * upward * (bottom + half_size.y);
  return first_blocker(physics_, {centre, facing}, half_size, Vec3(to - from), counts_);
}

bool Feeler::has_room_to_turn(const DVec3& position, const Vec2& heading) const {
  constexpr float stride = 1.0F;  // Metres.
  const float needed = 2.0F * build_.half_length + 2.0F;
  float width = 0.0F;
  for (const float side : {stride, -stride}) {
    std::optional<Foothold> at = ground(position, 1.7F);
    while (at && width < needed) {
      const DVec2 next = from_above(at->position) + DVec2(right_of(heading) * side);
      at = step(*at, next, 0.3F - build_.half_width);
      width += at ? stride : 0.0F;
    }
  }
  return width >= needed;
}

}  // namespace sprawl::navigation
