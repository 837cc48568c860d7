/* A report's picture as SVG. Numbers are written as whole tenths of a pixel, so that no locale can put a comma in them.
 */
#include "render/svg.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "render/drawing.h"
#include "render/format.h"
#include "report/document.h"
#include "report/reports.h"

enum { TEXT_WIDTH = 720 };

static long tenths(double length) { return lround(length * 10); }

void svg_add_text(Buffer *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        uint32_t character = text_next(&text);
        if (character == '<' || character == '>' || character == '&')
            buffer_printf(out, "&#%u;", character);
        else
            buffer_add_character(out, (character | 1) == 0xFFFF ? ' ' : character);
    }
}

static void add_text(Buffer *out, const CanvasShape *shape) {
    static const char *const anchors[] = {"start", "middle", "end"};
    Paint paint = shape->paint;
    buffer_printf(out, "<text x=\"%ld\" y=\"%ld\" text-anchor=\"%s\"", tenths(shape->points->x),
                  tenths(shape->points->y + 0.35 * (paint.size > 0 ? paint.size : CANVAS_FONT)),
                  anchors[shape->anchor]);
    if (paint.fill) buffer_printf(out, " fill=\"%s\"", paint.fill);
    if (paint.size > 0) buffer_printf(out, " font-size=\"%ld\"", tenths(paint.size));
    if (paint.bold) buffer_add(out, " font-weight=\"bold\"");
    if (paint.italic) buffer_add(out, " font-style=\"italic\"");
    if (paint.typewritten) buffer_add(out, " font-family=\"monospace\" xml:space=\"preserve\"");
    buffer_add(out, ">");
    svg_add_text(out, shape->text, strlen(shape->text));
    buffer_add(out, "</text>\n");
}

static void add_shape(Buffer *out, const CanvasShape *shape) {
    const CanvasPoint *points = shape->points;
    long x = tenths(points[0].x), y = tenths(points[0].y), x1 = tenths(points[1].x), y1 = tenths(points[1].y),
         x2 = tenths(points[2].x), y2 = tenths(points[2].y);
    Paint paint = shape->paint;
    switch (shape->kind) {
    case CANVAS_TEXT: add_text(out, shape); return;
    case CANVAS_RASTER:
        buffer_printf(out,
                      "<image x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\" preserveAspectRatio=\"none\"\n"
                      "       image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\"\n"
                      "       xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"",
                      x, y, x1 - x, y1 - y);
        png_add_data_url(out, shape->raster);
        buffer_add(out, "\"/>\n");
        return;
    case CANVAS_RECTANGLE:
        buffer_printf(out, "<rect x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\"%s", x, y, x1 - x, y1 - y,
                      paint.stroke ? "" : " shape-rendering=\"crispEdges\"");
        break;
    case CANVAS_CIRCLE:
        buffer_printf(out, "<circle cx=\"%ld\" cy=\"%ld\" r=\"%ld\"", x, y, tenths(shape->radius));
        break;
    case CANVAS_SEGMENT: buffer_printf(out, "<path d=\"M%ld %ldL%ld %ld\"", x, y, x1, y1); break;
    case CANVAS_CURVE: buffer_printf(out, "<path d=\"M%ld %ldQ%ld %ld %ld %ld\"", x, y, x1, y1, x2, y2); break;
    case CANVAS_TRIANGLE: buffer_printf(out, "<path d=\"M%ld %ldL%ld %ldL%ld %ldz\"", x, y, x1, y1, x2, y2); break;
    }
    buffer_printf(out, " fill=\"%s\"", paint.fill ? paint.fill : "none");
    if (paint.stroke) buffer_printf(out, " stroke=\"%s\"", paint.stroke);
    if (paint.size > 0) buffer_printf(out, " stroke-width=\"%ld\"", tenths(paint.size));
    buffer_add(out, paint.dashed ? " stroke-dasharray=\"50 40\"/>\n" : "/>\n");
}

static bool holds(Value report) {
    return report_is_handout(report) || report_has_tables(report) || document_count(report, ELEMENT_FIGURE) > 0 ||
           document_count(report, ELEMENT_TREE) > 0 || document_count(report, ELEMENT_THERMOGRAPH) > 0;
}

void svg_add_canvas(Buffer *out, const Canvas *canvas) {
    CanvasBox box = canvas_box(canvas, 0, canvas->shapes.count);
    long width = lround(box.right) + CANVAS_MARGIN, height = lround(box.bottom) + CANVAS_MARGIN;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" height=\"%ld\" viewBox=\"0 0 %ld %ld\"\n"
                  "     font-family=\"Helvetica, Arial, sans-serif\" font-size=\"%d\" fill=\"" COLOUR_INK "\"\n"
                  "     stroke-width=\"10\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                  width, height, 10 * width, 10 * height, 10 * CANVAS_FONT);
    for (size_t i = 0; i < canvas->shapes.count; i++) {
        budget_spend(out->rt, 8);
        add_shape(out, &canvas->shapes.items[i]);
    }
    buffer_add(out, "</svg>\n");
}

static void write_svg(Buffer *out, Value report) {
    Canvas canvas = canvas_new(out->rt, TEXT_WIDTH);
    draw_report(&canvas, report);
    svg_add_canvas(out, &canvas);
}

const Format svg_format = {
    .extension = ".svg", .holds = holds, .write = write_svg, .answers = ANSWERS_WITH_ASIDES, .holds_handouts = true};
