/* The command: it runs its files and texts in order, and then statements or requests from standard input. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/lsp/server.h"
#include "cli/mark.h"
#include "cli/messages.h"
#include "cli/repl.h"
#include "cli/requests.h"

static const char standard_input[] = "/dev/stdin";

/* With --json, `-` is answered a statement at a time, since its writer may be waiting. But a program that has all
 * arrived, and has no mistake, is loaded whole like a file, so that it may use a name above its definition. */
static GrundyStatus answer_standard_input(Console *console, unsigned options) {
    size_t size = 0;
    const char *whole = console->at_terminal ? NULL : stream_peek_whole(&console->stream, &size);
    if (!whole || grundy_diagnose(console->grundy, standard_input, whole, size, NULL, NULL) != GRUNDY_OK)
        return repl_run(console, standard_input);
    stream_take_all(&console->stream);
    return grundy_run_with(console->grundy, standard_input, whole, size, 1, options | GRUNDY_RUN_PAST_ERRORS);
}

static GrundyStatus run_input(Console *console, ProgramArgument input, bool is_last) {
    unsigned options = is_last ? GRUNDY_RUN_SUMMARY : 0;
    if (!input.is_file) return grundy_run(console->grundy, "<-e>", input.text, strlen(input.text));
    bool is_standard_input = strcmp(input.text, "-") == 0;
    if (is_standard_input && console->json) return answer_standard_input(console, options);
    return grundy_run_with(console->grundy, is_standard_input ? standard_input : input.text, NULL, 0, 1, options);
}

static GrundyStatus run(Console *console, const CommandLine *line) {
    GrundyStatus status = GRUNDY_OK;
    bool done = false;
    for (size_t i = 0; i < line->input_count && status != GRUNDY_INTERRUPTED && !done; i++) {
        ProgramArgument input = line->inputs[i];
        if (line->serves_requests)
            status = grundy_worse(status, requests_prepare(console, input));
        else
            status = grundy_worse(status, run_input(console, input, i + 1 == line->input_count));
        if (console_take_interrupt()) status = GRUNDY_INTERRUPTED;
        /* In a file, and so in `-`, `quit` ends only that file. */
        done = input.is_file ? console->write_error != 0 : console_is_done(console);
    }
    /* Without all its rules a request could be answered by a library game of the same name, so none is served. */
    if (line->serves_requests && status <= GRUNDY_CHECK_FAILED && !done)
        status = grundy_worse(status, requests_serve(console));
    if (arguments_ask_for_repl(line) && !done && (console->at_terminal || status != GRUNDY_INTERRUPTED))
        status = grundy_worse(console->at_terminal ? GRUNDY_OK : status, repl_run(console, "<stdin>"));
    /* A reader that has closed the pipe has all it wants. */
    if (console->write_error == 0 || console->write_error == EPIPE) return status;
    fprintf(stderr, localised("grundy: error: cannot write the results: %s\n"),
            localised(strerror(console->write_error)));
    return GRUNDY_ERROR;
}

int main(int argc, char **argv) {
    ProgramArgument inputs[argc + 1];
    CommandLine line = {.inputs = inputs};
    arguments_parse(argc, argv, &line);
    if (line.exercise) return (int)mark_class(&line);
    if (line.serves_editor) return lsp_serve(&line);
    Console console;
    if (!console_open(&console, &line)) {
        fputs(localised("grundy: limit: there is not enough memory to start\n"), stderr);
        return GRUNDY_LIMIT;
    }
    GrundyStatus status = line.cache ? grundy_set_cache(console.grundy, line.cache) : GRUNDY_OK;
    if (status == GRUNDY_OK) status = run(&console, &line);
    console_close(&console);
    return (int)status;
}
