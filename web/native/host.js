// An Emscripten library: passes each of the C++ side's imports on to the TypeScript side.

mergeInto(LibraryManager.library, {
  host_number: function (key) {
    return Module["exchange"].number(key);
  },
  host_size: function (key, index) {
    return Module["exchange"].size(key, index);
  },
  host_copy: function (into) {
    Module["exchange"].copy(into);
  },
  host_put_number: function (object, key, value, asFlag) {
    Module["exchange"].putNumber(object, key, value, asFlag);
  },
  host_put_span: function (object, key, form, data, size) {
    Module["exchange"].putSpan(object, key, form, data, size);
  },
  host_put_object: function (object, key, inArray) {
    return Module["exchange"].putObject(object, key, inArray);
  },
  host_parse_float: function (text, length) {
    return parseFloat(Module["exchange"].text(text, length));
  },
  host_format_float: function (value, type, precision) {
    return Module["exchange"].formatFloat(value, type, precision);
  },
  host_exp: function (x) {
    return Math.exp(x);
  },
  host_log10: function (x) {
    return Math.log10(x);
  },
  host_pow: function (x, y) {
    return Math.pow(x, y);
  },
  canvas_measure_text: function (line, length, size, weight) {
    return Module["rasteriser"].measureText(line, length, size, weight);
  },
  canvas_begin: function (width, height) {
    Module["rasteriser"].begin(width, height);
  },
  canvas_draw_text: function (line, length, size, weight, x, y, color) {
    Module["rasteriser"].drawText(line, length, size, weight, x, y, color);
  },
  canvas_draw_picture: function (name, length) {
    return Module["rasteriser"].drawPicture(name, length);
  },
  canvas_add_polygon: function (points, count) {
    Module["rasteriser"].addPolygon(points, count);
  },
  canvas_end: function (into) {
    Module["rasteriser"].end(into);
  },
});
