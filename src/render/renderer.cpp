#include "render/renderer.hpp"

#include <array>
#include <cstddef>
#include <map>
#include <stdexcept>
#include <string>

#include "render/crowd_buffers.hpp"
#include "render/gl.hpp"
#include "render/shaders.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

struct Attribute {
  GLint parts;
  GLenum type;
  GLboolean normalised;
  std::size_t offset;
};

constexpr std::array instance_attributes{
    Attribute{4, GL_FLOAT, GL_FALSE, offsetof(Instance, x)},
    Attribute{4, GL_FLOAT, GL_FALSE, offsetof(Instance, half_width)},
    Attribute{1, GL_FLOAT, GL_FALSE, offsetof(Instance, glow)},
    Attribute{4, GL_FLOAT, GL_FALSE, offsetof(Instance, extra)},
    Attribute{4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Instance, fill)},
    Attribute{4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Instance, outline)},
    Attribute{1, GL_UNSIGNED_BYTE, GL_FALSE, offsetof(Instance, kind)},
};

/// The instances of one frame, each of which is drawn as a quad.
class Stream {
 public:
  Stream() {
    glGenVertexArrays(1, &array_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(array_);
    for (GLuint index = 0; index < instance_attributes.size(); ++index) {
      glEnableVertexAttribArray(index);
      glVertexAttribDivisor(index, 1);
    }
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() {
    glDeleteVertexArrays(1, &array_);
    glDeleteBuffers(1, &buffer_);
  }

  void upload(std::span<const std::byte> items) const {
    if (items.empty()) return;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size()), items.data(),
                 GL_STREAM_DRAW);
  }

  void draw(const Batch& batch) const {
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    // OpenGL ES 3.0 cannot begin at an instance, so the attributes are pointed at it.
    for (GLuint index = 0; index < instance_attributes.size(); ++index) {
      const Attribute& attribute = instance_attributes.at(index);
      const std::size_t offset = batch.first * sizeof(Instance) + attribute.offset;
      glVertexAttribPointer(index, attribute.parts, attribute.type, attribute.normalised,
                            sizeof(Instance),
                            reinterpret_cast<void*>(offset));  // NOLINT(performance-no-int-to-ptr)
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.count));
  }

 private:
  GLuint array_ = 0;
  GLuint buffer_ = 0;
};

struct Program {
  GLuint id = 0;
  GLint to_clip = -1;
  GLint texel = -1;
  GLint transform = -1;
  GLint look = -1;
};

Program link(const ShaderSources& sources) {
  const GLuint program = glCreateProgram();
  std::array<char, 1024> log{};
  for (const GLenum stage : std::array<GLenum, 2>{GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const char* text = (stage == GL_VERTEX_SHADER ? sources.vertex : sources.fragment).c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    if (log[0] == 0) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    if (log[0] == 0) glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    throw std::runtime_error(tr("the graphics driver refused a shader: {}", log.data()));
  }
  return {program, glGetUniformLocation(program, "to_clip"), glGetUniformLocation(program, "texel"),
          glGetUniformLocation(program, "transform"), glGetUniformLocation(program, "look")};
}

/// Every mixture of figures shares one of two programs, so that few are ever compiled.
std::uint8_t program_for(std::uint8_t figures) {
  using Kind = Instance::Kind;
  if ((figures & (figures - 1)) == 0) return figures;
  return figures | figure_bit(Kind::box) | figure_bit(Kind::arc) | figure_bit(Kind::piece);
}

struct Page {
  GLuint texture = 0;
  int width = 0;
  int height = 0;
};

Page create_page(const PageChange& change) {
  Page page{0, change.bitmap.width, change.bitmap.height};
  glGenTextures(1, &page.texture);
  glBindTexture(GL_TEXTURE_2D, page.texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, page.width, page.height);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return page;
}

void clear_to(Color color) {
  const float alpha = color.alpha / 255.0F;
  const float scale = alpha / 255;
  glClearColor(color.red * scale, color.green * scale, color.blue * scale, alpha);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

struct Renderer::Impl {
  Impl(Rasteriser& rasteriser, Rows order) : list(rasteriser), rows(order) {}

  DrawList list;
  Rows rows;
  Stream instances;
  CrowdBuffers crowds;
  std::array<Program, 32> programs{};  // by their figures' bits; the first is for crowds
  std::map<std::uint32_t, Page> pages;

  void apply(const PageChange& change) {
    if (change.kind == PageChange::Kind::create) {
      pages[change.page] = create_page(change);
    } else if (change.kind == PageChange::Kind::write) {
      glBindTexture(GL_TEXTURE_2D, pages[change.page].texture);
      glTexSubImage2D(GL_TEXTURE_2D, 0, change.x, change.y, change.bitmap.width,
                      change.bitmap.height, GL_RGBA, GL_UNSIGNED_BYTE, change.bitmap.pixels.data());
    } else {
      glDeleteTextures(1, &pages[change.page].texture);
      pages.erase(change.page);
    }
  }

  const Program& use_program(std::uint8_t figures, const Frame& frame) {
    Program& program = programs.at(figures);
    if (program.id == 0) program = link(figures == 0 ? crowd_shaders() : instance_shaders(figures));
    glUseProgram(program.id);
    const float down = rows == Rows::top_first ? 1 : -1;
    glUniform4f(program.to_clip, 2.0F / frame.width, 2 * down / frame.height, -1, -down);
    return program;
  }

  void draw(const Batch& batch, const Frame& frame) {
    const PixelRect& clip = batch.clip;
    glScissor(clip.x, rows == Rows::top_first ? clip.y : frame.height - clip.y - clip.height,
              clip.width, clip.height);
    if (batch.kind == Batch::Kind::clear) {
      clear_to(batch.color);
      return;
    }
    const Program& program = use_program(program_for(batch.figures), frame);
    if (batch.kind == Batch::Kind::crowd) {
      const Crowd& crowd = frame.crowds[batch.first];
      glUniform3f(program.transform, crowd.offset.x, crowd.offset.y, crowd.scale);
      glUniform4f(program.look, crowd.opacity, crowd.outline_width * crowd.scale, crowd.between,
                  crowd.time);
      crowds.draw(crowd);
      return;
    }
    if (batch.page != 0) {
      const Page& page = pages[batch.page];
      glBindTexture(GL_TEXTURE_2D, page.texture);
      glUniform2f(program.texel, 1.0F / page.width, 1.0F / page.height);
    }
    instances.draw(batch);
  }
};

Renderer::Renderer(Rasteriser& rasteriser, Rows rows)
    : impl_(std::make_unique<Impl>(rasteriser, rows)) {}

Renderer::~Renderer() {
  glUseProgram(0);
  for (const Program& program : impl_->programs) {
    if (program.id != 0) glDeleteProgram(program.id);
  }
  for (const auto& [id, page] : impl_->pages) glDeleteTextures(1, &page.texture);
}

DrawList& Renderer::begin(int width, int height, Color background) {
  impl_->list.begin(width, height, background);
  return impl_->list;
}

void Renderer::finish() {
  // All state is set each time, since several renderers may share a context.
  glActiveTexture(GL_TEXTURE0);
  for (const PageChange& change : impl_->list.take_page_changes()) impl_->apply(change);
  const Frame frame = impl_->list.frame();
  impl_->instances.upload(std::as_bytes(frame.instances));
  glViewport(0, 0, frame.width, frame.height);
  glDisable(GL_DITHER);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);
  for (const Batch& batch : frame.batches) impl_->draw(batch, frame);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace carom
