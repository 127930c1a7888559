// Moves a piece from one pack to another without unpacking it.
#pragma once

#include "assets/pack.hpp"

namespace sprawl {

struct PackedPiece {
  PackEntry entry;
  Bytes packed;
};

template <>
Result<PackedPiece> Pack::read(std::string_view name) const;

template <>
void PackWriter::add(std::string_view name, const PackedPiece& piece);

}  // namespace sprawl
