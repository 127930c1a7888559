#include "model/import_model.hpp"

#include <algorithm>

#include "model/asset_settings.hpp"
#include "model/file_finder.hpp"
#include "model/image.hpp"
#include "model/model_limits.hpp"
#include "model/read_model.hpp"

namespace sprawl {
namespace {

/// Copies the bytes and not the permissions, so that the copy can be edited.
Result<> copy_in(const Path& from, const Path& to) {
  return read_file(from).and_then([&](const Bytes& bytes) { return write_file(to, bytes); });
}

/// Where in the asset the finder will first look for `reference`, short of an artist's whole path.
Path place_for(std::string_view reference, const Path& file, const Path& model) {
  Path inside = file.lexically_relative(absolute(model).lexically_normal().parent_path());
  if (*inside.begin() != "..") {
    return inside;
  }
  const std::vector<std::string> steps = path_steps(reference);
  const bool has_folder = steps.size() > 1 && steps[steps.size() - 2] != "..";
  return has_folder ? steps[steps.size() - 2] / file.filename() : file.filename();
}

/// A model from a stranger can name any file of the user's as its texture.
bool is_image(const Path& file) {
  std::error_code error;
  return file_size(file, error) <= model_limits::file_bytes &&
         read_file(file).and_then(decode_image).has_value();
}

Result<> copy_sources(const Path& file, const SourceModel& model, const Path& folder) {
  std::map<Path, Path> sources{{file.filename(), file}};
  const auto add = [&](const auto& entry) -> Result<> {
    const Path place = place_for(entry.reference, entry.file, file);
    const Path& first = sources.try_emplace(place, entry.file).first->second;
    if (first != entry.file || place == asset_file) {
      return fail("{}: two of its files would both be '{}'; rename {}", file.string(),
                  place.string(), entry.file);
    }
    return {};
  };
  for (const SourceFile& side : model.side_files) {
    SPRAWL_TRY(side.file.empty() ? Result<>() : add(side));
  }
  for (const SourceImage& image : model.images) {
    const bool beside = image.file.starts_with(absolute(file).parent_path().string() + "/");
    SPRAWL_TRY(!image.file.empty() && (beside || is_image(image.file)) ? add(image) : Result<>());
  }
  for (const auto& [place, source] : sources) {
    SPRAWL_TRY(copy_in(source, folder / place));
  }
  return {};
}

Result<> keep_old_files(const Path& asset, const Path& next) {
  using enum std::filesystem::copy_options;
  std::error_code error;
  for (const Path& entry : std::filesystem::directory_iterator(asset, error)) {
    if (entry.filename() != ".cache") {
      std::filesystem::copy(entry, next / entry.filename(),
                            recursive | copy_symlinks | skip_existing, error);
      if (error && error != std::errc::file_exists) {
        return fail("{}: cannot keep it: {}", entry.string(), error.message());
      }
    }
  }
  return {};
}

Result<> write_settings(const ModelImport& import, const Path& file) {
  if (std::error_code error; !exists(file, error)) {
    SPRAWL_TRY(write_default_asset_settings(file));
  }
  SPRAWL_TRY(set_asset_attribute(file, "model", import.file.filename().string()));
  for (const auto& [name, value] : import.settings) {
    SPRAWL_TRY(set_asset_attribute(file, name, value));
  }
  return {};
}

}  // namespace

Result<ModelSummary> import_model(const ModelImport& import, const Path& asset, bool replace,
                                  Jobs& jobs) {
  SPRAWL_TRY(check_model_file(import.file));
  std::error_code error;
  const bool is_asset = exists(asset / asset_file, error);
  if (!is_asset && exists(asset, error) &&
      !(is_directory(asset, error) && is_empty(asset, error))) {
    return fail("{}: already exists and is not an asset, so not even --force replaces it",
                asset.string());
  }
  if (is_asset && !replace) {
    return fail("{}: already exists; pass --force to replace its model and keep its settings",
                asset.string());
  }
  const Result<SourceModel> model = read_model(import.file);
  if (!model) {
    return fail("{}: {}", import.file.string(), model.error().message);
  }
  Result<StagedFolder> folder = StagedFolder::create(asset, replace);
  SPRAWL_TRY(folder);
  const Path& next = folder->path();
  const Result<CookedModel> cooked =
      copy_sources(import.file, *model, next)
          .and_then([&] {
            return is_asset ? copy_in(asset / asset_file, next / asset_file) : Result<>();
          })
          .and_then([&] { return keep_old_files(asset, next); })
          .and_then([&] { return write_settings(import, next / asset_file); })
          .and_then([&] { return cook_model(next, asset_file, jobs); });
  if (!cooked) {
    std::string message = cooked.error().message;  // The user knows nothing of the staged folder.
    if (message.starts_with(next.string())) {
      message.replace(0, next.string().size(), asset.string());
    }
    return std::unexpected(Error{message});
  }
  SPRAWL_TRY(folder->commit());
  return cooked->summary;
}

}  // namespace sprawl
