#include "graphics/native_rasteriser.hpp"

#include <libexif/exif-data.h>
#include <pango/pangocairo.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <unordered_map>

namespace carom {
namespace {

/// Pango finds the emoji font by itself; named here, it would take the digits too.
constexpr const char* font_families = "Inter, WenQuanYi Micro Hei, Noto Sans CJK SC, sans-serif";
constexpr std::size_t max_decoded_bytes = 256U << 20U;

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};
template <typename Object, auto release>
using Owned = std::unique_ptr<Object, Releaser<release>>;
using CairoSurface = Owned<cairo_surface_t, cairo_surface_destroy>;

const stbi_uc* bytes_of(std::string_view file) {
  return reinterpret_cast<const stbi_uc*>(file.data());
}

/// Lets Cairo draw on a bitmap, whose bytes are put in order again afterwards.
class CairoBitmap {
 public:
  explicit CairoBitmap(Bitmap& bitmap)
      : bitmap_(bitmap),
        surface_(cairo_image_surface_create_for_data(bitmap.pixels.data(), CAIRO_FORMAT_ARGB32,
                                                     bitmap.width, bitmap.height,
                                                     bitmap.width * 4)),
        cairo_(cairo_create(surface_.get())) {}
  CairoBitmap(const CairoBitmap&) = delete;
  CairoBitmap& operator=(const CairoBitmap&) = delete;
  ~CairoBitmap() {
    cairo_surface_flush(surface_.get());
    for (std::size_t at = 0; at < bitmap_.pixels.size(); at += 4) {
      std::uint32_t argb = 0;
      std::memcpy(&argb, &bitmap_.pixels[at], 4);
      const std::array rgba{static_cast<std::uint8_t>(argb >> 16U),
                            static_cast<std::uint8_t>(argb >> 8U), static_cast<std::uint8_t>(argb),
                            static_cast<std::uint8_t>(argb >> 24U)};
      std::memcpy(&bitmap_.pixels[at], rgba.data(), 4);
    }
  }

  [[nodiscard]] cairo_t* cairo() const { return cairo_.get(); }

 private:
  Bitmap& bitmap_;
  CairoSurface surface_;
  Owned<cairo_t, cairo_destroy> cairo_;
};

/// A PNG file's Exif block, in the form that libexif takes. Browsers heed only one that comes
/// before the pixels.
std::string exif_of_png(std::string_view file) {
  using namespace std::string_literals;
  for (file.remove_prefix(8); file.size() >= 12 && file.substr(4, 4) != "IDAT";) {
    const std::size_t size = exif_get_long(bytes_of(file), EXIF_BYTE_ORDER_MOTOROLA);
    if (file.substr(4, 4) == "eXIf") return "Exif\0\0"s.append(file.substr(8, size));
    file.remove_prefix(std::min(file.size(), size + 12));
  }
  return {};
}

/// From 1 to 8, as a camera notes how it was held.
int orientation_of(std::string_view file) {
  std::string block;
  if (file.starts_with("\x89PNG")) file = block = exif_of_png(file);
  const Owned<ExifData, exif_data_unref> exif(
      exif_data_new_from_data(bytes_of(file), static_cast<unsigned>(file.size())));
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

/// From a file's own pixels to the upright picture's, about their centres.
cairo_matrix_t righting(int orientation) {
  constexpr std::array<cairo_matrix_t, 8> matrices{{{1, 0, 0, 1},
                                                    {-1, 0, 0, 1},
                                                    {-1, 0, 0, -1},
                                                    {1, 0, 0, -1},
                                                    {0, 1, 1, 0},
                                                    {0, 1, -1, 0},
                                                    {0, -1, -1, 0},
                                                    {0, -1, 1, 0}}};
  return matrices.at(static_cast<std::size_t>(orientation - 1));
}

struct Decoded {
  CairoSurface surface;
  int width = 0;
  int height = 0;
  int orientation = 1;
};

/// Without a surface if the file is no picture.
Decoded decode(std::string_view file) {
  Decoded decoded;
  const int size = static_cast<int>(file.size());
  const Owned<stbi_uc, stbi_image_free> rgba(
      stbi_load_from_memory(bytes_of(file), size, &decoded.width, &decoded.height, nullptr, 4));
  if (!rgba) return {};

  decoded.orientation = orientation_of(file);
  decoded.surface.reset(
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, decoded.width, decoded.height));
  unsigned char* target = cairo_image_surface_get_data(decoded.surface.get());
  if (target == nullptr) throw std::bad_alloc();
  for (int at = 0; at < decoded.width * decoded.height * 4; at += 4) {
    const stbi_uc* pixel = rgba.get() + at;
    const std::uint32_t alpha = pixel[3];
    const auto part = [&](int index) { return (pixel[index] * alpha + 127) / 255; };
    const std::uint32_t argb = alpha << 24U | part(0) << 16U | part(1) << 8U | part(2);
    std::memcpy(target + at, &argb, 4);
  }
  cairo_surface_mark_dirty(decoded.surface.get());
  return decoded;
}

class NativeRasteriser final : public Rasteriser {
 public:
  double measure_text(std::string_view line, Font font) override {
    int width = 0;
    pango_layout_get_size(lay_out(line, font), &width, nullptr);
    return pango_units_to_double(width);
  }

  void draw_text(Bitmap& into, std::string_view line, Font font, Vec2 origin,
                 Color color) override {
    const CairoBitmap canvas(into);
    cairo_set_source_rgb(canvas.cairo(), color.red / 255.0, color.green / 255.0,
                         color.blue / 255.0);
    cairo_move_to(canvas.cairo(), origin.x, origin.y);
    pango_cairo_show_layout_line(canvas.cairo(),
                                 pango_layout_get_line_readonly(lay_out(line, font), 0));
  }

  bool draw_picture(Bitmap& into, const Picture& picture) override {
    const Decoded& source = decoded(picture);
    if (!source.surface) return false;
    const cairo_matrix_t upright = righting(source.orientation);
    const bool on_its_side = upright.xx == 0;
    const double scale = std::max(1.0 * into.width / (on_its_side ? source.height : source.width),
                                  1.0 * into.height / (on_its_side ? source.width : source.height));
    const CairoBitmap canvas(into);
    cairo_t* cairo = canvas.cairo();
    cairo_translate(cairo, into.width / 2.0, into.height / 2.0);
    cairo_scale(cairo, scale, scale);
    cairo_transform(cairo, &upright);
    cairo_set_source_surface(cairo, source.surface.get(), -source.width / 2.0,
                             -source.height / 2.0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_paint(cairo);
    return true;
  }

  void fill_polygons(Bitmap& into, std::span<const Polygon> polygons) override {
    const CairoBitmap canvas(into);
    for (const Polygon& polygon : polygons) {
      cairo_new_sub_path(canvas.cairo());
      for (const Vec2 point : polygon) cairo_line_to(canvas.cairo(), point.x, point.y);
    }
    cairo_set_source_rgb(canvas.cairo(), 1, 1, 1);
    cairo_fill(canvas.cairo());
  }

 private:
  /// Fonts are slow to load, so they wait for the first text.
  void load_fonts() {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
        cairo_font_options_create());
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context.get(), options.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);
    layout_.reset(pango_layout_new(context.get()));
    pango_layout_set_single_paragraph_mode(layout_.get(), TRUE);
  }

  PangoLayout* lay_out(std::string_view line, Font font) {
    if (!layout_) load_fonts();
    const Owned<PangoFontDescription, pango_font_description_free> face(
        pango_font_description_new());
    pango_font_description_set_family_static(face.get(), font_families);
    pango_font_description_set_weight(face.get(), static_cast<PangoWeight>(font.weight));
    pango_font_description_set_absolute_size(face.get(), font.size * PANGO_SCALE);
    pango_layout_set_font_description(layout_.get(), face.get());
    const Owned<char, g_free> valid(
        g_utf8_make_valid(line.empty() ? "" : line.data(), static_cast<gssize>(line.size())));
    pango_layout_set_text(layout_.get(), valid.get(), -1);
    return layout_.get();
  }

  const Decoded& decoded(const Picture& picture) {
    if (const auto found = pictures_.find(picture.digest); found != pictures_.end()) {
      return found->second;
    }
    if (decoded_bytes_ > max_decoded_bytes) {
      pictures_.clear();
      decoded_bytes_ = 0;
    }
    const Decoded& entry = pictures_[picture.digest] = decode(picture.bytes);
    decoded_bytes_ += static_cast<std::size_t>(entry.width * entry.height) * 4;
    return entry;
  }

  Owned<PangoLayout, g_object_unref> layout_;
  std::unordered_map<std::uint64_t, Decoded> pictures_;
  std::size_t decoded_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Rasteriser> make_native_rasteriser() {
  return std::make_unique<NativeRasteriser>();
}

}  // namespace carom
