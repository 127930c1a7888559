find_package(Jolt CONFIG REQUIRED GLOBAL)

# The package announces two options that its library was built without, and would abort on them.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

sprawl_room(PUBLIC sprawl_core PRIVATE Jolt::Jolt)
target_compile_options(sprawl_physics PRIVATE -fno-rtti)  # Jolt has none for its classes.
