#include "map/sector_edits.hpp"

#include <charconv>

#include "map/feature_reader.hpp"
#include "map/source_reading.hpp"

namespace sprawl {
namespace {

constexpr int largest_edits = 16;        ///< Megabytes.
constexpr double highest_rise = 2000.0;  ///< Metres.
constexpr NumberRange cell_range{0, patch_cells - 1};

using Name = std::string_view;
constexpr auto cover_names = std::to_array<Name>(
    {"meadow", "lawn", "forest", "field", "sand", "rock", "dirt", "yard", "paved", "asphalt"});
/// Nothing grows on paving, so that stands for none.
constexpr auto foliage_names = std::to_array<Name>(
    {"meadow", "lawn", "forest", "field", "sand", "rock", "dirt", "yard", "none"});
constexpr auto district_names =
    std::to_array<Name>({"country", "suburb", "town", "downtown", "industry"});
static_assert(cover_names.size() == std::to_underlying(Cover::asphalt) + 1);
static_assert(foliage_names.size() == std::to_underlying(Cover::paved) + 1);
static_assert(district_names.size() == district_kind_count);

/// The cells of the element's `row`, from its column `from` to the sector's edge.
template <class Value>
std::span<Value> rest_of_row(const XmlElement& element, Cells<Value>& cells) {
  cells.resize(std::size_t{patch_cells} * patch_cells);
  const std::size_t row = element.integer("row", cell_range);
  return std::span(cells)
      .subspan(row * patch_cells, patch_cells)
      .subspan(element.integer("from", cell_range));
}

template <class Value>
void fill_run(const XmlElement& element, Cells<std::optional<Value>>& cells, Value value) {
  const std::span rest = rest_of_row(element, cells);
  const int count = element.integer("count", {1, static_cast<double>(rest.size())});
  std::ranges::fill(rest.first(std::clamp<std::size_t>(count, 0, rest.size())), value);
}

void read_rise(const XmlElement& element, SectorEdits& edits) {
  element.allow({"row", "from", "metres"});
  const std::span rest = rest_of_row(element, edits.rise);
  const std::vector<double> metres = element.coordinates("metres", "y", highest_rise);
  if (metres.size() > rest.size()) {
    element.refuse(
        fmt::format("has {} heights, but only {} are left of its row", metres.size(), rest.size()));
    return;
  }
  std::ranges::copy(metres, rest.begin());
}

void read_edited_road(const XmlElement& element, Tile tile, SectorEdits& edits) {
  constexpr double farthest = 1e6;  // Metres.
  edits.added.roads.push_back(read_road(element, tile, true));
  if (element.has("through")) {
    std::ignore = element.coordinates("through", "x,z", farthest);
  }
  for (const XmlElement& junction : element.children()) {
    junction.allow({"at"});
    if (const auto at = junction.coordinates("at", "x,y,z", farthest); at.size() == 3) {
      edits.junctions.emplace_back(at[0], at[1], at[2]);
    } else {
      junction.refuse("needs exactly one point in 'at'");
    }
  }
}

void read_removal(const XmlElement& element, SectorEdits& edits) {
  element.allow({"road", "building"});
  if (element.has("road") == element.has("building")) {
    element.refuse("needs the id of either a 'road' or a 'building'");
  } else if (element.has("road")) {
    edits.removed_roads.push_back(element.positive("road"));
  } else {
    edits.removed_buildings.push_back(element.positive("building"));
  }
}

void read_edit(const XmlElement& element, Tile tile, SectorEdits& edits) {
  const std::string_view name = element.name();
  if (name == "road") {
    read_edited_road(element, tile, edits);
  } else if (name == "building") {
    edits.added.buildings.push_back(read_building(element, tile));
  } else if (name == "prop") {
    edits.added.props.push_back(read_prop(element, tile));
  } else if (name == "remove") {
    read_removal(element, edits);
  } else if (name == "raise") {
    read_rise(element, edits);
  } else if (name == "paint") {
    element.allow({"row", "from", "count", "cover"});
    fill_run(element, edits.cover, element.choice<Cover>("cover", cover_names));
  } else if (name == "foliage") {
    element.allow({"row", "from", "count", "of"});
    fill_run(element, edits.foliage, element.choice<Cover>("of", foliage_names));
  } else if (name == "fell") {
    element.allow({"row", "from", "count"});
    fill_run(element, edits.felled, true);
  } else {
    element.allow({"kind", "wealth"});
    if (edits.district) {
      element.refuse("comes twice");
    }
    edits.district = {element.choice<DistrictKind>("kind", district_names),
                      static_cast<std::uint8_t>(255.0 * element.number("wealth", {0, 1}, 0.5))};
  }
}

}  // namespace

Result<SectorEdits> read_sector_edits(const Path& file, Sector sector) {
  XmlFile xml(file, "edits", edits_version, largest_edits);
  SPRAWL_TRY(xml.outcome());
  xml.root().allow({"version"}, {"road", "building", "prop", "remove", "raise", "paint", "foliage",
                                 "fell", "district"});
  SectorEdits edits{file, hash_bytes(read_file(file).value_or(Bytes()))};
  for (const XmlElement& element : xml.root().children()) {
    SPRAWL_TRY(xml.outcome());
    read_edit(element, tile_of(sector), edits);
  }
  SPRAWL_TRY(xml.outcome());
  return edits;
}

std::optional<Sector> sector_named_by(const Path& file) {
  const std::string name = file.stem().string();
  const char* end = name.data() + name.size();
  Sector sector;
  const char* bar = std::from_chars(name.data(), end, sector.x).ptr;
  std::from_chars(std::min(bar + 1, end), end, sector.z);
  return fmt::format("{}_{}.xml", sector.x, sector.z) == file.filename() ? std::optional(sector)
                                                                         : std::nullopt;
}

}  // namespace sprawl
