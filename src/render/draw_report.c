/* A whole report as one picture, from the top down. */
#include "render/drawing.h"
#include "render/terminal_writer.h"
#include "report/document.h"
#include "report/reports.h"
#include "report/scene.h"

void draw_picture(Canvas *canvas, Value block, Value report) {
    ElementKind kind = element_kind(block);
    if (kind == ELEMENT_FIGURE) draw_figure(canvas, block);
    if (kind == ELEMENT_THERMOGRAPH) draw_thermograph(canvas, report);
    if (kind == ELEMENT_TREE) draw_tree(canvas, report);
    if (kind != ELEMENT_TABLE && kind != ELEMENT_CHART) return;
    Table table = table_of_report(report);
    canvas_title(canvas, table.title);
    if (kind == ELEMENT_TABLE)
        draw_table(canvas, &table);
    else
        draw_chart(canvas, &table);
}

static void draw_block(Canvas *canvas, Value block, Value report) {
    Runtime *rt = canvas->rt;
    switch (element_kind(block)) {
    case ELEMENT_SECTION: {
        const Section *section = as_section(block);
        if (section->heading.kind != VALUE_NONE)
            (section->section_kind.integer == SECTION_DETAIL ? canvas_caption
                                                             : canvas_title)(canvas, section_heading(rt, section));
        for (uint32_t i = 0; i < section->blocks.count; i++) draw_block(canvas, section->blocks.items[i], report);
        break;
    }
    case ELEMENT_REPORT: draw_block(canvas, document_of_report(rt, block), block); break;
    case ELEMENT_BREAK: canvas_break(canvas); break;
    case ELEMENT_PROSE: canvas_caption(canvas, as_prose(block)->phrase); break;
    case ELEMENT_FIGURE:
        if (as_figure(block)->role.integer != FIGURE_ASIDE) draw_figure(canvas, block);
        break;
    case ELEMENT_TABLE:
    case ELEMENT_CHART:
    case ELEMENT_THERMOGRAPH:
    case ELEMENT_TREE: draw_picture(canvas, block, report); break;
    default:
        if (is_phrase(block))
            canvas_caption(canvas, block);
        else
            canvas_typewritten(canvas, terminal_block_text(rt, block, report));
    }
}

static void visit_picture(void *canvas, Value block, Value report) { draw_picture(canvas, block, report); }

void draw_report(Canvas *canvas, Value report) {
    if (report_is_handout(report) || value_is_string(report_kind(report), "figure") ||
        value_is_string(report_kind(report), "show"))
        draw_block(canvas, report, report);
    else
        document_visit(report, visit_picture, canvas);
}
