// Tracy zones, which cost nothing unless the build has SPRAWL_TRACY on.
#pragma once

#ifdef TRACY_ENABLE
#include <tracy/Tracy.hpp>
/// Times the enclosing scope under a name given as a C string.
#define SPRAWL_ZONE(name) ZoneTransientN(sprawl_zone, name, true)
#define SPRAWL_END_FRAME() FrameMark
#else
#define SPRAWL_ZONE(name) static_cast<void>(0)
#define SPRAWL_END_FRAME() static_cast<void>(0)
#endif
