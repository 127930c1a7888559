// Binds what `sprawl package` and `sprawl benchmark` need besides a game and a client.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include "audio/sound_file.hpp"
#include "client/screen.hpp"
#include "online/content_digest.hpp"
#include "script/module.hpp"
#include "script/scripted_game.hpp"
#include "ui/bitmap_file.hpp"
#include "world/content_layer.hpp"
#include "world/cooked_world.hpp"
#include "world/seal.hpp"

namespace sprawl {
namespace {

/// Each file of the game's own cache that is in use, and its place in a sealed copy.
nb::list layer_files(const ScriptedGame& scripted, const Path& copy) {
  nb::list files;
  if (const ContentLayer* layer = scripted.game().world()->layer()) {
    files.append(nb::make_tuple(layer->pack, sealed_layer_pack(copy)));
    for (const std::string& model : layer->manifest.models) {
      files.append(
          nb::make_tuple(art_pack(layer->request.cache_owner, model), art_pack(copy, model)));
    }
  }
  return files;
}

/// Decodes all of it.
void check_sound(const Path& path) {
  SoundFile file(path);
  for (SoundPiece piece; !piece.last;) {
    piece = file.read(1.0, false);
    if (piece.damage) {
      take(Result<>(std::unexpected(*piece.damage)));
    }
  }
}

}  // namespace

void bind_shipping(nb::module_& module) {
  module.def("layer_files", layer_files);
  module.def("check_sound", check_sound);
  module.def("seal", [](const Path& source, const Path& copy) {
    take(write_seal(copy, {digest_of_sources(source), has_content(source)}));
  });
  module.def("is_sealed", [](const Path& folder) { return seal_of(folder).has_value(); });
  module.def("world_credits",
             [](const ScriptedGame& scripted) { return scripted.game().world()->info().credits; });
  module.def("jpeg_of", [](Screen& screen) {
    const Bytes file = take(jpeg_of(take(screen.capture(false))));
    return nb::bytes(file.data(), file.size());
  });
  module.attr("CACHE_VERSION") = cache_version;
}

}  // namespace sprawl
