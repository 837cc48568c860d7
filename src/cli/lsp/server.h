/* `grundy --lsp`, the language server. server.c has its life and its documents, and answers.c what it says of them. */
#ifndef GRUNDY_CLI_LSP_SERVER_H
#define GRUNDY_CLI_LSP_SERVER_H

#include <jansson.h>

#include "cli/arguments.h"
#include "grundy.h"

/* Serves standard input until told to exit, and returns the exit status. */
int lsp_serve(const CommandLine *line);

/* A document that the editor has open. */
typedef struct OpenText {
    struct OpenText *next;
    /* JSON strings, and the editor's version, which may be NULL. */
    json_t *uri, *text, *version;
    /* NULL if it is not a file. */
    char *path;
} OpenText;

typedef struct Server {
    const CommandLine *line;
    Grundy *grundy;
    OpenText *texts;
    bool initialized, shut_down;
    /* What the editor has said that it can show. */
    bool markdown_hovers, markdown_completions, nested_symbols;
} Server;

/* The `use` lines of a text that is not a file are read from the working folder. */
static inline const char *open_text_name(const OpenText *text) { return text->path ? text->path : "<untitled>"; }

/* Each gives the result of a request; NULL is null. The last two ignore the place. */
typedef json_t *LspAnswer(const Server *server, const OpenText *text, GrundyPlace place);
LspAnswer answer_hover, answer_completion, answer_definition, answer_symbols, answer_diagnostics;

#endif
