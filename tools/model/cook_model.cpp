#include "model/cook_model.hpp"

#include <algorithm>
#include <array>

#include "assets/pack.hpp"
#include "core/hash.hpp"
#include "core/log.hpp"
#include "model/file_finder.hpp"
#include "model/model_limits.hpp"
#include "model/model_pieces.hpp"
#include "model/plugin_model.hpp"
#include "model/read_model.hpp"
#include "world/cache_layout.hpp"
#include "world/cooked_asset.hpp"

namespace sprawl {
namespace {

/// What a name stands for.
struct ModelSource {
  std::string name;
  Path file;
  Path asset;  ///< Empty for a bare model file.
  AssetSettings settings;
  const ModelImporter* importer = nullptr;  ///< A plug-in's, if the format needs one.
};

Result<ModelSource> locate(const Path& folder, std::string_view path, const Plugins& plugins) {
  Path name = Path(path).lexically_normal();
  std::error_code error;
  if (is_directory(folder / name, error)) {
    name = (name / asset_file).lexically_normal();
  }
  const Path file = (folder / name).lexically_normal();
  if (const ModelImporter* importer = plugins.importer_for(file);
      importer != nullptr && is_regular_file(file, error)) {
    return ModelSource{.name = name.string(), .file = file, .importer = importer};
  }
  if (name.filename() != asset_file) {
    SPRAWL_TRY(check_model_file(file));
    return ModelSource{name.string(), file};
  }
  const Result<AssetSettings> settings = read_asset_settings(file);
  SPRAWL_TRY(settings);
  const Path asset = absolute(file).parent_path();
  SPRAWL_TRY(check_model_file(file.parent_path() / settings->model));
  return ModelSource{name.string(), file.parent_path() / settings->model, asset, *settings};
}

std::uint64_t content_key(const Path& folder, const std::vector<std::string>& files) {
  std::uint64_t key = 0;
  for (const std::string& name : files) {
    std::error_code error;
    const bool readable = file_size(folder / name, error) <= model_limits::file_bytes;
    const Bytes bytes = readable ? read_file(folder / name).value_or(Bytes()) : Bytes();
    key = hash_bytes(bytes, hash_text(name, key));
  }
  return key;
}

std::string way_to(const Path& file, const Path& folder) {
  return absolute(file).lexically_normal().lexically_relative(absolute(folder).lexically_normal());
}

std::vector<std::string> files_of(const ModelSource& source, const SourceModel& model,
                                  const Path& folder) {
  std::vector<std::string> files{source.name};
  const auto add = [&](const Path& file) {
    if (std::string name = way_to(file, folder); !std::ranges::contains(files, name)) {
      files.push_back(std::move(name));
    }
  };
  const auto add_found_or_wanted = [&](const auto& entry) {
    const std::vector<std::string> steps = path_steps(entry.reference);
    if (!entry.file.empty()) {
      add(entry.file);
    } else if (!steps.empty()) {
      add(source.file.parent_path() / steps.back());
      add(source.file.parent_path() / "textures" / steps.back());
      add(std::ranges::fold_left(steps, source.file.parent_path(), std::divides()));
    }
  };
  add(source.file);
  std::ranges::for_each(model.side_files, add_found_or_wanted);
  for (const SourceImage& image : model.images) {
    if (image.embedded.empty()) {
      add_found_or_wanted(image);
    }
  }
  return files;
}

std::optional<CookedModel> current_pack(const Path& file, const Path& folder,
                                        const std::string& name) {
  const Result<Pack> pack = Pack::open(file);
  if (!pack) {
    return {};
  }
  Result<ModelSummary> summary = pack->read<ModelSummary>(model_summary_piece);
  Result<Prefab> prefab = pack->read<Prefab>(prefab_piece(name));
  if (!summary || !prefab || !pack->verify() ||
      (summary->fingerprint != files_fingerprint(folder, summary->files) &&
       pack->key() != content_key(folder, summary->files))) {
    return {};
  }
  return CookedModel{name, std::move(*prefab), std::move(*summary), {}, pack->key()};
}

Result<CookedModel> cook_anew(const ModelSource& source, const Path& folder, const Path& pack_file,
                              Jobs& jobs) {
  const auto named = [&](const Error& error) {
    return Error{fmt::format("{}: {}", source.file.string(), error.message)};
  };
  const std::uint64_t before =
      files_fingerprint(source.file.parent_path(), {source.file.filename()});
  Result<SourceModel> model =
      (source.importer != nullptr ? read_plugin_model(source.file, *source.importer)
                                  : read_model(source.file, source.asset))
          .transform_error(named);
  SPRAWL_TRY(model);
  const std::vector<MaterialFacts> materials =
      apply_material_settings(*model, source.settings.materials, source.asset);
  const std::vector<std::string> files = files_of(source, *model, folder);
  std::uint64_t fingerprint = files_fingerprint(folder, files);
  std::uint64_t key = content_key(folder, files);
  if (before != files_fingerprint(source.file.parent_path(), {source.file.filename()})) {
    fingerprint = key = 0;  // It was saved again while being read, so the pack starts out stale.
  }
  Result<ModelPieces> pieces =
      make_pieces(std::move(*model), source.name, source.settings, jobs).transform_error(named);
  SPRAWL_TRY(pieces);
  pieces->summary.files = files;
  pieces->summary.fingerprint = fingerprint;
  pieces->pack.add(material_facts_piece, materials);
  pieces->pack.add(model_summary_piece, pieces->summary);
  SPRAWL_TRY(pieces->pack.write(pack_file, key));
  for (const std::string& warning : pieces->summary.warnings) {
    log_warning("{}: {}", source.file.filename().string(), warning);
  }
  return CookedModel{source.name, std::move(pieces->prefab), std::move(pieces->summary), {}, key,
                     true};
}

}  // namespace

bool is_model_file(const Path& path) {
  return std::ranges::contains(built_in_model_endings, lower_case(path.extension().string()));
}

Result<> check_model_file(const Path& path) {
  if (std::error_code error; !is_regular_file(path, error)) {
    return fail("{}: {}", path.string(),
                exists(path, error) ? "is not a model file" : "there is no such file");
  }
  if (!is_model_file(path)) {
    return fail("{}: is not a .gltf, .glb, .dae, .fbx or .obj file; export it as one of those",
                path.string());
  }
  return {};
}

Result<CookedModel> cook_model(const Path& folder, std::string_view path, Jobs& jobs,
                               const Path& cache_owner, const Plugins& plugins) {
  const Result<ModelSource> source = locate(folder, path, plugins);
  SPRAWL_TRY(source);
  const Path pack = art_pack(cache_owner.empty() ? folder : cache_owner, source->name);
  std::optional<CookedModel> current = current_pack(pack, folder, source->name);
  if (current && source->importer != nullptr &&
      !std::ranges::contains(current->summary.files, way_to(source->importer->library, folder))) {
    current.reset();  // Another plug-in made it.
  }
  Result<CookedModel> model =
      current ? std::move(*current) : cook_anew(*source, folder, pack, jobs);
  SPRAWL_TRY(model);
  for (const std::string& file : model->summary.files) {
    model->files.push_back((folder / file).lexically_normal());
  }
  return model;
}

}  // namespace sprawl
