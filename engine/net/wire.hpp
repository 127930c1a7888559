// Numbers and text in as few bytes or bits as their size needs. A reader never leaves its span:
// past the end it gives zeros, and `failed` says so.
#pragma once

#include <algorithm>
#include <bit>
#include <string_view>

#include "core/bytes.hpp"

namespace sprawl::net {

using ByteSpan = std::span<const std::byte>;

/// Interleaves the signs, so that small numbers stay small.
[[nodiscard]] constexpr std::uint64_t fold(std::int64_t number) {
  return static_cast<std::uint64_t>(number) << 1U ^ static_cast<std::uint64_t>(number >> 63);
}

[[nodiscard]] constexpr std::int64_t unfold(std::uint64_t bits) {
  return static_cast<std::int64_t>(bits >> 1U ^ (0 - (bits & 1U)));
}

/// The count with these low 16 bits that is nearest to `near`, so a counter on the wire may wrap.
[[nodiscard]] constexpr std::uint64_t widen(std::uint16_t low, std::uint64_t near) {
  return near + static_cast<std::int16_t>(low - static_cast<std::uint16_t>(near));
}

/// Appends to `bytes`.
struct Writer {
  Bytes& bytes;

  void count(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
      bytes.push_back(static_cast<std::byte>(number | 0x80U));
    }
    bytes.push_back(static_cast<std::byte>(number));
  }
  void whole(std::int64_t number) { count(fold(number)); }
  void raw(ByteSpan data) { bytes.insert(bytes.end(), data.begin(), data.end()); }
  void plain(const detail::Plain auto& value) { raw(std::as_bytes(std::span(&value, 1))); }
  void blob(ByteSpan data) {
    count(data.size());
    raw(data);
  }
  void text(std::string_view words) { blob(std::as_bytes(std::span(words))); }
};

struct Reader {
  ByteSpan left;
  bool failed = false;

  ByteSpan raw(std::uint64_t size) {
    failed |= size > left.size();
    const ByteSpan taken = left.first(failed ? 0 : size);
    left = failed ? ByteSpan() : left.subspan(size);
    return taken;
  }
  template <detail::Plain Value>
  Value plain() {
    Value value{};
    std::ranges::copy(raw(sizeof value), reinterpret_cast<std::byte*>(&value));
    return value;
  }
  std::uint64_t count() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto part = plain<std::uint8_t>();
      number |= std::uint64_t{part & 0x7FU} << shift;
      if (part < 0x80) {
        return number;
      }
    }
    failed = true;
    return 0;
  }
  std::uint64_t count_up_to(std::uint64_t most) {
    const std::uint64_t number = count();
    failed |= number > most;
    return failed ? 0 : number;
  }
  std::int64_t whole() { return unfold(count()); }
  ByteSpan blob() { return raw(count()); }
  std::string_view text() {
    const ByteSpan data = blob();
    return {reinterpret_cast<const char*>(data.data()), data.size()};
  }
  /// Whether all has been read, and no more.
  [[nodiscard]] bool done() const { return !failed && left.empty(); }
};

class BitWriter {
 public:
  /// `value` must fit in `count` bits, which are 56 at most.
  void bits(std::uint64_t value, unsigned count) {
    if (size_ / 8 + sizeof pending_ > bytes_.size()) {
      bytes_.resize(2 * bytes_.size() + 1024);
    }
    const unsigned used = size_ % 8;
    pending_ |= value << used;
    std::memcpy(&bytes_[size_ / 8], &pending_, sizeof pending_);
    pending_ >>= (used + count) / 8 * 8;
    size_ += count;
  }
  /// In an exponential Golomb code: one bit for zero, and two more for each doubling.
  void whole(std::int32_t number) {
    const std::uint64_t code = fold(number) + 1;
    const auto length = static_cast<unsigned>(std::bit_width(code)) - 1;
    const std::uint64_t top = std::uint64_t{1} << length;
    if (length < 28) {
      bits(top | (code - top) << (length + 1), 2 * length + 1);
    } else {
      bits(top, length + 1);
      bits(code - top, length);
    }
  }
  void clear() { pending_ = size_ = 0; }
  [[nodiscard]] ByteSpan bytes() const { return {bytes_.data(), (size_ + 7) / 8}; }

 private:
  Bytes bytes_;
  std::uint64_t pending_ = 0;  ///< The bits of the last byte.
  std::size_t size_ = 0;
};

class BitReader {
 public:
  explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

  /// Up to 56.
  std::uint64_t bits(unsigned count) {
    const std::uint64_t value = peek() & ((std::uint64_t{1} << count) - 1);
    at_ += count;
    return value;
  }
  std::int32_t whole() {
    const auto length = static_cast<unsigned>(std::countr_zero(peek()));
    if (length > 32) {
      at_ = 8 * bytes_.size() + 1;
      return 0;
    }
    at_ += length + 1;
    return static_cast<std::int32_t>(unfold((bits(length) | std::uint64_t{1} << length) - 1));
  }
  [[nodiscard]] bool failed() const { return at_ > 8 * bytes_.size(); }

 private:
  [[nodiscard]] std::uint64_t peek() const {
    std::uint64_t word = 0;
    if (const std::size_t first = at_ / 8; first + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[first], sizeof word);
    } else if (first < bytes_.size()) {
      std::memcpy(&word, &bytes_[first], bytes_.size() - first);
    }
    return word >> at_ % 8;
  }

  ByteSpan bytes_;
  std::size_t at_ = 0;
};

}  // namespace sprawl::net
