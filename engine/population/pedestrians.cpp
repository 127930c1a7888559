#include "population/pedestrians.hpp"

#include <algorithm>
#include <set>

#include "characters/character.hpp"
#include "core/log.hpp"
#include "population/districts.hpp"
#include "population/kerbside/frights.hpp"
#include "population/kerbside/strays.hpp"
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
  float least_reach = 120.0F;
  float fringe = 30.0F;  ///< Of the reach, where they have dwindled to nothing.
  // The changes in the reach, and in how far a driver who has got out is drawn, at a time.
  float widening = 1.0F;
  float narrowing = 2.0F;
  float easing = 4.0F;
  std::size_t most_entities = 500;  ///< For each player. With more, the reach shrinks.
  double close = 70.0;
  // Ticks between decisions.
  int close_thought = 6;
  int distant_thought = 15;
  std::size_t far_step = 30;
  std::uint64_t balancing = 120;
  std::uint64_t stray_thought = 15;
  float height = 1.8F;  ///< Metres; of a person.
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
        districts_(scene.resource<Districts>()) {}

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
    heed_dangers(scene_, dangers_seen_, near_);
    if (!near_.empty() && tick % settings.close_thought == 0) {
      heed_vehicles(scene_, near_);
    }
    step_near();
    if (tick % settings.stray_thought == 0) {
      take_in_strays();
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

  void add_at(const DVec3& middle, float aside) {
    const auto pavement = streets_.nearest_pavement(middle, 4.0);
    if (pavement && pavement->first.quarter().density > 0.0F) {
      const std::uint64_t tick = scene_.clock().ticks;
      const StableId id = hash_pair(hash_pair(pavement->first->key, tick), near_.size());
      Walker walker = new_walker(id, pavement->first, pavement->second, tick);
      const DVec3 goal = walker.place().position;
      const DVec2 path = from_above(goal - middle);
      const DVec2 door =
          from_above(middle) + path * (aside / std::max<double>(glm::length(path), aside));
      embody(walker, at_height(door, goal.y));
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
    balance(scene_, streets_, districts_, sight(), far_);
    for (const Pedestrian& person : near_) {
      if (int& leaving = person.way.quarter().leaving;
          leaving > 0 && is_ours(person.entity) && is_forgotten(scene_, person.entity)) {
        --leaving;
        scene_.destroy(person.entity);
      }
    }
  }

  /// Metres within which the crowd is drawn.
  [[nodiscard]] float sight() const { return reach_ - settings.fringe; }

  [[nodiscard]] std::size_t budget() const {
    return settings.most_entities * scene_.players().all().size();
  }

  void fit_reach() {
    if (near_.size() > budget()) {
      reach_ = std::max(reach_ - settings.narrowing, settings.least_reach);
    } else if (10 * near_.size() < 9 * budget()) {
      reach_ = std::min(reach_ + settings.widening, settings.reach);
    }
    for (auto [entity, dwindling, character] :
         scene_.registry().view<Dwindling, const Character>().each()) {
      if (scene_.transforms().parent(entity) == no_entity) {
        dwindling.gone_at = std::max(sight(), dwindling.gone_at - settings.easing);
      }
    }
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
    scene_.add(*made, Dwindling{sight()});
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
          streets_.may_appear(scene_, walker.position(), settings.height, sight()) &&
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

  void step_near() {
    crossings_.clear();
    for (std::size_t index = 0; index < near_.size();) {
      Pedestrian& person = near_[index];
      if (--person.ticks_to_think <= 0) {
        const double distance = distance_to_players(scene_, person.foot);
        if (distance > reach_ + settings.lag && distance > drawn_within(scene_, person.entity)) {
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

  void take_in_strays() {
    for (Pedestrian& person : guide_strays(scene_, streets_)) {
      person.look = look_named(scene_.get<Transient>(person.entity).prefab);
      near_.push_back(person);
    }
  }

  Scene& scene_;
  const Streets& streets_;
  Districts& districts_;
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

void add_passer_by(Scene& scene, const DVec3& middle, float aside) {
  scene.resource<Crowd>().add_at(middle, aside);
}

void add_pedestrians(Scene& scene) {
  auto& crowd = scene.add_resource<Crowd>(scene);
  scene.schedule().add_closer("pedestrians", Phase::input, [&crowd] { crowd.update(); });
}

}  // namespace sprawl
