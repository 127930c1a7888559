#include "cook/staged_models.hpp"

#include <random>

#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

Result<> publish(const Path& staged, const Path& pack) {
  std::error_code error;
  if (equivalent(staged, pack, error)) {
    return {};
  }
  const Path link = fmt::format("{}.{:x}", staged.string(), std::random_device()());
  create_directories(pack.parent_path(), error);
  create_hard_link(staged, link, error);
  if (!error) {
    rename(link, pack, error);
  }
  std::error_code ignored;
  remove(link, ignored);
  if (!error) {
    return {};
  }
  return read_file(staged).and_then([&](const Bytes& bytes) { return write_file(pack, bytes); });
}

}  // namespace

Path model_stage(const Path& owner) {
  return owner / ".cache" / "staged";
}

Result<> publish_models(const Path& owner, std::span<const std::string> models) {
  for (const std::string& model : models) {
    SPRAWL_TRY(publish(art_pack(model_stage(owner), model), art_pack(owner, model)));
  }
  return {};
}

}  // namespace sprawl
