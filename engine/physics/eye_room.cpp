#include "physics/eye_room.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/internals.hpp"

namespace sprawl {
namespace {

class Bulky final : public JPH::BodyFilter {
 public:
  explicit Bulky(std::uint64_t owner) : owner_(owner) {}

  [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
    constexpr float least_width = 1.0F;  // Metres.
    if (body.GetUserData() == no_owner) {
      return kind_of(body) != Hit::object;
    }
    const JPH::Vec3 size = body.GetWorldSpaceBounds().GetSize();
    return body.GetUserData() != owner_ && std::max(size.GetX(), size.GetZ()) > least_width;
  }

 private:
  std::uint64_t owner_;
};

}  // namespace

float eye_room(const PhysicsWorld& world, const Vec3& start, float radius, const Vec3& path,
               std::uint64_t owner) {
  const JPH::SphereShape sphere(radius);
  sphere.SetEmbedded();
  const JPH::RShapeCast cast(&sphere, JPH::Vec3::sOne(), JPH::Mat44::sTranslation(to_jolt(start)),
                             to_jolt(path));
  JPH::ShapeCastSettings settings;
  settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
  JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest;
  world.internals().system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, to_jolt(start),
                                                                 nearest, {}, {}, Bulky(owner));
  return glm::length(path) * (nearest.HadHit() ? nearest.mHit.mFraction : 1.0F);
}

}  // namespace sprawl
