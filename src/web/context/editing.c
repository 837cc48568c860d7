#include "web/context/editing.h"

#include <string.h>

static json_t *range_json(GrundyRange range) {
    return json_pack("[iiii]", (int)range.begin.line, (int)range.begin.column, (int)range.end.line,
                     (int)range.end.column);
}

static json_t *spot_json(const char *path, GrundyRange range) {
    return path ? json_pack("{ss so}", "path", path, "range", range_json(range)) : NULL;
}

static void add_mistake(void *list, const GrundyDiagnostic *found) {
    json_array_append_new(list, json_pack("{sb ss ss so so*}", "isWarning", found->status == GRUNDY_OK, "cause",
                                          found->message, "cure", found->hint, "range", range_json(found->range),
                                          "used", spot_json(found->used_path, found->used_range)));
}

static void add_kind(void *list, const GrundyWord *word) {
    json_array_append_new(
        list, json_pack("{ss so}", "kind", grundy_word_kind_name(word->kind), "range", range_json(word->range)));
}

static void add_word(void *list, const GrundyWord *word) {
    json_t *definition = word->file_text ? NULL : spot_json(word->file, word->defined_name);
    json_array_append_new(list,
                          json_pack("{ss so ss ss ss so* ss*}", "kind", grundy_word_kind_name(word->kind), "range",
                                    range_json(word->range), "name", word->name, "usage", word->usage, "help",
                                    word->help, "definition", definition, "source", word->definition_text));
}

json_t *editing_answer(Grundy *grundy, json_t *request) {
    const char *question, *name, *text;
    size_t size;
    int line = 0, column = 0;
    if (json_unpack(request, "{ss ss ss% s?i s?i}", "question", &question, "name", &name, "text", &text, &size, "line",
                    &line, "column", &column) != 0)
        return json_array();
    GrundyPlace place = {(unsigned)line, (unsigned)column};
    json_t *list = json_array();
    if (strcmp(question, "diagnose") == 0) grundy_diagnose(grundy, name, text, size, add_mistake, list);
    if (strcmp(question, "highlight") == 0) grundy_highlight(grundy, name, text, size, add_kind, list);
    if (strcmp(question, "lookUp") == 0) grundy_look_up(grundy, name, text, size, place, add_word, list);
    if (strcmp(question, "suggest") == 0) grundy_suggest(grundy, name, text, size, place, add_word, list);
    return list;
}
