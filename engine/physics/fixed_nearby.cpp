#include "physics/fixed_nearby.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

/// The bounds of a sector's shapes hold all of it. These hold only the triangles that may touch the
/// box, and are not valid if there are none.
JPH::AABox bounds_within(const JPH::TransformedShape& leaf, const JPH::AABox& box) {
  const JPH::EShapeType type = leaf.mShape->GetType();
  if (type != JPH::EShapeType::Mesh && type != JPH::EShapeType::HeightField) {
    return leaf.GetWorldSpaceBounds();
  }
  constexpr float slack = 0.001F;  // Metres.
  constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
  std::array<JPH::Float3, std::size_t{3} * batch> corners;
  JPH::TransformedShape::GetTrianglesContext context;
  leaf.GetTrianglesStart(context, box, JPH::Vec3::sZero());
  JPH::AABox bounds;
  while (const int count = leaf.GetTrianglesNext(context, batch, corners.data())) {
    for (std::size_t first = 0; first < std::size_t{3} * count; first += 3) {
      auto triangle =
          JPH::AABox::sFromTwoPoints(JPH::Vec3(corners[first]), JPH::Vec3(corners[first + 1]));
      triangle.Encapsulate(JPH::Vec3(corners[first + 2]));
      triangle.ExpandBy(JPH::Vec3::sReplicate(slack));
      if (triangle.Overlaps(box)) {
        bounds.Encapsulate(triangle);
      }
    }
  }
  return bounds;
}

}  // namespace

void BodySet::add(BodyId body) {
  if (body != BodyId::none) {
    const std::size_t index = to_jolt(body).GetIndex();
    bits_.resize(index < bits_.size() ? bits_.size() : 2 * index + 1);
    bits_[index] = true;
  }
}

bool BodySet::contains(BodyId body) const {
  const std::size_t index = to_jolt(body).GetIndex();
  return index < bits_.size() && bits_[index];
}

struct FixedNearby::Shapes final : JPH::TransformedShapeCollector,
                                   JPH::ObjectLayerFilter,
                                   JPH::BodyFilter {
  explicit Shapes(const BodySet& ignored) : left_out(ignored) {}

  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override {
    return !left_out.contains(from_jolt(body));
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
    return layer != layer_of(Hit::water);
  }
  void AddHit(const JPH::TransformedShape& leaf) override {
    if (const JPH::AABox within = bounds_within(leaf, box); within.IsValid()) {
      leaves.push_back(leaf);
      bounds.push_back(within);
    }
  }

  const BodySet& left_out;
  JPH::AABox box;
  std::vector<JPH::TransformedShape> leaves;
  std::vector<JPH::AABox> bounds;  ///< Of each leaf.
};

FixedNearby::FixedNearby(const PhysicsWorld& physics, const BodySet& left_out)
    : physics_(physics), shapes_(std::make_unique<Shapes>(left_out)) {}

FixedNearby::~FixedNearby() = default;

void FixedNearby::gather(const Box& box) {
  shapes_->box = {to_jolt(box.min), to_jolt(box.max)};
  shapes_->leaves.clear();
  shapes_->bounds.clear();
  physics_.internals().system.GetNarrowPhaseQueryNoLock().CollectTransformedShapes(
      shapes_->box, *shapes_, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(0)),
      *shapes_, *shapes_);
}

bool FixedNearby::stops(const Vec3& start, const Vec3& path) {
  const auto reach = JPH::AABox::sFromTwoPoints(to_jolt(start), to_jolt(start + path));
  if (!shapes_->box.Contains(reach)) {
    gather(Box{from_jolt(reach.mMin), from_jolt(reach.mMax)}.grown(0.01F));
  }
  const JPH::RRayCast ray(to_jolt(start), to_jolt(path));
  for (std::size_t index = 0; index < shapes_->bounds.size(); ++index) {
    if (JPH::RayCastResult hit;
        shapes_->bounds[index].Overlaps(reach) && shapes_->leaves[index].CastRay(ray, hit)) {
      return true;
    }
  }
  return false;
}

}  // namespace sprawl
