#include "population/traffic/light_poles.hpp"

#include <algorithm>

#include "scene/cases.hpp"
#include "scene/foreign.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"

namespace sprawl::traffic {
namespace {

// Metres.
constexpr double shown_within = 300.0;
constexpr double gone_beyond = 330.0;
constexpr float from_kerb = 0.6F;
constexpr float beyond_line = 0.7F;
constexpr float clear_of_lanes = 1.7F;
constexpr std::uint64_t survey_ticks = 20;
// With many players, they take turns, and a light may change a little late.
constexpr std::uint64_t survey_ticks_among_many = 90;
constexpr std::uint64_t switch_ticks_among_many = 10;

constexpr std::array aspect_names{"red", "amber", "green"};

}  // namespace

std::vector<const Link*> lit_approaches(const Streets& streets, const DVec2& centre,
                                        double radius) {
  std::vector<const Link*> found;
  for (const Link* link : streets.near(centre, radius)) {
    if (!link->in_junction && link->lane->from_kerb == 0 && link->room() > 6.0F &&
        !link->next.empty() && link->next.front()->lights.lit()) {
      found.push_back(link);
    }
  }
  return found;
}

TrafficLight light_of(const Link& approach, std::uint64_t tick) {
  return {approach.lane.position_at(approach.stop_line),
          approach.lane.direction_at(approach.stop_line),
          approach.next.front()->lights.aspect(tick)};
}

LightPoles::Pole LightPoles::make(const Link& approach) {
  const TrafficLight light = light_of(approach, flow_.now());
  const Vec2 ahead = glm::normalize(from_above(light.direction));
  const float aside = flow_.streets().kerb_side() * (approach.lane->width / 2.0F + from_kerb);
  const DVec3 foot =
      light.position + DVec3(at_height(ahead * beyond_line + right_of(ahead) * aside, 0.0F));
  Pole pole{.place = from_above(light.position), .phasing = approach.next.front()->lights};
  const auto passes_over = [&](Link* link) {
    const LinkPlace place = project(*link, foot);
    return std::abs(place.aside) < clear_of_lanes &&
           std::abs(link->lane.position_at(place.along).y - foot.y) < 4.0;
  };
  if (is_in_territory(scene_, pole.place) &&
      std::ranges::none_of(flow_.streets().near(from_above(foot), clear_of_lanes), passes_over)) {
    const Pose pose{Vec3(foot - scene_.origin()),
                    glm::quatLookAt(at_height(-ahead, 0.0F), Vec3(0.0F, 1.0F, 0.0F))};
    const StableId id = hash_pair(approach.lane->key, flow_.now());
    pole.entity =
        spawn_transient(scene_, "traffic_light", {.pose = pose, .id = id}).value_or(no_entity);
  }
  return pole;
}

void LightPoles::update(bool at_once) {
  const bool surveys = at_once || flow_.foci().empty() || flow_.now() % survey_ticks == 0;
  const bool many = scene_.players().are_many();
  for (std::uint64_t turn = flow_.now(); const DVec3& focus : flow_.foci()) {
    if (many ? turn++ % survey_ticks_among_many != 0 : !surveys) {
      continue;
    }
    for (const Link* approach : lit_approaches(flow_.streets(), from_above(focus), shown_within)) {
      if (!poles_.contains(approach->lane->key) &&
          glm::distance(from_above(light_of(*approach, 0).position), from_above(focus)) <
              shown_within) {
        poles_[approach->lane->key] = make(*approach);
      }
    }
  }
  if (many && flow_.now() % switch_ticks_among_many != 0) {
    return;
  }
  std::erase_if(poles_, [&](auto& entry) {
    Pole& pole = entry.second;
    const auto is_ours = [&] {
      return scene_.alive(pole.entity) && scene_.has<Transient>(pole.entity);
    };
    if (surveys && flow_.remoteness(pole.place) > gone_beyond) {
      scene_.destroy(is_ours() ? pole.entity : no_entity);
      return true;
    }
    const Aspect aspect = pole.phasing.aspect(flow_.now());
    const std::optional<Aspect> before = std::exchange(pole.shown, aspect);
    // One that shows anything else has been knocked down.
    if (before != aspect && is_ours() && scene_.has<Switch>(pole.entity) &&
        (!before || std::ranges::contains(aspect_names, scene_.get<Switch>(pole.entity).state))) {
      set_switch(scene_, pole.entity, aspect_names[std::to_underlying(aspect)]);
    }
    return false;
  });
}

}  // namespace sprawl::traffic
