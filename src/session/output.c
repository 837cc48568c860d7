/* Chooses the renderer for all that a context says, and hands the text to the host. */
#include "session/output.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "render/json.h"
#include "render/terminal.h"
#include "report/deferred_values.h"
#include "report/diagnostic.h"
#include "report/document.h"
#include "session/feedback.h"
#include "session/html_line.h"
#include "value/element.h"

static bool in_json(const Grundy *session) { return session->flags & GRUNDY_JSON; }

static bool in_html(const Grundy *session) { return in_json(session) && (session->flags & GRUNDY_HTML); }

/* Plain JSON gives checks and problems as data, and has no use for their documents. */
static bool in_plain_json(const Grundy *session) { return in_json(session) && !in_html(session); }

static bool in_colour(const Grundy *session, GrundyEvent event) {
    return session->flags & (event == GRUNDY_EVENT_RESULT ? GRUNDY_COLOUR_RESULTS : GRUNDY_COLOUR_MESSAGES);
}

void output_text(Grundy *session, GrundyEvent event, const char *text) {
    if (session->output) session->output(session->host, event, text);
}

/* `document` is what the line says, for a host that wants HTML. */
static void output_line(Grundy *session, GrundyEvent event, const char *line, Value document) {
    output_text(session, event, in_html(session) ? html_line_of_block(session, line, document) : line);
}

void output_document(Grundy *session, GrundyEvent event, Value document) {
    Runtime *rt = &session->rt;
    if (in_json(session) && event == GRUNDY_EVENT_RESULT)
        output_line(session, event, json_for_document(rt, document), document);
    else
        output_text(session, event, terminal_text(rt, document, in_colour(session, event)));
}

const char *output_result_text(Grundy *session, Value result) {
    Runtime *rt = &session->rt;
    if (in_html(session)) return html_line_of_result(session, result);
    return in_json(session) ? json_for_result(rt, with_deferred_values(rt, result))
                            : terminal_value(rt, result, in_colour(session, GRUNDY_EVENT_RESULT));
}

void output_result(Grundy *session, Value result) {
    if (result.kind == VALUE_REPORT && element_kind(result) != ELEMENT_REPORT)
        output_document(session, GRUNDY_EVENT_RESULT, result);
    else if (in_json(session) || result.kind != VALUE_NONE)
        output_text(session, GRUNDY_EVENT_RESULT, output_result_text(session, result));
}

void output_with_data(Grundy *session, Value said, const char *key, Value data) {
    Runtime *rt = &session->rt;
    if (!in_json(session)) {
        output_result(session, said);
        return;
    }
    const char *line = (element_kind(said) == ELEMENT_REPORT ? json_for_result : json_for_document)(rt, said);
    output_line(session, GRUNDY_EVENT_RESULT, key ? json_with_key(rt, line, key, data) : line, said);
}

/* A check's line, with its label and points if it has either. */
static const char *check_line(Runtime *rt, const Statement *check, bool passed, Value reasons, const Problem *problem) {
    const char *line = json_for_check(rt, check->span, passed, reasons, problem);
    if (!check->is_graded) return line;
    if (check->label) line = json_with_key(rt, line, "label", value_string(check->label));
    const char *worth = points_text(rt, check->worth);
    line = scratch_printf(rt, "%.*s, \"worth\": %s, \"points\": %s}", (int)strlen(line) - 1, line, worth,
                          passed ? worth : "0");
    const char *hint = span_help_text(rt, check->span);
    return hint[0] && !problem ? json_with_key(rt, line, "hint", value_string(hint)) : line;
}

static Value with_hint(Runtime *rt, const Statement *check, Value reasons) {
    const char *hint = span_help_text(rt, check->span);
    if (!hint[0]) return reasons;
    Document doc = document_new(rt);
    if (reasons.kind != VALUE_NONE) document_add(&doc, reasons);
    document_add(&doc, feedback_for_hint(rt, hint));
    return document_finish(&doc);
}

void output_check_result(Grundy *session, const Statement *check, bool passed, Value reasons) {
    Runtime *rt = &session->rt;
    if (!passed) session->status = grundy_worse(session->status, GRUNDY_CHECK_FAILED);
    Value failure = passed || in_plain_json(session)
                        ? value_none()
                        : document_of_failed_check(rt, check->span, with_hint(rt, check, reasons));
    if (in_json(session))
        output_line(session, GRUNDY_EVENT_CHECK, check_line(rt, check, passed, reasons, NULL), failure);
    else if (!passed)
        output_document(session, GRUNDY_EVENT_CHECK, failure);
}

typedef struct ProblemOutput {
    Problem problem;
    Span statement;
    /* NULL unless the statement is a check. */
    const Statement *check;
    const char *terms;
} ProblemOutput;

static const char *problem_line(Runtime *rt, const ProblemOutput *output) {
    const char *line = json_for_problem(rt, &output->problem);
    if (!output->terms || in_html(rt->session)) return line;
    return scratch_printf(rt, "%.*s, \"incomplete\"%s", (int)strlen(line) - 1, line, strchr(output->terms, ':'));
}

static void write_problem(Runtime *rt, void *data) {
    const ProblemOutput *output = data;
    GrundyEvent event = output->check ? GRUNDY_EVENT_CHECK : GRUNDY_EVENT_ERROR;
    if (output->terms && !in_plain_json(rt->session)) output_text(rt->session, GRUNDY_EVENT_RESULT, output->terms);
    Value document =
        in_plain_json(rt->session) ? value_none() : document_of_problem(rt, &output->problem, output->statement);
    if (!in_json(rt->session))
        output_document(rt->session, event, document);
    else if (output->check)
        output_line(rt->session, event, check_line(rt, output->check, false, value_none(), &output->problem), document);
    else
        output_line(rt->session, event, problem_line(rt, output), document);
}

static void record_problem(Grundy *session, ProblemOutput output) {
    Runtime *rt = &session->rt;
    /* An interruption stops every file being loaded, but is worth saying once. */
    if (session->status == GRUNDY_INTERRUPTED) return;
    session->status = grundy_worse(session->status, status_of_problem(&output.problem));
    if (!output.problem.span.source) output.problem.span = output.statement;

    /* The message itself is exempt from the limits. */
    size_t memory_limit = rt->memory_limit;
    rt->memory_limit = SIZE_MAX;
    budget_start(rt);
    if (!runtime_try(rt, write_problem, &output) && session->output)
        session->output(session->host, GRUNDY_EVENT_ERROR,
                        in_json(session) ? "{\"error\": \"out of memory\", \"kind\": \"limit\"}"
                                         : translate(rt, "grundy: limit: out of memory"));
    rt->memory_limit = memory_limit;
}

void output_check_problem(Grundy *session, const Statement *check, const Problem *problem) {
    record_problem(session, (ProblemOutput){*problem, check->span, check, NULL});
}

void output_problem(Grundy *session, const Problem *problem, Span statement) {
    output_problem_with_terms(session, problem, statement, NULL);
}

void output_problem_with_terms(Grundy *session, const Problem *problem, Span statement, const char *terms) {
    record_problem(session, (ProblemOutput){*problem, statement, NULL, terms});
}

void output_warning(Runtime *rt, const Problem *warning) {
    output_document(rt->session, GRUNDY_EVENT_NOTE, document_of_problem(rt, warning, (Span){0}));
}

void output_progress(Runtime *rt, double seconds) {
    char text[192];
    if (rt->positions_searched == 0)
        snprintf(text, sizeof text, translate(rt, "working: %.0f s, %zu MiB"), seconds, rt->memory_used >> 20);
    else
        snprintf(text, sizeof text, translate(rt, "working: %.0f s, %" PRIu64 " positions, %zu MiB%s"), seconds,
                 rt->positions_searched, rt->memory_used >> 20, rt->findings);
    output_text(rt->session, GRUNDY_EVENT_PROGRESS, text);
}
