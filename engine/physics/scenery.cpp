#include "physics/scenery.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

#include <algorithm>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

JPH::OrientedBox swept_box(const Mover& mover) {
  return {JPH::Mat44::sRotationTranslation(to_jolt(mover.centre.rotation),
                                           to_jolt(mover.centre.position)),
          to_jolt(mover.half_size)};
}

bool overlap(const Box& first, const Box& second) {
  return first.min.x <= second.max.x && second.min.x <= first.max.x &&
         first.min.z <= second.max.z && second.min.z <= first.max.z &&
         first.min.y <= second.max.y && second.min.y <= first.max.y;
}

}  // namespace

void PhysicsWorld::Internals::refit_scenery(Sector sector) {
  const auto shapes = sector_shapes.find(sector);
  if (shapes == sector_shapes.end() || shapes->second.parts().fixtures.empty()) {
    return;
  }
  const auto gone = uprooted.find(sector);
  const JPH::ShapeSettings::ShapeResult standing = shapes->second.parts().scenery_shape(
      gone != uprooted.end() ? gone->second : std::span<const StableId>());
  const JPH::RefConst<JPH::Shape> shape =
      standing.IsValid() ? standing.Get().GetPtr() : new JPH::EmptyShape();
  bodies().SetShape(sectors.at(sector).back(), shape, false, JPH::EActivation::DontActivate);
}

void set_uprooted(PhysicsWorld& physics, Sector sector, std::vector<StableId> placements) {
  PhysicsWorld::Internals& self = physics.internals();
  if (placements.empty()) {
    self.uprooted.erase(sector);
  } else {
    self.uprooted[sector] = std::move(placements);
  }
  self.refit_scenery(sector);
}

std::vector<Fixture> fixtures_within(const PhysicsWorld& physics, const Box& box) {
  constexpr double overhang = 8.0;  // Metres by which a fixture may reach out of its sector.
  const PhysicsWorld::Internals& self = physics.internals();
  const SectorRange near = SectorRange::touching(
      Rect{from_above(physics.to_world(box.min)), from_above(physics.to_world(box.max))}.grown(
          overhang));
  std::vector<Fixture> found;
  for (int index = 0; index < near.count(); ++index) {
    const Sector sector = near.at(index);
    const auto shapes = self.sector_shapes.find(sector);
    if (shapes == self.sector_shapes.end()) {
      continue;
    }
    const Vec3 corner = from_jolt(origin_offset(sector, self.origin));
    const Box wanted{box.min - corner, box.max - corner};
    const SectorShapes::Parts& parts = shapes->second.parts();
    for (std::size_t number = 0; number < parts.fixture_bounds.size(); ++number) {
      if (!overlap(parts.fixture_bounds[number], wanted)) {
        continue;
      }
      const auto& [bounds, placement, solids] = parts.fixtures[number];
      if (const auto gone = self.uprooted.find(sector);
          gone == self.uprooted.end() || !std::ranges::binary_search(gone->second, placement.id)) {
        found.push_back({sector, placement, {bounds.min + corner, bounds.max + corner}});
      }
    }
  }
  return found;
}

Box Mover::bounds() const {
  const Mat3 axes = glm::mat3_cast(centre.rotation);
  const Vec3 reach = glm::abs(axes[0]) * half_size.x + glm::abs(axes[1]) * half_size.y +
                     glm::abs(axes[2]) * half_size.z;
  return {centre.position - reach, centre.position + reach};
}

bool Mover::touches(const Box& box) const {
  return swept_box(*this).Overlaps(JPH::AABox(to_jolt(box.min), to_jolt(box.max)));
}

std::vector<Mover> heavy_movers(const PhysicsWorld& physics, float least_mass, float seconds) {
  constexpr float skin = 0.05F;  // Metres.
  std::vector<Mover> movers;
  for (const MovedBody& moved : physics.moved()) {
    // It may have been removed since the step.
    const JPH::Body* body =
        physics.internals().system.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(moved.body));
    if (body == nullptr || !body->IsDynamic() || !body->IsActive() ||
        body->GetMotionProperties()->GetInverseMass() * least_mass > 1.0F) {
      continue;
    }
    const JPH::AABox own = body->GetShape()->GetLocalBounds();
    const JPH::Vec3 path = body->GetLinearVelocity() * seconds;
    const JPH::Vec3 own_path = body->GetRotation().Conjugated() * path;
    movers.push_back({moved.body,
                      moved.owner,
                      1.0F / body->GetMotionProperties()->GetInverseMass(),
                      from_jolt(body->GetLinearVelocity()),
                      {from_jolt(body->GetCenterOfMassTransform() * own.GetCenter() + path / 2.0F),
                       from_jolt(body->GetRotation())},
                      from_jolt(own.GetExtent() + own_path.Abs() / 2.0F) + skin});
  }
  return movers;
}

}  // namespace sprawl
