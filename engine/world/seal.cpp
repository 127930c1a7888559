#include "world/seal.hpp"

#include <cstdlib>

namespace sprawl {
namespace {

constexpr std::string_view mark = "Packaged by Sprawl: ";

Path seal_file(const Path& folder) {
  return folder / "sealed.txt";  // In plain sight, so that it tells when the hidden cache is lost.
}

}  // namespace

std::optional<Seal> seal_of(const Path& folder) {
  const Result<Bytes> bytes = read_file(seal_file(folder));
  if (!bytes) {
    return std::nullopt;
  }
  const std::string text(reinterpret_cast<const char*>(bytes->data()), bytes->size());
  if (!text.starts_with(mark)) {
    return std::nullopt;
  }
  return Seal{std::strtoull(text.c_str() + mark.size(), nullptr, 16), text.contains("layer")};
}

Result<> write_seal(const Path& folder, const Seal& seal) {
  return write_file(seal_file(folder), fmt::format("{}{:016x}{}\n", mark, seal.digest,
                                                   seal.has_layer ? " layer" : ""));
}

Path sealed_layer_pack(const Path& game) {
  return game / ".cache" / "layer.pack";
}

Error damaged_package(const Error& cause) {
  return {fmt::format("{}; the game's files are damaged, so install it again", cause.message)};
}

}  // namespace sprawl
