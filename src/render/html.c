/* The HTML renderer: sections are nested elements, tables are tables, and pictures are SVG within the page. */
#include "render/html.h"

#include <inttypes.h>
#include <string.h>

#include "base/language.h"
#include "render/drawing.h"
#include "render/format.h"
#include "render/svg.h"
#include "render/table_layout.h"
#include "render/terminal.h"
#include "render/terminal_writer.h"
#include "report/document.h"
#include "report/scene.h"

enum { PICTURE_TEXT_WIDTH = 440, LONGEST_DESCRIPTION = 4000 };

static const char *const emphasis_classes[] = {[EMPHASIS_STRONG] = "strong",
                                               [EMPHASIS_FAINT] = "faint",
                                               [EMPHASIS_GOOD] = "good",
                                               [EMPHASIS_WARNING] = "warning",
                                               [EMPHASIS_BAD] = "bad"};

static void add_span(void *out, const char *text, size_t size, Emphasis emphasis) {
    const char *tag = emphasis == EMPHASIS_FAINT ? "span" : "strong";
    if (emphasis != EMPHASIS_NONE) buffer_printf(out, "<%s class=\"%s\">", tag, emphasis_classes[emphasis]);
    svg_add_text(out, text, size);
    if (emphasis != EMPHASIS_NONE) buffer_printf(out, "</%s>", tag);
}

static void add_phrase(Buffer *out, Value phrase) { phrase_spell(out->rt, phrase, add_span, out); }

/* `tag` may have attributes after its name. */
static void add_element(Buffer *out, const char *tag, Value phrase) {
    buffer_printf(out, "<%s>", tag);
    add_phrase(out, phrase);
    buffer_printf(out, "</%.*s>", (int)strcspn(tag, " "), tag);
}

static void add_if_set(Buffer *out, const char *tag, Value phrase) {
    if (phrase.kind == VALUE_NONE) return;
    add_element(out, tag, phrase);
    buffer_add(out, "\n");
}

typedef enum TableRole { TABLE_OF_COLUMNS, TABLE_OF_MOVES, TABLE_OF_VALUES } TableRole;

static const char *cell_tag(const Columns *columns, size_t row, size_t column, TableRole role) {
    bool on_left = columns_align_left(columns, column);
    if (row == 0 && role != TABLE_OF_COLUMNS) return on_left ? "th scope=\"col\" class=\"left\"" : "th scope=\"col\"";
    if (column == 0 && role == TABLE_OF_VALUES) return "th scope=\"row\"";
    return on_left ? "td class=\"left\"" : "td";
}

static void add_table(Buffer *out, Tabulation table, TableRole role) {
    static const char *const classes[] = {"columns", "moves", "values"};
    const Columns *columns = &table.columns;
    buffer_printf(out, "<div class=\"wide\"><table class=\"%s\">\n", classes[role]);
    add_if_set(out, "caption", table.title);
    for (size_t row = 0; row < columns_rows(columns); row++) {
        if (columns_row_is_sum_line(columns, row)) continue;
        buffer_add(out, row > 0 && columns_row_is_sum_line(columns, row - 1) ? "<tr class=\"total\">" : "<tr>");
        for (size_t column = 0; column < columns->count; column++) {
            budget_spend(out->rt, 8);
            add_element(out, cell_tag(columns, row, column, role), columns_cell(columns, row, column));
        }
        buffer_add(out, "</tr>\n");
    }
    buffer_add(out, "</table></div>\n");
    add_if_set(out, "p class=\"faint\"", table.key);
}

static void add_values(Buffer *out, Value block, Value report) {
    Table table = table_of_report(report);
    add_table(out, tabulate_table(out->rt, &table), TABLE_OF_VALUES);
    add_if_set(out, "p", ((const TableBlock *)element_members(block, ELEMENT_TABLE))->note);
}

static void add_moves(Buffer *out, const MoveList *list, Value report) {
    add_if_set(out, "p", list->summary);
    if (list->moves.count == 0) return;
    Tabulation moves = tabulate_moves(out->rt, report);
    moves.title = value_none();
    add_table(out, moves, TABLE_OF_MOVES);
}

/* A screen reader gets the terminal's drawing, which is made of the same words and numbers. A chart's is only dots. */
static void add_picture(Buffer *out, Value block, Value report) {
    Runtime *rt = out->rt;
    Canvas canvas = canvas_new(rt, PICTURE_TEXT_WIDTH);
    draw_picture(&canvas, block, report);
    if (canvas.shapes.count == 0) return;
    buffer_add(out, "<figure class=\"wide\">\n");
    svg_add_canvas(out, &canvas);
    const char *text = element_kind(block) == ELEMENT_CHART ? "" : terminal_block_text(rt, block, report);
    if (text[0] && strlen(text) <= LONGEST_DESCRIPTION) add_if_set(out, "pre class=\"unseen\"", value_string(text));
    buffer_add(out, "</figure>\n");
}

static void add_excerpt(Buffer *out, const Excerpt *excerpt) {
    buffer_printf(out, "<pre class=\"excerpt\"><span class=\"faint\">%" PRId64 " | </span>",
                  excerpt->line_number.integer);
    add_phrase(out, excerpt->before);
    add_element(out, "mark", excerpt->marked);
    add_phrase(out, excerpt->after);
    buffer_add(out, "</pre>\n");
}

static void add_block(Buffer *out, Value block, Value report);

static void add_section(Buffer *out, const Section *section, Value report) {
    static const struct {
        const char *class, *heading;
    } kinds[] = {[SECTION_GROUP] = {"group", "p"},   [SECTION_TITLED] = {"titled", "h3"},
                 [SECTION_DETAIL] = {"detail", "p"}, [SECTION_STEP] = {"step", "p class=\"strong\""},
                 [SECTION_ENTRY] = {"entry", "p"},   [SECTION_HEADLINE] = {"headline", "h2"}};
    buffer_printf(out, "<div class=\"%s\">\n", kinds[section->section_kind.integer].class);
    add_if_set(out, kinds[section->section_kind.integer].heading, section_heading(out->rt, section));
    buffer_add(out, "<div>\n");
    for (uint32_t i = 0; i < section->blocks.count; i++) add_block(out, section->blocks.items[i], report);
    buffer_add(out, "</div></div>\n");
}

static void add_block(Buffer *out, Value block, Value report) {
    Runtime *rt = out->rt;
    switch (element_kind(block)) {
    case ELEMENT_SECTION: add_section(out, as_section(block), report); break;
    case ELEMENT_REPORT: add_block(out, document_of_report(rt, block), block); break;
    case ELEMENT_BREAK: buffer_add(out, "<div class=\"break\"></div>\n"); break;
    case ELEMENT_PROSE: add_if_set(out, "p", as_prose(block)->phrase); break;
    case ELEMENT_EXCERPT: add_excerpt(out, element_members(block, ELEMENT_EXCERPT)); break;
    case ELEMENT_MOVE_LIST: add_moves(out, element_members(block, ELEMENT_MOVE_LIST), report); break;
    case ELEMENT_TABLE: add_values(out, block, report); break;
    case ELEMENT_COLUMNS:
        add_table(out, (Tabulation){value_none(), columns_of_block(rt, block), value_none()}, TABLE_OF_COLUMNS);
        break;
    case ELEMENT_FIGURE:
        if (as_figure(block)->role.integer != FIGURE_ASIDE || as_figure(block)->verdict.kind != VALUE_NONE)
            add_picture(out, block, report);
        break;
    case ELEMENT_CHART:
    case ELEMENT_THERMOGRAPH:
    case ELEMENT_TREE: add_picture(out, block, report); break;
    default: add_if_set(out, "p", block);
    }
}

const char *html_of_value(Runtime *rt, Value value) {
    Buffer out = buffer_in_scratch(rt);
    if (value.kind == VALUE_REPORT)
        add_block(&out, value, value_none());
    else if (value.kind != VALUE_NONE)
        add_element(&out, "pre", value_string(terminal_value(rt, value, false)));
    return buffer_text(&out);
}

static const char style[] =
    "body { font: 16px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem }\n"
    "p { margin: .3em 0; white-space: pre-wrap } figure { margin: 1em 0 } .wide { overflow-x: auto }\n"
    ".step, .break, table { margin-top: .8em } .step > div, .detail > div { margin-left: 1.2em }\n"
    ".entry { display: grid; grid-template-columns: 12em 1fr } .unseen { position: absolute; clip-path: inset(50%) }\n"
    "table { border-collapse: collapse } td, th { padding: .1em .5em; text-align: right; white-space: pre }\n"
    "caption, .left { text-align: left } caption, .strong { font-weight: bold } .total > * { border-top: 1px solid }\n"
    ".values :is(td, th) { border: 1px solid " COLOUR_RULE " } th, .faint { color: " COLOUR_FAINT " }\n"
    ".good { color: " COLOUR_BLUE " } .bad, .warning { color: " COLOUR_VERMILION " }\n";

static void write_html(Buffer *out, Value report) {
    buffer_printf(out,
                  "<!doctype html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width\">\n<title>grundy</title>\n"
                  "<style>\n%s</style>\n",
                  out->rt->language->code, style);
    add_block(out, report, report);
    buffer_add(out, "</html>\n");
}

const Format html_format = {
    .extension = ".html", .write = write_html, .answers = ANSWERS_IN_TEXT, .holds_handouts = true};
