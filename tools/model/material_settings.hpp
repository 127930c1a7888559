// What an asset.xml changes in its model's materials.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "assets/material_facts.hpp"
#include "core/xml_reader.hpp"

namespace sprawl {

struct SourceModel;

/// What is left out stays as the model has it.
struct MaterialSettings {
  std::string name;
  std::optional<Vec4> colour;  ///< Linear.
  std::optional<Vec3> emissive;
  std::optional<float> metal;
  std::optional<float> roughness;
  std::optional<AlphaMode> alpha;
  std::optional<bool> two_sided;
  /// By `TextureSlot`: a file in the asset's folder, or empty for no texture.
  std::array<std::optional<std::string>, texture_slot_count> textures;

  bool operator==(const MaterialSettings&) const = default;
};

[[nodiscard]] MaterialSettings read_material_settings(const XmlElement& element);

/// Returns the materials that are in use, as they were. Warns of settings that match none.
std::vector<MaterialFacts> apply_material_settings(SourceModel& model,
                                                   std::span<const MaterialSettings> settings,
                                                   const Path& asset);

}  // namespace sprawl
