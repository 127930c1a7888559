// Derives what is stored in place of a password, with OpenSSL's Argon2id.
#pragma once

#include "core/bytes.hpp"
#include "core/error.hpp"

namespace sprawl::store {

struct Argon2Cost {
  std::uint32_t kibibytes = 0;
  std::uint32_t passes = 0;
};

/// 32 bytes, from one lane. Any thread may call it.
[[nodiscard]] Result<Bytes> argon2id(std::string_view password, std::span<const std::byte> salt,
                                     Argon2Cost cost);

}  // namespace sprawl::store
