#include "model/asset_settings.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "assets/mesh.hpp"
#include "core/xml_reader.hpp"

namespace sprawl {
namespace {

constexpr int asset_version = 1;
constexpr std::array<std::string_view, 2> up_names{"y", "z"};
constexpr std::array<std::string_view, 4> facing_names{"-z", "+z", "-x", "+x"};
constexpr std::array<std::string_view, 5> collision_names{"auto", "none", "box", "hull", "mesh"};
constexpr std::array<std::string_view, 2> flag_names{"false", "true"};

}  // namespace

Quat AssetSettings::turn() const {
  constexpr float half = std::numbers::sqrt2_v<float> / 2.0F;
  constexpr std::array<Quat, 4> about_y{no_rotation, Quat(0.0F, 0.0F, 1.0F, 0.0F),
                                        Quat(half, 0.0F, -half, 0.0F),
                                        Quat(half, 0.0F, half, 0.0F)};
  return about_y.at(std::to_underlying(facing)) *
         (up == UpAxis::z ? Quat(half, -half, 0.0F, 0.0F) : no_rotation);
}

Result<AssetSettings> read_asset_settings(const Path& file) {
  XmlFile xml(file, "asset", asset_version);
  SPRAWL_TRY(xml.outcome());
  const XmlElement root = xml.root();
  root.allow({"version", "model", "scale", "up", "facing", "collision", "rig", "lods",
              "texture_size", "lod_distances"},
             {"material"});
  AssetSettings settings{std::string(root.text("model")),
                         root.number("scale", {1e-6, 1e6}, 1.0),
                         root.choice<UpAxis>("up", up_names, "y"),
                         root.choice<Facing>("facing", facing_names, "-z"),
                         root.choice<Collision>("collision", collision_names, "auto"),
                         root.choice<bool>("rig", flag_names, "true"),
                         root.choice<bool>("lods", flag_names, "true"),
                         root.integer("texture_size", {4, 8192}, AssetSettings{}.texture_size)};
  if (root.has("lod_distances")) {
    const std::vector<double>& all = settings.lod_distances =
        root.coordinates("lod_distances", "metres", 1e5);
    if (all.size() >= most_mesh_levels || (!all.empty() && all.front() <= 0.0) ||
        std::ranges::adjacent_find(all, std::greater_equal()) != all.end()) {
      root.refuse("needs up to three lod_distances, each above zero and above the one before");
    }
  }
  for (const XmlElement& material : root.children()) {
    if (std::ranges::contains(settings.materials, material.text("name"), &MaterialSettings::name)) {
      material.refuse("comes twice");
    }
    settings.materials.push_back(read_material_settings(material));
  }
  const Path model = Path(settings.model).lexically_normal();
  if (model.empty() || model.is_absolute() || *model.begin() == "..") {
    root.refuse("needs a model that lies in the asset's folder");
  }
  SPRAWL_TRY(xml.outcome());
  return settings;
}

Result<> write_default_asset_settings(const Path& file) {
  return write_file(file, fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- up: {}; facing: {}; collision: {} -->
<asset version="{}" model="" scale="1" up="y" facing="-z" collision="auto" rig="true" lods="true"
       texture_size="{}"/>
)",
                                      "y or z", "-z, +z, -x or +x", "auto, none, box, hull or mesh",
                                      asset_version, AssetSettings{}.texture_size));
}

Result<> set_asset_attribute(const Path& file, const std::string& name, const std::string& value) {
  pugi::xml_document document;
  if (!document.load_file(file.c_str(), pugi::parse_full)) {
    return read_asset_settings(file).transform([](const AssetSettings&) {});
  }
  pugi::xml_attribute attribute = document.document_element().attribute(name.c_str());
  if (attribute.value() == value) {
    return {};
  }
  if (!attribute) {
    attribute = document.document_element().append_attribute(name.c_str());
  }
  attribute.set_value(value.c_str());
  std::ostringstream text;
  document.save(text, "  ");
  return write_file(file, text.view());
}

}  // namespace sprawl
