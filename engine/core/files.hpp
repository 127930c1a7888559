// Reading files, and writing files and folders so that nobody sees them half made.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "core/bytes.hpp"
#include "core/error.hpp"

namespace sprawl {

using Path = std::filesystem::path;

[[nodiscard]] Result<Bytes> read_file(const Path& path);
[[nodiscard]] Result<Bytes> read_file_part(const Path& path, std::uint64_t offset,
                                           std::uint64_t size);

/// Writes a temporary file, flushes it and renames it. Makes missing parent folders, and follows a
/// symbolic link. A pipe or a device is written to directly.
[[nodiscard]] Result<> write_file(const Path& path, std::span<const std::byte> bytes);
[[nodiscard]] Result<> write_file(const Path& path, std::string_view text);

/// A hidden folder that becomes `destination` on `commit`. Otherwise it is removed, also when the
/// process is interrupted or terminated.
class StagedFolder {
 public:
  /// Refuses a destination that holds anything, unless `replace` is set.
  [[nodiscard]] static Result<StagedFolder> create(const Path& destination, bool replace);

  StagedFolder(StagedFolder&& other) noexcept;
  StagedFolder& operator=(StagedFolder&&) = delete;
  ~StagedFolder();

  [[nodiscard]] const Path& path() const { return staging_; }
  [[nodiscard]] Result<> commit();

 private:
  StagedFolder(Path staging, Path destination, int cleaner_pipe);

  Path staging_;
  Path destination_;
  int cleaner_pipe_;
};

}  // namespace sprawl
