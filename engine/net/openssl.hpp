// Owning pointers to OpenSSL's objects. Only source files include this.
#pragma once

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <memory>
#include <string>

namespace sprawl::net {

template <auto Free>
struct Freer {
  void operator()(auto* object) const { Free(object); }
};

template <class Object, auto Free>
using Owned = std::unique_ptr<Object, Freer<Free>>;

/// The cause of this thread's last failure, which is then forgotten.
inline std::string openssl_error() {
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  return reason != nullptr ? reason : "the connection was closed";
}

}  // namespace sprawl::net
