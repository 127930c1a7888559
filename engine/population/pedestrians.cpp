#include "population/pedestrians.hpp"

#include <algorithm>
#include <set>

#include "characters/character.hpp"
#include "combat/combat.hpp"
#include "core/log.hpp"
#include "population/districts.hpp"
#include "population/kerbside/steering.hpp"
#include "scene/dwindling.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

using namespace kerbside;

/// Metres from the nearest player, unless stated.
struct CrowdSettings {
  float reach = 220.0F;  ///< Within which people are entities,
  float lag = 20.0F;     ///< and beyond that, still.
  float least_reach = 80.0F;
  float fringe = 30.0F;             ///< Of the reach, where they are too small to be noticed.
  std::size_t most_entities = 500;  ///< For each player. With more, the reach shrinks.
  double close = 70.0;
  // Ticks between decisions.
  int close_thought = 6;
  int distant_thought = 15;
  std::size_t far_step = 30;
  std::uint64_t balancing = 120;
  std::uint64_t stray_thought = 15;

  double stray_reach = 60.0;      ///< From a stray to a pavement that it makes for.
  double forgotten = 80.0;        ///< Beyond which a stray or a corpse goes, once out of sight.
  float alarming_speed = 4.0F;    ///< Metres a second, of a vehicle that comes at someone,
  float alarming_seconds = 1.4F;  ///< and is so soon there,
  float alarming_width = 1.5F;    ///< within these metres of its line.
  float height = 1.8F;            ///< Metres; of a person.
};
constexpr CrowdSettings settings;

template <class Item>
void remove_unordered(std::vector<Item>& items, std::size_t index) {
  items[index] = items.back();
  items.pop_back();
}

/// A resource.
class Crowd {
 public:
  explicit Crowd(Scene& scene)
      : scene_(scene),
        streets_(scene.resource<Streets>()),
        districts_(scene.resource<Districts>()),
        dangers_(scene.events<Danger>()) {}

  void update() {
    const std::uint64_t tick = scene_.clock().ticks;
    leave_dropped_tiles();
    const auto is_bare = [](const auto& entry) { return !entry.second->peopled; };
    if (has_new_orders() || tick % settings.balancing == 0 ||
        std::ranges::any_of(streets_.tiles(), is_bare)) {
      mend_numbers();
    }
    step_far(streets_.has_newcomer() ? 1 : settings.far_step);
    release_lost();
    heed_dangers();
    step_near();
    if (tick % settings.stray_thought == 0) {
      guide_strays();
      fit_reach();
    }
  }

  [[nodiscard]] std::vector<Resident> census(const DVec2& centre, double radius) const {
    std::vector<Resident> found;
    const auto add = [&](StableId id, const DVec3& position) {
      if (glm::distance(from_above(position), centre) <= radius) {
        found.push_back({id, position});
      }
    };
    for (Walker walker : far_) {
      stride(streets_, walker, std::max<std::uint64_t>(scene_.clock().ticks, 1) - 1);
      add(walker.id, walker.position());
    }
    for (const Pedestrian& person : near_) {
      add(person.id, person.foot);
    }
    return found;
  }

  [[nodiscard]] bool in_use(LaneId crossing) const {
    return std::ranges::contains(crossings_, crossing);
  }

  void add_at(const DVec3& near) {
    const auto pavement = streets_.nearest_pavement(near, 4.0);
    if (pavement && pavement->first.quarter().density > 0.0F) {
      const std::uint64_t tick = scene_.clock().ticks;
      const StableId id = hash_pair(hash_pair(pavement->first->key, tick), near_.size());
      Walker walker = new_walker(id, pavement->first, pavement->second, tick);
      embody(walker, walker.position());
    }
  }

 private:
  [[nodiscard]] bool is_ours(Entity entity) const {
    return scene_.alive(entity) && scene_.registry().all_of<Guided, Transient>(entity) &&
           scene_.transforms().parent(entity) == no_entity;
  }

  /// Whether the population has been switched on or off. Switched on, it fills up at once.
  bool has_new_orders() {
    if (std::exchange(populated_, districts_.populated()) == districts_.populated()) {
      return false;
    }
    for (const auto& [place, tile] : streets_.tiles()) {
      tile->peopled = false;
    }
    return true;
  }

  void leave_dropped_tiles() {
    for (const std::unique_ptr<NearTile>& tile : streets_.dropped()) {
      std::erase_if(far_, [&](const Walker& walker) { return walker.way.tile == tile.get(); });
      for (Pedestrian& person : near_) {
        person.next = person.next.tile == tile.get() ? Way{} : person.next;
        if (person.way.tile == tile.get() && is_ours(person.entity)) {
          scene_.destroy(person.entity);
        }
      }
      std::erase_if(near_, [&](const Pedestrian& one) { return one.way.tile == tile.get(); });
    }
  }

  void mend_numbers() {
    for (const auto& [place, tile] : streets_.tiles()) {
      for (Quarter& quarter : tile->quarters) {
        quarter.people = 0;
      }
    }
    for (const Pedestrian& person : near_) {
      ++person.way.quarter().people;
    }
    balance(scene_, streets_, districts_, reach_ - settings.fringe, far_);
    for (const Pedestrian& person : near_) {
      if (int& leaving = person.way.quarter().leaving;
          leaving > 0 && is_ours(person.entity) && is_forgotten(person.foot)) {
        --leaving;
        scene_.destroy(person.entity);
      }
    }
  }

  [[nodiscard]] bool is_forgotten(const DVec3& foot) const {
    return distance_to_players(scene_, foot) > settings.forgotten &&
           !in_plain_view(scene_, foot, settings.height, reach_ + settings.lag);
  }

  [[nodiscard]] std::size_t budget() const {
    return settings.most_entities * scene_.players().all().size();
  }

  void fit_reach() {
    const float change =
        near_.size() > budget() ? -2.0F : (10 * near_.size() < 9 * budget() ? 1.0F : 0.0F);
    reach_ = std::clamp(reach_ + change, settings.least_reach, settings.reach);
  }

  std::int16_t look_named(const std::string& prefab) {
    if (!std::ranges::contains(looks_, prefab)) {
      looks_.push_back(prefab);
    }
    return static_cast<std::int16_t>(std::ranges::find(looks_, prefab) - looks_.begin());
  }

  bool embody(Walker& walker, const DVec3& foot) {
    Random random(hash_text("look", walker.id));
    if (Random choice(random.next()); walker.look < 0) {
      walker.look = look_named(districts_.draw(from_above(foot), Role::pedestrian, choice));
    }
    const std::string& prefab = looks_[walker.look];
    if (prefab.empty() || refused_.contains(prefab) || scene_.find(walker.id) != no_entity) {
      return false;
    }
    const Pose pose{Vec3(foot - scene_.origin()), standing_on({0, 1, 0}, walker.place().direction)};
    const Result<Entity> made = spawn_transient(
        scene_, prefab, {.pose = pose, .tint = draw_tint(prefab, random), .id = walker.id});
    if (!made || scene_.has<Vehicle>(*made)) {
      log_warning("pedestrians: {}",
                  made ? fmt::format("prefab '{}' is a vehicle", prefab) : made.error().message);
      scene_.destroy(made.value_or(no_entity));
      refused_.insert(prefab);
      return false;
    }
    if (!scene_.has<Character>(*made)) {
      scene_.add<Character>(*made);
    }
    Pedestrian& person = near_.emplace_back(pedestrian_from(walker, *made, foot));
    person.ticks_to_think = 1 + static_cast<int>(walker.id / 2 % settings.distant_thought);
    scene_.add(*made, Dwindling{settings.reach - settings.fringe});
    scene_.add(*made, Guided{at_height(person.velocity, 0.0F)});
    return true;
  }

  /// Takes a share of them, so that each has its turn in that many ticks.
  void step_far(std::size_t ticks) {
    const std::size_t turns = (far_.size() + ticks - 1) / ticks;
    for (std::size_t turn = 0; turn < turns && !far_.empty(); ++turn) {
      next_far_ %= far_.size();
      Walker& walker = far_[next_far_];
      stride(streets_, walker, scene_.clock().ticks);
      if (distance_to_players(scene_, walker.place().position) < reach_ &&
          near_.size() < 2 * budget() &&
          streets_.may_appear(scene_, walker.position(), settings.height,
                              reach_ - settings.fringe) &&
          embody(walker, walker.position())) {
        remove_unordered(far_, next_far_);
      } else {
        ++next_far_;
      }
    }
  }

  /// Those that were knocked down become strays, and those that a game has kept are its own.
  void release_lost() {
    std::erase_if(near_, [&](const Pedestrian& person) {
      const bool ours = is_ours(person.entity);
      if (!ours && scene_.alive(person.entity)) {
        scene_.remove<Guided>(person.entity);
      }
      return !ours;
    });
  }

  void heed_dangers() {
    for (const Danger& danger : dangers_.read(dangers_seen_)) {
      for (Pedestrian& person : near_) {
        if (glm::distance(person.foot, danger.position) < danger.radius) {
          frighten(person, danger.position);
        }
      }
    }
    if (near_.empty() || scene_.clock().ticks % settings.close_thought != 0) {
      return;
    }
    std::vector<std::pair<StableId, Entity>> fast;
    for (const auto [entity, vehicle] :
         scene_.registry().view<const Vehicle>(entt::exclude<Guided>).each()) {
      if (glm::length(from_above(vehicle.velocity)) > settings.alarming_speed) {
        fast.emplace_back(scene_.id_of(entity), entity);
      }
    }
    std::ranges::sort(fast);
    for (const auto& [id, vehicle] : fast) {
      heed_vehicle(scene_.world_position(vehicle),
                   from_above(scene_.get<Vehicle>(vehicle).velocity));
    }
  }

  void heed_vehicle(const DVec3& position, const Vec2& velocity) {
    const float speed = glm::length(velocity);
    for (Pedestrian& person : near_) {
      const Vec3 offset(person.foot - position);
      const float seconds = glm::dot(from_above(offset), velocity) / (speed * speed);
      if (seconds > 0.0F && seconds < settings.alarming_seconds && std::abs(offset.y) < 3.0F &&
          std::abs(cross(velocity, from_above(offset))) < settings.alarming_width * speed) {
        frighten(person, position);
      }
    }
  }

  void step_near() {
    crossings_.clear();
    for (std::size_t index = 0; index < near_.size();) {
      Pedestrian& person = near_[index];
      if (--person.ticks_to_think <= 0) {
        const double distance = distance_to_players(scene_, person.foot);
        if (distance > reach_ + settings.lag) {
          scene_.destroy(person.entity);
          person.stepped = static_cast<std::uint32_t>(scene_.clock().ticks);
          far_.push_back(static_cast<const Walker&>(person));
          remove_unordered(near_, index);
          continue;
        }
        const bool keen = distance < settings.close || person.afraid > 0.0F;
        person.ticks_to_think = keen ? settings.close_thought : settings.distant_thought;
        think(scene_, streets_, person, static_cast<float>(person.ticks_to_think) * tick_seconds,
              nearby_);
      }
      walk(scene_, person);
      if (is_crossing(person)) {
        crossings_.push_back(person.way.id());
      }
      ++index;
    }
  }

  void guide_strays() {
    std::vector<std::pair<StableId, Entity>> strays;
    for (const Entity entity :
         scene_.registry().view<const Character, const Transient>(entt::exclude<Guided>)) {
      if (scene_.transforms().parent(entity) == no_entity) {
        strays.emplace_back(scene_.id_of(entity), entity);
      }
    }
    std::ranges::sort(strays);
    for (const auto& [id, entity] : strays) {
      const DVec3 foot = scene_.world_position(entity);
      const Character& character = scene_.get<Character>(entity);
      if (is_forgotten(foot)) {
        scene_.destroy(entity);
      } else if (!character.dead && character.stance != Footing::down &&
                 character.stance != Footing::rising) {
        lead_back(entity, foot);
      }
    }
  }

  /// It runs to the nearest pavement on its own feet, and then along it, away from the player.
  void lead_back(Entity entity, const DVec3& foot) {
    const DVec3 threat = std::ranges::min(scene_.players().all(), {}, [&](const Player& player) {
                           return glm::distance(player.focus, foot);
                         }).focus;
    auto& character = scene_.registry().get<Character>(entity);
    const auto pavement = streets_.nearest_pavement(foot, settings.stray_reach);
    const WayPlace goal =
        pavement ? pavement->first.at(pavement->second) : WayPlace{foot + (foot - threat)};
    const Vec3 path(goal.position - foot);
    if (!pavement || glm::length(path) > goal.room + 0.6F ||
        character.stance != Footing::standing) {
      character.wanted_velocity = path * (character.run_speed / (glm::length(path) + 1e-3F));
      return;
    }
    character.wanted_velocity = {};
    Walker walker =
        new_walker(scene_.id_of(entity), pavement->first, pavement->second, scene_.clock().ticks);
    walker.look = look_named(scene_.get<Transient>(entity).prefab);
    Pedestrian& person = near_.emplace_back(pedestrian_from(walker, entity, foot));
    person.velocity = from_above(character.velocity);
    person.facing = glm::normalize(from_above(scene_.transforms().local(entity).forward()) + 1e-4F);
    frighten(person, threat);
    scene_.add(entity, Guided{character.velocity});
  }

  Scene& scene_;
  const Streets& streets_;
  Districts& districts_;
  const Events<Danger>& dangers_;
  std::uint64_t dangers_seen_ = 0;
  bool populated_ = false;
  float reach_ = settings.reach;
  std::vector<Walker> far_;
  std::size_t next_far_ = 0;
  std::vector<Pedestrian> near_;
  std::vector<LaneId> crossings_;
  std::vector<std::string> looks_;
  std::set<std::string> refused_;
  std::vector<Listing> nearby_;
};

}  // namespace

std::vector<Resident> pedestrian_census(const Scene& scene, const DVec2& centre, double radius) {
  return scene.resource<Crowd>().census(centre, radius);
}

bool crossing_in_use(const Scene& scene, LaneId crossing) {
  return scene.has_resource<Crowd>() && scene.resource<Crowd>().in_use(crossing);
}

void add_passer_by(Scene& scene, const DVec3& near) {
  scene.resource<Crowd>().add_at(near);
}

void add_pedestrians(Scene& scene) {
  auto& crowd = scene.add_resource<Crowd>(scene);
  scene.schedule().add_closer("pedestrians", Phase::input, [&crowd] { crowd.update(); });
}

}  // namespace sprawl
