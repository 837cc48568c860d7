/* The JSON renderer: values, reports with their fields, problems and checks. */
#include "render/json.h"

#include <string.h>

#include "render/format.h"
#include "render/json_writer.h"
#include "render/terminal.h"
#include "report/deferred_values.h"
#include "syntax/source.h"
#include "value/collection.h"
#include "value/phrase.h"
#include "value/print.h"

typedef struct JsonLine {
    Runtime *rt;
    json_t *root;
    Cleanup cleanup;
} JsonLine;

static void free_root(Runtime *rt, void *line) {
    (void)rt;
    json_decref(((JsonLine *)line)->root);
}

static void line_begin(Runtime *rt, JsonLine *line) {
    *line = (JsonLine){.rt = rt, .root = json_object()};
    if (!line->root) heap_exhausted(rt);
    cleanup_push(rt, &line->cleanup, free_root, line);
}

static const char *line_end(JsonLine *line) {
    size_t size = json_dumpb(line->root, NULL, 0, 0);
    char *text = arena_zeroed(&line->rt->scratch, size + 1);
    if (size == 0 || json_dumpb(line->root, text, size, 0) != size) heap_exhausted(line->rt);
    cleanup_pop(line->rt, &line->cleanup);
    json_decref(line->root);
    return text;
}

json_t *json_attach(Runtime *rt, json_t *parent, const char *key, json_t *child) {
    /* jansson's own memory is not counted, so this stands in for it. */
    enum { BYTES_PER_NODE = 48 };
    if ((key ? json_object_set_new(parent, key, child) : json_array_append_new(parent, child)) != 0) heap_exhausted(rt);
    arena_alloc(&rt->scratch, BYTES_PER_NODE);
    budget_spend(rt, 4);
    return child;
}

static void attach_text(Runtime *rt, json_t *parent, const char *key, const char *text, size_t size) {
    json_attach(rt, parent, key, json_stringn(size > 0 ? text : "", size));
}

void json_attach_string(Runtime *rt, json_t *parent, const char *key, const char *text) {
    attach_text(rt, parent, key, text, strlen(text));
}

static void fill_report(Runtime *rt, json_t *object, Value report) {
    json_attach_value(rt, object, "report", report_kind(report));
    for (uint32_t i = 0; i < report_field_count(report); i++)
        json_attach_value(rt, object, value_to_string(rt, report_field_name(report, i)), report_field_value(report, i));
    if (report_is_record(report)) return;
    json_attach_string(rt, object, "text", terminal_text(rt, report, false));
    json_attach_document(rt, object, report_document(report));
}

void json_attach_value(Runtime *rt, json_t *parent, const char *key, Value value) {
    nesting_enter(rt);
    if (value.kind == VALUE_INTEGER) {
        json_attach(rt, parent, key, json_integer(value.integer));
    } else if (value.kind == VALUE_TRUTH) {
        json_attach(rt, parent, key, json_boolean(value.integer));
    } else if (value.kind == VALUE_NONE) {
        json_attach(rt, parent, key, json_null());
    } else if (value.kind == VALUE_TEXT) {
        attach_text(rt, parent, key, value.text, value.count);
    } else if (is_sequence(value)) {
        collection_check_size(rt, (uint64_t)sequence_count(value));
        json_t *array = json_attach(rt, parent, key, json_array());
        for (int64_t i = 0; i < sequence_count(value); i++) json_attach_value(rt, array, NULL, sequence_item(value, i));
    } else if (value.kind == VALUE_REPORT) {
        fill_report(rt, json_attach(rt, parent, key, json_object()), value);
    } else {
        json_attach_string(rt, parent, key, print_whole(rt, value));
    }
    nesting_leave(rt);
}

static void attach_place(Runtime *rt, json_t *object, Span span) {
    if (!span.source) return;
    Place place = span_place(span);
    json_attach_string(rt, object, "file", span.source->name);
    json_attach(rt, object, "line", json_integer(place.line));
    json_attach(rt, object, "column", json_integer(place.column));
}

static void attach_problem(Runtime *rt, json_t *object, const Problem *problem) {
    static const char *const kinds[] = {[PROBLEM_ERROR] = "error",
                                        [PROBLEM_LIMIT] = "limit",
                                        [PROBLEM_INTERRUPT] = "interrupted",
                                        [PROBLEM_WARNING] = "warning"};
    size_t cause = strcspn(problem->message, "\n");
    attach_text(rt, object, "error", problem->message, cause);
    json_attach_string(rt, object, "kind", kinds[problem->kind]);
    if (problem->message[cause]) json_attach_string(rt, object, "hint", problem->message + cause + 1);
    if (problem->position[0]) json_attach_string(rt, object, "position", problem->position);
}

const char *json_for_result(Runtime *rt, Value result) {
    JsonLine line;
    line_begin(rt, &line);
    json_attach_value(rt, line.root, "result", result);
    return line_end(&line);
}

const char *json_for_document(Runtime *rt, Value document) {
    JsonLine line;
    line_begin(rt, &line);
    json_attach_string(rt, line.root, "result", terminal_text(rt, document, false));
    json_attach_document(rt, line.root, document);
    return line_end(&line);
}

const char *json_for_problem(Runtime *rt, const Problem *problem) {
    JsonLine line;
    line_begin(rt, &line);
    attach_problem(rt, line.root, problem);
    attach_place(rt, line.root, problem->span);
    return line_end(&line);
}

const char *json_for_check(Runtime *rt, Span check, bool passed, Value reasons, const Problem *problem) {
    JsonLine line;
    line_begin(rt, &line);
    json_attach_string(rt, line.root, "check", problem ? "error" : passed ? "passed" : "failed");
    attach_place(rt, line.root, check);
    json_attach_string(rt, line.root, "text", span_text(rt, check));
    json_attach(rt, line.root, "result", json_boolean(passed));
    const char *details = reasons.kind != VALUE_NONE ? terminal_text(rt, reasons, false) : "";
    if (details[0]) json_attach_string(rt, line.root, "details", details);
    if (problem) attach_problem(rt, line.root, problem);
    if (problem && problem->span.source)
        attach_place(rt, json_attach(rt, line.root, "at", json_object()), problem->span);
    return line_end(&line);
}

const char *json_with_key(Runtime *rt, const char *line, const char *key, Value value) {
    JsonLine addition;
    line_begin(rt, &addition);
    json_attach_value(rt, addition.root, key, value);
    return scratch_printf(rt, "%.*s, %s", (int)strlen(line) - 1, line, line_end(&addition) + 1);
}

static void write_json(Buffer *out, Value report) {
    JsonLine line;
    line_begin(out->rt, &line);
    fill_report(out->rt, line.root, with_deferred_values(out->rt, report));
    buffer_add(out, line_end(&line));
    buffer_add(out, "\n");
}

const Format json_format = {.extension = ".json", .write = write_json, .holds_handouts = true};
