#include "population/districts.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>

#include "core/log.hpp"
#include "effects/sky.hpp"
#include "physics/physics_world.hpp"
#include "population/time_of_day.hpp"
#include "population/usual_life.hpp"
#include "scene/cases.hpp"
#include "scene/foreign.hpp"
#include "scene/scene.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

constexpr std::size_t most_tiles = 1024;  ///< Held at once; 128 bytes each.
constexpr std::size_t most_lists = 256;   ///< Parsed and held at once.

constexpr float most_multiple = 20.0F;

constexpr std::uint64_t ticks_between_counts = 10;
constexpr float traffics_favour = 4.0F;

std::size_t count_places(const Players& players) {
  std::set<GridSquare<512>> places;
  for (const Player& player : players.all()) {
    places.insert(GridSquare<512>::containing(from_above(player.focus)));
  }
  return places.size();
}

double size_of(const Rect& area) {
  return (area.max.x - area.min.x) * (area.max.y - area.min.y);
}

Entity first_population(const Scene& scene) {
  Entity first = no_entity;
  for (const Entity entity : scene.registry().view<const Population>(entt::exclude<SwitchedOff>)) {
    first = first == no_entity || scene.id_of(entity) < scene.id_of(first) ? entity : first;
  }
  return first;
}

}  // namespace

std::optional<float> time_of_day(const Scene& scene, float tick_fraction) {
  if (const Sky* sky = find_sky(scene)) {
    return smooth_hour(scene, sky->hour, sky->day_minutes, tick_fraction);
  }
  if (const Entity first = first_population(scene); first != no_entity) {
    const auto& population = scene.get<Population>(first);
    return smooth_hour(scene, population.hour, population.day_minutes, tick_fraction);
  }
  return std::nullopt;
}

void Districts::update(Scene& scene) {
  const Entity first = first_population(scene);
  populated_ = first != no_entity;
  if (populated_) {
    auto& population = scene.registry().get<Population>(first);
    const Sky* sky = find_sky(scene);
    population.hour = sky != nullptr ? sky->hour
                                     : hour_after_tick(population.hour, population.day_minutes,
                                                       scene.clock().ticks);
    population_ = population;
    if (scene.clock().ticks % ticks_between_counts == 0) {
      places_ = count_places(scene.players());
    }
    population_.traffic *= std::min(traffics_favour * share(), 1.0F);
    population_.pedestrians *= share();
    population_.parked *= share();
  }

  if (scene.has_resource<Territory>()) {
    territory_ = scene.resource<Territory>().area;
  }
  rules_.clear();
  for (const auto& [entity, district] :
       scene.registry().view<District>(entt::exclude<SwitchedOff>).each()) {
    constexpr double boundless = 1e9;  // Metres.
    const DVec2 centre = from_above(scene.world_position(entity));
    const bool boxed = district.size != Vec3();
    const DVec2 half = boxed ? DVec2(from_above(district.size)) / 2.0 : DVec2(boundless);
    rules_.push_back({scene.id_of(entity), district,
                      boxed ? Rect{centre - half, centre + half} : Rect{-half, half}});
  }
  std::ranges::sort(rules_, {}, [](const Rule& rule) {
    return std::tuple(-size_of(rule.area), rule.district.kind, rule.id);
  });
}

SectorDistrict Districts::cooked(const DVec2& place) {
  const Sector sector = Sector::containing(place);
  if (!world_ || !world_->contains(sector)) {
    return {world_ ? DistrictKind::country : DistrictKind::town};
  }
  auto found = tiles_.find(tile_of(sector));
  if (found == tiles_.end()) {
    if (tiles_.size() >= most_tiles) {
      tiles_.clear();
    }
    const auto read = world_->tile_piece<DistrictTile>(tile_of(sector), districts_piece);
    if (!read) {
      log_warning("{}", read.error().message);
    }
    found = tiles_.emplace(tile_of(sector), read.value_or(DistrictTile{})).first;
  }
  return found->second.sectors[index_in_tile(sector)];
}

bool Districts::applies(const Rule& rule, DistrictKind kind, const DVec2& place) {
  const District::Where where = rule.district.kind;
  return rule.area.contains(place) && (where == District::Where::any ||
                                       std::to_underlying(where) == std::to_underlying(kind) + 1);
}

Locality Districts::at(const DVec2& place) {
  const SectorDistrict district = cooked(place);
  Locality here = usual_life(district.kind, population_.hour);
  here.wealth = static_cast<float>(district.wealth) / 255.0F;
  const bool lives = populated_ && territory_.contains(place);
  here.traffic *= lives ? population_.traffic : 0.0F;
  here.pedestrians *= lives ? population_.pedestrians : 0.0F;
  here.parked *= lives ? population_.parked : 0.0F;
  for (const Rule& rule : rules_) {
    if (applies(rule, here.kind, place)) {
      here.traffic *= rule.district.traffic;
      here.pedestrians *= rule.district.pedestrians;
      here.parked *= rule.district.parked;
      here.wealth = rule.district.wealth < 0.0F ? here.wealth : rule.district.wealth;
    }
  }
  for (float* number : {&here.traffic, &here.pedestrians, &here.parked}) {
    *number = std::min(*number, most_multiple);
  }
  return here;
}

bool Districts::exists(std::string_view prefab) const {
  return world_ && std::ranges::contains(world_->manifest().prefabs, prefab);
}

const Districts::Choices& Districts::choices_in(const std::string& text) {
  if (parsed_.size() >= most_lists && !parsed_.contains(text)) {
    parsed_.clear();
  }
  const auto [entry, is_new] = parsed_.try_emplace(text);
  if (!is_new) {
    return entry->second;
  }
  std::string spaced = text;
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream words(spaced);
  for (std::string word; words >> word;) {
    const std::size_t colon = word.find(':');
    Choice choice{word.substr(0, colon)};
    const char* end = word.data() + word.size();
    const auto number = colon == std::string::npos
                            ? std::from_chars_result{end}
                            : std::from_chars(word.data() + colon + 1, end, choice.weight);
    if (number.ec != std::errc() || number.ptr != end ||
        !(choice.weight >= 0.0F && choice.weight <= 1e6F)) {
      log_warning("district: '{}' is left out, since a weight is a number from 0 to 1000000", word);
    } else if (!exists(choice.prefab)) {
      log_warning("district: '{}' is left out, since there is no such prefab", choice.prefab);
    } else {
      entry->second.push_back(std::move(choice));
    }
  }
  return entry->second;
}

std::string Districts::draw(const DVec2& place, Role role, Random& random) {
  const Locality here = at(place);
  Choices choices;
  for (const Rule& rule : rules_) {
    const District& district = rule.district;
    const std::string& text = role == Role::pedestrian ? district.people
                              : role == Role::moored   ? district.boats
                                                       : district.vehicles;
    if (!text.empty() && applies(rule, here.kind, place)) {
      choices = choices_in(text);
    }
  }
  if (choices.empty()) {
    for (const UsualPrefab& usual : usual_prefabs(role)) {
      if (exists(usual.name)) {
        choices.push_back({std::string(usual.name), weight_in(usual, here)});
      }
    }
  }
  float total = 0.0F;
  for (const Choice& choice : choices) {
    total += choice.weight;
  }
  float left = random.unit() * total;
  for (Choice& choice : choices) {
    if (left < choice.weight) {
      return std::move(choice.prefab);
    }
    left -= choice.weight;
  }
  return {};
}

bool in_plain_view(const Scene& scene, const DVec3& foot, float height, float reach) {
  constexpr double always = 25.0;  // Metres, within which a camera may be round any corner.
  constexpr float eye_height = 3.0F;
  constexpr float aside = 4.0F;  // Metres; the thing has a length, and the camera trails.
  const auto& physics = scene.resource<PhysicsWorld>();
  return std::ranges::any_of(scene.players().to_judge(from_above(foot)), [&](const Player& player) {
    const double distance = glm::distance(player.focus, foot);
    if (distance <= always || distance > reach) {
      return distance <= always;
    }
    const Vec3 eye = physics.to_local(player.focus) + Vec3(0.0F, eye_height, 0.0F);
    const Vec3 path = physics.to_local(foot) + Vec3(0.0F, height, 0.0F) - eye;
    const Vec3 side = glm::cross(glm::normalize(path), Vec3(0.0F, aside, 0.0F));
    return std::ranges::any_of(std::array{Vec3(), side, -side}, [&](const Vec3& shift) {
      const auto hit = physics.cast_ray(eye + shift / 2.0F, path + shift / 2.0F, {.moving = false});
      return !hit || hit->kind == Hit::object;  // A lamp post hides nothing.
    });
  });
}

Districts& add_districts(Scene& scene, std::shared_ptr<const CookedWorld> world) {
  const FieldRules multiple{.min = 0, .max = most_multiple};
  scene.register_component(
      SchemaOf<Population>("sprawl.population")
          .field("traffic", &Population::traffic, multiple)
          .field("pedestrians", &Population::pedestrians, multiple)
          .field("parked", &Population::parked, multiple)
          .field("hour", &Population::hour, {.unit = "h", .min = 0, .max = 24})
          .field("day_minutes", &Population::day_minutes, {.unit = "min", .min = 0, .max = 1440})
          .field("radius", &Population::radius, {.unit = "m", .min = 100, .max = 16'000}));
  scene.register_component(
      SchemaOf<District>("sprawl.district")
          .field("kind", &District::kind,
                 {.choices = {"any", "country", "suburb", "town", "downtown", "industry"}})
          .field("size", &District::size, {.unit = "m", .min = 0, .max = 100'000})
          .field("traffic", &District::traffic, multiple)
          .field("pedestrians", &District::pedestrians, multiple)
          .field("parked", &District::parked, multiple)
          .field("wealth", &District::wealth, {.min = -1, .max = 1})
          .field("vehicles", &District::vehicles)
          .field("people", &District::people)
          .field("boats", &District::boats));
  auto& districts = scene.add_resource<Districts>(std::move(world));
  scene.schedule().add_closer("districts", Phase::input,
                              [&districts, &scene] { districts.update(scene); });
  return districts;
}

}  // namespace sprawl
