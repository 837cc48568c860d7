/* Each answer is one call of grundy.h, whose words are put into the protocol's shapes. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/lsp/files.h"
#include "cli/lsp/server.h"
#include "cli/messages.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING };

/* The protocol's CompletionItemKind and SymbolKind. */
static const struct {
    int completion, symbol;
} lsp_kinds[] = {
    [GRUNDY_WORD_KEYWORD] = {14, 0},  [GRUNDY_WORD_BUILTIN] = {3, 0},    [GRUNDY_WORD_GAME] = {7, 5},
    [GRUNDY_WORD_FUNCTION] = {3, 12}, [GRUNDY_WORD_CONSTANT] = {21, 14}, [GRUNDY_WORD_FIELD] = {5, 8},
    [GRUNDY_WORD_PARAMETER] = {6, 0}, [GRUNDY_WORD_LOCAL] = {6, 0},      [GRUNDY_WORD_MOVE] = {2, 6},
    [GRUNDY_WORD_FILE] = {17, 0},
};

typedef struct LspReply {
    const Server *server;
    const OpenText *text;
    json_t *result;
} LspReply;

/* The arguments by which grundy.h takes a text. */
#define ABOUT(server, open)                                                                                            \
    (server)->grundy, open_text_name(open), json_string_value((open)->text), json_string_length((open)->text)

static json_t *range_json(GrundyRange range) {
    return json_pack("{s{si si} s{si si}}", "start", "line", (int)range.begin.line, "character",
                     (int)range.begin.column, "end", "line", (int)range.end.line, "character", (int)range.end.column);
}

/* This frees `uri`, and gives NULL if that is NULL. */
static json_t *location_in(char *uri, GrundyRange range) {
    json_t *location = uri ? json_pack("{ss so}", "uri", uri, "range", range_json(range)) : NULL;
    free(uri);
    return location;
}

/* An open file keeps the editor's own spelling of its URI. */
static json_t *location_of(const LspReply *reply, const char *path, GrundyRange range) {
    const OpenText *open = strcmp(open_text_name(reply->text), path) == 0 ? reply->text : NULL;
    for (const OpenText *text = reply->server->texts; text && !open; text = text->next)
        if (text->path && strcmp(text->path, path) == 0) open = text;
    return location_in(open ? strdup(json_string_value(open->uri)) : uri_of_path(path), range);
}

static void add_diagnostic(void *data, const GrundyDiagnostic *found) {
    LspReply *reply = data;
    const char *slash = strrchr(found->file, '/'), *gap = found->hint[0] ? "\n" : "";
    json_t *message = found->used_path
                          ? json_sprintf("%s:%u: %s%s%s", slash ? slash + 1 : found->file,
                                         found->used_range.begin.line + 1, found->message, gap, found->hint)
                          : json_sprintf("%s%s%s", found->message, gap, found->hint);
    json_t *location = found->used_path ? location_of(reply, found->used_path, found->used_range) : NULL;
    json_t *related = location ? json_pack("[{so ss}]", "location", location, "message", found->message) : NULL;
    json_array_append_new(reply->result,
                          json_pack("{so si ss so so*}", "range", range_json(found->range), "severity",
                                    found->status == GRUNDY_OK ? SEVERITY_WARNING : SEVERITY_ERROR, "source", "grundy",
                                    "message", message, "relatedInformation", related));
}

json_t *answer_diagnostics(const Server *server, const OpenText *text, GrundyPlace place) {
    (void)place;
    LspReply reply = {server, text, json_array()};
    /* A copy may lack the copies that it uses. */
    if (!text->path || !is_library_copy(text->path)) grundy_diagnose(ABOUT(server, text), add_diagnostic, &reply);
    return reply.result;
}

/* Code in backquotes stays code, and all else is escaped, so that a comment cannot bring in a link or a picture. */
static void write_markdown(FILE *out, const char *help) {
    for (const char *at = help; *at; at++) {
        size_t code = *at == '`' ? strcspn(at + 1, "`\n") : 0;
        bool joins_words = at > help && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        if (code > 0 && at[code + 1] == '`' && at[code + 2] != '`' && (at == help || at[-1] != '`')) {
            fwrite(at, 1, code + 2, out);
            at += code + 1;
        } else if (*at == '\n') {
            fputs("  \n", out);
        } else {
            if (strchr("\\`*[<#&~|", *at) || (*at == '_' && !joins_words)) fputc('\\', out);
            fputc(*at, out);
        }
    }
}

static json_t *markup(bool markdown, const char *usage, const char *help) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) exit_out_of_memory();
    if (usage[0]) fprintf(out, markdown ? "```grundy\n%s\n```%s" : "%s%s", usage, help[0] ? "\n" : "");
    if (markdown)
        write_markdown(out, help);
    else
        fputs(help, out);
    if (fclose(out) != 0) exit_out_of_memory();
    json_t *content = json_pack("{ss ss}", "kind", markdown ? "markdown" : "plaintext", "value", text);
    free(text);
    return content;
}

static void take_help(void *data, const GrundyWord *word) {
    LspReply *reply = data;
    if (!word->usage[0]) return;
    reply->result = json_pack("{so so}", "contents", markup(reply->server->markdown_hovers, word->usage, word->help),
                              "range", range_json(word->range));
}

json_t *answer_hover(const Server *server, const OpenText *text, GrundyPlace place) {
    LspReply reply = {server, text, NULL};
    grundy_look_up(ABOUT(server, text), place, take_help, &reply);
    return reply.result;
}

static void take_definition(void *data, const GrundyWord *word) {
    LspReply *reply = data;
    if (word->file && !word->file_text)
        reply->result = location_of(reply, word->file, word->defined_name);
    else if (word->file && !(reply->server->line->flags & GRUNDY_SANDBOX))
        reply->result = location_in(library_copy(word->file, word->file_text), word->defined_name);
}

json_t *answer_definition(const Server *server, const OpenText *text, GrundyPlace place) {
    LspReply reply = {server, text, NULL};
    grundy_look_up(ABOUT(server, text), place, take_definition, &reply);
    return reply.result;
}

static void add_completion(void *data, const GrundyWord *word) {
    LspReply *reply = data;
    json_t *help = word->help[0] ? markup(reply->server->markdown_completions, "", word->help) : NULL;
    json_array_append_new(reply->result,
                          json_pack("{ss si ss so* so s{so ss}}", "label", word->name, "kind",
                                    lsp_kinds[word->kind].completion, "detail", word->usage, "documentation", help,
                                    "sortText", json_sprintf("%07zu", json_array_size(reply->result)), "textEdit",
                                    "range", range_json(word->range), "newText", word->name));
}

json_t *answer_completion(const Server *server, const OpenText *text, GrundyPlace place) {
    LspReply reply = {server, text, json_array()};
    grundy_suggest(ABOUT(server, text), place, add_completion, &reply);
    return reply.result;
}

static void add_symbol(void *data, const GrundyWord *word) {
    LspReply *reply = data;
    json_t *list = reply->result;
    int kind = lsp_kinds[word->kind].symbol;
    if (!reply->server->nested_symbols) {
        json_array_append_new(list, json_pack("{ss si so}", "name", word->name, "kind", kind, "location",
                                              location_of(reply, word->file, word->definition)));
        return;
    }
    if (word->is_member) list = json_object_get(json_array_get(list, json_array_size(list) - 1), "children");
    json_array_append_new(list, json_pack("{ss ss si so so s[]}", "name", word->name, "detail", word->usage, "kind",
                                          kind, "range", range_json(word->definition), "selectionRange",
                                          range_json(word->defined_name), "children"));
}

json_t *answer_symbols(const Server *server, const OpenText *text, GrundyPlace place) {
    (void)place;
    LspReply reply = {server, text, json_array()};
    grundy_outline(ABOUT(server, text), add_symbol, &reply);
    return reply.result;
}
