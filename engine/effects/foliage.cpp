#include "effects/foliage.hpp"

#include <map>
#include <ranges>
#include <set>

#include "core/process.hpp"
#include "core/xml_reader.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr int newest_version = 1;
constexpr int most_megabytes = 1;
constexpr NumberRange share{0, 1};
constexpr double most_leaves_a_square_metre = 1000;  ///< Of one layer.
constexpr std::uint32_t fewest_shrub_leaves = 30;    ///< Half of them make its core.

using Name = std::string_view;
constexpr std::array<Name, 5> shape_names{"grass", "flowers", "crop", "fern", "shrub"};
/// The first of `Cover`. Nothing grows on the others.
constexpr std::array<Name, 8> cover_names{"meadow", "lawn", "forest", "field",
                                          "sand",   "rock", "dirt",   "yard"};
constexpr std::array<Name, 2> flag_names{"false", "true"};

using NamedLayers = std::map<std::string, FoliageLayer>;

void read(const XmlElement& element, const char* attribute, NumberRange range, float& value) {
  value = static_cast<float>(element.number(attribute, range, value));
}

void read(const XmlElement& element, const char* attribute, NumberRange range, Vec2& ends) {
  if (!element.has(attribute)) {
    return;
  }
  const std::vector<double> both = element.text(attribute).contains(',')
                                       ? element.coordinates(attribute, "least,most", 1e9)
                                       : std::vector(2, element.number(attribute, range));
  if (both.size() != 2 || both[0] > both[1] || both[0] < range.least || both[1] > range.most) {
    element.refuse(fmt::format("has {}=\"{:.40}\"; write a number or least,most, from {} to {}",
                               attribute, element.text(attribute), range.least, range.most));
    return;
  }
  ends = {both[0], both[1]};
}

void read(const XmlElement& element, const char* attribute, Vec3& colour) {
  if (!element.has(attribute)) {
    return;
  }
  const std::vector<double> bytes = element.coordinates(attribute, "red,green,blue", 1e9);
  if (bytes.size() != 3 || std::ranges::min(bytes) < 0 || std::ranges::max(bytes) > 255) {
    element.refuse(fmt::format("has {}=\"{:.40}\"; write red,green,blue, each from 0 to 255",
                               attribute, element.text(attribute)));
    return;
  }
  for (int channel = 0; channel < 3; ++channel) {
    const float encoded = static_cast<float>(bytes[channel]) / 255.0F;
    colour[channel] =
        encoded < 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
  }
}

std::uint32_t read_covers(const XmlElement& element) {
  std::uint32_t covers = 0;
  for (const auto part : std::views::split(element.text("on"), ' ')) {
    const std::string_view word(part);
    if (const auto* found = std::ranges::find(cover_names, word); found != cover_names.end()) {
      covers |= 1U << (found - cover_names.begin());
    } else if (!word.empty()) {
      element.refuse(
          fmt::format("is on '{:.40}', which is none of meadow, lawn, forest, field, "
                      "sand, rock, dirt, yard",
                      word));
    }
  }
  return covers;
}

/// What the element does not name stays as it is.
void read_layer(const XmlElement& element, FoliageLayer& layer) {
  layer.shape = element.choice<PlantShape>("shape", shape_names,
                                           shape_names[std::to_underlying(layer.shape)]);
  layer.covers = element.has("on") ? read_covers(element) : layer.covers;
  layer.leaves = element.integer("leaves", {1, most_leaves}, layer.leaves);
  layer.shadow = element.choice<std::uint32_t>("shadow", flag_names, flag_names[layer.shadow]);
  read(element, "density", {0, 100}, layer.density);
  read(element, "patches", share, layer.patches);
  read(element, "patch_size", {1, 1000}, layer.patch_size);
  read(element, "altitude", {-1e4, 1e4}, layer.altitude);
  read(element, "height", {0.01, 4}, layer.height);
  read(element, "spread", {0, 3}, layer.spread);
  read(element, "leaf", {0, 1}, layer.leaf);
  read(element, "stiffness", {0.1, 100}, layer.stiffness);
  read(element, "reach", {0, 2}, layer.reach);
  read(element, "detail", {0.01, 1}, layer.detail);
  read(element, "colour", layer.colour);
  read(element, "tip", layer.tip);
  read(element, "blend", share, layer.blend);
  if (layer.shape == PlantShape::shrub && layer.leaves < fewest_shrub_leaves) {
    element.refuse(fmt::format("is a shrub, so it needs at least {} leaves", fewest_shrub_leaves));
  }
  if (double{layer.density} * layer.leaves > most_leaves_a_square_metre) {
    element.refuse(
        fmt::format("has {} plants a square metre with {} leaves each, and may have {} "
                    "leaves a square metre",
                    layer.density, layer.leaves, most_leaves_a_square_metre));
  }
}

Result<> apply(const Path& path, NamedLayers& layers) {
  XmlFile file(path, "foliage", newest_version, most_megabytes);
  SPRAWL_TRY(file.outcome());
  const XmlElement root = file.root();
  root.allow({"version", "inherit"}, {"layer"});
  if (!root.choice<bool>("inherit", flag_names, "true")) {
    layers.clear();
  }
  std::set<std::string> named;
  for (const XmlElement& element : root.children()) {
    element.allow({"name", "shape", "on", "leaves", "shadow", "density", "patches", "patch_size",
                   "altitude", "height", "spread", "leaf", "stiffness", "reach", "detail", "colour",
                   "tip", "blend"});
    const std::string name(element.text("name"));
    if (!named.insert(name).second) {
      element.refuse(fmt::format("'{:.40}' comes twice", name));
    } else if (!layers.contains(name) && !element.has("on")) {
      element.refuse(fmt::format("'{:.40}' is new, so it needs 'on' to say where it grows", name));
    }
    FoliageLayer& layer = layers[name];
    layer.seed = static_cast<std::uint32_t>(hash_text(name));
    read_layer(element, layer);
    if (layers.size() > most_foliage_layers) {
      element.refuse(fmt::format("is one too many: there are up to {} layers, with the inherited",
                                 most_foliage_layers));
    }
    SPRAWL_TRY(file.outcome());
  }
  return file.outcome();
}

}  // namespace

Foliage::Foliage(const std::vector<Path>& folders)
    : files_{resource_path("content") / "foliage.xml"} {
  for (const Path& folder : folders) {
    if (!folder.empty()) {
      files_.push_back(folder / "foliage.xml");
    }
  }
}

Result<> Foliage::refresh() {
  std::error_code ignored;
  std::uint64_t revision = 1;
  for (const Path& file : files_) {
    revision =
        hash_pair(hash_pair(revision, std::filesystem::file_size(file, ignored)),
                  std::filesystem::last_write_time(file, ignored).time_since_epoch().count());
  }
  if (std::exchange(revision_, revision) == revision) {
    return {};
  }
  NamedLayers layers;
  for (const Path& file : files_) {
    if (std::filesystem::exists(file, ignored)) {
      SPRAWL_TRY(apply(file, layers));
    }
  }
  layers_.assign_range(std::views::values(layers));
  return {};
}

void add_clearings(Scene& scene) {
  scene.register_component(
      SchemaOf<Clearing>("sprawl.clearing")
          .field("size", &Clearing::size, {.unit = "m", .min = 0, .max = 1e5}));
}

}  // namespace sprawl
