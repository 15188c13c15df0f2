#include "render/shaders.hpp"

#include <array>
#include <string_view>

namespace carom {
namespace {

constexpr std::string_view preamble = "#version 300 es\nprecision highp float;\n";

constexpr std::string_view vertex_helpers = R"(
uniform vec4 to_clip;
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.; }
void place(vec2 pixel) { gl_Position = vec4(pixel * to_clip.xy + to_clip.zw, 0, 1); }
vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }
vec4 over(vec4 top, vec4 below) { return top + below * (1. - top.a); }
)";

constexpr std::string_view varyings = R"(
VARYING vec2 local;
flat VARYING vec4 size;   // half width, half height, rounding, outline width
flat VARYING vec3 edge;   // 1 / glow, the halo's strength, kind
flat VARYING vec4 extra;
flat VARYING vec4 fill;
flat VARYING vec4 rim;
)";

constexpr std::string_view instance_vertex = R"(
layout(location = 0) in vec4 in_place;
layout(location = 1) in vec4 in_size;
layout(location = 2) in float glow;
layout(location = 3) in vec4 in_extra;
layout(location = 4) in vec4 in_fill;
layout(location = 5) in vec4 in_outline;
layout(location = 6) in float in_kind;

void main() {
  vec2 corner = quad_corner();
  // The last eighth of a halo is too faint for eight bits.
  float reach = max(glow * .875, .5) + .25;
  size = in_size;
  edge = vec3(1. / max(glow, .01), glow > 0. ? .6 : 0., in_kind);
  extra = in_extra;
  fill = premultiplied(in_fill);
  rim = over(premultiplied(in_outline), fill);
  local = corner * (size.xy + reach);
  if (IS_ARC) {
    float angle = corner.x < 0. ? extra.x : extra.y;
    float band = size.z + reach;
    local = vec2(cos(angle), sin(angle)) *
            (corner.y < 0. ? max(size.x - band, 0.) : (size.x + band) * extra.z);
    extra.xy = size.y > 3.1415 ? vec2(-1, 0) : vec2(cos(size.y), sin(size.y));
  }
  place(in_place.xy + local.x * in_place.zw + local.y * vec2(-in_place.w, in_place.z));
}
)";

constexpr std::string_view instance_fragment = R"(
uniform sampler2D page;
uniform vec2 texel;
out vec4 color;

float box_distance() {
  vec2 beyond = abs(local) - size.xy + size.z;
  return length(max(beyond, 0.)) + min(max(beyond.x, beyond.y), 0.) - size.z;
}

float arc_distance() {
  vec2 point = vec2(local.x, abs(local.y));
  float past_end = float(extra.x * point.y > extra.y * point.x);
  return abs(length(point - extra.xy * size.x * past_end) - size.x * (1. - past_end)) - size.z;
}

vec4 figure(float gap) {
  float cover = clamp(.5 - gap, 0., 1.);
  float inner = min(cover, clamp(.5 - gap - size.w, 0., 1.));
  float halo = clamp(1. - gap * edge.x, 0., 1.);
  halo *= halo * halo * edge.y * (1. - cover);
  return fill * inner + rim * (cover - inner) + (fill.a > 0. ? fill : rim) * halo;
}

vec4 sprite() {
  vec2 at = mix(extra.xy, extra.zw, local / size.xy * .5 + .5);
  return textureLod(page, clamp(at, extra.xy + .5, extra.zw - .5) * texel, 0.);
}

float within_cuts() {
  vec2 end = vec2(size.x - size.z, 0);
  return float(dot(local + end, extra.xy) <= 0. && dot(local - end, extra.zw) <= 0.);
}

// A pixel belongs to the stretch in which the disc's trailing edge passed over it.
vec4 trail() {
  float span = 2. * (size.x - size.z);
  vec2 point = vec2(local.x + span * .5, abs(local.y));
  float radius = extra.x + .5;
  float taper = (extra.y - extra.x) / span;
  float level = sqrt(max(1. - taper * taper, 1e-4));
  float side = radius + taper * point.x - level * point.y;
  // The later root of |point - centre| = radius, as both change along the stretch.
  float root = sqrt(max(side * (side + 2. * level * point.y), 0.));
  float share = (point.x + radius * taper + root) / (level * level * span);
  return share < 0. || share >= 1. ? vec4(0) : fill * clamp(side, 0., 1.) * mix(extra.z, extra.w, share);
}

void main() {
  if (IS_TRAIL) {
    color = trail();
    return;
  }
  color = figure(IS_ARC ? arc_distance() : box_distance());
  if (IS_SPRITE) color *= sprite();
  if (IS_PIECE) color *= within_cuts();
}
)";

constexpr std::string_view crowd_vertex = R"(
layout(location = 0) in uint in_slot;
layout(location = 1) in uvec2 in_x;
layout(location = 2) in uvec2 in_y;
layout(location = 3) in uvec2 in_previous_x;
layout(location = 4) in uvec2 in_previous_y;
layout(location = 5) in uvec2 in_radius;
uniform highp usampler2D things;
uniform vec3 transform;  // offset, scale
uniform vec4 look;       // opacity, outline width, between, time

float from_double(uvec2 bits) {
  uint size = bits.y & 0x7fffffffu;
  return size < 0x38100000u ? 0. : uintBitsToFloat((bits.y ^ size) | (size - 0x38000000u) << 3 | bits.x >> 29);
}

vec4 from_bytes(uint bytes) { return vec4(uvec4(bytes) >> uvec4(0, 8, 16, 24) & 255u) / 255.; }

vec3 turn_hue(vec3 rgb, float turn) {
  float high = max(rgb.r, max(rgb.g, rgb.b));
  float chroma = high - min(rgb.r, min(rgb.g, rgb.b));
  vec3 hues = (rgb.gbr - rgb.brg) / max(chroma, 1e-6) + vec3(0, 2, 4);
  float sixths = high == rgb.r ? hues.r : high == rgb.g ? hues.g : hues.b;
  vec3 phase = mod(vec3(5, 3, 1) + sixths + turn / 60., 6.);
  return high - chroma * clamp(min(phase, 4. - phase), 0., 1.);
}

void main() {
  uvec4 thing = texelFetch(things, ivec2(in_slot % 1024u * 2u, in_slot / 1024u), 0);
  float exact = from_double(in_radius) * transform.z;
  float radius = max(exact, .5);
  float opacity = look.x * exact * exact / (radius * radius);
  vec4 color = from_bytes(thing.x);
  color.rgb = turn_hue(color.rgb, uintBitsToFloat(thing.w) * look.w);
  size = vec4(radius, radius, radius, min(look.y, exact / 3.));
  fill = premultiplied(color * vec4(1, 1, 1, opacity));
  rim = over(premultiplied(from_bytes(thing.y) * vec4(1, 1, 1, opacity)), fill);
  local = quad_corner() * (radius + .5);
  vec2 at = mix(vec2(from_double(in_previous_x), from_double(in_previous_y)),
                vec2(from_double(in_x), from_double(in_y)), look.z);
  place(transform.xy + at * transform.z + local);
}
)";

constexpr std::string_view crowd_fragment = R"(
out vec4 color;

void main() {
  vec2 cover = clamp(vec2(size.z, size.z - size.w) + .5 - length(local), 0., 1.);
  color = fill * cover.y + rim * (cover.x - cover.y);
}
)";

ShaderSources assemble(std::string_view defines, std::string_view vertex,
                       std::string_view fragment) {
  const std::string head = std::string(preamble).append(defines);
  return {(head + "#define VARYING out\n").append(vertex_helpers).append(varyings).append(vertex),
          (head + "#define VARYING in\n").append(varyings).append(fragment)};
}

}  // namespace

ShaderSources instance_shaders(std::uint8_t figures) {
  constexpr std::array<std::string_view, 5> names{"BOX", "SPRITE", "ARC", "PIECE", "TRAIL"};
  std::string defines;
  for (unsigned kind = 0; kind < names.size(); ++kind) {
    const unsigned bit = 1U << kind;
    defines.append("#define IS_").append(names.at(kind));
    if (figures == bit || (figures & bit) == 0) {
      defines += figures == bit ? " true\n" : " false\n";
    } else {
      defines.append(" (edge.z == ").append(1, static_cast<char>('0' + kind)).append(".)\n");
    }
  }
  return assemble(defines, instance_vertex, instance_fragment);
}

ShaderSources crowd_shaders() { return assemble("", crowd_vertex, crowd_fragment); }

}  // namespace carom
