#include "vehicles/vehicle_plan.hpp"

#include <algorithm>

#include "physics/body_trees.hpp"
#include "scene/cases.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "vehicles/wheel_nodes.hpp"

namespace sprawl {
namespace {

// Metres.
constexpr float least_radius = 0.05F;
constexpr float greatest_radius = 3.0F;
constexpr float least_span = 0.2F;
constexpr float greatest_span = 50.0F;

/// Takes the poses of a vehicle's nodes as they are at rest.
class Measurer {
 public:
  Measurer(Scene& scene, Entity root, const RestPoses& rest)
      : scene_(scene), root_(root), rest_(rest), scale_(pose_within(scene, root).scale) {}

  [[nodiscard]] Pose local(Entity node) const {
    return rest_(node).value_or(scene_.transforms().local(node));
  }
  [[nodiscard]] Pose within(Entity node, Entity ancestor) const {
    Pose pose;
    for (; node != ancestor; node = scene_.transforms().parent(node)) {
      pose = compose(local(node), pose);
    }
    return pose;
  }
  /// On the root's axes, in metres.
  [[nodiscard]] Pose in_metres(Entity node) const {
    return compose({.scale = scale_}, within(node, root_));
  }
  /// Of the meshes at and under `top`, in the space that `to_space` takes its own to. Riders, and
  /// all under `without`, are left out.
  [[nodiscard]] Result<Box> bounds(Entity top, const Pose& to_space,
                                   Entity without = no_entity) const {
    Box all;
    std::vector<Entity> left_out;
    for (const Entity node : scene_.transforms().subtree(top)) {
      if (node == without || (people_ != nullptr && people_->storage->contains(node)) ||
          std::ranges::contains(left_out, scene_.transforms().parent(node))) {
        left_out.push_back(node);
        continue;
      }
      if (!scene_.has<Render>(node) || scene_.has<SwitchedOff>(node) ||
          scene_.get<Render>(node).mesh.empty()) {
        continue;
      }
      const Result<Box> box =
          scene_.resource<ShapeLibrary>().mesh_bounds(scene_.get<Render>(node).mesh);
      SPRAWL_TRY(box);
      const Pose pose = compose(to_space, within(node, top));
      for (int corner = 0; corner < 8 && !box->empty(); ++corner) {
        const glm::bvec3 high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
        all.add(pose.apply(glm::mix(box->min, box->max, high)));
      }
    }
    return all;
  }

 private:
  Scene& scene_;
  Entity root_;
  const RestPoses& rest_;
  float scale_;
  const ComponentType* people_ = scene_.component_type("sprawl.character");
};

struct MeasuredWheel {
  Entity node = no_entity;
  Pose pose;
  Box bounds;  ///< In the node's space.
  Vec3 hub{};
  float radius = 0.0F;
};
using MeasuredWheels = std::array<MeasuredWheel, wheel_count>;

int longest_axis(const Vec3& vector) {
  const Vec3 size = glm::abs(vector);
  return size.y >= std::max(size.x, size.z) ? 1 : size.x > size.z ? 0 : 2;
}

/// A node's origin is taken for its hub if it is near the middle, since the bounds of a wheel with
/// an odd number of sides are lopsided.
Result<MeasuredWheel> measure_wheel(const Measurer& model, Entity node) {
  const Result<Box> bounds = model.bounds(node, {});
  SPRAWL_TRY(bounds);
  const bool off_centre =
      !bounds->empty() && glm::length(bounds->centre()) > 0.03F * glm::length(bounds->size());
  const Pose pose = model.in_metres(node);
  return MeasuredWheel{node, pose, *bounds, pose.apply(off_centre ? bounds->centre() : Vec3())};
}

/// The axis across the plane of the hubs, on the side where most of the model is.
Vec3 upward(const MeasuredWheels& wheels, const Box& model) {
  const Vec3 normal = glm::cross(wheels[1].hub - wheels[0].hub, wheels[2].hub - wheels[0].hub);
  const int axis = longest_axis(normal);
  Vec3 up{};
  const float slack = model.empty() ? 0.0F : 0.01F * model.size()[axis];
  up[axis] = model.empty() || model.centre()[axis] + slack >= wheels[0].hub[axis] ? 1.0F : -1.0F;
  return up;
}

Result<> size_wheel(const Scene& scene, MeasuredWheel& wheel, const Vec3& up, float given) {
  const std::string& name = scene.get<NodeName>(wheel.node).text;
  if (given == 0.0F && wheel.bounds.empty()) {
    return fail("tyres.radius: it is needed, since the wheel '{}' has no mesh to measure", name);
  }
  const int axis = longest_axis(glm::conjugate(wheel.pose.rotation) * up);
  wheel.radius = given > 0.0F ? given : wheel.bounds.size()[axis] / 2.0F * wheel.pose.scale;
  if (!(wheel.radius >= least_radius && wheel.radius <= greatest_radius)) {
    return fail("tyres.radius: that of '{}' is {:.3g} m, outside {} to {} m; is the scale right?",
                name, wheel.radius, least_radius, greatest_radius);
  }
  return {};
}

/// Where the chassis lies on the root's axes. Puts each axle's left wheel first.
Result<Pose> chassis_frame(MeasuredWheels& wheels, const Vec3& up, Build build) {
  const Vec3 front = (wheels[0].hub + wheels[1].hub) / 2.0F;
  const Vec3 rear = (wheels[2].hub + wheels[3].hub) / 2.0F;
  const Vec3 ahead = front - rear - up * glm::dot(front - rear, up);
  if (const float length = glm::length(ahead); !(length >= least_span && length <= greatest_span)) {
    return fail("vehicle: its axles are {:.3g} m apart, outside {} to {} m", length, least_span,
                greatest_span);
  }
  const Vec3 right = glm::cross(glm::normalize(ahead), up);
  float radii = 0.0F;
  for (const int left : {0, 2}) {
    const float track = glm::dot(wheels[left + 1].hub - wheels[left].hub, right);
    if (build != Build::motorcycle &&
        !(std::abs(track) >= least_span && std::abs(track) <= greatest_span)) {
      return fail("vehicle: its {} wheels are {:.3g} m apart, outside {} to {} m",
                  left == 0 ? "front" : "rear", std::abs(track), least_span, greatest_span);
    }
    if (track < 0.0F) {
      std::swap(wheels[left], wheels[left + 1]);
    }
    radii += wheels[left].radius + wheels[left + 1].radius;
  }
  return Pose{(front + rear) / 2.0F - up * (radii / wheel_count),
              glm::quatLookAt(glm::normalize(ahead), up)};
}

/// `model` is in the chassis's space.
Result<> size_hull(const HullSettings& hull, const Box& model, ChassisLayout& layout) {
  constexpr std::array words{"wide", "high", "long"};
  for (int axis = 0; axis < 3; ++axis) {
    if (hull.size[axis] == 0.0F && model.empty()) {
      return fail("chassis.size: it is needed, since there is no mesh to measure");
    }
    const bool given = hull.size[axis] > 0.0F;
    const float reach = axis == 1 ? hull.size.y : hull.size[axis] / 2.0F;
    layout.bounds.max[axis] = given ? reach : model.max[axis];
    layout.bounds.min[axis] = axis == 1 ? 0.0F : given ? -reach : model.min[axis];
    if (const float span = layout.bounds.size()[axis];
        !(span >= least_span && span <= greatest_span) ||
        std::abs(layout.bounds.centre()[axis]) > greatest_span) {
      return fail("chassis.size: it is {:.3g} m {}, outside {} to {} m, or far from its wheels",
                  span, words[axis], least_span, greatest_span);
    }
  }
  const float height = layout.bounds.max.y;
  layout.clearance = hull.clearance > 0.0F
                         ? hull.clearance
                         : std::min(0.82F * std::ranges::min(layout.radii), 0.35F * height);
  if (layout.clearance > 0.6F * height) {
    return fail("chassis.clearance: {} m is over three fifths of the height, {:.3g} m",
                layout.clearance, height);
  }
  if (hull.mass_height > 2.0F * height) {
    return fail("chassis.mass_height: {} m is over twice the height, {:.3g} m", hull.mass_height,
                height);
  }
  return {};
}

Result<CollisionShape> hull_of_colliders(Scene& scene, Entity root, VehiclePlan& plan) {
  std::vector<Entity>& colliders = plan.colliders = colliders_of(scene, root);
  for (const VehiclePlan::Wheel& wheel : plan.wheels) {
    std::erase_if(colliders, [&](Entity part) {
      return wheel.node != no_entity && lies_under(scene, part, wheel.node);
    });
  }
  if (colliders.empty()) {
    return fail("chassis.shape: it is 'colliders', but there is none outside the wheels");
  }
  return shape_of_colliders(scene, root, colliders, inverse(plan.mount), true);
}

/// Of a car, a bus or a motorcycle.
Result<> measure_by_wheels(Scene& scene, Entity root, const Measurer& model, VehiclePlan& plan) {
  ChassisSettings& chassis = plan.settings.chassis;
  const Result<std::array<Entity, wheel_count>> nodes = find_wheels(scene, root);
  SPRAWL_TRY(nodes);
  MeasuredWheels wheels;
  for (std::size_t index = 0; index < wheel_count; ++index) {
    const Result<MeasuredWheel> wheel = measure_wheel(model, (*nodes)[index]);
    SPRAWL_TRY(wheel);
    wheels[index] = *wheel;
  }
  const Result<Box> whole = model.bounds(root, model.in_metres(root));
  SPRAWL_TRY(whole);
  const Build build = chassis.layout.build;
  const Vec3 up = build == Build::motorcycle ? Vec3(0.0F, 1.0F, 0.0F) : upward(wheels, *whole);
  for (MeasuredWheel& wheel : wheels) {
    SPRAWL_TRY(size_wheel(scene, wheel, up, chassis.tyres.radius));
  }
  const Result<Pose> frame = chassis_frame(wheels, up, build);
  SPRAWL_TRY(frame);

  plan.mount = compose(inverse(model.in_metres(root)), *frame);
  const Pose to_chassis = inverse(*frame);
  for (std::size_t index = 0; index < wheel_count; ++index) {
    const MeasuredWheel& wheel = wheels[index];
    chassis.layout.hubs[index] = to_chassis.apply(wheel.hub);
    chassis.layout.radii[index] = wheel.radius;
    plan.wheels[index] = {wheel.node, model.local(wheel.node), compose(to_chassis, wheel.pose)};
  }
  return {};
}

/// Of a boat or a tank, which faces -Z. Given a whole size, it stands on its root's origin.
Result<> measure_by_hull(Entity root, Entity turret, const Measurer& model, VehiclePlan& plan) {
  const Result<Box> hull = model.bounds(root, model.in_metres(root), turret);
  SPRAWL_TRY(hull);
  const Vec3& size = plan.settings.chassis.hull.size;
  const Vec3 base = hull->empty() || size.x * size.y * size.z > 0.0F
                        ? Vec3()
                        : at_height(from_above(hull->centre()), hull->min.y);
  plan.mount = compose(inverse(model.in_metres(root)), {base});
  const float radius = plan.settings.chassis.tyres.radius;
  plan.settings.chassis.layout.radii.fill(radius > 0.0F ? std::max(radius, least_radius) : 0.4F);
  return {};
}

/// A boat floats on these points, and a tank's tracks run between them.
void lay_out_corners(ChassisLayout& layout) {
  const Vec3 size = layout.bounds.size();
  for (std::size_t index = 0; index < wheel_count; ++index) {
    layout.hubs[index] = {(index % 2 == 0 ? -0.41F : 0.41F) * size.x, layout.radii[index],
                          (index < 2 ? -0.33F : 0.33F) * size.z};
  }
}

void measure_turret(Scene& scene, Entity turret, Entity root, const Measurer& model,
                    VehiclePlan& plan) {
  const Pose pose = compose(inverse(plan.mount), model.within(turret, root));
  const Entity barrel = find_node(scene, turret, scene.get<Turret>(root).barrel);
  const Box box = model.bounds(turret, pose, barrel).value_or(Box());
  ChassisLayout& layout = plan.settings.chassis.layout;
  if (const float radius = (box.size().x + box.size().z) / 4.0F;
      !box.empty() && radius > least_span && radius < greatest_span &&
      box.max.y > layout.bounds.max.y + least_radius && box.max.y < greatest_span) {
    const Vec2 pivot = from_above(pose.position);
    layout.turret = {at_height(pivot - radius, 0.9F * layout.bounds.max.y),
                     at_height(pivot + radius, box.max.y)};
  }
}

Entity turret_of(const Scene& scene, Entity root) {
  const Entity node =
      scene.has<Turret>(root) ? find_node(scene, root, scene.get<Turret>(root).node) : no_entity;
  return node == root ? no_entity : node;
}

}  // namespace

Result<VehiclePlan> plan_vehicle(Scene& scene, Entity root, const RestPoses& rest) {
  static_assert(std::to_underlying(Build::tank) == std::to_underlying(VehicleKind::tank));
  Result<CarSettings> settings = handling_of(scene, root);
  SPRAWL_TRY(settings);
  VehiclePlan plan{std::move(*settings)};
  ChassisSettings& chassis = plan.settings.chassis;
  const Build build = chassis.layout.build = static_cast<Build>(scene.get<Vehicle>(root).kind);
  if (build == Build::motorcycle) {
    plan.settings.assists.counter_steer = 0.0F;  // It would take each roll for a slide, and weave.
  }
  const bool by_hull = build == Build::boat || build == Build::tank;
  const Measurer model(scene, root, rest);
  const Entity turret = turret_of(scene, root);
  SPRAWL_TRY(by_hull ? measure_by_hull(root, turret, model, plan)
                     : measure_by_wheels(scene, root, model, plan));
  if (!is_sound(plan.mount)) {
    return fail("vehicle: its scale is out of range");
  }
  SPRAWL_TRY(
      size_hull(chassis.hull, *model.bounds(root, inverse(plan.mount), turret), chassis.layout));
  if (by_hull) {
    lay_out_corners(chassis.layout);
  }
  if (turret != no_entity) {
    measure_turret(scene, turret, root, model, plan);
  }
  for (const Entity node :
       build == Build::tank ? find_rollers(scene, root) : std::vector<Entity>()) {
    plan.rollers.push_back(
        {node, model.local(node), compose(inverse(plan.mount), model.within(node, root))});
  }
  if (chassis.hull.shape == HullSettings::Shape::colliders) {
    Result<CollisionShape> shape = hull_of_colliders(scene, root, plan);
    SPRAWL_TRY(shape);
    chassis.layout.shape = std::move(*shape);
  }
  return plan;
}

}  // namespace sprawl
