#include "import/extract.hpp"

#include <cpl_conv.h>
#include <ogr_api.h>

#include <algorithm>
#include <random>

#include "core/progress.hpp"
#include "import/gdal_session.hpp"
#include "import/osm_file.hpp"
#include "import/relations.hpp"

namespace sprawl::osm {
namespace {

enum class Kind : std::uint8_t { node = 1, way = 2, relation = 3 };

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

/// Editors give negative ids to elements that are not yet uploaded.
StableId id_of(std::int64_t id, Kind kind) {
  return static_cast<StableId>(id) * 10 + std::to_underlying(kind);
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

void add_feature(OGRFeatureH feature, std::string_view layer, Extract& extract) {
  OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
  if (geometry == nullptr || OGR_G_IsEmpty(geometry) != 0) {
    return;
  }
  Tags tags = parse_tags(field(feature, "all_tags"));
  const std::string_view id = field(feature, "osm_id");
  if (layer == "points" && (tags.is("natural", {"tree"}) || tags.has("shop"))) {
    extract.nodes.push_back({id_of(id, Kind::node), std::move(tags), points_of(geometry)});
  } else if (layer == "lines") {
    extract.lines.push_back({id_of(id, Kind::way), std::move(tags), points_of(geometry)});
  } else if (layer == "multipolygons") {
    extract.areas.push_back({.id = id.empty() ? id_of(field(feature, "osm_way_id"), Kind::way)
                                              : id_of(id, Kind::relation),
                             .tags = std::move(tags),
                             .shapes = shapes_of(geometry)});
  }
}

/// The fast index of nodes needs ascending, positive ids.
Result<Extract> read_with_gdal(const Path& file, const Path& settings, bool fast_index) {
  Extract extract;
  // The driver says what it drops only in its debugging messages.
  const CPLConfigOptionSetter debugging("CPL_DEBUG", "OSM", false);
  const GdalSession gdal([&](std::string_view message) {
    extract.ways_without_nodes += message.contains("could be found. Discarding") ? 1 : 0;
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
  constexpr int steps = 100;
  Progress progress("Reading the map", steps);
  OGRLayerH layer = nullptr;
  double share_read = 0.0;
  int steps_shown = 0;
  while (OGRFeatureH feature =
             GDALDatasetGetNextFeature(dataset.get(), &layer, &share_read, nullptr, nullptr)) {
    add_feature(feature, OGR_L_GetName(layer), extract);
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

const Element* find(std::span<const Element> elements, StableId id) {
  const auto found = std::ranges::lower_bound(elements, id, {}, &Element::id);
  return found != elements.end() && found->id == id ? &*found : nullptr;
}

std::vector<Polyline> lines_of(std::span<const std::int64_t> ways, const Extract& extract) {
  std::vector<Polyline> lines;
  for (const std::int64_t way : ways) {
    if (const Element* open = find(extract.lines, id_of(way, Kind::way))) {
      lines.push_back(open->line);
    } else if (const Element* closed = find(extract.areas, id_of(way, Kind::way))) {
      lines.push_back(closed_line(closed->shapes[0].outer));
    }
  }
  std::erase_if(lines, [](const Polyline& line) { return line.size() < 2; });
  return lines;
}

void add_remnants(const Path& file, Extract& extract) {
  for (Relation& relation : read_multipolygons(file)) {
    if (const StableId id = id_of(relation.id, Kind::relation); !find(extract.areas, id)) {
      extract.remnants.push_back({id, std::move(relation.tags),
                                  lines_of(relation.outer_ways, extract),
                                  lines_of(relation.inner_ways, extract)});
    }
  }
  std::ranges::stable_sort(extract.remnants, {}, &Remnant::id);
}

}  // namespace

Rect Element::bounds() const {
  Rect all = bounds_of(line);
  for (const Polygon& shape : shapes) {
    all.add(bounds_of(shape.outer));
  }
  return all;
}

void Extract::for_each_point(const std::function<void(DVec2&)>& visit) {
  for (std::vector<Element>* elements : {&nodes, &lines, &areas}) {
    for (Element& element : *elements) {
      std::ranges::for_each(element.line, std::cref(visit));
      for (Polygon& shape : element.shapes) {
        std::ranges::for_each(shape.outer, std::cref(visit));
        for (Ring& hole : shape.holes) {
          std::ranges::for_each(hole, std::cref(visit));
        }
      }
    }
  }
  for (Remnant& remnant : remnants) {
    for (std::vector<Polyline>* ways : {&remnant.outer, &remnant.inner}) {
      for (Polyline& way : *ways) {
        std::ranges::for_each(way, std::cref(visit));
      }
    }
  }
}

Result<Extract> read_extract(const Path& file) {
  SPRAWL_TRY(check_input_file(file));
  // Never committed, so it is removed however the process ends.
  std::error_code no_temporary_folder;
  const Path temporary = std::filesystem::temp_directory_path(no_temporary_folder);
  const Result<StagedFolder> scratch = StagedFolder::create(
      temporary / fmt::format("sprawl-import-{:08x}", std::random_device()()), false);
  SPRAWL_TRY(scratch);
  const Result<Path> plain = plain_file(file, scratch->path());
  SPRAWL_TRY(plain);
  const Path settings = scratch->path() / "osmconf.ini";
  SPRAWL_TRY(write_file(settings, driver_settings()));

  const CPLConfigOptionSetter temporary_files("CPL_TMPDIR", scratch->path().c_str(), false);
  Result<Extract> extract = read_with_gdal(*plain, settings, true);
  if (!extract && extract.error().message.contains("CUSTOM_INDEXING")) {
    extract = read_with_gdal(*plain, settings, false);
  }
  if (!extract) {
    return fail("{}: {}", file.string(), extract.error().message);
  }
  for (std::vector<Element>* elements : {&extract->nodes, &extract->lines, &extract->areas}) {
    std::ranges::stable_sort(*elements, {}, &Element::id);
    elements->erase(std::ranges::unique(*elements, {}, &Element::id).begin(), elements->end());
  }
  add_remnants(*plain, *extract);
  return extract;
}

}  // namespace sprawl::osm
