// A hash table from sectors to small values, held in its own slots: a look-up waits for memory
// once, where a table with buckets waits twice, and that one wait can be started early.
#pragma once

#include <cstdint>
#include <limits>
#include <ranges>
#include <utility>

#include "core/large_vector.hpp"
#include "world/grid.hpp"

namespace sprawl {

/// Adding or erasing a sector may move every value. No sector's `x` may be the lowest integer.
template <class Value>
class SectorTable {
 public:
  struct Slot {
    Sector sector{vacant, 0};
    Value value{};

    [[nodiscard]] bool used() const { return sector.x != vacant; }
  };

  [[nodiscard]] std::size_t size() const { return size_; }
  /// In an order that only the changes made decide.
  [[nodiscard]] auto slots() const { return slots_ | std::views::filter(&Slot::used); }

  void prefetch(Sector sector) const { __builtin_prefetch(&slots_[home_of(sector)]); }
  /// Null if it is absent.
  [[nodiscard]] const Value* find(Sector sector) const {
    const Slot& slot = slots_[index_of(sector)];
    return slot.used() ? &slot.value : nullptr;
  }

  /// Adds a default value if it is absent.
  Value& operator[](Sector sector) {
    if (!slots_[index_of(sector)].used()) {
      if (++size_ * 2 > slots_.size()) {
        grow();
      }
      slots_[index_of(sector)].sector = sector;
    }
    return slots_[index_of(sector)].value;
  }

  /// It must be present.
  void erase(Sector sector) {
    // Closes the gap with any later slot of the run that could not be found across it.
    std::size_t gap = index_of(sector);
    for (std::size_t next = wrap(gap + 1); slots_[next].used(); next = wrap(next + 1)) {
      if (wrap(next - home_of(slots_[next].sector)) >= wrap(next - gap)) {
        slots_[gap] = slots_[next];
        gap = next;
      }
    }
    slots_[gap] = {};
    --size_;
  }

 private:
  static constexpr std::int32_t vacant = std::numeric_limits<std::int32_t>::min();

  [[nodiscard]] std::size_t wrap(std::size_t index) const { return index & (slots_.size() - 1); }

  /// The factors are 2^64 over the plastic number and over its square, which spread any rectangle
  /// of sectors far more evenly than chance would.
  [[nodiscard]] std::size_t home_of(Sector sector) const {
    const std::uint64_t mixed = static_cast<std::uint64_t>(sector.x) * 0xC13FA9A902A6328FU +
                                static_cast<std::uint64_t>(sector.z) * 0x91E10DA5C79E7B1DU;
    return mixed >> shift_;
  }

  /// The slot that holds `sector`, or the vacant one where it would go.
  [[nodiscard]] std::size_t index_of(Sector sector) const {
    std::size_t index = home_of(sector);
    while (slots_[index].sector != sector && slots_[index].used()) {
      index = wrap(index + 1);
    }
    return index;
  }

  void grow() {
    --shift_;
    for (const Slot& slot : std::exchange(slots_, LargeVector<Slot>(slots_.size() * 2))) {
      if (slot.used()) {
        slots_[index_of(slot.sector)] = slot;
      }
    }
  }

  unsigned shift_ = 60;  ///< 64, less the bits of an index.
  LargeVector<Slot> slots_ = LargeVector<Slot>(std::size_t{1} << (64 - shift_));
  std::size_t size_ = 0;
};

}  // namespace sprawl
