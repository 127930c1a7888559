#include "physics/chassis_outline.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "physics/jolt.hpp"

namespace sprawl {
namespace {

using Points = JPH::Array<JPH::Vec3>;

/// With raised, narrowed bumpers and a cabin, so that it clears ramps and rolls off its roof.
Points car_points(const ChassisLayout& car) {
  const Vec3 half = car.bounds.size() / 2.0F;
  const Vec3 middle = car.bounds.centre();
  const float roof = car.bounds.max.y;
  const float waist = roof * 0.6F;
  const Vec2 cabin = car.build == Build::bus ? Vec2(0.95F, 0.98F) : Vec2(0.7F, 0.4F);
  Points points;
  for (const float side : {-half.x, half.x}) {
    for (const float end : {-1.0F, 1.0F}) {
      const float past_axle = end * (car.wheelbase() / 2.0F + car.radii[end < 0.0F ? 0 : 2]);
      points.emplace_back(middle.x + side, car.clearance,
                          std::clamp(past_axle, car.bounds.min.z, car.bounds.max.z));
      points.emplace_back(middle.x + side, waist, middle.z + end * half.z * 0.85F);
      points.emplace_back(middle.x + side * 0.8F, car.clearance * 1.5F, middle.z + end * half.z);
      points.emplace_back(middle.x + side * 0.8F, waist, middle.z + end * half.z);
      points.emplace_back(middle.x + side * cabin.x, roof, middle.z + end * half.z * cabin.y);
    }
  }
  return points;
}

/// Each corner is in shares of half the width, of the height above `floor`, and of half the length.
Points both_sides(const Box& box, float floor, std::initializer_list<Vec3> corners) {
  const Vec3 scale{box.size().x / 2.0F, box.max.y - floor, box.size().z / 2.0F};
  const Vec3 base{box.centre().x, floor, box.centre().z};
  Points points;
  for (const Vec3& corner : corners) {
    for (const float side : {-1.0F, 1.0F}) {
      points.push_back(to_jolt(base + corner * scale * Vec3(side, 1.0F, 1.0F)));
    }
  }
  return points;
}

Points hull_points(const ChassisLayout& layout) {
  switch (layout.build) {
    case Build::motorcycle:  // Narrow below, so that it can lean.
      return both_sides(layout.bounds, layout.clearance,
                        {{0.2F, 0.0F, -0.6F},
                         {0.2F, 0.0F, 0.6F},
                         {0.2F, 0.15F, -1.0F},
                         {0.2F, 0.15F, 1.0F},
                         {0.7F, 0.5F, -0.4F},
                         {0.7F, 0.5F, 0.7F},
                         {0.7F, 1.0F, -0.4F}});
    case Build::boat:  // With a raked bow, which rides up a beach.
      return both_sides(layout.bounds, 0.0F,
                        {{0.8F, 0.0F, 1.0F},
                         {0.75F, 0.0F, -0.35F},
                         {1.0F, 1.0F, 1.0F},
                         {1.0F, 1.0F, -0.3F},
                         {0.1F, 1.0F, -1.0F}});
    default:  // A tank's is cut away at both ends, as its tracks are.
      return both_sides(layout.bounds, layout.clearance,
                        {{1.0F, 0.0F, -0.75F},
                         {1.0F, 0.0F, 0.75F},
                         {1.0F, 0.45F, -1.0F},
                         {1.0F, 0.45F, 1.0F},
                         {1.0F, 1.0F, -0.7F},
                         {1.0F, 1.0F, 0.95F}});
  }
}

/// It has eight sides, so that it need not turn with the turret.
Points turret_points(const Box& turret) {
  Points points;
  for (int corner = 0; corner < 8; ++corner) {
    const float angle = (static_cast<float>(corner) + 0.5F) * pi / 4.0F;
    const Vec3 out = Vec3(std::cos(angle), 0.0F, std::sin(angle)) * (turret.size().x / 2.0F);
    for (const float height : {turret.min.y, turret.max.y}) {
      points.push_back(to_jolt(at_height(from_above(turret.centre()), height) + out));
    }
  }
  return points;
}

JPH::RefConst<JPH::Shape> made(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult shape = settings.Create();
  require(shape.IsValid(), "a chassis has a volume");
  return shape.Get().GetPtr();
}

}  // namespace

CollisionShape outline_of(const ChassisLayout& layout) {
  const bool has_cabin = layout.build == Build::car || layout.build == Build::bus;
  const JPH::RefConst<JPH::Shape> hull =
      made(JPH::ConvexHullShapeSettings(has_cabin ? car_points(layout) : hull_points(layout)));
  if (layout.turret.empty()) {
    return shared_shape(hull);
  }
  JPH::StaticCompoundShapeSettings both;
  both.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), hull);
  both.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                made(JPH::ConvexHullShapeSettings(turret_points(layout.turret))));
  return shared_shape(made(both));
}

}  // namespace sprawl
