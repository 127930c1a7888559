// Gives each entity with a `Lod` one of four levels of detail, by its distance from the viewer.
// Levels follow the camera, so they are for presentation only and are not in the state hash.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/math.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Jobs;
class Scene;

inline constexpr int coarsest_level = 3;

/// Change it through `Scene::edit`.
struct Lod {
  Vec3 distances{50.0F, 150.0F, 400.0F};  ///< Metres at which levels 1, 2 and 3 begin.
};

struct Viewer {
  Vec3 position{};       ///< Relative to the scene's origin.
  float zoom = 1.0F;     ///< Multiplies every `Lod`'s distances.
  float quality = 1.0F;  ///< So does this.
};

struct LodSettings {
  float hysteresis = 0.05F;     ///< The share of a distance by which it must be passed.
  float far_distance = 500.0F;  ///< Metres, before zoom and quality.
  int far_ticks = 8;            ///< Entities beyond that are visited once in so many ticks.
  float jump_distance = 50.0F;  ///< Metres in a tick. A viewer that moves more has all visited.
};

/// A resource. Until there is a viewer, every level is 0 and nothing is computed.
class LodLevels {
 public:
  LodSettings settings;

  void set_viewer(const Viewer& viewer);
  /// From 0, the finest, to `coarsest_level`.
  [[nodiscard]] int level(Entity entity) const;
  /// The entities whose level the latest tick changed.
  [[nodiscard]] std::span<const Entity> changed() const { return changed_; }
  /// How many entities the latest tick looked at.
  [[nodiscard]] std::size_t visited() const { return visited_; }

  // The scene calls the rest.

  void put(Entity entity, const Lod& lod, const Vec3& position);
  void erase(Entity entity);
  /// Ignores an entity that has no `Lod`.
  void move(Entity entity, const Vec3& position);
  void shift_origin(const Vec3& offset);
  void update(Jobs& jobs);

 private:
  enum Column : std::uint8_t { x, y, z, from_1, from_2, from_3, current, column_count };
  using Row = std::array<float, column_count>;

  struct Table {
    std::array<std::vector<float>, column_count> columns;
    std::vector<Entity> entities;
  };
  struct Place {
    std::uint32_t row : 31 = most_entities;
    std::uint32_t is_far : 1 = 0;
  };
  /// An entity whose level has changed, or that belongs in the other table.
  struct Finding {
    Entity entity;
    float level;
    bool is_far;
  };

  [[nodiscard]] const Place* place_of(Entity entity) const;
  void append(Entity entity, const Row& row, bool is_far);
  Row take_out(Entity entity);
  void visit(bool is_far, std::size_t begin, std::size_t end, Jobs& jobs,
             std::vector<Finding>& findings);
  [[nodiscard]] std::vector<Finding> scan(bool is_far, std::size_t begin, std::size_t end) const;

  std::array<Table, 2> tables_;  ///< Near, then far.
  std::vector<Place> places_;    ///< By `index_of`.
  std::optional<Viewer> viewer_;
  bool near_is_stale_ = false;
  bool far_is_stale_ = false;  ///< Something has changed since the present round of it began.
  bool jumped_ = false;
  std::size_t far_rows_left_ = 0;  ///< In this round, which runs from the last row to the first.
  std::size_t far_rows_a_tick_ = 0;
  std::vector<Entity> changed_;
  std::size_t visited_ = 0;
};

/// Registers the component, the resource and the system. Every scene does this itself.
void add_lod(Scene& scene);

}  // namespace sprawl
