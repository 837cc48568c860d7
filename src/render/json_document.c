/* A document's structure as JSON. docs/embedding.md gives the keys. */
#include "render/json_writer.h"
#include "report/columns.h"
#include "report/document.h"
#include "report/scene.h"
#include "report/table_report.h"
#include "value/collection.h"
#include "value/graph.h"
#include "value/print.h"

static void attach_element(Runtime *rt, json_t *parent, const char *key, Value element);

static void attach_elements(Runtime *rt, json_t *parent, const char *key, const Value *elements, size_t count) {
    json_t *array = json_attach(rt, parent, key, json_array());
    for (size_t i = 0; i < count; i++) attach_element(rt, array, NULL, elements[i]);
}

static void attach_list(Runtime *rt, json_t *parent, const char *key, Value list) {
    attach_elements(rt, parent, key, list.items, list.count);
}

static void attach_if_set(Runtime *rt, json_t *object, const char *key, Value value) {
    if (value.kind != VALUE_NONE) json_attach_value(rt, object, key, value);
}

static void attach_emphasis(Runtime *rt, json_t *object, Value emphasis) {
    static const char *const names[] = {
        [EMPHASIS_NONE] = "none", [EMPHASIS_STRONG] = "strong",   [EMPHASIS_FAINT] = "faint",
        [EMPHASIS_GOOD] = "good", [EMPHASIS_WARNING] = "warning", [EMPHASIS_BAD] = "bad"};
    json_attach_string(rt, object, "emphasis", names[emphasis.integer]);
}

/* The runs of one emphasis that a phrase is spelled in, for a host that styles text. */
typedef struct SpanList {
    json_t *array;
    Buffer text;
    Emphasis emphasis;
} SpanList;

static void end_span(SpanList *spans) {
    if (spans->text.size == 0) return;
    json_t *span = json_attach(spans->text.rt, spans->array, NULL, json_object());
    json_attach_string(spans->text.rt, span, "text", buffer_text(&spans->text));
    if (spans->emphasis != EMPHASIS_NONE) attach_emphasis(spans->text.rt, span, value_integer(spans->emphasis));
    spans->text.size = 0;
}

static void attach_spelled(void *data, const char *text, size_t size, Emphasis emphasis) {
    SpanList *spans = data;
    if (emphasis != spans->emphasis) end_span(spans);
    spans->emphasis = emphasis;
    buffer_add_bytes(&spans->text, text, size);
}

static void note_emphasis(void *found, const char *text, size_t size, Emphasis emphasis) {
    (void)text, (void)size;
    *(bool *)found |= emphasis != EMPHASIS_NONE;
}

static void fill_words(Runtime *rt, json_t *object, Value phrase) {
    json_attach_string(rt, object, "text", phrase_text(rt, phrase));
    bool emphasised = false;
    phrase_spell(rt, phrase, note_emphasis, &emphasised);
    if (!emphasised) return;
    SpanList spans = {json_attach(rt, object, "spans", json_array()), buffer_in_scratch(rt), EMPHASIS_NONE};
    phrase_spell(rt, phrase, attach_spelled, &spans);
    end_span(&spans);
}

static void fill_sentence(Runtime *rt, json_t *object, Value element) {
    const Sentence *sentence = element_members(element, ELEMENT_SENTENCE);
    json_attach_value(rt, object, "id", sentence->id);
    json_t *arguments = json_attach(rt, object, "arguments", json_object());
    for (size_t i = 0; i < sentence_argument_count(element); i++)
        attach_element(rt, arguments, value_to_string(rt, sentence->arguments[2 * i]), sentence->arguments[2 * i + 1]);
}

static void fill_move(Runtime *rt, json_t *object, const MoveElement *move) {
    attach_element(rt, object, "words", move->words);
    json_attach_value(rt, object, "scene", move->part);
    json_attach_string(rt, object, "result", print_whole(rt, move->result));
    attach_list(rt, object, "sites", move->sites);
}

static void fill_site(Runtime *rt, json_t *object, const MoveSite *site) {
    static const struct {
        const char *name, *at, *to;
    } keys[] = {[SITE_COUNTERS] = {"counters", "", "count"},
                [SITE_PIECES] = {"pieces", "", "sizes"},
                [SITE_TOKEN] = {"token", "from", "to"},
                [SITE_CELL] = {"cell", "at", "content"},
                [SITE_VERTEX] = {"vertex", "at", ""},
                [SITE_EDGE] = {"edge", "from", "to"},
                [SITE_COIN] = {"coin", "at", ""},
                [SITE_ADDED] = {"added", "", "count"}};
    json_attach_string(rt, object, "site", keys[site->site_kind.integer].name);
    attach_if_set(rt, object, "field", site->field);
    attach_if_set(rt, object, "index", site->index);
    attach_if_set(rt, object, keys[site->site_kind.integer].at, site->at);
    attach_if_set(rt, object, keys[site->site_kind.integer].to, site->to);
}

static void fill_section(Runtime *rt, json_t *object, const Section *section) {
    static const char *const names[] = {
        [SECTION_GROUP] = "group", [SECTION_TITLED] = "titled", [SECTION_DETAIL] = "detail",
        [SECTION_STEP] = "step",   [SECTION_ENTRY] = "entry",   [SECTION_HEADLINE] = "headline"};
    json_attach_string(rt, object, "section", names[section->section_kind.integer]);
    if (section->section_kind.integer == SECTION_STEP) json_attach_value(rt, object, "number", section->number);
    attach_element(rt, object, "heading", section->heading);
    attach_list(rt, object, "blocks", section->blocks);
}

static void fill_columns(Runtime *rt, json_t *object, Columns columns) {
    json_t *alignment = json_attach(rt, object, "align", json_array()),
           *rows = json_attach(rt, object, "rows", json_array());
    for (size_t i = 0; i < columns.count; i++)
        json_attach_string(rt, alignment, NULL, columns_align_left(&columns, i) ? "left" : "right");
    for (size_t row = 0; row < columns_rows(&columns); row++)
        attach_elements(rt, rows, NULL, columns.cells.items + row * columns.count, columns.count);
}

static void fill_excerpt(Runtime *rt, json_t *object, const Excerpt *excerpt) {
    json_attach_value(rt, object, "line", excerpt->line_number);
    json_attach_string(rt, object, "before", phrase_text(rt, excerpt->before));
    json_attach_string(rt, object, "marked", phrase_text(rt, excerpt->marked));
    json_attach_string(rt, object, "after", phrase_text(rt, excerpt->after));
    attach_emphasis(rt, object, excerpt->emphasis);
}

/* cells[y][x] is the character of the cell (x, y). */
static void fill_board(Runtime *rt, json_t *object, const Board *board, Value is_strip) {
    json_attach_value(rt, object, "width", value_integer(board->width));
    json_attach_value(rt, object, "height", value_integer(board->height));
    json_attach_value(rt, object, "strip", is_strip);
    json_t *rows = json_attach(rt, object, "cells", json_array());
    for (int32_t y = 0; y < board->height; y++) {
        json_t *row = json_attach(rt, rows, NULL, json_array());
        for (int32_t x = 0; x < board->width; x++)
            json_attach_value(rt, row, NULL, value_character(rt, board_at(board, x, y)));
    }
}

static void fill_graph(Runtime *rt, json_t *object, const Graph *graph) {
    json_attach_value(rt, object, "directed", value_truth(graph->directed));
    json_attach_value(rt, object, "vertices", graph_vertices(graph));
    json_attach_value(rt, object, "edges", graph_edges(rt, graph));
}

static void fill_scene(Runtime *rt, json_t *object, const Scene *scene) {
    json_attach_string(rt, object, "title", phrase_text(rt, scene->title));
    attach_if_set(rt, object, "game", scene->game);
    if (scene->ground.kind == VALUE_BOARD)
        fill_board(rt, json_attach(rt, object, "board", json_object()), scene->ground.board, scene->is_strip);
    if (scene->ground.kind == VALUE_GRAPH)
        fill_graph(rt, json_attach(rt, object, "graph", json_object()), scene->ground.graph);
    attach_if_set(rt, object, "coin", scene->coin);
    attach_if_set(rt, object, "ground", scene->root);
    attach_list(rt, object, "piles", scene->piles);
    attach_list(rt, object, "tokens", scene->tokens);
    json_t *variables = json_attach(rt, object, "variables", json_object());
    for (uint32_t i = 0; i < scene->variables.count; i++) {
        const SceneVariable *variable = as_variable(scene->variables.items[i]);
        json_attach_value(rt, variables, value_to_string(rt, variable->field), variable->value);
    }
}

static void fill_pile(Runtime *rt, json_t *object, const ScenePile *pile) {
    json_attach_value(rt, object, "field", pile->field);
    attach_if_set(rt, object, "index", pile->index);
    json_attach_value(rt, object, "size", pile->size);
}

static void fill_token(Runtime *rt, json_t *object, const SceneToken *token) {
    json_attach_value(rt, object, "field", token->field);
    attach_if_set(rt, object, "index", token->index);
    json_attach_value(rt, object, "at", token->place);
    json_attach_value(rt, object, "letter", token->letter);
}

static void fill_figure(Runtime *rt, json_t *object, const Figure *figure) {
    json_attach_value(rt, object, "aside", value_truth(figure->role.integer == FIGURE_ASIDE));
    attach_if_set(rt, object, "caption", figure->caption);
    json_attach_value(rt, object, "misere", value_truth(is_position(figure->subject) && figure->subject.misere));
    attach_list(rt, object, "scenes", figure->scenes);
}

static void fill_element(Runtime *rt, json_t *object, Value element) {
    ElementKind kind = element_kind(element);
    const void *members = element_members(element, kind);
    if (is_phrase(element)) fill_words(rt, object, element);
    switch (kind) {
    case ELEMENT_SENTENCE: fill_sentence(rt, object, element); break;
    case ELEMENT_SERIES: attach_list(rt, object, "phrases", ((const Series *)members)->phrases); break;
    case ELEMENT_EMPHASIS:
        attach_emphasis(rt, object, ((const Emphasised *)members)->emphasis);
        attach_element(rt, object, "phrase", ((const Emphasised *)members)->phrase);
        break;
    case ELEMENT_MOVE: fill_move(rt, object, members); break;
    case ELEMENT_SECTION: fill_section(rt, object, members); break;
    case ELEMENT_PROSE: attach_element(rt, object, "phrase", ((const Prose *)members)->phrase); break;
    case ELEMENT_COLUMNS: fill_columns(rt, object, columns_of_block(rt, element)); break;
    case ELEMENT_EXCERPT: fill_excerpt(rt, object, members); break;
    case ELEMENT_MOVE_LIST:
        attach_element(rt, object, "summary", ((const MoveList *)members)->summary);
        attach_list(rt, object, "moves", ((const MoveList *)members)->moves);
        break;
    case ELEMENT_TABLE: attach_element(rt, object, "note", ((const TableBlock *)members)->note); break;
    case ELEMENT_FIGURE: fill_figure(rt, object, members); break;
    case ELEMENT_REPORT: json_attach_value(rt, object, "report", element); break;
    case ELEMENT_SCENE: fill_scene(rt, object, members); break;
    case ELEMENT_PILE: fill_pile(rt, object, members); break;
    case ELEMENT_TOKEN: fill_token(rt, object, members); break;
    case ELEMENT_SITE: fill_site(rt, object, members); break;
    default: break;
    }
}

static void attach_element(Runtime *rt, json_t *parent, const char *key, Value element) {
    /* Scenes and what they hold need no type, since each key holds one kind. */
    static const char *const types[ELEMENT_SITE + 1] = {
        [ELEMENT_SENTENCE] = "sentence", [ELEMENT_SERIES] = "series",
        [ELEMENT_EMPHASIS] = "emphasis", [ELEMENT_MOVE] = "move",
        [ELEMENT_SECTION] = "section",   [ELEMENT_BREAK] = "break",
        [ELEMENT_PROSE] = "prose",       [ELEMENT_COLUMNS] = "columns",
        [ELEMENT_EXCERPT] = "excerpt",   [ELEMENT_MOVE_LIST] = "moves",
        [ELEMENT_FIGURE] = "figure",     [ELEMENT_REPORT] = "report",
        [ELEMENT_TABLE] = "table",       [ELEMENT_CHART] = "chart",
        [ELEMENT_TREE] = "tree",         [ELEMENT_THERMOGRAPH] = "thermograph",
        [ELEMENT_SUM_LINE] = "sum_line"};
    ElementKind kind = element_kind(element);
    if (element.kind == VALUE_INTEGER || element.kind == VALUE_NONE) {
        json_attach_value(rt, parent, key, element);
    } else if (kind == ELEMENT_VALUE) {
        json_attach_string(rt, parent, key, phrase_text(rt, element));
    } else {
        json_t *object = json_attach(rt, parent, key, json_object());
        if (types[kind]) json_attach_string(rt, object, "type", types[kind]);
        fill_element(rt, object, element);
    }
}

void json_attach_document(Runtime *rt, json_t *object, Value document) {
    if (element_kind(document) == ELEMENT_SECTION && as_section(document)->section_kind.integer == SECTION_GROUP)
        attach_list(rt, object, "document", as_section(document)->blocks);
    else
        attach_elements(rt, object, "document", &document, 1);
}
