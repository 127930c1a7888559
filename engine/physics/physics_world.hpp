// Rigid bodies, the fixed shapes of sectors, and queries against both. Positions are metres from
// the north-west corner of the origin's sector, and heights are above sea level.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/jobs.hpp"
#include "physics/queries.hpp"
#include "physics/sector_shapes.hpp"

namespace sprawl {

struct PhysicsSettings {
  float gravity = 9.81F;  ///< Metres a second squared.
  std::uint32_t most_bodies = 65'536;
  std::uint32_t most_body_pairs = 65'536;  ///< Whose bounds overlap.
  std::uint32_t most_contacts = 65'536;
  /// With fewer bodies awake than this, waking other threads costs more than it saves.
  std::uint32_t bodies_worth_threads = 32;
};

struct BoxBody {
  BodyPose pose;
  Vec3 half_size{0.5F};
  Vec3 velocity{};
  float mass = 100.0F;  ///< Kilograms. Zero makes it fixed.
  float friction = 0.5F;
  bool may_sleep = true;
  std::uint64_t owner = 0;  ///< Comes back in `MovedBody`.
};

struct BodyVelocity {
  Vec3 linear{};   ///< Metres a second, of the centre of mass.
  Vec3 angular{};  ///< Radians a second.
};

struct MovedBody {
  BodyId body = BodyId::none;
  std::uint64_t owner = 0;
  BodyPose pose;
};

/// Constant members may be called from several threads at once, while nothing else is.
class PhysicsWorld {
 public:
  struct Internals;

  explicit PhysicsWorld(const PhysicsSettings& settings = {}, Sector origin = {});
  PhysicsWorld(PhysicsWorld&& other) noexcept;
  PhysicsWorld& operator=(PhysicsWorld&& other) noexcept;
  ~PhysicsWorld();

  [[nodiscard]] Sector origin() const;
  [[nodiscard]] Vec3 to_local(const DVec3& world) const;
  [[nodiscard]] DVec3 to_world(const Vec3& local) const;
  /// Every body keeps its place in the world, its speed and its sleep.
  void move_origin(Sector origin);

  /// Wakes the dynamic bodies over the sector.
  void add_sector(const SectorShapes& shapes);
  void remove_sector(Sector sector);
  [[nodiscard]] bool has_sector(Sector sector) const;
  [[nodiscard]] std::vector<Sector> sectors() const;
  /// Frees what adding and removing left behind. Only a world that is never stepped needs this.
  void tidy();

  /// Adds the boxes in one batch, awake. Fails, adding none, beyond `most_bodies`.
  [[nodiscard]] Result<std::vector<BodyId>> add_boxes(std::span<const BoxBody> boxes);
  /// Wakes whatever rested on it.
  void remove_body(BodyId body);
  [[nodiscard]] BodyPose pose(BodyId body) const;
  [[nodiscard]] BodyVelocity velocity(BodyId body) const;
  /// These two wake the body.
  void set_pose(BodyId body, const BodyPose& pose);
  void set_velocity(BodyId body, const BodyVelocity& velocity);
  /// Stops the body where it is, until something wakes it.
  void put_to_sleep(BodyId body);

  /// The result does not depend on the number of threads.
  void step(float seconds, Jobs& jobs);
  /// The bodies that were awake in the last step, in order of id.
  [[nodiscard]] std::span<const MovedBody> moved() const;
  /// Steps in which contacts were dropped, since there were more than the settings allow.
  [[nodiscard]] std::uint64_t overflows() const;

  /// The first surface on the way from `start` to `start + path`, met from either side.
  [[nodiscard]] std::optional<SurfaceHit> cast_ray(const Vec3& start, const Vec3& path,
                                                   const HitFilter& filter = {}) const;
  [[nodiscard]] std::optional<SurfaceHit> sweep_sphere(const Vec3& start, float radius,
                                                       const Vec3& path,
                                                       const HitFilter& filter = {}) const;
  [[nodiscard]] std::optional<SurfaceHit> sweep_box(const BodyPose& start, const Vec3& half_size,
                                                    const Vec3& path,
                                                    const HitFilter& filter = {}) const;
  /// The surface that reaches deepest into the box. Buildings are hollow.
  [[nodiscard]] std::optional<SurfaceHit> overlap_box(const BodyPose& pose, const Vec3& half_size,
                                                      const HitFilter& filter = {}) const;

  /// For this room's other classes.
  [[nodiscard]] Internals& internals() { return *internals_; }

 private:
  std::unique_ptr<Internals> internals_;
};

}  // namespace sprawl
