#include "net/dtls.hpp"

#include <fmt/ranges.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

#include <array>
#include <utility>

#include "net/openssl.hpp"

namespace sprawl::net {

struct DtlsContext::Parts {
  Owned<SSL_CTX, SSL_CTX_free> context{SSL_CTX_new(DTLS_method())};
  Owned<BIO_METHOD, BIO_meth_free> carrier{BIO_meth_new(BIO_TYPE_SOURCE_SINK, "datagrams")};
  bool serves = false;
  std::array<unsigned char, 32> cookie_secret{};
};

struct Dtls::Parts {
  std::shared_ptr<DtlsContext> context;
  std::span<const unsigned char> cookie_secret;
  Sink send;
  Owned<SSL, SSL_free> ssl;
  ByteSpan arrived;
  std::string address;

  /// Whether a call that returned `status` has only run out of datagrams.
  [[nodiscard]] Result<> check(int status) const {
    if (status > 0 || SSL_get_error(ssl.get(), status) == SSL_ERROR_WANT_READ) {
      return {};
    }
    return fail("{}", openssl_error());
  }
};

namespace {

constexpr long largest_datagram = 1232;  ///< Bytes.
using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

Dtls::Parts& parts_behind(BIO* carrier) {
  return *static_cast<Dtls::Parts*>(BIO_get_data(carrier));
}

int carry_out(BIO* carrier, const char* data, int size) {
  parts_behind(carrier).send(std::as_bytes(std::span(data, size)));
  return size;
}

int carry_in(BIO* carrier, char* data, int room) {
  const ByteSpan datagram = std::exchange(parts_behind(carrier).arrived, {});
  BIO_clear_retry_flags(carrier);
  if (datagram.empty()) {
    BIO_set_retry_read(carrier);
    return -1;
  }
  const int size = std::min(room, static_cast<int>(datagram.size()));
  std::memcpy(data, datagram.data(), size);
  return size;
}

Digest cookie_of(SSL* ssl) {
  const Dtls::Parts& parts = parts_behind(SSL_get_rbio(ssl));
  Digest cookie{};
  HMAC(EVP_sha256(), parts.cookie_secret.data(), static_cast<int>(parts.cookie_secret.size()),
       reinterpret_cast<const unsigned char*>(parts.address.data()), parts.address.size(),
       cookie.data(), nullptr);
  return cookie;
}

int give_cookie(SSL* ssl, unsigned char* cookie, unsigned* size) {
  *size = std::ranges::copy(cookie_of(ssl), cookie).out - cookie;
  return 1;
}

int check_cookie(SSL* ssl, const unsigned char* cookie, unsigned size) {
  const Digest wanted = cookie_of(ssl);
  return size == wanted.size() && CRYPTO_memcmp(cookie, wanted.data(), size) == 0 ? 1 : 0;
}

/// OpenSSL's own starts at a second, which a player would notice.
unsigned next_patience(SSL* /*ssl*/, unsigned microseconds) {
  return microseconds == 0 ? 400'000 : std::min(microseconds * 3 / 2, 3'000'000U);
}

std::string fingerprint_of(const X509* certificate) {
  Digest digest{};
  const bool made = certificate != nullptr &&
                    X509_pubkey_digest(certificate, EVP_sha256(), digest.data(), nullptr) == 1;
  return made ? fmt::format("{:02x}", fmt::join(digest, "")) : "";
}

Result<> use_identity(SSL_CTX* context, const Identity& identity) {
  const auto memory = [](const std::string& text) {
    return Owned<BIO, BIO_free>(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
  };
  const auto no_passphrase = [](char*, int, int, void*) { return -1; };
  const auto chain = memory(identity.certificate);
  const auto next = [&] { return PEM_read_bio_X509(chain.get(), nullptr, no_passphrase, nullptr); };
  const Owned<X509, X509_free> own(next());
  if (!own || SSL_CTX_use_certificate(context, own.get()) != 1) {
    return fail("it holds no certificate in PEM that can be used: {}", openssl_error());
  }
  while (X509* issuer = next()) {
    SSL_CTX_add0_chain_cert(context, issuer);
  }
  const Owned<EVP_PKEY, EVP_PKEY_free> key(
      PEM_read_bio_PrivateKey(memory(identity.key).get(), nullptr, no_passphrase, nullptr));
  const bool fits = key && SSL_CTX_use_PrivateKey(context, key.get()) == 1 &&
                    SSL_CTX_check_private_key(context) == 1;
  ERR_clear_error();
  if (!fits) {
    return fail("its private key is missing, has a passphrase, or is another certificate's");
  }
  return {};
}

}  // namespace

DtlsContext::DtlsContext() : parts_(std::make_unique<Parts>()) {
  SSL_CTX* context = parts_->context.get();
  require(context != nullptr && parts_->carrier, "OpenSSL starts");
  SSL_CTX_set_min_proto_version(context, DTLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context, "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256");
  SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  BIO_meth_set_write(parts_->carrier.get(), carry_out);
  BIO_meth_set_read(parts_->carrier.get(), carry_in);
  BIO_meth_set_ctrl(parts_->carrier.get(), [](BIO*, int request, long, void*) -> long {
    return request == BIO_CTRL_FLUSH ? 1 : 0;
  });
}

DtlsContext::~DtlsContext() = default;

std::shared_ptr<DtlsContext> DtlsContext::for_client() {
  return std::make_shared<DtlsContext>();  // It trusts no authority: its user checks a pin.
}

Result<std::shared_ptr<DtlsContext>> DtlsContext::for_server(const Identity& identity) {
  auto made = std::make_shared<DtlsContext>();
  Parts& parts = *made->parts_;
  parts.serves = true;
  require(RAND_bytes(parts.cookie_secret.data(), std::ssize(parts.cookie_secret)) == 1,
          "there are random numbers");
  SSL_CTX_set_cookie_generate_cb(parts.context.get(), give_cookie);
  SSL_CTX_set_cookie_verify_cb(parts.context.get(), check_cookie);
  return use_identity(parts.context.get(), identity).transform([&] { return made; });
}

std::string DtlsContext::fingerprint() const {
  return fingerprint_of(SSL_CTX_get0_certificate(parts_->context.get()));
}

Dtls::Dtls(std::shared_ptr<DtlsContext> context, Sink send) : parts_(std::make_unique<Parts>()) {
  const DtlsContext::Parts& shared = *context->parts_;
  *parts_ = {std::move(context), shared.cookie_secret, std::move(send),
             Owned<SSL, SSL_free>(SSL_new(shared.context.get()))};
  SSL* ssl = parts_->ssl.get();
  BIO* carrier = BIO_new(shared.carrier.get());
  require(ssl != nullptr && carrier != nullptr, "there is memory for a connection");
  BIO_set_data(carrier, parts_.get());
  BIO_set_init(carrier, 1);
  SSL_set_bio(ssl, carrier, carrier);
  SSL_set_mtu(ssl, largest_datagram);
  DTLS_set_timer_cb(ssl, next_patience);
  (shared.serves ? SSL_set_accept_state : SSL_set_connect_state)(ssl);
}

Dtls::~Dtls() = default;

bool Dtls::admits(ByteSpan datagram, std::string address) {
  parts_->arrived = datagram;
  parts_->address = std::move(address);
  const Owned<BIO_ADDR, BIO_ADDR_free> unused(BIO_ADDR_new());
  const bool admitted = DTLSv1_listen(parts_->ssl.get(), unused.get()) > 0;
  parts_->arrived = {};
  ERR_clear_error();
  return admitted;
}

void Dtls::send_through(Sink send) {
  parts_->send = std::move(send);
}

Result<> Dtls::keep_up() {
  if (is_secure()) {
    return {};
  }
  if (DTLSv1_handle_timeout(parts_->ssl.get()) < 0) {
    return fail("{}", openssl_error());
  }
  return parts_->check(SSL_do_handshake(parts_->ssl.get()));
}

Result<> Dtls::receive(ByteSpan datagram, const Sink& take) {
  std::array<std::byte, 2048> packet;  // NOLINT: OpenSSL fills it.
  parts_->arrived = datagram;
  int size = 0;
  while ((size = SSL_read(parts_->ssl.get(), packet.data(), std::ssize(packet))) > 0) {
    take(std::span(packet).first(size));
  }
  parts_->arrived = {};
  return parts_->check(size);
}

void Dtls::send(ByteSpan packet) {
  if (is_secure() &&
      SSL_write(parts_->ssl.get(), packet.data(), static_cast<int>(packet.size())) <= 0) {
    ERR_clear_error();
  }
}

void Dtls::close() {
  if (is_secure() && SSL_shutdown(parts_->ssl.get()) < 0) {
    ERR_clear_error();
  }
}

bool Dtls::is_secure() const {
  return SSL_is_init_finished(parts_->ssl.get()) == 1;
}

std::string Dtls::fingerprint() const {
  return fingerprint_of(SSL_get0_peer_certificate(parts_->ssl.get()));
}

}  // namespace sprawl::net
