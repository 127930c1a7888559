#include "render/quality_file.hpp"

#include <algorithm>
#include <variant>

#include "core/nearest_name.hpp"
#include "core/process.hpp"
#include "core/xml_reader.hpp"

namespace sprawl {
namespace {

constexpr int newest_version = 1;
constexpr std::array<std::string_view, 4> level_names{"software", "minimal", "medium", "ultra"};
constexpr std::array<std::string_view, 2> flag_names{"false", "true"};

/// Typed in millions of bytes, and held in bytes.
struct Megabytes {
  std::uint32_t* bytes = nullptr;
};

/// An attribute of one of a level's elements.
struct Setting {
  std::string_view element;
  std::string_view attribute;
  std::variant<bool*, int*, std::uint32_t*, float*, Megabytes> field;
  NumberRange range;
};

std::vector<Setting> settings_in(QualitySettings& level) {
  return {
      {"needs", "discrete", &level.needs.discrete},
      {"needs", "video_memory", &level.needs.video_memory, {0, 1e7}},
      {"picture", "samples", &level.samples, {1, 8}},
      {"picture", "anisotropy", &level.anisotropy, {1, 16}},
      {"picture", "lod_scale", &level.lod_scale, {0.1, 10}},
      {"picture", "shading", &level.shading, {0, 3}},
      {"picture", "ambient_occlusion", &level.ambient_occlusion},
      {"picture", "bloom", &level.bloom},
      {"budget", "triangles", &level.budget.triangles, {0, 1e9}},
      {"budget", "fewest_pixels", &level.budget.fewest_pixels, {0, 1e8}},
      {"budget", "milliseconds", &level.budget.milliseconds, {0, 1000}},
      {"shadows", "cascades", &level.shadows.cascades, {0, most_cascades}},
      {"shadows", "resolution", &level.shadows.resolution, {256, 8192}},
      {"shadows", "first_distance", &level.shadows.first_distance, {5, 500}},
      {"shadows", "last_distance", &level.shadows.last_distance, {5, 8000}},
      {"shadows", "cast_by_terrain", &level.shadows.cast_by_terrain},
      {"shadows", "soft", &level.shadows.soft},
      {"lights", "most", &level.lights.most, {0, 16384}},
      {"lights", "distance", &level.lights.distance, {10, 4000}},
      {"decals", "most", &level.decals.most, {0, 4096}},
      {"decals", "distance", &level.decals.distance, {10, 1000}},
      {"water", "wave_distance", &level.water.wave_distance, {0, 1000}},
      {"water", "reflects_scene", &level.water.reflects_scene},
      {"terrain", "pixel_error", &level.terrain.pixel_error, {0.25, 16}},
      {"terrain", "detail_reach", &level.terrain.detail_reach, {7, 32}},
      {"terrain", "memory", Megabytes{&level.terrain.memory}, {8, 96}},
      {"trees", "distance", &level.vegetation.tree_distance, {20, 2000}},
      {"trees", "impostor_distance", &level.vegetation.impostor_distance, {0, 32000}},
      {"foliage", "distance", &level.vegetation.foliage_distance, {0, 200}},
      {"foliage", "density", &level.vegetation.foliage_density, {0, 4}},
      {"particles", "overdraw", &level.particles.overdraw, {1, 1000}},
      {"particles", "shadow_distance", &level.particles.shadow_distance, {0, 1000}},
      {"occlusion", "baked", &level.occlusion.baked},
      {"occlusion", "depth_pyramid", &level.occlusion.depth_pyramid},
      {"streaming", "whole_distance", &level.stream.look_distance, {128, 4000}},
      {"streaming", "outline_distance", &level.stream.outline_distance, {128, 16000}},
      {"streaming", "horizon", &level.stream.horizon, {1000, 32000}},
      {"streaming", "mesh_memory", Megabytes{&level.stream.mesh_memory}, {32, 2000}},
      {"streaming", "texture_memory", Megabytes{&level.stream.texture_memory}, {16, 4000}},
      {"streaming", "frame_upload", Megabytes{&level.stream.frame_upload}, {0.25, 256}},
  };
}

void read_setting(const XmlElement& element, const char* attribute, const Setting& setting) {
  std::visit(
      [&]<class Field>(Field field) {
        if constexpr (std::is_same_v<Field, bool*>) {
          *field = element.choice<bool>(attribute, flag_names);
        } else if constexpr (std::is_same_v<Field, float*>) {
          *field = static_cast<float>(element.number(attribute, setting.range));
        } else if constexpr (std::is_same_v<Field, Megabytes>) {
          *field.bytes = static_cast<std::uint32_t>(element.number(attribute, setting.range) * 1e6);
        } else {
          *field = element.integer(attribute, setting.range);
        }
      },
      setting.field);
}

void read_group(const XmlElement& element, std::span<const Setting> settings) {
  std::vector<std::string_view> groups;
  std::vector<std::string_view> known;
  for (const Setting& setting : settings) {
    groups.push_back(setting.element);
    if (setting.element == element.name()) {
      known.push_back(setting.attribute);
    }
  }
  if (known.empty()) {
    element.refuse(fmt::format("is no part of a level{}", nearest_name(element.name(), groups)));
  }
  element.refuse_text();
  if (!element.children().empty()) {
    element.refuse("holds no other elements");
  }
  for (const char* attribute : element.attributes()) {
    const auto found = std::ranges::find_if(settings, [&](const Setting& setting) {
      return setting.element == element.name() && setting.attribute == attribute;
    });
    if (found != settings.end()) {
      read_setting(element, attribute, *found);
    } else {
      element.refuse(
          fmt::format("has no attribute '{}'{}", attribute, nearest_name(attribute, known)));
    }
  }
}

void read_level(const XmlElement& element, QualitySettings& level) {
  const std::vector<Setting> settings = settings_in(level);
  for (const XmlElement& group : element.children()) {
    read_group(group, settings);
  }
  if (level.shadows.first_distance > level.shadows.last_distance) {
    element.refuse(
        fmt::format("the shadows' first_distance, {}, lies beyond their last_distance, {}",
                    level.shadows.first_distance, level.shadows.last_distance));
  }
  if (!std::has_single_bit(static_cast<unsigned>(level.samples))) {
    element.refuse(fmt::format("samples must be 1, 2, 4 or 8, not {}", level.samples));
  }
  if (level.budget.fewest_pixels > 0 && level.budget.fewest_pixels < 10'000) {
    element.refuse("fewest_pixels must be 0, or else at least 10000");
  }
}

Result<> read_over(const Path& path, QualityLevels& levels) {
  XmlFile file(path, "quality", newest_version, 1);
  file.root().allow({"version"}, {"level", "all"});
  for (const XmlElement& element : file.root().children()) {
    element.refuse_text();
    if (element.name() == "level") {
      element.allow_attributes({"name"});
      read_level(element, levels[element.choice<std::size_t>("name", level_names)]);
    } else {
      element.allow_attributes({});
      for (QualitySettings& level : levels) {
        read_level(element, level);
      }
    }
  }
  return file.outcome();
}

}  // namespace

Result<QualityLevels> read_quality_levels(std::span<const Path> folders) {
  QualityLevels levels;
  SPRAWL_TRY(read_over(resource_path("content") / "quality.xml", levels));
  for (const Path& folder : folders) {
    std::error_code ignored;
    if (!folder.empty() && std::filesystem::exists(folder / "quality.xml", ignored)) {
      SPRAWL_TRY(read_over(folder / "quality.xml", levels));
    }
  }
  return levels;
}

}  // namespace sprawl
