#include "combat/blasts.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr float cell_size = 4.0F;    ///< Metres.
constexpr float area_size = 128.0F;  ///< Metres.
constexpr int side = 128;            ///< Cells, after which the grid repeats.

int cell_of(float metres, float size = cell_size) {
  constexpr float farthest = 1e8F;
  return static_cast<int>(std::floor(std::fmin(std::fmax(metres / size, -farthest), farthest)));
}

std::size_t slot_of(int column, int row) {
  return static_cast<std::size_t>(row) % side * side + static_cast<std::size_t>(column) % side;
}

std::size_t slot_of(const Vec3& point) {
  return slot_of(cell_of(point.x), cell_of(point.z));
}

/// Joins those that overlap, where that takes in little more ground, so that less is found twice.
std::vector<Box> joined(std::vector<Box> areas) {
  const auto ground = [](const Box& box) { return box.size().x * box.size().z; };
  for (std::size_t count = 0; count != areas.size();) {
    count = areas.size();
    std::vector<Box> kept;
    for (const Box& area : areas) {
      const auto both = [&](const Box& other) {
        return Box{glm::min(area.min, other.min), glm::max(area.max, other.max)};
      };
      const auto partner = std::ranges::find_if(kept, [&](const Box& other) {
        return ground(both(other)) <= 1.1F * (ground(area) + ground(other));
      });
      if (partner == kept.end()) {
        kept.push_back(area);
      } else {
        *partner = both(*partner);
      }
    }
    areas = std::move(kept);
  }
  return areas;
}

}  // namespace

Blasts::Blasts(std::vector<Blast> blasts)
    : blasts_(std::move(blasts)), starts_(side * side + 1), entries_(blasts_.size()) {
  std::map<std::pair<int, int>, Box> areas;
  for (const Blast& blast : blasts_) {
    const Box reach{blast.centre - blast.radius, blast.centre + blast.radius};
    const std::pair place(cell_of(blast.centre.x, area_size), cell_of(blast.centre.z, area_size));
    Box& area = areas.try_emplace(place, reach).first->second;
    area = {glm::min(area.min, reach.min), glm::max(area.max, reach.max)};
    largest_radius_ = std::max(largest_radius_, blast.radius);
    ++starts_[slot_of(blast.centre)];
  }
  areas_ = joined(areas | std::views::values | std::ranges::to<std::vector>());
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < blasts_.size(); ++index) {
    const Blast& blast = blasts_[index];
    entries_[--starts_[slot_of(blast.centre)]] = {blast.centre, blast.radius, index};
  }
}

void Blasts::reaching(const Box& box, std::vector<std::uint32_t>& found) const {
  found.clear();
  const auto search = [&](std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; ++at) {
      const Entry& entry = entries_[at];
      const Vec3 gap = glm::clamp(entry.centre, box.min, box.max) - entry.centre;
      if (glm::dot(gap, gap) < entry.radius * entry.radius) {
        found.push_back(entry.index);
      }
    }
  };
  const int left = cell_of(box.min.x - largest_radius_);
  const int right = cell_of(box.max.x + largest_radius_);
  const int top = cell_of(box.min.z - largest_radius_);
  const int bottom = cell_of(box.max.z + largest_radius_);
  if (right - left >= side || bottom - top >= side) {
    search(0, entries_.size());
    return;
  }
  for (int row = top; row <= bottom; ++row) {
    const std::size_t first = slot_of(left, row);
    const std::size_t last = slot_of(right, row);
    if (first <= last) {
      search(starts_[first], starts_[last + 1]);
    } else {  // The row wraps round.
      search(starts_[first], starts_[slot_of(side - 1, row) + 1]);
      search(starts_[slot_of(0, row)], starts_[last + 1]);
    }
  }
}

void in_runs(Scene& scene, std::size_t count, std::size_t run,
             const std::function<void(std::size_t, std::size_t)>& work) {
  scene.resource<Jobs>().for_each((count + run - 1) / run, [&](std::size_t index) {
    work(index * run, std::min(count, (index + 1) * run));
  });
}

}  // namespace sprawl
