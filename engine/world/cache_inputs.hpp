// Tells whether a world's cache is as new as the files that it was cooked from.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

/// The files that only cooking can find, since the source names them: models and their textures.
struct CacheInputs {
  std::vector<std::string> files;  ///< From the world's folder, or absolute.
  std::uint64_t stamp = 0;

  void members(this auto& self, auto& visit) { visit(self.files, self.stamp); }
};

/// In the manifest's pack.
inline constexpr std::string_view inputs_piece = "inputs";

/// A hash of the names, sizes and times of files, which may be missing.
[[nodiscard]] std::uint64_t stamp_of(const Path& world, std::span<const std::string> files);

/// Reads no source file, so it is cheap enough to ask several times a second.
[[nodiscard]] bool cache_is_current(const Path& world);

}  // namespace sprawl
