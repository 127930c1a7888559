#include "online/content_digest.hpp"

#include "core/hash.hpp"
#include "world/seal.hpp"

namespace sprawl {

std::uint64_t digest_of_sources(const Path& folder) {
  if (const std::optional<Seal> seal = seal_of(folder)) {
    return seal->digest;
  }
  std::uint64_t sum = 0;  // A sum, so that the order in which files are listed does not matter.
  const auto add = [&](const Path& name) {
    if (Result<Bytes> bytes = read_file(folder / name)) {
      if (name.extension() == ".xml") {
        std::erase(*bytes, std::byte{'\r'});  // Version control may have added them.
      }
      sum += hash_bytes(*bytes, hash_text(name.generic_string()));
    }
  };
  add("world.xml");
  add("components.xml");
  for (const Path part : {"map", "heights", "prefabs", "sectors", "overlays", "edits"}) {
    std::error_code error;
    for (const Path& file : std::filesystem::directory_iterator(folder / part, error)) {
      if (const std::string name = file.filename();
          !name.starts_with('.') && !name.ends_with('~')) {
        add(part / name);
      }
    }
  }
  return sum;
}

std::uint64_t content_digest(const Path& game, const Path& world) {
  return hash_pair(game.empty() ? 0 : digest_of_sources(game),
                   world.empty() ? 0 : digest_of_sources(world));
}

}  // namespace sprawl
