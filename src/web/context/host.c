/* The playground's client of grundy.h. The page makes each call by its name, with a request and a reply in JSON.
 * To add one, write its function, give it a row in `calls`, and add a method to protocol.ts and context.ts. */
#include <emscripten.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "grundy.h"
#include "web/context/editing.h"

/* core.ts supplies these. The first takes an event, and returns whether the worker needs a turn. The second gives it
 * one, and returns whether the page has asked for a stop. */
bool page_receive(GrundyEvent event, const char *text);
bool page_pause(void);
void page_defined(const char *name);

/* Frees its arguments. The reply lasts until the next call, and is NULL if there is no memory or no such call. */
EMSCRIPTEN_KEEPALIVE const char *host_call(char *name, char *request);

typedef struct WebHost {
    Grundy *grundy;
    /* The context that is at work, which is another while marking. */
    Grundy *working;
    unsigned flags;
    char language[8];
    double seconds;
    size_t bytes;
    /* The run ends once it has made this many more definitions; 0 for no such end. */
    size_t definitions_left;
} WebHost;

static WebHost host;

static const char *text_at(const json_t *request, const char *key) {
    return json_string_value(json_object_get(request, key));
}
static size_t size_at(const json_t *request, const char *key) {
    return json_string_length(json_object_get(request, key));
}
static double number_at(const json_t *request, const char *key) {
    return json_number_value(json_object_get(request, key));
}

static void receive(void *data, GrundyEvent event, const char *text) {
    (void)data;
    if (page_receive(event, text) && page_pause()) grundy_interrupt(host.working);
}

static void note_definition(void *data, const char *name) {
    (void)data;
    page_defined(name);
    if (host.definitions_left > 0 && --host.definitions_left == 0) grundy_quit(host.grundy);
}

/* The match stays open, and each answer is a call of its own. */
static void leave_match_open(void *data, Grundy *grundy) { (void)data, (void)grundy; }

static void configure(Grundy *grundy) {
    grundy_set_language(grundy, host.language);
    grundy_set_time_limit(grundy, host.seconds);
    grundy_set_memory_limit(grundy, host.bytes);
    grundy_set_threads(grundy, 1);
}

static json_t *reply_of(GrundyStatus status) {
    return json_pack("{si ss?}", "status", (int)status, "prompt", grundy_match_prompt(host.grundy));
}

static json_t *call_open(const json_t *request) {
    host.flags = (unsigned)number_at(request, "flags");
    host.working = host.grundy = grundy_open(host.flags, receive, NULL);
    if (!host.grundy) return NULL;
    grundy_on_match(host.grundy, leave_match_open);
    grundy_on_define(host.grundy, note_definition);
    return json_null();
}

static json_t *call_configure(const json_t *request) {
    /* wasm32 can address no more than this. */
    const double most_bytes = 2047.0 * (1 << 20), bytes = number_at(request, "bytes");
    snprintf(host.language, sizeof host.language, "%s", text_at(request, "language"));
    host.seconds = number_at(request, "seconds");
    host.bytes = (size_t)(bytes < most_bytes ? bytes : most_bytes);
    configure(host.grundy);
    return json_null();
}

static json_t *call_run(const json_t *request) {
    host.definitions_left = (size_t)number_at(request, "mostDefinitions");
    return reply_of(grundy_run_with(host.grundy, text_at(request, "name"), text_at(request, "text"),
                                    size_at(request, "text"), 1, (unsigned)number_at(request, "options")));
}

static json_t *call_answer(const json_t *request) {
    return reply_of(grundy_match_answer(host.grundy, text_at(request, "line")));
}

static json_t *call_is_unfinished(const json_t *request) {
    GrundyCompleteness state = grundy_completeness(host.grundy, text_at(request, "text"), size_at(request, "text"));
    return json_boolean(state == GRUNDY_UNFINISHED || state == GRUNDY_UNFINISHED_GAME);
}

static void set_contents(void *contents, const char *bytes, size_t size) { json_string_setn(contents, bytes, size); }

/* Every format is text. */
static json_t *call_export(const json_t *request) {
    json_t *contents = json_string("");
    json_t *reply = reply_of(grundy_export(host.grundy, (unsigned)number_at(request, "number"),
                                           text_at(request, "extension"), set_contents, contents));
    json_object_set_new(reply, "contents", contents);
    return reply;
}

static json_t *call_decode(const json_t *request) {
    const json_t *numbers = json_object_get(request, "bytes");
    size_t size = json_array_size(numbers);
    char *bytes = malloc(size + 1);
    if (!bytes) return NULL;
    for (size_t i = 0; i < size; i++) bytes[i] = (char)json_integer_value(json_array_get(numbers, i));
    char *text = grundy_decode(bytes, size);
    json_t *reply = json_string(text);
    free(text);
    free(bytes);
    return reply;
}

static json_t *call_examine(const json_t *request) { return editing_answer(host.grundy, (json_t *)request); }

/* An exercise may have more checks than a page can show. */
enum { MOST_MARKS = 200 };

typedef struct WebScore {
    json_t *marks;
    json_int_t count;
    double earned, worth;
} WebScore;

static void add_mark(void *data, const GrundyMark *mark) {
    WebScore *score = data;
    score->worth += mark->worth;
    if (mark->status == GRUNDY_OK) score->earned += mark->worth;
    if (++score->count > MOST_MARKS) return;
    json_array_append_new(score->marks,
                          json_pack("{ss? si sf ss ss}", "label", mark->label, "status", (int)mark->status, "worth",
                                    mark->worth, "hint", mark->hint, "details", mark->details));
}

static json_t *call_mark(const json_t *request) {
    Grundy *marker = grundy_open(host.flags, receive, NULL);
    if (!marker) return NULL;
    configure(marker);
    GrundySubmission submission = {text_at(request, "id"), text_at(request, "name"), text_at(request, "text"),
                                   size_at(request, "text")};
    WebScore score = {.marks = json_array()};
    host.working = marker;
    GrundyStatus status = grundy_mark(marker, text_at(request, "exercise"), &submission, add_mark, &score);
    host.working = host.grundy;
    grundy_close(marker);
    return json_pack("{si so sI sf sf}", "status", (int)status, "marks", score.marks, "count", score.count, "earned",
                     score.earned, "worth", score.worth);
}

static const struct {
    const char *name;
    json_t *(*call)(const json_t *request);
} calls[] = {
    {"open", call_open},
    {"configure", call_configure},
    {"run", call_run},
    {"answer", call_answer},
    {"isUnfinished", call_is_unfinished},
    {"export", call_export},
    {"decode", call_decode},
    {"mark", call_mark},
    {"examine", call_examine},
};

const char *host_call(char *name, char *request) {
    static char *reply_text;
    free(reply_text);
    host.definitions_left = 0;
    json_t *arguments = json_loads(request, JSON_ALLOW_NUL, NULL), *reply = NULL;
    free(request);
    for (size_t i = 0; arguments && i < sizeof calls / sizeof calls[0]; i++)
        if (strcmp(calls[i].name, name) == 0) reply = calls[i].call(arguments);
    reply_text = json_dumps(reply, JSON_ENCODE_ANY | JSON_COMPACT);
    json_decref(reply);
    json_decref(arguments);
    free(name);
    return reply_text;
}
