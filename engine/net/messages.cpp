#include "net/messages.hpp"

#include <zstd.h>

namespace sprawl::net {
namespace {

constexpr std::uint8_t compressed_bit = 0x80;
constexpr std::size_t worth_compressing = 400;  ///< Bytes.

template <std::size_t Index = 0>
std::optional<Message> message_of_kind(std::size_t kind, ByteSpan body) {
  if constexpr (Index == std::variant_size_v<Message>) {
    return std::nullopt;
  } else {
    return kind == Index ? from_bytes<std::variant_alternative_t<Index, Message>>(body)
                         : message_of_kind<Index + 1>(kind, body);
  }
}

}  // namespace

Bytes compress(ByteSpan bytes) {
  Bytes packed(ZSTD_compressBound(bytes.size()));
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  return packed;
}

std::optional<Bytes> decompress(ByteSpan bytes, std::size_t most_bytes) {
  const std::uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > most_bytes) {  // So are its two codes for failure.
    return std::nullopt;
  }
  Bytes plain(size);
  const bool whole = ZSTD_decompress(plain.data(), size, bytes.data(), bytes.size()) == size;
  return whole ? std::optional(std::move(plain)) : std::nullopt;
}

Bytes write_message(const Message& message) {
  const Bytes body = std::visit([](const auto& held) { return to_bytes(held); }, message);
  // The length of a compressed password would tell of its letters.
  const bool packs = body.size() >= worth_compressing && !std::holds_alternative<Login>(message);
  Bytes bytes{static_cast<std::byte>(message.index() | (packs ? compressed_bit : 0U))};
  bytes.append_range(packs ? compress(body) : body);
  return bytes;
}

Result<Message> read_message(ByteSpan bytes, std::size_t most_bytes) {
  Reader in{bytes};
  const auto kind = in.plain<std::uint8_t>();
  const std::optional<Bytes> body = (kind & compressed_bit) != 0 ? decompress(in.left, most_bytes)
                                                                 : Bytes(std::from_range, in.left);
  std::optional<Message> message =
      body && !in.failed ? message_of_kind(kind & ~compressed_bit, *body) : std::nullopt;
  if (!message) {
    return fail("a message is damaged, too long, or of an unknown kind");
  }
  return std::move(*message);
}

}  // namespace sprawl::net
