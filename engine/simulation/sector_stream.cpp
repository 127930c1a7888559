#include "simulation/sector_stream.hpp"

#include <algorithm>
#include <optional>

#include "core/point_index.hpp"

namespace sprawl {
namespace {

/// Few enough that a sector which is needed at once does not wait long behind them.
constexpr int most_loads_waiting = 8;

/// Foci round which a tick looks for sectors. With more, they take turns.
constexpr std::size_t foci_a_tick = 16;

}  // namespace

class SectorStream::Foci {
 public:
  explicit Foci(std::span<const DVec2> all) : all_(all) {
    if (all.size() > foci_a_tick) {
      index_.emplace(std::vector(std::from_range, all));
    }
  }

  /// Of many, only the nearest to the sector's middle counts.
  [[nodiscard]] double distance_to(Sector sector) const {
    const Rect area = sector.area();
    double nearest = std::numeric_limits<double>::max();
    for (const DVec2& focus :
         index_ ? all_.subspan(index_->nearest(area.centre()).index, 1) : all_) {
      nearest = std::min(nearest, glm::distance(focus, area.nearest(focus)));
    }
    return nearest;
  }

 private:
  std::span<const DVec2> all_;
  std::optional<PointIndex> index_;
};

SectorStream::SectorStream(TileRange tiles, SectorSource source, const StreamSettings& settings)
    : tiles_(tiles),
      source_(std::move(source)),
      settings_(settings),
      reach_(std::max(settings.active_radius, settings.needed_radius)) {}

bool SectorStream::is_active(Sector sector) const {
  const auto slot = slots_.find(sector);
  return slot != slots_.end() && slot->second.active;
}

SectorStream::Ranking SectorStream::rank_near(std::span<const DVec2> round,
                                              const Foci& foci) const {
  const double radius = reach_ + settings_.lead;
  Ranking near;
  for (const DVec2& focus : round) {
    const SectorRange range = SectorRange::touching(Rect{focus, focus}.grown(radius));
    for (int index = 0; index < range.count(); ++index) {
      const Sector sector = range.at(index);
      if (const double distance = foci.distance_to(sector);
          distance <= radius && tiles_.contains(tile_of(sector))) {
        near.emplace_back(distance, sector);
      }
    }
  }
  std::ranges::sort(near);
  near.erase(std::unique(near.begin(), near.end()), near.end());
  return near;
}

SectorStream::Slot& SectorStream::request(Sector sector) {
  const auto [slot, is_new] = slots_.try_emplace(sector);
  if (is_new) {
    slot->second.loading = loader_.load([this, sector] { return source_(sector); });
  }
  return slot->second;
}

void SectorStream::collect(Slot& slot) {
  if (slot.loading.valid()) {
    slot.contents = slot.loading.get();
    statistics_.bytes += slot.contents ? slot.contents->bytes() : 0;
  }
}

std::vector<Sector> SectorStream::release_far(const Foci& foci, std::size_t most) {
  std::vector<Sector> deactivated;
  for (auto entry = slots_.begin(); entry != slots_.end();) {
    auto& [sector, slot] = *entry;
    const double beyond = foci.distance_to(sector) - reach_ - settings_.lag;
    if (slot.active && beyond > 0.0 && deactivated.size() < most) {
      slot.active = false;
      active_bytes_ -= slot.contents->bytes();
      --statistics_.active_sectors;
      deactivated.push_back(sector);
    }
    const bool over_budget = statistics_.bytes > settings_.memory_budget;
    if (!slot.active && beyond > (over_budget ? 0.0 : settings_.lead)) {
      statistics_.bytes -= slot.contents ? slot.contents->bytes() : 0;
      entry = slots_.erase(entry);
    } else {
      ++entry;
    }
  }
  return deactivated;
}

void SectorStream::load_ahead(const Ranking& near) {
  int waiting = 0;
  for (auto& [sector, slot] : slots_) {
    if (slot.loading.valid() && !is_ready(slot.loading)) {
      ++waiting;
    } else {
      collect(slot);
    }
  }
  // Those still on their way are taken to be of the usual size.
  const std::size_t usual = active_bytes_ / std::max<std::size_t>(1, statistics_.active_sectors);
  for (const auto& [distance, sector] : near) {
    if (waiting >= most_loads_waiting ||
        statistics_.bytes + (waiting + 1) * usual > settings_.memory_budget) {
      break;
    }
    if (!slots_.contains(sector)) {
      request(sector);
      ++waiting;
    }
  }
}

void SectorStream::fit_budget() {
  constexpr float shrink = 4.0F;  // Metres a tick.
  constexpr float grow = 0.5F;
  const std::size_t allowed = settings_.memory_budget / 2;
  if (active_bytes_ > allowed) {
    reach_ -= shrink;
  } else if (active_bytes_ < allowed / 2) {
    reach_ = std::min(reach_ + grow, settings_.active_radius);
  }
  reach_ = std::max(reach_, settings_.needed_radius);
}

Result<SectorChanges> SectorStream::change(std::span<const DVec2> foci, std::size_t most) {
  fit_budget();
  const bool settles = most == std::numeric_limits<std::size_t>::max();
  const bool many = foci.size() > foci_a_tick;
  std::vector<DVec2> round;
  const std::size_t turns = (foci.size() + foci_a_tick - 1) / foci_a_tick;
  turn_ = many && !settles ? (turn_ + 1) % turns : turn_;
  for (std::size_t index = 0; index < foci.size(); ++index) {
    if (!many || (!settles && index % turns == turn_) ||
        !is_active(Sector::containing(foci[index]))) {
      round.push_back(foci[index]);
    }
  }
  const Foci all(foci);
  SectorChanges changes;
  if (!many || (!settles && turn_ == 0)) {
    changes.deactivated = release_far(all, most);
  }
  const Ranking near = rank_near(round, all);
  for (const auto& [distance, sector] : near) {
    const bool affordable =
        changes.activated.size() < most && active_bytes_ < settings_.memory_budget / 2;
    if (distance > (affordable ? reach_ : settings_.needed_radius)) {
      break;
    }
    // Many players must not all wait for what one of them will need only later.
    if (const auto found = slots_.find(sector);
        many && distance > settings_.needed_radius &&
        (found == slots_.end() || found->second.loading.valid())) {
      continue;
    }
    if (Slot& slot = request(sector); !slot.active) {
      statistics_.stalls += slot.loading.valid() && !is_ready(slot.loading) ? 1 : 0;
      collect(slot);
      SPRAWL_TRY(slot.contents);
      slot.active = true;
      active_bytes_ += slot.contents->bytes();
      ++statistics_.active_sectors;
      ++statistics_.activations;
      changes.activated.push_back(&*slot.contents);
    }
  }
  load_ahead(near);
  return changes;
}

Result<SectorChanges> SectorStream::update(std::span<const DVec2> foci) {
  return change(foci, settings_.changes_a_tick * std::max<std::size_t>(1, foci.size()));
}

Result<SectorChanges> SectorStream::settle(std::span<const DVec2> foci) {
  const std::uint64_t stalls = statistics_.stalls;
  Result<SectorChanges> changes = change(foci, std::numeric_limits<std::size_t>::max());
  for (auto& [sector, slot] : slots_) {
    if (foci.size() <= foci_a_tick) {
      collect(slot);  // The nearest of those ahead may be due in the very next tick.
    }
  }
  statistics_.stalls = stalls;
  return changes;
}

}  // namespace sprawl
