// Rigid bodies, the fixed shapes of sectors, and queries against both. Positions are metres from
// the north-west corner of the origin's sector, and heights are above sea level.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/jobs.hpp"
#include "physics/collision_shapes.hpp"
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
  float least_impact = 0.25F;  ///< Metres a second. A slower touch is not reported.
};

/// The owner of the map's own bodies.
inline constexpr std::uint64_t no_owner = ~std::uint64_t{0};
inline constexpr float farthest_body = 1e6F;  ///< Metres from the origin.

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

struct NewBody {
  CollisionShape shape;  ///< That of a dynamic body has no mesh in it.
  BodyKind kind = BodyKind::dynamic;
  BodyPose pose;
  BodyVelocity velocity;
  float mass = 100.0F;  ///< Kilograms.
  float friction = 0.5F;
  float bounce = 0.0F;
  Hit surface = Hit::object;  ///< Of a fixed body.
  int layer = 0;
  std::uint32_t ignored = 0;  ///< A bit for each layer that it passes through.
  bool reports = false;       ///< Whether its collisions are listed in `impacts`.
  bool may_sleep = true;
  bool awake = true;
  std::uint64_t owner = 0;  ///< Comes back in `MovedBody` and `Impact`.
};

/// The hardest of the new contacts between two bodies in one step. The map comes second.
struct Impact {
  std::array<BodyId, 2> bodies{BodyId::none, BodyId::none};
  std::array<std::uint64_t, 2> owners{};
  Hit surface = Hit::object;  ///< Of the second.
  Vec3 position{};
  Vec3 normal{};       ///< From the first towards the second.
  float speed = 0.0F;  ///< Metres a second at which they met.
};

struct MovedBody {
  BodyId body = BodyId::none;
  std::uint64_t owner = 0;
  BodyPose pose;
  BodyVelocity velocity;
  bool awake = true;  ///< Otherwise it has just fallen asleep.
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

  /// Bodies that `put_to_sleep` has stopped over the sector go on as they were.
  void add_sector(const SectorShapes& shapes);
  void remove_sector(Sector sector);
  [[nodiscard]] bool has_sector(Sector sector) const;
  [[nodiscard]] std::vector<Sector> sectors() const;
  /// Frees what adding and removing left behind. Only a world that is never stepped needs this.
  void tidy();

  /// Adds them in one batch. Fails, adding none, beyond `most_bodies`.
  [[nodiscard]] Result<std::vector<BodyId>> add_bodies(std::span<const NewBody> bodies);
  [[nodiscard]] Result<std::vector<BodyId>> add_boxes(std::span<const BoxBody> boxes);
  /// Fails if that many more would pass the limit.
  [[nodiscard]] Result<> check_room(std::size_t bodies) const;
  /// Wakes whatever rested on it, unless it goes because its sector has gone.
  void remove_body(BodyId body);
  [[nodiscard]] std::uint64_t owner(BodyId body) const;
  [[nodiscard]] BodyPose pose(BodyId body) const;
  [[nodiscard]] BodyVelocity velocity(BodyId body) const;
  /// These two wake the body.
  void set_pose(BodyId body, const BodyPose& pose);
  void set_velocity(BodyId body, const BodyVelocity& velocity);
  /// Gives a kinematic body the velocity that takes it to `goal` in that time.
  void lead(BodyId body, const BodyPose& goal, float seconds);
  /// Stops the body where it is, until something wakes it.
  void put_to_sleep(BodyId body);

  /// The result does not depend on the number of threads.
  void step(float seconds, Jobs& jobs);
  /// The bodies that were awake in the last step, in order of id.
  [[nodiscard]] std::span<const MovedBody> moved() const;
  /// Those of the last step, in order of the bodies' ids.
  [[nodiscard]] std::span<const Impact> impacts() const;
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
  /// The owners of the bodies that are not fixed and reach into the shape, in ascending order.
  [[nodiscard]] std::vector<std::uint64_t> moving_within(const CollisionShape& shape,
                                                         const BodyPose& pose) const;

  /// For this room's other classes.
  [[nodiscard]] Internals& internals() { return *internals_; }
  [[nodiscard]] const Internals& internals() const { return *internals_; }

 private:
  std::unique_ptr<Internals> internals_;
};

}  // namespace sprawl
