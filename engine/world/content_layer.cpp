#include "world/content_layer.hpp"

#include <algorithm>
#include <array>

#include "assets/pack.hpp"
#include "core/hash.hpp"
#include "world/cache_inputs.hpp"
#include "world/cache_layout.hpp"
#include "world/cook_quietly.hpp"
#include "world/seal.hpp"

namespace sprawl {
namespace {

/// Each change to a behaviour's fields makes a new layer, and a request for it.
void forget_old_layers(const Path& folder) {
  constexpr std::size_t kept = 32;  // Files.
  std::error_code error;
  std::vector<std::pair<std::filesystem::file_time_type, Path>> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    files.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(files, std::greater{});
  for (std::size_t index = kept; index < files.size(); ++index) {
    std::filesystem::remove(files[index].second, error);
  }
}

}  // namespace

bool has_content(const Path& game) {
  std::error_code error;
  if (const std::optional<Seal> seal = seal_of(game)) {
    return seal->has_layer;
  }
  const auto holds_files = [&](const char* folder) {
    return std::ranges::any_of(
        std::filesystem::directory_iterator(game / folder, error),
        [](const Path& file) { return !file.filename().string().starts_with('.'); });
  };
  return exists(game / "components.xml", error) || holds_files("prefabs") || holds_files("sectors");
}

Path layer_pack(const LayerRequest& request) {
  if (seal_of(request.game)) {
    return sealed_layer_pack(request.game);
  }
  return Path(request.cache_owner) / ".cache" / "layers" /
         fmt::format("{:016x}.pack", hash_bytes(to_bytes(request)));
}

std::string layer_entities_piece(Sector sector) {
  return fmt::format("entities {} {}", sector.x, sector.z);
}

std::uint64_t layer_fingerprint(const LayerRequest& request) {
  const std::array others{std::string("game.xml"), manifest_pack(request.world).string()};
  return source_fingerprint(request.game) + stamp_of(request.game, others) +
         stamp_of({}, request.plugins);
}

bool layer_is_current(const LayerRequest& request) {
  if (seal_of(request.game)) {
    return true;
  }
  const Result<Pack> pack = Pack::open(layer_pack(request));
  if (!pack || pack->key() != layer_fingerprint(request)) {
    return false;
  }
  const Result<CacheInputs> inputs = pack->read<CacheInputs>(inputs_piece);
  return inputs && inputs->stamp == stamp_of(request.game, inputs->files) &&
         pack->read<LayerManifest>(manifest_piece);
}

Result<> cook_layer(const LayerRequest& request) {
  const Path file = layer_pack(request).replace_extension(".request");
  PackWriter pack;
  pack.add(request_piece, request);
  SPRAWL_TRY(pack.write(file, 0));
  forget_old_layers(file.parent_path());
  return cook_quietly(request.game, {"--request", file.string()});
}

Result<ContentLayer> open_layer(const LayerRequest& request) {
  if (!layer_is_current(request)) {
    SPRAWL_TRY(cook_layer(request));
  }
  const Path file = layer_pack(request);
  Result<LayerManifest> manifest = Pack::open(file).and_then(
      [](const Pack& pack) { return pack.read<LayerManifest>(manifest_piece); });
  if (!manifest && seal_of(request.game)) {
    return std::unexpected(damaged_package(manifest.error()));
  }
  SPRAWL_TRY(manifest);
  return ContentLayer{request, file, std::move(*manifest)};
}

}  // namespace sprawl
