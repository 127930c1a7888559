#include "combat/stumps.hpp"

#include <algorithm>

#include "physics/scenery.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};

constexpr float step = 0.04F;  ///< Radians between the rays that look for what it will land on.
constexpr float least_angle = 5 * step;
constexpr float most_angle = 51.5F * step;

/// Raises its `last_angle` past `wanted`, unless its length meets something fixed first.
void look_ahead(const PhysicsWorld& physics, const Vec3& foot, Toppling& toppling, float wanted) {
  for (; toppling.last_angle < std::min(wanted, most_angle); toppling.last_angle += step) {
    const Vec3 along =
        glm::angleAxis(toppling.last_angle + step, toppling.axis) * up * toppling.height;
    const auto hit =
        physics.cast_ray(foot + up * 0.3F + along * 0.3F, along * 0.7F, {.moving = false});
    if (hit && hit->kind != Hit::object) {
      return;
    }
  }
}

/// As a rod does about its end.
void fall(Scene& scene) {
  for (auto [entity, toppling] : scene.registry().view<Toppling>().each()) {
    toppling.rate += 1.5F * 9.81F / toppling.height * std::sin(toppling.angle) * tick_seconds;
    toppling.rate = std::min(toppling.rate, 20.0F);
    look_ahead(scene.resource<PhysicsWorld>(), scene.transforms().local(entity).position, toppling,
               toppling.angle + toppling.rate * tick_seconds);
    const float turn = std::min(toppling.rate * tick_seconds, toppling.last_angle - toppling.angle);
    toppling.angle += turn;
    scene.transforms().set_rotation(entity,
                                    glm::normalize(glm::angleAxis(turn, toppling.axis) *
                                                   scene.transforms().local(entity).rotation));
    if (turn <= 0.0F) {
      scene.remove<Toppling>(entity);
    }
  }
}

}  // namespace

Stumps::Stumps(Scene& scene) : scene_(scene) {
  connections_.emplace_back(scene.registry().on_construct<Stump>().connect<&Stumps::enter>(*this));
  connections_.emplace_back(scene.registry().on_destroy<Stump>().connect<&Stumps::leave>(*this));
}

void Stumps::enter(Entity entity) {
  auto& stump = scene_.registry().get<Stump>(entity);
  const Sector sector = Sector::containing(from_above(scene_.world_position(entity)));
  stump.entered = {sector, stump.placement};
  std::vector<StableId>& gone = gone_[sector];
  gone.insert(std::ranges::upper_bound(gone, stump.placement), stump.placement);
  changed_.insert(sector);
}

void Stumps::leave(Entity entity) {
  const auto [sector, placement] = scene_.get<Stump>(entity).entered;
  std::vector<StableId>& gone = gone_.at(sector);
  gone.erase(std::ranges::lower_bound(gone, placement));
  if (gone.empty()) {
    gone_.erase(sector);
  }
  changed_.insert(sector);
}

void Stumps::apply() {
  for (const Sector sector : std::exchange(changed_, {})) {
    const auto found = gone_.find(sector);
    set_uprooted(scene_.resource<PhysicsWorld>(), sector,
                 found != gone_.end() ? found->second : std::vector<StableId>());
  }
}

bool Stumps::has(Sector sector, StableId placement) const {
  const auto found = gone_.find(sector);
  return found != gone_.end() && std::ranges::binary_search(found->second, placement);
}

void topple(Scene& scene, Entity entity, float height, const Vec3& push) {
  const Vec3 sideways = glm::cross(up, push);
  const float speed = glm::length(sideways);
  const Vec3 axis = speed > 1e-3F ? sideways / speed : Vec3(1.0F, 0.0F, 0.0F);
  height = std::clamp(height, 0.1F, 1000.0F);
  scene.add(entity,
            Toppling{axis, 0.0F, least_angle, std::clamp(speed / height, 0.6F, 6.0F), height});
}

void add_stumps(Scene& scene) {
  scene.register_component(SchemaOf<Stump>("sprawl.stump").field("placement", &Stump::placement));
  const FieldRules angle{.unit = "rad", .min = 0, .max = 4};
  scene.register_component(
      SchemaOf<Toppling>("sprawl.toppling")
          .field("axis", &Toppling::axis, {.min = -1.001, .max = 1.001})
          .field("angle", &Toppling::angle, angle)
          .field("last_angle", &Toppling::last_angle, angle)
          .field("rate", &Toppling::rate, {.unit = "rad/s", .min = 0, .max = 20})
          .field("height", &Toppling::height, {.unit = "m", .min = 0.09, .max = 1000})
          .server_only());
  scene.add_resource<Stumps>(scene);
  scene.schedule().add_closer("toppling", Phase::update, [&scene] { fall(scene); });
}

}  // namespace sprawl
