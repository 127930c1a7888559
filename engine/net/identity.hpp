// A server's certificate and its key.
#pragma once

#include "core/files.hpp"

namespace sprawl::net {

struct Identity {
  std::string certificate;  ///< PEM, perhaps with a chain after it.
  std::string key;          ///< PEM.

  /// Signed by itself, with a P-256 key.
  [[nodiscard]] static Identity make();
  /// The two may be one file.
  [[nodiscard]] static Result<Identity> read(const Path& certificate, const Path& key);
  /// From one file, which the first call makes, for its owner's eyes only.
  [[nodiscard]] static Result<Identity> read_or_make(const Path& file);
};

}  // namespace sprawl::net
