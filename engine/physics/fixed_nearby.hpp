// The fixed shapes in a small box, gathered once for many short rays.
#pragma once

#include <memory>
#include <vector>

#include "physics/physics_world.hpp"

namespace sprawl {

/// A bit for each body. It is valid until one is made.
class BodySet {
 public:
  /// `BodyId::none` is passed over.
  void add(BodyId body);
  [[nodiscard]] bool contains(BodyId body) const;

 private:
  std::vector<bool> bits_;
};

/// Valid until a fixed body changes. Water is left out.
class FixedNearby {
 public:
  /// Both must outlive it.
  FixedNearby(const PhysicsWorld& physics, const BodySet& left_out);
  ~FixedNearby();

  /// Forgets what it had.
  void gather(const Box& box);
  /// Whether anything lies on a ray. One that leaves the box has it gather anew.
  [[nodiscard]] bool stops(const Vec3& start, const Vec3& path);

 private:
  struct Shapes;
  const PhysicsWorld& physics_;
  std::unique_ptr<Shapes> shapes_;
};

}  // namespace sprawl
