#include "model/material_settings.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "model/source_model.hpp"

namespace sprawl {
namespace {

constexpr std::array<const char*, texture_slot_count> slot_attributes{
    "colour_map", "metal_roughness_map", "normal_map", "occlusion_map", "emissive_map"};
constexpr std::array<TextureRole, texture_slot_count> slot_roles{
    TextureRole::colour, TextureRole::data, TextureRole::normal, TextureRole::data,
    TextureRole::colour};
constexpr std::array<std::string_view, 3> alpha_names{"opaque", "mask", "blend"};
constexpr std::array<std::string_view, 2> answer_names{"false", "true"};

std::optional<Vec4> read_linear(const XmlElement& element, const char* attribute) {
  if (!element.has(attribute)) {
    return std::nullopt;
  }
  const std::string_view text = element.text(attribute);
  const char* end = text.data() + text.size();
  std::uint32_t bits = 0;
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
      std::from_chars(&text[1], end, bits, 16).ptr != end) {
    element.refuse(fmt::format("has {}=\"{:.40}\"; write #rrggbb or #rrggbbaa", attribute, text));
  }
  bits = text.size() == 7 ? bits << 8U | 0xFFU : bits;
  const auto share = [&](unsigned shift) {
    return static_cast<float>(bits >> shift & 0xFFU) / 255;
  };
  const auto linear = [](float encoded) {
    return encoded < 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
  };
  return Vec4(linear(share(24)), linear(share(16)), linear(share(8)), share(0));
}

void set_texture(SourceModel& model, SourceMaterial& source, std::size_t slot,
                 const std::string& file, const Path& asset) {
  TextureRecipe& recipe = source.recipes.at(slot) = {.role = slot_roles.at(slot)};
  if (!file.empty()) {
    std::error_code error;
    const Path path = (asset / file).lexically_normal();
    recipe.image = static_cast<std::int32_t>(model.images.size());
    model.images.push_back({file, is_regular_file(path, error) ? path.string() : ""});
  }
}

void apply(const MaterialSettings& wanted, SourceMaterial& source, SourceModel& model,
           const Path& asset) {
  ModelMaterial& material = source.material;
  material.base_colour = wanted.colour.value_or(material.base_colour);
  material.emissive = wanted.emissive.value_or(material.emissive);
  material.metallic = wanted.metal.value_or(material.metallic);
  material.roughness = wanted.roughness.value_or(material.roughness);
  material.alpha = wanted.alpha.value_or(material.alpha);
  material.two_sided = wanted.two_sided.value_or(material.two_sided);
  for (std::size_t slot = 0; slot < texture_slot_count; ++slot) {
    if (const std::optional<std::string>& file = wanted.textures.at(slot)) {
      set_texture(model, source, slot, *file, asset);
    }
  }
  source.suit_texture_to_alpha();
}

MaterialFacts facts_of(const SourceModel& model, const SourceMaterial& source) {
  MaterialFacts facts{source.name, source.material};
  for (std::size_t slot = 0; slot < texture_slot_count; ++slot) {
    const TextureRecipe& recipe = source.recipes.at(slot);
    facts.material.textures.at(slot).texture =
        recipe.empty() ? "" : model.images.at(std::max(recipe.image, recipe.second)).reference;
  }
  return facts;
}

}  // namespace

MaterialSettings read_material_settings(const XmlElement& element) {
  element.allow({"name", "colour", "emissive", "glow", "metal", "roughness", "alpha", "two_sided",
                 "colour_map", "metal_roughness_map", "normal_map", "occlusion_map",
                 "emissive_map"});
  MaterialSettings settings{std::string(element.text("name")), read_linear(element, "colour")};
  const auto glow = static_cast<float>(element.number("glow", {0, 1e4}, 1.0));
  if (const std::optional<Vec4> emissive = read_linear(element, "emissive")) {
    settings.emissive = Vec3(*emissive) * glow;
  }
  for (const auto& [name, value] :
       {std::pair("metal", &settings.metal), std::pair("roughness", &settings.roughness)}) {
    if (element.has(name)) {
      *value = static_cast<float>(element.number(name, {0, 1}));
    }
  }
  if (element.has("alpha")) {
    settings.alpha = element.choice<AlphaMode>("alpha", alpha_names);
  }
  if (element.has("two_sided")) {
    settings.two_sided = element.choice<bool>("two_sided", answer_names);
  }
  for (std::size_t slot = 0; slot < texture_slot_count; ++slot) {
    if (const char* name = slot_attributes.at(slot); element.has(name)) {
      const Path file = Path(element.text(name)).lexically_normal();
      if (file.is_absolute() || (!file.empty() && *file.begin() == "..")) {
        element.refuse(fmt::format("needs a {} that lies in the asset's folder", name));
      }
      settings.textures.at(slot) = file.string();
    }
  }
  return settings;
}

std::vector<MaterialFacts> apply_material_settings(SourceModel& model,
                                                   std::span<const MaterialSettings> settings,
                                                   const Path& asset) {
  std::vector<bool> used(model.materials.size());
  for (const SourcePart& part : model.parts) {
    used[part.material] = true;
  }
  std::vector<MaterialFacts> all;
  std::map<std::string, int> namesakes;
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (!used[index]) {
      continue;
    }
    SourceMaterial& source = model.materials[index];
    source.name = source.name.empty() ? "material" : source.name;
    if (const int count = ++namesakes[source.name]; count > 1) {
      source.name += fmt::format(" {}", count);
    }
    all.push_back(facts_of(model, source));
    if (const auto wanted = std::ranges::find(settings, source.name, &MaterialSettings::name);
        wanted != settings.end()) {
      apply(*wanted, source, model, asset);
    }
  }
  for (const MaterialSettings& wanted : settings) {
    if (!std::ranges::contains(all, wanted.name, &MaterialFacts::name)) {
      model.warnings.push_back(
          fmt::format("asset.xml sets the material '{}', which the model lacks", wanted.name));
    }
  }
  return all;
}

}  // namespace sprawl
