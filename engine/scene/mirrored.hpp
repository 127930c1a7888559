// Marks a scene that shows another one's state.
#pragma once

namespace sprawl {

/// A resource. Such a scene decides nothing: its sectors bring no entities, its bodies follow their
/// entities, and what is `Guided` stays so.
struct Mirrored {};

}  // namespace sprawl
