#include "net/identity.hpp"

#include <openssl/pem.h>

#include "net/openssl.hpp"

namespace sprawl::net {
namespace {

template <class Write>
std::string pem_of(const Write& write) {
  const Owned<BIO, BIO_free> memory(BIO_new(BIO_s_mem()));
  require(write(memory.get()) == 1, "a new certificate can be written");
  char* text = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

Result<std::string> text_in(const Path& file) {
  return read_file(file).transform([](const Bytes& bytes) {
    return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  });
}

/// Of two servers that start at once, one wins, and nobody else can open the key meanwhile.
Result<> write_secret(const Path& file, const std::string& text) {
  namespace fs = std::filesystem;
  const Path folder = fmt::format("{}.{:016x}", file.string(), std::hash<std::string>()(text));
  std::error_code error;
  fs::create_directories(folder, error);
  fs::permissions(folder, fs::perms::owner_all, error);
  const Result<> written = write_file(folder / "key", text);
  fs::permissions(folder / "key", fs::perms::owner_read | fs::perms::owner_write, error);
  fs::create_hard_link(folder / "key", file, error);
  if (error && error != std::errc::file_exists) {
    fs::rename(folder / "key", file, error);
  }
  fs::remove_all(folder, error);
  return written;
}

}  // namespace

Identity Identity::make() {
  constexpr long century = 100L * 365 * 24 * 3600;  // Seconds. A pin outlasts any date.
  const Owned<EVP_PKEY, EVP_PKEY_free> key(EVP_EC_gen("P-256"));
  const Owned<X509, X509_free> certificate(X509_new());
  X509* made = certificate.get();
  require(key && certificate, "a key can be made");
  X509_set_version(made, X509_VERSION_3);
  ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
  X509_gmtime_adj(X509_getm_notBefore(made), 0);
  X509_gmtime_adj(X509_getm_notAfter(made), century);
  X509_set_pubkey(made, key.get());
  X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("Sprawl server"), -1, -1, 0);
  X509_set_issuer_name(made, X509_get_subject_name(made));
  require(X509_sign(made, key.get(), EVP_sha256()) > 0, "a new certificate can be signed");
  return {pem_of([&](BIO* out) { return PEM_write_bio_X509(out, made); }), pem_of([&](BIO* out) {
            return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
          })};
}

Result<Identity> Identity::read(const Path& certificate, const Path& key) {
  const Result<std::string> chain = text_in(certificate);
  SPRAWL_TRY(chain);
  return text_in(key).transform(
      [&](const std::string& secret) { return Identity{*chain, secret}; });
}

Result<Identity> Identity::read_or_make(const Path& file) {
  if (std::error_code error; !exists(file, error)) {
    const Identity made = make();
    SPRAWL_TRY(write_secret(file, made.certificate + made.key));
  }
  return read(file, file);
}

}  // namespace sprawl::net
