// Jolt on its own, set up as its manual does: two layers, its own thread pool, and level ground.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/physics_world.hpp"

namespace sprawl::bench {

/// The ground that both sides of `bodies` share. Its top is at a height of zero.
inline constexpr BoxBody level_ground{
    .pose = {{0.0F, -1.0F, 0.0F}}, .half_size = {2000.0F, 1.0F, 2000.0F}, .mass = 0.0F};

class JoltPeer {
 public:
  /// `threads` counts the caller.
  explicit JoltPeer(int threads);
  JoltPeer(const JoltPeer&) = delete;
  JoltPeer& operator=(const JoltPeer&) = delete;
  ~JoltPeer();

  /// In one batch. They have the first one's size.
  void add_boxes(std::span<const BoxBody> boxes);
  /// In a square, side by side, all driving the same way. Each wheel finds the ground with a ray.
  void add_cars(std::size_t count);

  /// Advances by a tick. Fails if Jolt ran out of room and dropped contacts.
  [[nodiscard]] Result<> step();
  /// Of the boxes and cars, in the order added.
  [[nodiscard]] std::vector<Vec3> positions() const;

 private:
  struct World;
  std::unique_ptr<World> world_;
};

/// The milliseconds of each of `steps` steps of 500 cars on two threads, once they are under way.
[[nodiscard]] Result<std::vector<double>> yardstick_steps(int steps);

}  // namespace sprawl::bench
