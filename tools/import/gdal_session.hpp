// GDAL, set up to need no environment and no network, with its errors caught instead of printed.
#pragma once

#include <gdal.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

struct DatasetCloser {
  void operator()(GDALDatasetH dataset) const { GDALClose(dataset); }
};
using Dataset = std::unique_ptr<void, DatasetCloser>;

/// Catches the errors of the calling thread while it lives.
class GdalSession {
 public:
  /// Is told of warnings, and of whatever debugging messages `CPL_DEBUG` turns on.
  using Listener = std::function<void(std::string_view message)>;

  explicit GdalSession(Listener listener = {});
  GdalSession(const GdalSession&) = delete;
  GdalSession& operator=(const GdalSession&) = delete;
  ~GdalSession();

  /// Null unless one of `drivers` reads the file. `kind` is GDAL_OF_RASTER or GDAL_OF_VECTOR.
  [[nodiscard]] static Dataset open(const Path& file, unsigned kind,
                                    std::vector<const char*> drivers,
                                    std::vector<const char*> options = {});

  /// The first one. GDAL carries on after some, such as a file's early end.
  [[nodiscard]] const std::optional<std::string>& error() const { return error_; }

 private:
  Listener listener_;
  std::optional<std::string> error_;
};

/// Refuses what is missing, unreadable, empty or not a plain file.
[[nodiscard]] Result<> check_input_file(const Path& file);

}  // namespace sprawl
