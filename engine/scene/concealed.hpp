// Hides a subtree at a system's word, as the cases of cases.hpp do by their rules.
#pragma once

namespace sprawl {

/// The entity and all below it are not drawn. It is not saved, and changes nothing else.
struct Concealed {};

}  // namespace sprawl
