#include "import/osm_driver.hpp"

#include <cpl_conv.h>
#include <ogr_api.h>

#include <algorithm>

#include "core/progress.hpp"
#include "import/gdal_session.hpp"
#include "import/osm_roads.hpp"
#include "import/world_extent.hpp"

namespace sprawl::osm {
namespace {

/// Has the driver report an element's id, and all its tags in one field.
std::string driver_settings() {
  std::string text =
      "[general]\nreport_all_ways=yes\n"
      "closed_ways_are_polygons=building,building:part,landuse,leisure,natural,amenity,"
      "water,place,man_made=pier,man_made=breakwater,"
      "waterway=riverbank,waterway=dock,aeroway=apron,aeroway=aerodrome\n";
  for (const char* layer :
       {"points", "lines", "multipolygons", "multilinestrings", "other_relations"}) {
    text += fmt::format(
        "[{}]\nosm_id=yes\nall_tags=yes\nignore=created_by,source,note,fixme,addr:,name:,tiger:\n",
        layer);
  }
  return text;
}

/// From `"key"=>"value","key"=>"value"`, in which a backslash escapes the next character.
Tags parse_tags(std::string_view text) {
  Tags tags;
  std::size_t words = 0;
  std::string* word = nullptr;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' && word == nullptr) {
      word = words++ % 2 == 0 ? &tags.pairs.emplace_back().first : &tags.pairs.back().second;
    } else if (text[at] == '"') {
      word = nullptr;
    } else if (word != nullptr) {
      at += text[at] == '\\' && at + 1 < text.size() ? 1 : 0;
      *word += text[at];
    }
  }
  return tags;
}

std::string_view field(OGRFeatureH feature, const char* name) {
  const int index = OGR_F_GetFieldIndex(feature, name);
  return index < 0 ? "" : OGR_F_GetFieldAsString(feature, index);
}

StableId id_of(std::string_view text, Kind kind) {
  return id_of(std::strtoll(std::string(text).c_str(), nullptr, 10), kind);
}

Polyline points_of(OGRGeometryH geometry) {
  Polyline points(OGR_G_GetPointCount(geometry));
  for (int index = 0; DVec2& point : points) {
    point = {OGR_G_GetX(geometry, index), OGR_G_GetY(geometry, index)};
    ++index;
  }
  points.erase(std::ranges::unique(points).begin(), points.end());
  return points;
}

Polygons shapes_of(OGRGeometryH multipolygon) {
  Polygons shapes;
  for (int member = 0; member < OGR_G_GetGeometryCount(multipolygon); ++member) {
    OGRGeometryH polygon = OGR_G_GetGeometryRef(multipolygon, member);
    for (int index = 0; index < OGR_G_GetGeometryCount(polygon); ++index) {
      Ring ring = points_of(OGR_G_GetGeometryRef(polygon, index));
      if (ring.size() > 1 && ring.front() == ring.back()) {
        ring.pop_back();
      }
      if (index == 0) {
        shapes.push_back({std::move(ring)});
      } else {
        shapes.back().holes.push_back(std::move(ring));
      }
    }
  }
  return shapes;
}

/// Whether a world of `wanted`, rounded up to whole tiles, could hold any of the geometry.
bool lies_near(OGRGeometryH geometry, const Rect& wanted) {
  constexpr double margin = 0.02;  // Degrees of latitude; over 2 km.
  OGREnvelope box;
  OGR_G_GetEnvelope(geometry, &box);
  const DVec2 reach(margin / std::cos(glm::radians(wanted.centre().y)), margin);
  const Rect near{wanted.min - reach, wanted.max + reach};
  const bool at_date_line = near.empty() || near.min.x < -180.0 || near.max.x > 180.0;
  return at_date_line || near.overlaps({{box.MinX, box.MinY}, {box.MaxX, box.MaxY}});
}

void add_feature(OGRFeatureH feature, std::string_view layer, const std::optional<Rect>& wanted,
                 Extract& extract) {
  OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
  if (geometry == nullptr || OGR_G_IsEmpty(geometry) != 0) {
    return;
  }
  Tags tags = parse_tags(field(feature, "all_tags"));
  // A way with no tags may be a piece of an outline that comes near.
  if (wanted && !tags.pairs.empty() && !lies_near(geometry, *wanted)) {
    if (layer != "points" && (tags.has("building") || is_drivable(tags))) {
      ++extract.skipped[tags.has("building") ? "building outside the world"
                                             : "road outside the world"];
    }
    return;
  }
  const std::string_view id = field(feature, "osm_id");
  if (layer == "points" && (tags.is("natural", {"tree"}) || tags.has("shop"))) {
    extract.nodes.push_back({id_of(id, Kind::node), std::move(tags), points_of(geometry)});
  } else if (layer == "lines") {
    extract.lines.push_back({id_of(id, Kind::way), std::move(tags), points_of(geometry)});
  } else if (layer == "multipolygons") {
    const StableId area_id =
        id.empty() ? id_of(field(feature, "osm_way_id"), Kind::way) : id_of(id, Kind::relation);
    Polygons shapes = shapes_of(geometry);
    // A roundabout or a ring road may also carry the tags of the green that it surrounds.
    if (id.empty() && is_drivable(tags) && !tags.has("building") && !shapes[0].outer.empty()) {
      extract.lines.push_back({area_id, tags, closed_line(shapes[0].outer)});
    }
    extract.areas.push_back({.id = area_id, .tags = std::move(tags), .shapes = std::move(shapes)});
  }
}

/// Small files are read all the same, since their headers often overstate them.
Result<> check_stated_size(const Path& file, const Rect& stated_bounds) {
  constexpr std::uintmax_t quickly_read = 32 << 20;  // Bytes.
  std::error_code error;
  if (stated_bounds.empty() || std::filesystem::file_size(file, error) <= quickly_read) {
    return {};
  }
  const Result<WorldExtent> extent = extent_of_box(stated_bounds);
  return extent ? Result<>{} : fail("{}; choose a part with --bounds", extent.error().message);
}

/// The fast index of nodes needs ascending, positive ids.
Result<Extract> read_with_gdal(const Path& file, const Path& settings,
                               const std::optional<Rect>& wanted, bool fast_index) {
  Extract extract;
  // The driver says what it drops only in its debugging messages.
  const CPLConfigOptionSetter debugging("CPL_DEBUG", "OSM", false);
  const GdalSession gdal([&](std::string_view message) {
    if (message.contains("could be found. Discarding")) {
      ++extract.skipped["way whose nodes are missing"];
    }
  });
  const std::string settings_option = "CONFIG_FILE=" + settings.string();
  const Dataset dataset = GdalSession::open(
      file, GDAL_OF_VECTOR, {"OSM"},
      {settings_option.c_str(), fast_index ? "USE_CUSTOM_INDEXING=YES" : "USE_CUSTOM_INDEXING=NO"});
  if (!dataset) {
    return fail("not an OpenStreetMap file, in XML or PBF");
  }
  if (OGREnvelope box;
      OGR_L_GetExtent(GDALDatasetGetLayer(dataset.get(), 0), &box, 0) == OGRERR_NONE) {
    extract.stated_bounds = {{box.MinX, box.MinY}, {box.MaxX, box.MaxY}};
  }
  if (!wanted) {
    SPRAWL_TRY(check_stated_size(file, extract.stated_bounds));
  }
  constexpr int steps = 100;
  Progress progress("Reading the map", steps);
  OGRLayerH layer = nullptr;
  double share_read = 0.0;
  int steps_shown = 0;
  while (OGRFeatureH feature =
             GDALDatasetGetNextFeature(dataset.get(), &layer, &share_read, nullptr, nullptr)) {
    add_feature(feature, OGR_L_GetName(layer), wanted, extract);
    OGR_F_Destroy(feature);
    for (; steps_shown < share_read * steps; ++steps_shown) {
      progress.advance();
    }
  }
  if (gdal.error()) {
    return fail("cut off or damaged: {}", *gdal.error());
  }
  return extract;
}

}  // namespace

Result<Extract> read_with_driver(const Path& file, const Path& scratch,
                                 const std::optional<Rect>& wanted) {
  const Path settings = scratch / "osmconf.ini";
  SPRAWL_TRY(write_file(settings, driver_settings()));

  const CPLConfigOptionSetter temporary_files("CPL_TMPDIR", scratch.c_str(), false);
  Result<Extract> extract = read_with_gdal(file, settings, wanted, true);
  if (!extract && extract.error().message.contains("CUSTOM_INDEXING")) {
    extract = read_with_gdal(file, settings, wanted, false);
  }
  return extract;
}

}  // namespace sprawl::osm
