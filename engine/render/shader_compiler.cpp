#include "render/shader_compiler.hpp"

#include <shaderc/shaderc.hpp>

#include <algorithm>
#include <cctype>
#include <set>

#include "core/nearest_name.hpp"
#include "core/process.hpp"

namespace sprawl {
namespace {

constexpr std::size_t most_bytes = 1'000'000;
constexpr std::string_view stand_in_name = "game_shader";  ///< For the file, in `#line`.
constexpr std::string_view call_name = "material_call";    ///< For the code that calls it.
constexpr std::string_view signature = "void material(SurfacePoint point, inout SurfaceLook look)";
constexpr std::array<std::string_view, 2> pragmas{"blend", "two_sided"};

/// A word or one other character, outside comments.
struct Token {
  std::string_view text;
  int line = 0;
  bool directive = false;  ///< Whether its line starts with `#`.
};

bool is_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens;
  int line = 1;
  bool directive = false;
  while (!source.empty()) {
    std::size_t size = 1;
    if (source.starts_with("//")) {
      size = source.find('\n');
    } else if (source.starts_with("/*")) {
      size = std::min(source.find("*/", 2), source.size()) + 2;
    } else if (source.starts_with("\\\n")) {
      size = 2;
    } else if (source.front() == '\n') {
      directive = false;
    } else if (std::isspace(static_cast<unsigned char>(source.front())) == 0) {
      size = std::max<std::size_t>(std::ranges::find_if_not(source, is_word) - source.begin(), 1);
      directive = directive || source.front() == '#';
      tokens.push_back({source.substr(0, size), line, directive});
    }
    line += static_cast<int>(std::ranges::count(source.substr(0, size), '\n'));
    source.remove_prefix(std::min(size, source.size()));
  }
  return tokens;
}

/// The tokens outside every bracket and directive, with the opening brackets.
std::vector<Token> outermost(std::span<const Token> tokens) {
  std::vector<Token> outer;
  int depth = 0;
  for (const Token& token : tokens) {
    if (token.directive) {
      continue;
    }
    if (depth == 0) {
      outer.push_back(token);
    }
    depth += static_cast<int>(std::string_view("({[").contains(token.text.front())) -
             static_cast<int>(std::string_view(")}]").contains(token.text.front()));
  }
  return outer;
}

/// Nothing if the file has macros or conditions, which may hide or repeat a brace.
std::optional<Token> unmatched_bracket(std::span<const Token> tokens) {
  std::vector<Token> open;
  for (const Token& token : tokens) {
    if (token.directive) {
      if (token.text.starts_with("if") || token.text == "define") {
        return std::nullopt;
      }
    } else if (token.text == "{") {
      open.push_back(token);
    } else if (token.text == "}") {
      if (open.empty()) {
        return token;
      }
      open.pop_back();
    }
  }
  return open.empty() ? std::nullopt : std::optional(open.back());
}

/// The functions, variables and structs that are declared outside every function.
std::set<std::string_view> global_names(std::span<const Token> tokens) {
  const std::vector<Token> outer = outermost(tokens);
  std::set<std::string_view> names;
  for (std::size_t index = 1; index + 1 < outer.size(); ++index) {
    const char before = outer[index - 1].text.front();
    if (is_word(outer[index].text.front()) && (is_word(before) || before == ',' || before == '{') &&
        std::string_view("(=;[{,").contains(outer[index + 1].text.front())) {
      names.insert(outer[index].text);
    }
  }
  return names;
}

/// The words that follow `#` and `directive`.
std::vector<Token> arguments_of(std::span<const Token> tokens, std::string_view directive) {
  std::vector<Token> found;
  for (std::size_t index = 2; index < tokens.size(); ++index) {
    if (tokens[index - 2].text == "#" && tokens[index - 1].text == directive) {
      found.push_back(tokens[index]);
    }
  }
  return found;
}

Result<GameShader> read_choices(const Path& file, std::span<const Token> tokens) {
  for (const Token& token : tokens) {
    if (token.text.front() < '!' || token.text.front() > '~') {
      return fail("{}:{}: outside its comments, a shader may hold only plain ASCII", file.string(),
                  token.line);
    }
    if (token.text == "uniform" || token.text == "buffer" || token.text == "layout") {
      return fail("{}:{}: a material shader has no '{}': it gets its numbers in point.values",
                  file.string(), token.line, token.text);
    }
  }
  if (const std::vector<Token> files = arguments_of(tokens, "include"); !files.empty()) {
    return fail("{}:{}: a material shader is one file, and includes no other", file.string(),
                files.front().line);
  }
  const std::set<std::string_view> names = global_names(tokens);
  if (!names.contains("material") || names.contains("main")) {
    return fail("{}: it must define '{}', and no 'main'", file.string(), signature);
  }
  if (const std::optional<Token> bracket = unmatched_bracket(tokens)) {
    return fail("{}:{}: this '{}' has no partner", file.string(), bracket->line, bracket->text);
  }
  GameShader shader;
  for (const Token& word : arguments_of(tokens, "pragma")) {
    if (!std::ranges::contains(pragmas, word.text)) {
      return fail("{}:{}: there is no pragma '{}'{}", file.string(), word.line, word.text,
                  nearest_name(word.text, pragmas));
    }
    (word.text == "blend" ? shader.blends : shader.two_sided) = true;
  }
  return shader;
}

/// The game's code comes before the engine's, so it sees none of that. Where both declare a name,
/// the engine's is renamed, so that a game's shader outlasts changes to the engine's.
std::string assemble(std::string_view frame, std::string_view source, std::span<const Token> tokens,
                     bool blends) {
  const std::size_t game = frame.find("#pragma game_code");
  const std::size_t call = frame.find("#pragma game_call");
  const std::size_t engine = frame.find("#pragma engine_code");
  require(game < call && call < engine && engine != std::string_view::npos, "the frame is whole");
  std::string text = fmt::format("{}const bool sprawl_blends = {};\n#line 1 \"{}\"\n{}\n",
                                 frame.substr(0, game), blends, stand_in_name, source);
  for (const Token& macro : arguments_of(tokens, "define")) {
    text += fmt::format("#undef {}\n", macro.text);
  }
  text += fmt::format("#line 1 \"{}\"\n{}", call_name, frame.substr(call, engine - call));
  const std::set<std::string_view> own = global_names(tokens);
  for (const std::string_view name : global_names(tokens_of(frame.substr(engine)))) {
    if (own.contains(name)) {
      text += fmt::format("#define {0} sprawl_own_{0}\n", name);
    }
  }
  return text += frame.substr(engine);
}

std::string first_complaint(const Path& file, std::string_view log) {
  log = log.substr(0, log.find('\n'));
  if (log.starts_with(call_name) && log.contains("'material'")) {
    return fmt::format("{}: it must define '{}'", file.string(), signature);
  }
  std::string text = log.starts_with(stand_in_name)
                         ? file.string().append(log.substr(stand_in_name.size()))
                         : fmt::format("{}: {}", file.string(), log);
  for (const std::string_view noise : {"error: ", "'' : "}) {
    if (const std::size_t place = text.find(noise); place != std::string::npos) {
      text.erase(place, noise.size());
    }
  }
  return text;
}

Result<std::string> read_text(const Path& file) {
  if (std::error_code error; std::filesystem::file_size(file, error) > most_bytes && !error) {
    return fail("{}: a shader may take at most 1 MB", file.string());
  }
  return read_file(file).transform([](const Bytes& bytes) {
    std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    std::erase(text, '\r');
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
  });
}

}  // namespace

Result<GameShader> compile_game_shader(const Path& file) {
  const Result<std::string> source = read_text(file);
  SPRAWL_TRY(source);
  const std::vector<Token> tokens = tokens_of(*source);
  Result<GameShader> shader = read_choices(file, tokens);
  SPRAWL_TRY(shader);
  const Result<std::string> frame = read_text(resource_path("shaders/game_material.glsl"));
  SPRAWL_TRY(frame);

  shaderc::CompileOptions options;
  options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
  options.SetSuppressWarnings();
  const shaderc::SpvCompilationResult compiled =
      shaderc::Compiler().CompileGlslToSpv(assemble(*frame, *source, tokens, shader->blends),
                                           shaderc_fragment_shader, "engine", options);
  if (compiled.GetCompilationStatus() != shaderc_compilation_status_success) {
    return fail("{}", first_complaint(file, compiled.GetErrorMessage()));
  }
  shader->code.assign(compiled.begin(), compiled.end());
  return shader;
}

}  // namespace sprawl
