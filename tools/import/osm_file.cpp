#include "import/osm_file.hpp"

#include <bzlib.h>
#include <pugixml.hpp>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <string>

namespace sprawl::osm {
namespace {

std::string first_bytes(const Path& file) {
  std::ifstream input(file, std::ios::binary);
  return read_chunk(input, 64);
}

bool unpack_gzip(const Path& file, std::ostream& output) {
  gzFile input = gzopen(file.c_str(), "rb");
  std::string chunk(chunk_size, '\0');
  int size = 0;
  while ((size = gzread(input, chunk.data(), chunk_size)) > 0) {
    output.write(chunk.data(), size);
  }
  return gzclose(input) == Z_OK && size == 0;
}

/// Parallel packers write many streams, one after another.
bool unpack_bzip2(const Path& file, std::ostream& output) {
  std::ifstream input(file, std::ios::binary);
  std::string packed;
  std::string chunk(chunk_size, '\0');
  bz_stream stream{};
  const auto has_input = [&] {
    if (stream.avail_in == 0) {
      packed = read_chunk(input);
      stream.next_in = packed.data();
      stream.avail_in = packed.size();
    }
    return stream.avail_in > 0;
  };
  int status = BZ_STREAM_END;
  while (status == BZ_STREAM_END && has_input()) {
    status = BZ2_bzDecompressInit(&stream, 0, 0);
    while (status == BZ_OK && (has_input() || stream.avail_out == 0)) {
      stream.next_out = chunk.data();
      stream.avail_out = chunk_size;
      status = BZ2_bzDecompress(&stream);
      output.write(chunk.data(), chunk_size - stream.avail_out);
    }
    BZ2_bzDecompressEnd(&stream);
  }
  return status == BZ_STREAM_END;
}

Result<Path> unpacked(const Path& file, const Path& scratch) {
  const std::string start = first_bytes(file);
  const bool gzip = start.starts_with("\x1f\x8b");
  if (!gzip && !start.starts_with("BZh")) {
    return file;
  }
  Path copy = scratch / "unpacked";
  std::ofstream output(copy, std::ios::binary);
  if (!(gzip ? unpack_gzip(file, output) : unpack_bzip2(file, output))) {
    return fail("{}: the compressed data is cut off or damaged", file.string());
  }
  if (!output.flush()) {
    return fail("{}: no room to unpack it in {}", file.string(), scratch.parent_path().string());
  }
  return copy;
}

/// When Overpass runs out of time or memory, it closes the file properly after a remark.
Result<> check_finished(const Path& xml, const Path& original) {
  constexpr std::streamoff tail_size = 1024;
  std::ifstream input(xml, std::ios::binary | std::ios::ate);
  input.seekg(std::max<std::streamoff>(input.tellg() - tail_size, 0));
  const std::string tail = read_chunk(input, tail_size);
  const std::size_t start = tail.find("runtime error", tail.find("<remark>"));
  if (start == std::string::npos) {
    return {};
  }
  return fail("{}: the server did not finish it: {}", original.string(),
              tail.substr(start, tail.find("</remark>", start) - start));
}

/// Whether `text` starts with a way's point that states its own place.
bool is_placed_point(std::string_view text) {
  return text.starts_with("<nd ") && text.substr(0, text.find('>')).contains(" lat=");
}

/// Overpass writes nodes last or not at all, editors keep deleted elements, and Windows adds byte
/// order marks.
bool needs_tidying(const Path& file) {
  if (is_pbf(file)) {
    return false;
  }
  constexpr std::array marks{"<node ", "<way ", "<relation "};
  constexpr std::array removals{"=\"delete\"", "='delete'", "visible=\"false\"", "visible='false'"};
  constexpr std::size_t overlap = 16;  // So that no mark is lost between two chunks.
  std::ifstream input(file, std::ios::binary);
  std::string text;
  std::size_t latest_kind = 0;
  while (input) {
    text = text.substr(text.size() - std::min(text.size(), overlap)) + read_chunk(input);
    for (std::size_t at = text.find('<'); at != std::string::npos; at = text.find('<', at + 1)) {
      if (is_placed_point(std::string_view(text).substr(at))) {
        return true;
      }
      for (std::size_t kind = 0; kind < marks.size(); ++kind) {
        if (std::string_view(text).substr(at).starts_with(marks[kind]) &&
            std::exchange(latest_kind, kind) > kind) {
          return true;
        }
      }
    }
    if (std::ranges::any_of(removals, [&](const char* mark) { return text.contains(mark); })) {
      return true;
    }
  }
  return !first_bytes(file).starts_with('<');
}

/// Overpass's `out geom` puts places in the ways, and ways in the relations. Gives each an element
/// of its own. The driver finds closed ways by their nodes, so one place gets one node.
void unfold_geometry(pugi::xml_node root) {
  long long last_node = 0;
  for (const pugi::xml_node node : root.children("node")) {
    last_node = std::max(last_node, node.attribute("id").as_llong());
  }
  for (const pugi::xml_node relation : root.children("relation")) {
    for (const pugi::xml_node member : relation.children("member")) {
      if (!member.child("nd").empty()) {
        pugi::xml_node way = root.append_child("way");
        way.append_attribute("id") = member.attribute("ref").value();
        while (!member.child("nd").empty()) {
          way.append_move(member.child("nd"));
        }
      }
    }
  }
  std::map<std::pair<double, double>, long long> node_at;
  for (const pugi::xml_node way : root.children("way")) {
    for (pugi::xml_node point : way.children("nd")) {
      const pugi::xml_attribute longitude = point.attribute("lon");
      const pugi::xml_attribute latitude = point.attribute("lat");
      if (longitude.empty() || latitude.empty()) {
        continue;
      }
      long long& id = node_at[{longitude.as_double(), latitude.as_double()}];
      if (id == 0) {
        id = ++last_node;
        pugi::xml_node node = root.append_child("node");
        node.append_attribute("id") = id;
        node.append_copy(longitude);
        node.append_copy(latitude);
      }
      point.remove_attributes();
      point.append_attribute("ref") = id;
    }
  }
}

Result<Path> tidied(const Path& xml, const Path& original, const Path& scratch) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_file(xml.c_str());
  const pugi::xml_node root = document.child("osm");
  if (root.empty()) {
    return fail("{}: not an OpenStreetMap file, in XML or PBF", original.string());
  }
  if (!parsed) {
    return fail("{}: cut off or damaged near byte {}: {}", original.string(), parsed.offset,
                parsed.description());
  }
  unfold_geometry(root);
  Path copy = scratch / "tidy.osm";
  std::ofstream output(copy, std::ios::binary);
  output << "<osm version=\"0.6\">";
  root.child("bounds").print(output, "", pugi::format_raw);
  for (const char* kind : {"node", "way", "relation"}) {
    std::vector<std::pair<long long, pugi::xml_node>> elements;
    for (const pugi::xml_node element : root.children(kind)) {
      if (element.attribute("action").value() != std::string_view("delete") &&
          element.attribute("visible").as_bool(true)) {
        elements.emplace_back(element.attribute("id").as_llong(), element);
      }
    }
    // Where an element comes twice, the copy with tags is the one to keep.
    std::ranges::stable_sort(elements, {}, [](const auto& element) {
      return std::pair(element.first, element.second.child("tag").empty());
    });
    for (std::size_t index = 0; index < elements.size(); ++index) {
      if (index == 0 || elements[index].first != elements[index - 1].first) {
        elements[index].second.print(output, "", pugi::format_raw);
      }
    }
  }
  if (!(output << "</osm>").flush()) {
    return fail("{}: no room to sort it in {}", original.string(), scratch.parent_path().string());
  }
  return copy;
}

}  // namespace

std::string read_chunk(std::istream& input, int size) {
  std::string chunk(size, '\0');
  chunk.resize(input.read(chunk.data(), size).gcount());
  return chunk;
}

bool is_pbf(const Path& file) {
  return first_bytes(file).contains("OSMHeader");
}

Result<Path> plain_file(const Path& file, const Path& scratch) {
  Result<Path> plain = unpacked(file, scratch);
  SPRAWL_TRY(plain);
  SPRAWL_TRY(check_finished(*plain, file));
  return needs_tidying(*plain) ? tidied(*plain, file, scratch) : plain;
}

}  // namespace sprawl::osm
