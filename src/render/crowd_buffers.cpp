#include "render/crowd_buffers.hpp"

#include <cstddef>

namespace carom {
namespace {

// The shader takes a thing for two texels of four words, and reads the first.
static_assert(sizeof(Thing) == 32 && offsetof(Thing, color) == 0 && offsetof(Thing, outline) == 4 &&
              offsetof(Thing, drift) == 12);
constexpr GLsizei things_per_row = 1024;

}  // namespace

CrowdBuffers::CrowdBuffers() {
  glGenVertexArrays(1, &array_);
  glGenBuffers(buffers_.size(), buffers_.data());
  glGenTextures(1, &texture_);
}

CrowdBuffers::~CrowdBuffers() {
  glDeleteVertexArrays(1, &array_);
  glDeleteBuffers(buffers_.size(), buffers_.data());
  glDeleteTextures(1, &texture_);
}

void CrowdBuffers::draw(const Crowd& crowd) {
  const BallColumns& balls = crowd.balls;
  const std::array columns{std::as_bytes(balls.slot),       std::as_bytes(balls.x),
                           std::as_bytes(balls.y),          std::as_bytes(balls.previous_x),
                           std::as_bytes(balls.previous_y), std::as_bytes(balls.radius)};
  glBindVertexArray(array_);
  for (GLuint index = 0; index < columns.size(); ++index) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers_.at(index));
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(columns.at(index).size()),
                 columns.at(index).data(), GL_STREAM_DRAW);
    glEnableVertexAttribArray(index);
    glVertexAttribDivisor(index, 1);
    glVertexAttribIPointer(index, index == 0 ? 1 : 2, GL_UNSIGNED_INT, 0, nullptr);
  }
  upload_things(crowd.things);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(balls.slot.size()));
  glBindTexture(GL_TEXTURE_2D, 0);
}

void CrowdBuffers::upload_things(std::span<const Thing> things) {
  const auto count = static_cast<GLsizei>(things.size());
  const GLsizei whole_rows = count / things_per_row;
  const GLsizei rest = count % things_per_row;
  glBindTexture(GL_TEXTURE_2D, texture_);
  if (rows_ <= whole_rows) {
    rows_ = whole_rows + 1;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, 2 * things_per_row, rows_, 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2 * things_per_row, whole_rows, GL_RGBA_INTEGER,
                  GL_UNSIGNED_INT, things.data());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, whole_rows, 2 * rest, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                  things.last(static_cast<std::size_t>(rest)).data());
}

}  // namespace carom
