/* Messages are handled one at a time, in order. The editor sends the whole text at each change. */
#include "cli/lsp/server.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/lsp/files.h"
#include "cli/lsp/rpc.h"
#include "cli/messages.h"

enum { SYNC_FULL = 1 };

/* The value at a path of keys, or NULL. */
static json_t *dig(json_t *value, const char *const *keys) {
    for (; *keys; keys++) value = json_object_get(value, *keys);
    return value;
}

#define DIG(value, ...) dig(value, (const char *const[]){__VA_ARGS__, NULL})

static bool lists_markdown(const json_t *formats) {
    for (size_t i = 0; i < json_array_size(formats); i++) {
        const char *format = json_string_value(json_array_get(formats, i));
        if (format && strcmp(format, "markdown") == 0) return true;
    }
    return false;
}

static json_t *initialize(Server *server, json_t *params) {
    json_t *able = DIG(params, "capabilities", "textDocument");
    server->markdown_hovers = lists_markdown(DIG(able, "hover", "contentFormat"));
    server->markdown_completions = lists_markdown(DIG(able, "completion", "completionItem", "documentationFormat"));
    server->nested_symbols = json_is_true(DIG(able, "documentSymbol", "hierarchicalDocumentSymbolSupport"));
    const char *locale = json_string_value(DIG(params, "locale"));
    if (locale && !server->line->has_language && grundy_language_code(locale))
        set_command_language(grundy_language_code(locale));
    grundy_set_language(server->grundy, command_language());
    server->initialized = true;
    return json_pack("{s{ss s{sb si sb} sb s{} sb sb} s{ss ss}}", "capabilities", "positionEncoding", "utf-16",
                     "textDocumentSync", "openClose", true, "change", SYNC_FULL, "save", true, "hoverProvider", true,
                     "completionProvider", "definitionProvider", true, "documentSymbolProvider", true, "serverInfo",
                     "name", "grundy", "version", GRUNDY_VERSION);
}

/* The link that leads to the document which the parameters name, or else the last link. */
static OpenText **find_text(Server *server, json_t *params) {
    OpenText **link = &server->texts;
    while (*link && !json_equal((*link)->uri, DIG(params, "textDocument", "uri"))) link = &(*link)->next;
    return link;
}

static void publish(const OpenText *text, json_t *diagnostics) {
    rpc_notify("textDocument/publishDiagnostics",
               json_pack("{sO sO* so}", "uri", text->uri, "version", text->version, "diagnostics", diagnostics));
}

/* A change to one file may matter to any other that has a `use`. */
static void diagnose_after(const Server *server, const OpenText *changed) {
    if (changed) publish(changed, answer_diagnostics(server, changed, (GrundyPlace){0}));
    for (const OpenText *text = server->texts; text; text = text->next)
        if (text != changed && strstr(json_string_value(text->text), "use"))
            publish(text, answer_diagnostics(server, text, (GrundyPlace){0}));
}

static void set_content(const Server *server, OpenText *text, json_t *content, json_t *version) {
    json_decref(text->text);
    json_decref(text->version);
    text->text = json_incref(content);
    text->version = json_is_integer(version) ? json_incref(version) : NULL;
    /* Without the memory for a copy, other files see the saved one. */
    if (text->path)
        grundy_set_unsaved(server->grundy, text->path, json_string_value(content), json_string_length(content));
}

static void close_text(const Server *server, OpenText **link) {
    OpenText *text = *link;
    *link = text->next;
    set_content(server, text, NULL, NULL);
    json_decref(text->uri);
    free(text->path);
    free(text);
}

/* One that is malformed is dropped, since a notification has no reply. */
static void obey_notification(Server *server, const char *method, json_t *params) {
    OpenText **link = find_text(server, params);
    json_t *uri = DIG(params, "textDocument", "uri"), *version = DIG(params, "textDocument", "version");
    json_t *opened = DIG(params, "textDocument", "text"), *changes = DIG(params, "contentChanges");
    json_t *change = json_array_get(changes, json_array_size(changes) - 1);
    if (strcmp(method, "textDocument/didOpen") == 0 && json_is_string(uri) && json_is_string(opened)) {
        if (!*link) {
            *link = resize_or_exit(NULL, sizeof **link);
            **link = (OpenText){.uri = json_incref(uri), .path = path_of_uri(json_string_value(uri))};
        }
        set_content(server, *link, opened, version);
        diagnose_after(server, *link);
    } else if (strcmp(method, "textDocument/didChange") == 0 && *link && json_is_string(DIG(change, "text")) &&
               !json_is_object(DIG(change, "range"))) {
        set_content(server, *link, DIG(change, "text"), version);
        diagnose_after(server, *link);
    } else if (strcmp(method, "textDocument/didClose") == 0 && *link) {
        publish(*link, json_array());
        close_text(server, link);
        diagnose_after(server, NULL);
    } else if (strcmp(method, "textDocument/didSave") == 0 || strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
        diagnose_after(server, NULL);
    }
}

static bool read_count(const json_t *number, unsigned *count) {
    json_int_t value = json_integer_value(number);
    *count = value > UINT_MAX ? UINT_MAX : (unsigned)value;
    return json_is_integer(number) && value >= 0;
}

static void answer_about_text(Server *server, json_t *id, const char *method, json_t *params) {
    static const struct {
        const char *method;
        LspAnswer *answer;
    } answers[] = {{"textDocument/hover", answer_hover},
                   {"textDocument/completion", answer_completion},
                   {"textDocument/definition", answer_definition},
                   {"textDocument/documentSymbol", answer_symbols}};
    LspAnswer *answer = NULL;
    for (size_t i = 0; i < sizeof answers / sizeof answers[0]; i++)
        if (strcmp(method, answers[i].method) == 0) answer = answers[i].answer;
    const OpenText *text = *find_text(server, params);
    GrundyPlace place = {0};
    bool has_place = read_count(DIG(params, "position", "line"), &place.line) &&
                     read_count(DIG(params, "position", "character"), &place.column);
    if (!answer)
        rpc_refuse(id, RPC_METHOD_NOT_FOUND, TRANSLATABLE("this server has no such method"));
    else if (!text)
        rpc_refuse(id, RPC_INVALID_PARAMS, TRANSLATABLE("this request names no open document"));
    else if (!has_place && answer != answer_symbols)
        rpc_refuse(id, RPC_INVALID_PARAMS, TRANSLATABLE("this request needs a position, with a line and a character"));
    else
        rpc_reply(id, answer(server, text, place));
}

static void answer_request(Server *server, json_t *id, const char *method, json_t *params) {
    bool initializes = strcmp(method, "initialize") == 0;
    if (server->shut_down) {
        rpc_refuse(id, RPC_INVALID_REQUEST, TRANSLATABLE("only `exit` may follow `shutdown`"));
    } else if (initializes == server->initialized) {
        rpc_refuse(id, initializes ? RPC_INVALID_REQUEST : RPC_NOT_INITIALIZED,
                   TRANSLATABLE("`initialize` must come first, and only once"));
    } else if (initializes) {
        rpc_reply(id, initialize(server, params));
    } else if (strcmp(method, "shutdown") == 0) {
        server->shut_down = true;
        rpc_reply(id, NULL);
    } else {
        answer_about_text(server, id, method, params);
    }
}

/* Returns false for `exit`. */
static bool handle(Server *server, json_t *message) {
    const char *method = json_string_value(DIG(message, "method"));
    json_t *id = DIG(message, "id"), *params = DIG(message, "params");
    bool has_id = json_is_number(id) || json_is_string(id);
    /* A reply needs none of its own, even if nothing was asked. */
    if (!method && (DIG(message, "result") || DIG(message, "error"))) return true;
    if (!method || (id && !has_id))
        rpc_refuse(has_id ? id : NULL, RPC_INVALID_REQUEST,
                   TRANSLATABLE("a message needs a method, and any id must be a number or a text"));
    else if (id)
        answer_request(server, id, method, params);
    else if (strcmp(method, "exit") == 0)
        return false;
    else if (server->initialized && !server->shut_down)
        obey_notification(server, method, params);
    return true;
}

int lsp_serve(const CommandLine *line) {
    Server server = {line, .grundy = grundy_open(line->flags, NULL, NULL)};
    if (!server.grundy) exit_out_of_memory();
    grundy_set_time_limit(server.grundy, line->time_limit);
    grundy_set_memory_limit(server.grundy, line->memory_limit);
    signal(SIGPIPE, SIG_IGN);
    for (bool goes_on = true; goes_on;) {
        json_t *message = rpc_read();
        goes_on = message && handle(&server, message);
        json_decref(message);
    }
    while (server.texts) close_text(&server, &server.texts);
    grundy_close(server.grundy);
    return server.shut_down ? EXIT_SUCCESS : EXIT_FAILURE;
}
