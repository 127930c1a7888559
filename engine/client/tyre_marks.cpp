#include "client/tyre_marks.hpp"

#include "simulation/simulation.hpp"
#include "vehicles/wheel_slip.hpp"

namespace sprawl {
namespace {

using Print = TyreMarks::Print;
using Stretch = TyreMarks::Stretch;

struct TyreMarkSettings {
  double reach = 250.0;   ///< Metres from the eye.
  float life = 90.0F;     ///< Seconds.
  float shortest = 0.3F;  ///< Metres, of a stretch.
  float longest = 5.0F;   ///< Likewise.
  float stray = 0.05F;    ///< Metres from its line at which a stretch ends.
  float change = 0.3F;    ///< And the change of opacity at which it does.
  float jump = 2.5F;      ///< Metres in a tick, beyond which the vehicle was put somewhere else.
  float track_width = 0.55F;  ///< Metres.
};
constexpr TyreMarkSettings settings;

constexpr Colour rubber = Colour::hex(0x121214);
constexpr Colour soil = Colour::hex(0x40321F);

/// A wheel, or the rear of a track, in the chassis's space.
struct Tread {
  Vec3 hub{};
  float radius = 0.0F;
  float slide = 0.0F;
};

std::array<std::optional<Tread>, wheel_count> treads_of(const Cars::Entry& live, VehicleKind kind,
                                                        const ChassisMotion& motion,
                                                        std::span<const float> angles_before) {
  const auto& layout = live.plan.settings.chassis.layout;
  std::array<std::optional<Tread>, wheel_count> treads;
  if (kind == VehicleKind::tank) {
    const float aside = layout.bounds.size().x / 2.0F - settings.track_width / 2.0F;
    const float slide = std::min(std::abs(motion.velocity.angular.y), 1.0F);
    for (const int side : {0, 1}) {
      treads[side] = {{side == 0 ? -aside : aside, 0.5F, 0.6F * layout.bounds.max.z}, 0.5F, slide};
    }
  } else if (kind != VehicleKind::boat) {
    const std::array slides = wheel_slides(live, motion, angles_before);
    const std::array hubs = live.car.chassis().wheel_poses();
    for (int wheel = 0; wheel < wheel_count; wheel += kind == VehicleKind::motorcycle ? 2 : 1) {
      treads[wheel] = {hubs[wheel].position, layout.radii[wheel], slides[wheel]};
    }
  }
  return treads;
}

std::optional<Print> print_of(const Simulation& simulation, const BodyPose& chassis,
                              const Tread& tread, bool track) {
  const std::optional<SurfaceHit> ground = simulation.physics().cast_ray(
      chassis.position + chassis.rotation * tread.hub,
      chassis.rotation * Vec3(0.0F, -1.4F * tread.radius, 0.0F), {.water = true, .moving = false});
  if (!ground || ground->kind == Hit::water) {
    return std::nullopt;
  }
  const bool soft = ground->kind == Hit::terrain;
  const float rolling = track ? (soft ? 0.7F : 0.3F) : (soft ? 0.25F : 0.0F);
  return Print{simulation.scene().origin() + DVec3(ground->position),
               ground->normal,
               track ? DecalShape::track : DecalShape::tyre,
               soft,
               track ? settings.track_width : 0.72F * tread.radius,
               glm::mix(rolling, 0.85F, std::sqrt(tread.slide))};
}

std::optional<LeftMark> mark_of(const Stretch& stretch) {
  const auto& [first, last, heading] = stretch;
  const Vec3 way = last.position - first.position;
  const Vec3 right = glm::cross(way, first.normal + last.normal);
  const float opacity = std::max(first.opacity, last.opacity);
  if (opacity < 0.02F || glm::length(right) < 0.05F) {
    return std::nullopt;
  }
  const Vec3 across = glm::normalize(right);
  const Vec3 back = -glm::normalize(way);
  return LeftMark{{.decal = {first.shape, first.soft ? soil : rubber, first.width, glm::length(way),
                             0.4F, opacity},
                   .position = (first.position + last.position) / 2.0,
                   .rotation = glm::quat_cast(Mat3(across, glm::cross(back, across), back)),
                   .ends = Vec2(last.opacity, first.opacity) / opacity},
                  settings.life};
}

}  // namespace

void TyreMarks::follow(std::optional<Stretch>& stretch, const std::optional<Print>& print) {
  const auto finish = [&] {
    if (const std::optional<LeftMark> mark = stretch.and_then(mark_of)) {
      marks_.leave(*mark);
    }
  };
  if (!stretch || !print ||
      glm::distance(stretch->last.position, print->position) > settings.jump ||
      (print->opacity == 0.0F && stretch->last.opacity == 0.0F)) {
    finish();
    stretch = print.transform([](const Print& start) { return Stretch{start, start}; });
    return;
  }
  const Vec3 way = print->position - stretch->first.position;
  const float along = glm::dot(way, stretch->heading);
  const float reached = glm::length(Vec3(stretch->last.position - stretch->first.position));
  if (stretch->heading == Vec3(0.0F)) {
    stretch->heading = glm::length(way) > settings.shortest ? glm::normalize(way) : Vec3(0.0F);
  } else if (along > settings.longest || along < reached - settings.stray ||
             glm::distance(way, stretch->heading * along) > settings.stray ||
             std::abs(print->opacity - stretch->first.opacity) > settings.change ||
             print->soft != stretch->first.soft) {
    finish();
    stretch = Stretch{stretch->last};
    stretch->first.soft = print->soft;
  }
  stretch->last = *print;
}

void TyreMarks::tick(const Simulation& simulation, const DVec3& eye) {
  const Scene& scene = simulation.scene();
  const Cars& cars = scene.resource<Cars>();
  marks_.tick();
  std::map<StableId, Trails> before = std::exchange(vehicles_, {});
  for (const auto& [id, entry] : cars.awake) {
    const Cars::Entry& live = *entry;
    if (!scene.alive(live.entity) || !scene.has<Vehicle>(live.entity) ||
        glm::distance(scene.world_position(live.entity), eye) > settings.reach) {
      continue;
    }
    vehicles_.insert(before.extract(id));
    Trails& trails = vehicles_[id];
    const VehicleKind kind = scene.get<Vehicle>(live.entity).kind;
    const ChassisMotion motion = live.car.chassis().motion();
    const std::array treads = treads_of(live, kind, motion, trails.wheel_angles);
    trails.wheel_angles.assign_range(motion.wheel_angles);
    for (int wheel = 0; wheel < wheel_count; ++wheel) {
      follow(trails.stretches[wheel], treads[wheel].and_then([&](const Tread& tread) {
        return print_of(simulation, motion.pose, tread, kind == VehicleKind::tank);
      }));
    }
  }
  for (auto& [id, trails] : before) {
    for (std::optional<Stretch>& stretch : trails.stretches) {
      follow(stretch, std::nullopt);
    }
  }
}

void TyreMarks::show(std::vector<PlacedDecal>& decals) const {
  marks_.show(decals);
  for (const auto& [id, trails] : vehicles_) {
    for (const std::optional<Stretch>& stretch : trails.stretches) {
      if (const std::optional<LeftMark> mark = stretch.and_then(mark_of)) {
        decals.push_back(mark->placed);
      }
    }
  }
}

}  // namespace sprawl
