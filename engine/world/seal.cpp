#include "world/seal.hpp"

#include <cstdlib>

namespace sprawl {
namespace {

Path seal_file(const Path& folder) {
  return folder / ".cache" / "sealed";
}

}  // namespace

std::optional<std::uint64_t> seal_of(const Path& folder) {
  const Result<Bytes> bytes = read_file(seal_file(folder));
  if (!bytes) {
    return std::nullopt;
  }
  const std::string text(reinterpret_cast<const char*>(bytes->data()), bytes->size());
  return std::strtoull(text.c_str(), nullptr, 16);
}

Result<> write_seal(const Path& folder, std::uint64_t digest) {
  return write_file(seal_file(folder), fmt::format("{:016x}\n", digest));
}

Path sealed_layer_pack(const Path& game) {
  return game / ".cache" / "layer.pack";
}

Error damaged_package(const Error& cause) {
  return {fmt::format("{}; the game's files are damaged, so install it again", cause.message)};
}

}  // namespace sprawl
