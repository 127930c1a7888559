// A person's head, with its face, hair and hat, where it is at rest.
#pragma once

#include "art/faces.hpp"
#include "art/outfits.hpp"

namespace sprawl {

[[nodiscard]] Faces head_of(const Outfit& outfit, Detail detail);

}  // namespace sprawl
