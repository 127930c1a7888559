// Reads one feature of a map tile. Hand edits hold the same elements.
#pragma once

#include "core/xml_reader.hpp"
#include "map/map.hpp"

namespace sprawl {

// Each refuses a feature whose centre is not in `tile`.

/// An `edited` one may also have `through` and `<junction>`, which are left to the caller.
[[nodiscard]] Road read_road(const XmlElement& element, Tile tile, bool edited = false);
[[nodiscard]] Building read_building(const XmlElement& element, Tile tile);
[[nodiscard]] Prop read_prop(const XmlElement& element, Tile tile);

}  // namespace sprawl
