/* The command line. */
#ifndef GRUNDY_CLI_ARGUMENTS_H
#define GRUNDY_CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum ColourChoice { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

/* A file's path, or the text of an `-e`. */
typedef struct ProgramArgument {
    const char *text;
    bool is_file;
} ProgramArgument;

typedef struct CommandLine {
    /* The caller provides room for one for each argument. */
    ProgramArgument *inputs;
    size_t input_count;
    /* A union of GrundyFlag. */
    unsigned flags;
    bool interactive, serves_requests, serves_editor;
    /* --lang or GRUNDY_LANG has chosen one. */
    bool has_language;
    /* With --mark the inputs are submissions. Each of these is NULL unless it was given. */
    const char *exercise, *feedback_folder, *cache;
    ColourChoice colour;
    double time_limit;
    size_t memory_limit;
    unsigned threads;
} CommandLine;

/* Whether statements are read from standard input once the files and texts have run. */
static inline bool arguments_ask_for_repl(const CommandLine *line) {
    return line->interactive ||
           (line->input_count == 0 && !line->serves_requests && !line->serves_editor && !line->exercise);
}

/* Exits after --help, --version or a mistake. */
void arguments_parse(int argc, char **argv, CommandLine *line);

#endif
