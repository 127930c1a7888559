#include "gui_host.hpp"

#include <imgui_internal.h>

#include <bit>

#include "core/process.hpp"

namespace sprawl {
namespace {

constexpr float text_size = 15.0F;  ///< Points.

void set_theme(ImGuiStyle& style) {
  ImGui::StyleColorsDark(&style);
  style.WindowPadding = {10, 8};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 5};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 11;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
  style.WindowBorderSize = 0;
  style.SeparatorTextBorderSize = 1;
  const auto paint = [&](std::uint32_t rgb, std::initializer_list<ImGuiCol> parts) {
    const Colour colour = Colour::hex(rgb);
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImColor(colour.red, colour.green, colour.blue);
    }
  };
  paint(0xE6E9EE, {ImGuiCol_Text});
  paint(0x939BA8, {ImGuiCol_TextDisabled});
  paint(0x20242B, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  paint(0x181B20, {ImGuiCol_MenuBarBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg});
  paint(0x323843, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border});
  paint(0x434C5B, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                   ImGuiCol_TabHovered, ImGuiCol_FrameBgActive, ImGuiCol_ScrollbarGrab});
  paint(0x34445E, {ImGuiCol_Header, ImGuiCol_TabSelected, ImGuiCol_TitleBgActive});
  paint(0x2F6FC4, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrabActive});
  paint(0x6FB0FF, {ImGuiCol_CheckMark});
  paint(0x4D6283, {ImGuiCol_SliderGrab});
  style.Colors[ImGuiCol_ModalWindowDimBg] = {0.0F, 0.0F, 0.0F, 0.5F};
}

void feed(ImGuiIO& io, const InputStep& step, float scale) {
  if (step.key) {
    io.AddKeyEvent(static_cast<ImGuiKey>(GuiHost::code_of(*step.key)), step.down);
    return;
  }
  if (!step.text.empty()) {
    io.AddInputCharactersUTF8(step.text.c_str());
    return;
  }
  io.AddMousePosEvent(step.position.x / scale, step.position.y / scale);
  if (step.button) {
    constexpr std::array buttons{0, 2, 1, 3, 4};  // By `MouseButton`.
    io.AddMouseButtonEvent(buttons.at(std::to_underlying(*step.button)), step.down);
  } else if (step.wheel != 0.0F) {
    io.AddMouseWheelEvent(0.0F, step.wheel);
  }
}

}  // namespace

GuiHost::GuiHost(Window* window) : window_(window), context_(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context_);  // An earlier host may not have been collected yet.
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.BackendRendererUserData = this;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  io.ConfigDragClickToInputText = true;
  io.ConfigErrorRecoveryEnableAssert = false;
  io.Fonts->AddFontFromFileTTF(resource_path("regular.ttf").c_str(), text_size);
  ImFontConfig fallback;
  fallback.MergeMode = true;
  io.Fonts->AddFontFromFileTTF(resource_path("fallback.ttf").c_str(), text_size, &fallback);
  set_theme(ImGui::GetStyle());
  if (window != nullptr) {
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext* /*context*/) {
      return (current().clipboard_ = current().window_->clipboard()).c_str();
    };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext* /*context*/, const char* text) {
      current().window_->set_clipboard(text);
    };
  }
}

GuiHost::~GuiHost() {
  context_->IO.BackendRendererUserData = nullptr;
  ImGui::DestroyContext(context_);
}

GuiHost& GuiHost::current() {
  return *static_cast<GuiHost*>(ImGui::GetIO().BackendRendererUserData);
}

int GuiHost::code_of(Key key) {
  static const std::map<Key, ImGuiKey> singles{{Key::up, ImGuiKey_UpArrow},
                                               {Key::down, ImGuiKey_DownArrow},
                                               {Key::left, ImGuiKey_LeftArrow},
                                               {Key::right, ImGuiKey_RightArrow},
                                               {Key::space, ImGuiKey_Space},
                                               {Key::enter, ImGuiKey_Enter},
                                               {Key::escape, ImGuiKey_Escape},
                                               {Key::tab, ImGuiKey_Tab},
                                               {Key::shift, ImGuiMod_Shift},
                                               {Key::backspace, ImGuiKey_Backspace},
                                               {Key::control, ImGuiMod_Ctrl},
                                               {Key::alt, ImGuiMod_Alt},
                                               {Key::home, ImGuiKey_Home},
                                               {Key::end, ImGuiKey_End},
                                               {Key::del, ImGuiKey_Delete},
                                               {Key::digit_0, ImGuiKey_0},
                                               {Key::left_bracket, ImGuiKey_LeftBracket},
                                               {Key::right_bracket, ImGuiKey_RightBracket}};
  for (const auto& [first, last, code] :
       {std::tuple(Key::a, Key::z, ImGuiKey_A), std::tuple(Key::f1, Key::f12, ImGuiKey_F1),
        std::tuple(Key::digit_1, Key::digit_9, ImGuiKey_1)}) {
    if (key >= first && key <= last) {
      return code + std::to_underlying(key) - std::to_underlying(first);
    }
  }
  const auto found = singles.find(key);
  return found != singles.end() ? found->second : ImGuiKey_None;
}

void GuiHost::begin_frame(const InputState& input, IVec2 size, float scale, float seconds) {
  ImGuiIO& io = ImGui::GetIO();
  const Vec2 points = Vec2(glm::max(size, 1)) / scale;
  io.DisplaySize = {points.x, points.y};
  io.DisplayFramebufferScale = {scale, scale};
  io.DeltaTime = std::max(seconds, 1e-4F);
  // On a slow machine, a key that is tapped stays down for a whole frame.
  io.KeyRepeatDelay = std::max(0.3F, 4.0F * seconds);
  // ImGui would let go of Ctrl in the very frame in which it presses the key before that.
  waiting_.append_range(input.steps);
  for (; !waiting_.empty(); waiting_.pop_front()) {
    const std::optional<Key> key = waiting_.front().key;
    if (key >= Key::shift && key <= Key::alt &&
        !ImGui::GetCurrentContext()->InputEventsQueue.empty()) {
      break;
    }
    feed(io, waiting_.front(), scale);
  }
  lent_.clear();
  ImGui::NewFrame();
  if (window_ != nullptr) {
    window_->accept_text(true);  // Always, or the first letters after a click would be lost.
  }
}

std::uint64_t GuiHost::lend(std::shared_ptr<const Bitmap> bitmap) {
  const auto id = std::bit_cast<std::uint64_t>(bitmap.get());
  lent_[id] = std::move(bitmap);
  return id;
}

void GuiHost::refresh(ImTextureData& texture) {
  if (texture.Status == ImTextureStatus_WantDestroy) {
    atlases_.erase(&texture);
    texture.SetTexID(ImTextureID_Invalid);
    texture.SetStatus(ImTextureStatus_Destroyed);
    return;
  }
  if (texture.Status == ImTextureStatus_WantCreate ||
      texture.Status == ImTextureStatus_WantUpdates) {
    Bitmap bitmap{{texture.Width, texture.Height}};
    bitmap.texels.assign_range(std::span(texture.Pixels, texture.GetSizeInBytes()));
    for (std::size_t texel = 0; texel < bitmap.texels.size(); texel += 4) {
      std::fill_n(&bitmap.texels[texel], 3, bitmap.texels[texel + 3]);  // White, times alpha.
    }
    atlases_[&texture] = std::make_shared<const Bitmap>(std::move(bitmap));
    texture.SetStatus(ImTextureStatus_OK);
  }
  if (const auto known = atlases_.find(&texture); known != atlases_.end()) {
    texture.SetTexID(lend(known->second));
  }
}

const Overlay& GuiHost::end_frame() {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (ImTextureData* texture : *data.Textures) {
    refresh(*texture);
  }
  overlay_.quads.clear();
  overlay_.batches.clear();
  const float scale = data.FramebufferScale.x;
  for (const ImDrawList* list : data.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      if (command.ElemCount == 0) {
        continue;
      }
      const std::shared_ptr<const Bitmap>& bitmap = lent_.at(command.GetTexID());
      const auto corner = [&](unsigned number) {
        const ImDrawVert& vertex =
            list->VtxBuffer
                .Data[command.VtxOffset + list->IdxBuffer.Data[command.IdxOffset + number]];
        return OverlayCorner{Vec2(vertex.pos.x, vertex.pos.y) * scale,
                             Vec2(vertex.uv.x, vertex.uv.y) * Vec2(bitmap->size),
                             std::bit_cast<Colour>(vertex.col)};
      };
      for (unsigned first = 0; first < command.ElemCount; first += 3) {
        overlay_.quads.push_back(
            OverlayQuad::triangle(corner(first), corner(first + 1), corner(first + 2)));
      }
      const ImVec4& clip = command.ClipRect;
      overlay_.batches.push_back({command.ElemCount / 3,
                                  bitmap,
                                  {{Vec2(clip.x, clip.y) * scale, Vec2(clip.z, clip.w) * scale}}});
    }
  }
  return overlay_;
}

}  // namespace sprawl
