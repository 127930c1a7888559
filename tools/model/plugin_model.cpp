#include "model/plugin_model.hpp"

#include <algorithm>

#include "model/file_finder.hpp"
#include "model/image.hpp"
#include "model/isolated.hpp"
#include "model/model_limits.hpp"
#include "model/placing.hpp"

namespace sprawl {
namespace {

Result<> check_part(const ImportedPart& part) {
  const std::size_t count = part.positions.size();
  const auto fits = [&](const auto& values) { return values.empty() || values.size() == count; };
  const auto is_share = [](float value) { return value >= 0.0F && value <= 1.0F; };
  const auto is_sound = [](const Vec3& vector) { return is_finite(vector); };
  if (!fits(part.normals) || !fits(part.uvs)) {
    return fail("has {} positions, but {} normals and {} uvs", count, part.normals.size(),
                part.uvs.size());
  }
  if (part.indices.size() % 3 != 0) {
    return fail("has {} indices, which is not three to a triangle", part.indices.size());
  }
  if (!part.indices.empty() && std::ranges::max(part.indices) >= count) {
    return fail("names a vertex that it does not have");
  }
  if (!std::ranges::all_of(part.positions, is_sound) ||
      !std::ranges::all_of(part.normals, is_sound) ||
      !std::ranges::all_of(part.uvs, [](const Vec2& uv) { return is_finite(Vec3(uv, 0.0F)); })) {
    return fail("has a position, a normal or a uv that is not a number");
  }
  if (!is_share(part.metallic) || !is_share(part.roughness)) {
    return fail("needs a metallic and a roughness from 0 to 1");
  }
  return {};
}

Mesh mesh_of(const ImportedPart& part) {
  Mesh mesh;
  const auto add_vertex = [&](std::size_t index, const Vec3& normal) {
    Vertex& vertex = mesh.vertices.emplace_back(part.positions[index]);
    vertex.uv = part.uvs.empty() ? Vec2() : part.uvs[index];
    set_normal(vertex, unit_or_up(normal));
  };
  if (!part.normals.empty()) {
    for (std::size_t index = 0; index < part.positions.size(); ++index) {
      add_vertex(index, part.normals[index]);
    }
    mesh.indices = part.indices;
    return mesh;
  }
  for (std::size_t first = 0; first < part.indices.size(); first += 3) {
    const auto corner = [&](std::size_t step) {
      return part.positions[part.indices[first + step]];
    };
    const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    for (const std::uint32_t index : std::span(part.indices).subspan(first, 3)) {
      mesh.indices.push_back(mesh.vertices.size());
      add_vertex(index, normal);
    }
  }
  return mesh;
}

SourceMaterial material_of(const ImportedPart& part, const FileFinder& finder,
                           std::vector<SourceImage>& images) {
  const auto [red, green, blue, alpha] = part.colour;
  SourceMaterial made{
      {.base_colour{from_srgb(red), from_srgb(green), from_srgb(blue), alpha / 255.0F},
       .metallic = part.metallic,
       .roughness = part.roughness,
       .alpha = alpha < 255 ? AlphaMode::blend : AlphaMode::opaque}};
  if (!part.texture.empty()) {
    TextureRecipe& recipe = made.recipes.at(std::to_underlying(TextureSlot::base_colour));
    recipe.role = alpha < 255 ? TextureRole::colour_and_alpha : TextureRole::colour;
    recipe.image =
        std::ranges::find(images, part.texture, &SourceImage::reference) - images.begin();
    if (recipe.image == std::ssize(images)) {
      images.push_back({part.texture, finder.image(part.texture).string()});
    }
  }
  return made;
}

Result<SourceModel> convert(const ImportedModel& given, const FileFinder& finder) {
  if (given.parts.size() > model_limits::materials) {
    return fail("it has more than {} parts", model_limits::materials);
  }
  SourceModel model;
  model.nodes.emplace_back();
  std::uint64_t triangles = 0;
  for (const ImportedPart& part : given.parts) {
    if (const Result<> sound = check_part(part); !sound) {
      return fail("its importer made a part '{}' that {}", part.name, sound.error().message);
    }
    triangles += part.indices.size() / 3;
    if (triangles > model_limits::triangles) {
      return fail("it has more than {} triangles", model_limits::triangles);
    }
    if (part.indices.empty()) {
      continue;
    }
    const auto named =
        std::ranges::find(model.nodes.begin() + 1, model.nodes.end(), part.name, &ModelNode::name);
    ModelNode& node = named != model.nodes.end() ? *named : model.nodes.emplace_back(part.name, 0);
    node.parts.push_back(model.parts.size());
    model.parts.push_back({mesh_of(part), static_cast<std::uint32_t>(model.materials.size())});
    model.materials.push_back(material_of(part, finder, model.images));
  }
  if (triangles == 0) {
    return fail("it has no triangles");
  }
  return model;
}

}  // namespace

Result<SourceModel> read_plugin_model(const Path& file, const ModelImporter& importer) {
  if (std::error_code error; file_size(file, error) > model_limits::file_bytes && !error) {
    return fail("the file is larger than {} GiB", model_limits::file_bytes >> 30U);
  }
  const Result<Bytes> bytes = run_isolated([&] {
    return read_file(file)
        .and_then(importer.read)
        .and_then([&](const ImportedModel& given) {
          return convert(given, FileFinder(absolute(file), {}));
        })
        .transform(to_bytes<SourceModel>);
  });
  SPRAWL_TRY(bytes);
  std::optional<SourceModel> model = from_bytes<SourceModel>(*bytes);
  if (!model) {
    return fail("the reader's output is cut off");
  }
  model->side_files.push_back({importer.library.filename(), importer.library});
  return std::move(*model);
}

}  // namespace sprawl
