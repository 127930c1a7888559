// What the readers of a source folder's files share.
#pragma once

#include "core/xml_reader.hpp"
#include "map/source_format.hpp"

namespace sprawl {

inline constexpr NumberRange height_range{-12000.0, 12000.0};  ///< Metres.

/// A file that is there but cannot be read is an error, not an empty tile.
[[nodiscard]] inline bool is_absent(const Path& path) {
  std::error_code ignored;
  return std::filesystem::symlink_status(path, ignored).type() ==
         std::filesystem::file_type::not_found;
}

}  // namespace sprawl
