// Moves the traffic. One set of rules serves every tier: a far car applies them once a second, and
// a nearer one ten times, when it also looks out for what is not traffic.
#pragma once

#include <memory>

#include "core/point_index.hpp"
#include "population/traffic/motorist.hpp"

namespace sprawl::traffic {

/// Something on or near the road that the lanes do not list. Seen from above, it is a box.
struct Obstacle {
  DVec3 foot{};
  Vec2 axis{1.0F, 0.0F};
  Vec2 half_size{};  ///< Metres along the axis, and across it.
  Vec2 velocity{};
  float patience = 0.0F;  ///< Seconds that a driver waits for it to move.
};

/// What the flow asks of the world.
class Surroundings {
 public:
  Surroundings() = default;
  Surroundings(const Surroundings&) = delete;
  Surroundings& operator=(const Surroundings&) = delete;
  virtual ~Surroundings() = default;

  /// Adds those that `car` must not hit.
  virtual void find_obstacles(const Motorist& car, const DVec3& centre, float radius,
                              std::vector<Obstacle>& found) = 0;
  /// How far the ground lies above `spot`, if the model can stand there.
  [[nodiscard]] virtual std::optional<float> footing(const Model& model, const Spot& spot) = 0;
  [[nodiscard]] virtual bool in_use(LaneId crossing) = 0;
};

inline constexpr float braking = 3.0F;  ///< Metres a second squared, in comfort.
inline constexpr float endless = 1e6F;  ///< Metres.

/// How many cars a metre of lane has in a busy downtown.
[[nodiscard]] float usual_density(const Link& link);

class Flow {
 public:
  /// Metres from a player within which cars are stepped ten times a second.
  static constexpr double middle_reach = 440.0;

  Flow(DrivingSide side, Surroundings& surroundings)
      : streets_(side), surroundings_(surroundings) {}

  /// Steps the cars that are due at `tick`.
  void advance(std::uint64_t tick, std::vector<DVec3> foci);

  /// The id must be unused. The car stands until its first step.
  Motorist& add(StableId id, const Model& model, Link& link, float along);
  /// The reference stays good until the next `advance`.
  void remove(Motorist& car);
  /// Takes the cars that refer to the tile with it.
  void unload(Tile tile);
  /// Puts a guest where its real car is. It is added if need be. `way` must not be empty.
  Motorist& follow_guest(StableId id, const Model& model, std::vector<Link*> way, float along,
                         float speed);

  [[nodiscard]] Streets& streets() { return streets_; }
  [[nodiscard]] const Streets& streets() const { return streets_; }
  [[nodiscard]] std::uint64_t now() const { return now_; }
  [[nodiscard]] const std::vector<DVec3>& foci() const { return foci_; }
  /// To the nearest player, seen from above.
  [[nodiscard]] double remoteness(const DVec2& place) const;
  /// With the guests.
  [[nodiscard]] std::size_t size() const { return cars_.size(); }
  /// Null if there is none.
  [[nodiscard]] Motorist* find(StableId id) const;
  /// The cars within `middle_reach` that the latest `advance` stepped.
  [[nodiscard]] std::span<Motorist* const> stepped_nearby() const { return stepped_nearby_; }
  /// Whether the model can join the lane there without crowding those on it.
  [[nodiscard]] bool has_gap(const Link& link, float along, const Model& model) const;

 private:
  /// The nearest thing of some kind on a car's way.
  struct Hindrance {
    float gap = endless;      ///< Metres from the car's nose.
    float speed = 0.0F;       ///< Along the way.
    Motorist* car = nullptr;  ///< If it is one.
  };
  /// An obstacle as a driver sees it: metres along the way from the car's middle, and to the right.
  struct Sighting {
    float near = 0.0F;
    float far = 0.0F;
    float left = 0.0F;
    float right = 0.0F;
    float speed = 0.0F;
    bool standing = false;
    float patience = 0.0F;
  };
  /// The first stop line that a car may not pass.
  struct Line {
    std::size_t turn = 0;  ///< The junction lane's place in the way; zero if there is no line.
    float gap = endless;
  };
  /// What a car knows in one step.
  struct Prospect {
    float seconds = 0.0F;  ///< Until its next step.
    Hindrance leader;
    Hindrance obstacle;
    Hindrance zone;
    std::optional<Sighting> blocker;  ///< The obstacle, if it stands.
  };

  // flow.cpp
  [[nodiscard]] int step(Motorist& car);
  void move(Motorist& car, float metres);
  void enlist(Motorist& car);
  void choose_way(Motorist& car);
  [[nodiscard]] float appeal_of(const Motorist& car, Link& from, Link& link);
  [[nodiscard]] Link* choose_next(Motorist& car, Link& from);
  [[nodiscard]] float place_of(const Motorist& car) const;
  [[nodiscard]] Hindrance leader_of(const Motorist& car) const;
  [[nodiscard]] static float free_speed(const Motorist& car);
  [[nodiscard]] static float speed_for(const Motorist& car, const Prospect& prospect);
  [[nodiscard]] static float sight_of(const Motorist& car);
  [[nodiscard]] static float way_left(const Motorist& car);

  // right_of_way.cpp
  [[nodiscard]] static Line line_of(const Motorist& car);
  void call_lights(const Motorist& car) const;
  void mind_junction(Motorist& car, const Prospect& prospect);
  /// Whether the car has been let through. It may stake its claim earlier, without `asking`.
  bool ask_for_way(Motorist& car, const Line& line, float seconds, bool asking);
  [[nodiscard]] bool is_next(const Motorist& car, const Line& line) const;
  [[nodiscard]] static std::size_t berth_beyond(const Motorist& car, std::size_t turn);
  [[nodiscard]] bool finds_room(const Motorist& car, std::span<Link* const> lanes) const;
  [[nodiscard]] bool people_come_first(Motorist& car, std::span<Link* const> path);
  static void grant(Motorist& car, const Line& line, std::size_t berth);
  static void revoke(Motorist& car);
  static void hold(Motorist& car, Link& link, double start);
  static void release(Motorist& car, double from, double until);
  static void moor(Motorist& car, Link* berth);

  // lookout.cpp
  void look_out(Motorist& car, Prospect& prospect);
  [[nodiscard]] std::optional<Sighting> sight(const Motorist& car, const Obstacle& obstacle) const;
  [[nodiscard]] Hindrance zone_ahead(const Motorist& car) const;
  [[nodiscard]] static bool in_the_way(const Motorist& car, const Sighting& seen, float aside);

  // detours.cpp
  void get_round(Motorist& car, Prospect& prospect);
  [[nodiscard]] std::optional<Detour> plan_detour(const Motorist& car, const Sighting& blocker);
  [[nodiscard]] Detour detour_at(const Motorist& car, const Sighting& blocker, float aside) const;
  /// Whether the zone is the car's now. If not, it may have claimed it.
  bool take_zone(Motorist& car, std::vector<DVec3> zone, bool may_claim);
  [[nodiscard]] bool is_clear(const Motorist& car, std::span<const DVec3> zone) const;
  void drop_zone(Motorist& car);
  void trim_zone(Motorist& car);
  void turn_round(Motorist& car);

  Streets streets_;
  Surroundings& surroundings_;
  std::uint64_t now_ = 0;
  std::vector<DVec3> foci_;
  PointIndex nearest_focus_;
  /// Owns the cars, by the tick of their next step.
  std::array<std::vector<std::unique_ptr<Motorist>>, 61> due_;
  std::unordered_map<StableId, Motorist*> cars_;
  std::vector<Motorist*> stepped_nearby_;
  std::vector<Motorist*> zoned_;  ///< Those with a zone.

  // Of the car that is being stepped.
  std::vector<DVec3> path_;
  std::vector<Obstacle> obstacles_;
  std::vector<Sighting> sightings_;
};

}  // namespace sprawl::traffic
