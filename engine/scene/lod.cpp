#include "scene/lod.hpp"

#include <hwy/highway.h>

#include <algorithm>
#include <utility>

#include "scene/system.hpp"

namespace sprawl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

constexpr std::size_t rows_per_job = 16384;

/// Belongs to whoever may write a `Lod`, who has not declared the levels or the transforms.
struct LodEdits {
  std::vector<Entity> entities;

  void note(const Registry& /*registry*/, Entity entity) { entities.push_back(entity); }
};

void note_set(Scene& scene, const Registry& registry, Entity entity) {
  scene.transforms().watch(entity);
  scene.resource<LodLevels>().put(entity, registry.get<Lod>(entity),
                                  scene.transforms().world(entity).position);
}

void note_gone(Scene& scene, const Registry& /*registry*/, Entity entity) {
  scene.resource<LodLevels>().erase(entity);
}

void choose_levels(View<const Lod> lods, const Transforms& transforms, LodLevels& levels,
                   LodEdits& edits, Jobs& jobs) {
  for (const Entity entity : std::exchange(edits.entities, {})) {
    if (lods.contains(entity)) {
      levels.put(entity, lods.get<const Lod>(entity), transforms.world(entity).position);
    }
  }
  for (const Entity entity : transforms.moved()) {
    if (lods.contains(entity)) {
      levels.move(entity, transforms.world(entity).position);
    }
  }
  levels.update(jobs);
}

}  // namespace

void LodLevels::set_viewer(const Viewer& viewer) {
  const bool rescaled =
      !viewer_ || viewer_->zoom * viewer_->quality != viewer.zoom * viewer.quality;
  if (rescaled || viewer_->position != viewer.position) {
    near_is_stale_ = true;
    far_is_stale_ = true;
    jumped_ |=
        rescaled || glm::distance(viewer_->position, viewer.position) > settings.jump_distance;
  }
  viewer_ = viewer;
}

int LodLevels::level(Entity entity) const {
  const Place* place = place_of(entity);
  require(place != nullptr, "the entity has a Lod");
  return static_cast<int>(tables_[place->is_far].columns[current][place->row]);
}

void LodLevels::put(Entity entity, const Lod& lod, const Vec3& position) {
  const float level = place_of(entity) ? take_out(entity)[current] : 0.0F;
  const Vec3& from = lod.distances;
  // It starts as near, so that the next tick visits it.
  append(entity, {position.x, position.y, position.z, from[0], from[1], from[2], level}, false);
  near_is_stale_ = true;
}

void LodLevels::erase(Entity entity) {
  take_out(entity);
}

void LodLevels::move(Entity entity, const Vec3& position) {
  if (const Place* place = place_of(entity)) {
    for (int axis = 0; axis < 3; ++axis) {
      tables_[place->is_far].columns[x + axis][place->row] = position[axis];
    }
    (place->is_far ? far_is_stale_ : near_is_stale_) = true;
  }
}

void LodLevels::shift_origin(const Vec3& offset) {
  for (Table& table : tables_) {
    for (int axis = 0; axis < 3; ++axis) {
      for (float& coordinate : table.columns[x + axis]) {
        coordinate -= offset[axis];
      }
    }
  }
  if (viewer_) {
    viewer_->position -= offset;
  }
}

void LodLevels::update(Jobs& jobs) {
  changed_.clear();
  visited_ = 0;
  if (!viewer_) {
    return;
  }
  std::vector<Finding> findings;
  if (std::exchange(near_is_stale_, false)) {
    visit(false, 0, tables_[0].entities.size(), jobs, findings);
  }
  // Taking a row out moves the last row, which this round has seen, so the round misses none.
  const std::size_t far_rows = tables_[1].entities.size();
  far_rows_left_ = std::min(far_rows_left_, far_rows);
  if (jumped_ || (far_is_stale_ && far_rows_left_ == 0)) {
    const std::size_t ticks = std::exchange(jumped_, false) ? 1 : std::max(1, settings.far_ticks);
    far_rows_left_ = far_rows;
    far_rows_a_tick_ = (far_rows + ticks - 1) / ticks;
    far_is_stale_ = false;
  }
  const std::size_t end = far_rows_left_;
  far_rows_left_ -= std::min(end, far_rows_a_tick_);
  visit(true, far_rows_left_, end, jobs, findings);

  for (const Finding& finding : findings) {
    const Place place = places_[index_of(finding.entity)];
    float& level = tables_[place.is_far].columns[current][place.row];
    if (std::exchange(level, finding.level) != finding.level) {
      changed_.push_back(finding.entity);
    }
    if (finding.is_far != (place.is_far != 0)) {
      append(finding.entity, take_out(finding.entity), finding.is_far);
    }
  }
}

void LodLevels::visit(bool is_far, std::size_t begin, std::size_t end, Jobs& jobs,
                      std::vector<Finding>& findings) {
  std::vector<std::vector<Finding>> shares((end - begin + rows_per_job - 1) / rows_per_job);
  jobs.for_each(shares.size(), [&](std::size_t share) {
    const std::size_t first = begin + share * rows_per_job;
    shares[share] = scan(is_far, first, std::min(end, first + rows_per_job));
  });
  for (const std::vector<Finding>& share : shares) {
    findings.insert(findings.end(), share.begin(), share.end());
  }
  visited_ += end - begin;
}

std::vector<LodLevels::Finding> LodLevels::scan(bool is_far, std::size_t begin,
                                                std::size_t end) const {
  const simd::ScalableTag<float> floats;
  const Table& table = tables_[is_far];
  const Viewer viewer = *viewer_;
  const auto all = [&](float value) { return simd::Set(floats, value); };
  const auto inverse_scale = all(1.0F / (viewer.zoom * viewer.quality));
  const auto outer = all(1.0F + settings.hysteresis);
  const auto inner = all(1.0F - settings.hysteresis);

  std::vector<Finding> findings;
  for (std::size_t row = begin; row < end; row += simd::Lanes(floats)) {
    const auto load = [&](Column column) {
      return simd::LoadN(floats, &table.columns[column][row], end - row);
    };
    const auto east = load(x) - all(viewer.position.x);
    const auto up = load(y) - all(viewer.position.y);
    const auto south = load(z) - all(viewer.position.z);
    const auto distance = simd::Sqrt(east * east + up * up + south * south) * inverse_scale;
    // The level is at least the count of distances surely passed, and at most that of those
    // perhaps passed. Between the two it stays as it was.
    auto least = all(0.0F);
    auto most = all(0.0F);
    for (const Column column : {from_1, from_2, from_3}) {
      const auto from = load(column);
      least += simd::IfThenElseZero(distance > from * outer, all(1.0F));
      most += simd::IfThenElseZero(distance > from * inner, all(1.0F));
    }
    const auto before = load(current);
    const auto level = simd::Clamp(before, least, most);
    const auto beyond = distance > all(settings.far_distance);
    const auto notable = simd::And(simd::Or(level != before, is_far ? simd::Not(beyond) : beyond),
                                   simd::FirstN(floats, end - row));
    for (std::uint64_t bits = simd::BitsFromMask(floats, notable); bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      findings.push_back({table.entities[row + lane], simd::ExtractLane(level, lane),
                          simd::ExtractLane(distance, lane) > settings.far_distance});
    }
  }
  return findings;
}

const LodLevels::Place* LodLevels::place_of(Entity entity) const {
  if (index_of(entity) >= places_.size()) {
    return nullptr;
  }
  const Place& place = places_[index_of(entity)];
  const std::vector<Entity>& entities = tables_[place.is_far].entities;
  return place.row < entities.size() && entities[place.row] == entity ? &place : nullptr;
}

void LodLevels::append(Entity entity, const Row& row, bool is_far) {
  Table& table = tables_[is_far];
  places_.resize(std::max<std::size_t>(places_.size(), index_of(entity) + 1));
  places_[index_of(entity)] = {static_cast<std::uint32_t>(table.entities.size()), is_far};
  table.entities.push_back(entity);
  for (std::size_t column = 0; column < column_count; ++column) {
    table.columns[column].push_back(row[column]);
  }
}

LodLevels::Row LodLevels::take_out(Entity entity) {
  const Place place = places_[index_of(entity)];
  Table& table = tables_[place.is_far];
  Row row{};
  for (std::size_t column = 0; column < column_count; ++column) {
    row[column] = table.columns[column][place.row];
    table.columns[column][place.row] = table.columns[column].back();
    table.columns[column].pop_back();
  }
  places_[index_of(table.entities.back())] = place;
  table.entities[place.row] = table.entities.back();
  table.entities.pop_back();
  return row;
}

void add_lod(Scene& scene) {
  scene.register_component(
      SchemaOf<Lod>("lod").field("distances", &Lod::distances, {.unit = "m", .min = 0}));
  scene.add_resource<LodLevels>();
  scene.registry().on_construct<Lod>().connect<&note_set>(scene);
  scene.registry().on_update<Lod>().connect<&LodEdits::note>(scene.add_resource<LodEdits>());
  scene.registry().on_destroy<Lod>().connect<&note_gone>(scene);
  add_system(scene, {.name = "lod", .phase = Phase::transform, .after = {"transforms"}},
             choose_levels);
}

}  // namespace sprawl
