// Draws a small OpenStreetMap file, in metres east and north of a place in Germany, and imports it.
#pragma once

#include <algorithm>
#include <map>

#include "import/import_map.hpp"
#include "support/scratch_folder.hpp"
#include "world/projection.hpp"

namespace sprawl {

/// Anticlockwise from its south-west corner, and closed.
inline std::vector<DVec2> square(const DVec2& corner, double side) {
  return {corner, corner + DVec2(side, 0), corner + side, corner + DVec2(0, side), corner};
}

class DrawnMap {
 public:
  using Tags = std::vector<std::pair<std::string, std::string>>;

  [[nodiscard]] static DVec2 lonlat(const DVec2& point) {
    return DVec2(10.0, 51.0) + point / DVec2(70'198.0, 111'248.0);
  }

  /// Ways share a node wherever they share a point. Returns the way's number.
  int way(const std::vector<DVec2>& points, const Tags& tags = {}) {
    ways_ += fmt::format("<way id='{}'>", ++way_count_);
    for (const DVec2& point : points) {
      ways_ += fmt::format("<nd ref='{}'/>", node(point));
    }
    ways_ += text_of(tags) + "</way>\n";
    return way_count_;
  }

  std::size_t node(const DVec2& point, const Tags& tags = {}) {
    const auto [entry, added] =
        node_ids_.emplace(std::pair(point.x, point.y), node_ids_.size() + 1);
    if (added) {
      nodes_ += fmt::format("<node id='{}' lon='{:.7f}' lat='{:.7f}'>{}</node>\n", entry->second,
                            lonlat(point).x, lonlat(point).y, text_of(tags));
    }
    return entry->second;
  }

  /// Each member is a way's number and its role.
  void multipolygon(const std::vector<std::pair<int, const char*>>& members, const Tags& tags) {
    relations_ += fmt::format("<relation id='{}'>", ++relation_count_);
    for (const auto& [way, role] : members) {
      relations_ += fmt::format("<member type='way' ref='{}' role='{}'/>", way, role);
    }
    relations_ += text_of(tags) + "<tag k='type' v='multipolygon'/></relation>\n";
  }

  [[nodiscard]] Map imported(ImportSettings settings = {}) const {
    const ScratchFolder folder;
    settings.file = folder / "drawn.osm";
    write_file(settings.file, "<osm version='0.6'>\n" + nodes_ + ways_ + relations_ + "</osm>")
        .value();
    Jobs jobs(1);
    Result<Map> map = import_map(settings, jobs);
    require(map.has_value(), map ? "" : map.error().message);
    return std::move(*map);
  }

 private:
  static std::string text_of(const Tags& tags) {
    std::string text;
    for (const auto& [key, value] : tags) {
      text += fmt::format(R"(<tag k="{}" v="{}"/>)", key, value);
    }
    return text;
  }

  std::map<std::pair<double, double>, std::size_t> node_ids_;
  std::string nodes_;
  std::string ways_;
  std::string relations_;
  int way_count_ = 0;
  int relation_count_ = 0;
};

/// Where a point of the drawing lies in the world.
inline DVec2 place_in(const Map& map, const DVec2& point) {
  return Projection(map.info.origin_lonlat).to_world(DrawnMap::lonlat(point));
}

/// The area that wins at a point of the drawing; null if there is none.
inline const Area* area_at(const Map& map, const DVec2& point) {
  const Area* top = nullptr;
  for (const Area& area : map.features.areas) {
    if (contains(area.shape, place_in(map, point)) && (top == nullptr || area.use > top->use)) {
      top = &area;
    }
  }
  return top;
}

inline std::optional<LandUse> use_at(const Map& map, const DVec2& point) {
  const Area* area = area_at(map, point);
  return area != nullptr ? std::optional(area->use) : std::nullopt;
}

inline std::uint64_t skipped(const Map& map, std::string_view reason) {
  const auto found = std::ranges::find(map.info.skipped, reason, &Tally::name);
  return found != map.info.skipped.end() ? found->count : 0;
}

}  // namespace sprawl
