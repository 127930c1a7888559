// Turns values into little-endian bytes and back. Plain values are copied whole, so they must have
// no padding. Any other struct lists its members:
//   void members(this auto& self, auto& visit) { visit(self.name, self.points); }
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace sprawl {

using Bytes = std::vector<std::byte>;

namespace detail {

template <class Value>
concept Plain = std::is_trivially_copyable_v<Value>;

template <class Value>
concept Resizable = requires(Value value) { value.resize(0); };

struct ByteWriter {
  Bytes bytes;

  void operator()(const auto&... values) { (write(values), ...); }

  void append(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
  }

  template <class Value>
  void write(const Value& value) {
    if constexpr (Plain<Value>) {
      append(&value, sizeof value);
    } else if constexpr (Resizable<Value>) {
      write(static_cast<std::uint32_t>(value.size()));
      if constexpr (Plain<typename Value::value_type>) {
        append(value.data(), std::span(value).size_bytes());
      } else {
        for (const auto& item : value) {
          write(item);
        }
      }
    } else {
      value.members(*this);
    }
  }
};

struct ByteReader {
  std::span<const std::byte> left;
  bool overran = false;

  void operator()(auto&... values) { (read(values), ...); }

  void take(void* data, std::size_t size) {
    overran |= size > left.size();
    if (!overran && size > 0) {
      std::memcpy(data, left.data(), size);
      left = left.subspan(size);
    }
  }

  template <class Value>
  void read(Value& value) {
    if constexpr (Plain<Value>) {
      take(&value, sizeof value);
    } else if constexpr (Resizable<Value>) {
      std::uint32_t count = 0;
      read(count);
      overran |= count > left.size();
      value.resize(overran ? 0 : count);
      if constexpr (Plain<typename Value::value_type>) {
        take(value.data(), std::span(value).size_bytes());
      } else {
        for (auto& item : value) {
          read(item);
        }
      }
    } else {
      value.members(*this);
    }
  }
};

}  // namespace detail

template <class Value>
[[nodiscard]] Bytes to_bytes(const Value& value) {
  detail::ByteWriter writer;
  writer(value);
  return std::move(writer.bytes);
}

/// Nothing if there are too few or too many bytes.
template <class Value>
[[nodiscard]] std::optional<Value> from_bytes(std::span<const std::byte> bytes) {
  detail::ByteReader reader{bytes};
  Value value{};
  reader(value);
  if (reader.overran || !reader.left.empty()) {
    return std::nullopt;
  }
  return value;
}

}  // namespace sprawl
