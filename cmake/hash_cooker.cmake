# Writes OUTPUT, a source file that defines `cache_version` as a hash of the files in LIST.
file(STRINGS ${LIST} files)
set(hashes "")
foreach(file IN LISTS files)
  file(SHA1 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash "${hashes}")
string(SUBSTRING ${hash} 0 8 hash)
file(WRITE ${OUTPUT}
  "#include \"assets/pack.hpp\"\n"
  "const std::uint32_t sprawl::cache_version = 0x${hash}U;\n")
