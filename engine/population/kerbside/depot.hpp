// What every generator does: waits for a model, checks a place, and puts a vehicle there.
// Positions are relative to the scene's origin.
#pragma once

#include "core/random.hpp"
#include "population/kerbside/streets.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl::kerbside {

struct VehicleModel {
  std::string prefab;
  VehicleFacts facts;
  float draught = 0.0F;  ///< Metres, of a boat.

  [[nodiscard]] bool floats() const { return facts.kind == VehicleKind::boat; }
};

[[nodiscard]] inline bool fits_a_bay(const VehicleFacts& facts) {
  return facts.kind != VehicleKind::boat && facts.bounds.size().x < 2.4F &&
         facts.bounds.size().z < 6.0F;
}

struct Delivery {
  StableId id = 0;  ///< Zero takes a new one.
  Pose pose;        ///< On the ground, or on the water's surface.
  // The chances.
  float locked = 0.0F;
  float alarmed = 0.0F;
};

/// A resource.
class Depot {
 public:
  explicit Depot(Scene& scene);

  /// Null while it is loading, which takes the same ticks on any disk, and if it is no vehicle.
  [[nodiscard]] const VehicleModel* model(const std::string& prefab);
  /// Whether the sectors there are active, with all their entities.
  [[nodiscard]] bool has_ground(const Vec3& position) const;
  /// Whether it lies in a car park that holds as many vehicles as it may.
  [[nodiscard]] bool in_full_car_park(const Vec3& position) const;
  /// Whether nothing but `except` is in the way of such a vehicle.
  [[nodiscard]] bool is_clear(const VehicleFacts& facts, const Pose& pose,
                              BodyId except = BodyId::none) const;
  /// A `Transient` vehicle with its engine off, or `no_entity`.
  Entity deliver(const VehicleModel& model, const Delivery& delivery, Random& random);

  /// Call it before the generators of a tick.
  void begin_tick() { fresh_.clear(); }

 private:
  struct Order {
    std::uint64_t due = 0;  ///< A tick.
    std::future<void> loading;
    std::optional<VehicleModel> model;
  };
  /// Not yet in the physics or the sector lists.
  struct Fresh {
    Vec3 position{};
    float radius = 0.0F;  ///< Metres; half its width.
  };

  [[nodiscard]] Result<VehicleModel> measure(const std::string& prefab);
  template <class Test>
  [[nodiscard]] std::size_t vehicles_in(const Box& bounds, const Test& holds) const;

  Scene& scene_;
  Streets& streets_;
  std::map<std::string, Order> orders_;
  std::vector<Fresh> fresh_;
};

}  // namespace sprawl::kerbside
