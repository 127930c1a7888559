#include "import/extract.hpp"

#include <algorithm>
#include <random>

#include "import/gdal_session.hpp"
#include "import/osm_driver.hpp"
#include "import/osm_file.hpp"
#include "import/relations.hpp"

namespace sprawl::osm {
namespace {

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

Result<Extract> read_extract(const Path& file, const std::optional<Rect>& wanted) {
  SPRAWL_TRY(check_input_file(file));
  // Never committed, so it is removed however the process ends.
  std::error_code no_temporary_folder;
  const Path temporary = std::filesystem::temp_directory_path(no_temporary_folder);
  const Result<StagedFolder> scratch = StagedFolder::create(
      temporary / fmt::format("sprawl-import-{:08x}", std::random_device()()), false);
  SPRAWL_TRY(scratch);
  const Result<Path> plain = plain_file(file, scratch->path());
  SPRAWL_TRY(plain);
  Result<Extract> extract = read_with_driver(*plain, scratch->path(), wanted);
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
