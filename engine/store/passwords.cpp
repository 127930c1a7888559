#include "store/passwords.hpp"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/params.h>

#include <array>
#include <memory>

namespace sprawl::store {

Result<Bytes> argon2id(std::string_view password, std::span<const std::byte> salt,
                       Argon2Cost cost) {
  const std::unique_ptr<EVP_KDF, void (*)(EVP_KDF*)> method(
      EVP_KDF_fetch(nullptr, "ARGON2ID", nullptr), EVP_KDF_free);
  const std::unique_ptr<EVP_KDF_CTX, void (*)(EVP_KDF_CTX*)> context(EVP_KDF_CTX_new(method.get()),
                                                                     EVP_KDF_CTX_free);
  const std::array parameters{
      OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_PASSWORD, const_cast<char*>(password.data()),
                                        password.size()),
      OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_SALT, const_cast<std::byte*>(salt.data()),
                                        salt.size()),
      OSSL_PARAM_construct_uint32(OSSL_KDF_PARAM_ARGON2_MEMCOST, &cost.kibibytes),
      OSSL_PARAM_construct_uint32(OSSL_KDF_PARAM_ITER, &cost.passes), OSSL_PARAM_construct_end()};
  Bytes key(32);
  if (!context || EVP_KDF_derive(context.get(), reinterpret_cast<unsigned char*>(key.data()),
                                 key.size(), parameters.data()) != 1) {
    ERR_clear_error();
    return fail("Argon2id cannot use {} KiB in {} passes, with a salt of {} bytes", cost.kibibytes,
                cost.passes, salt.size());
  }
  return key;
}

}  // namespace sprawl::store
