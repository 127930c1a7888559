// Hashes that are the same in every run, and the stable ids made from them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace sprawl {

/// Names a thing in files, traces and packets. Zero names nothing.
using StableId = std::uint64_t;

[[nodiscard]] std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

[[nodiscard]] inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(text)), seed);
}

/// Combines two numbers so that every bit of each affects every bit of the result.
[[nodiscard]] constexpr std::uint64_t hash_pair(std::uint64_t first, std::uint64_t second) {
  const auto scramble = [](std::uint64_t bits) {  // SplitMix64's finaliser.
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
  };
  return scramble(scramble(first + 0x9E3779B97F4A7C15U) + second);
}

}  // namespace sprawl
