/* The pages of `help`, `games` and `source`, in the scratch arena. */
#ifndef GRUNDY_SESSION_HELP_H
#define GRUNDY_SESSION_HELP_H

#include "compile/ir.h"

/* Each page is a document (report/document.h). */
Value help_overview(Runtime *rt);
/* Help on a name, or else the entries that mention the words. */
Value help_about(Runtime *rt, const char *words);
Value help_games(Runtime *rt);

const char *help_source(Runtime *rt, const char *name);

/* In the context's language. */
typedef struct HelpEntry {
    const char *name, *usage, *help;
} HelpEntry;

HelpEntry help_entry_of(Runtime *rt, const Definition *definition);
HelpEntry help_entry_of_keyword(Runtime *rt, const char *word);

/* Help on the language itself (help_topics.c). */
typedef struct Topic {
    /* The words that lead to it, each with a space on both sides. */
    const char *words;
    const char *usage, *help;
} Topic;

/* The statements of the language, and the terms of the theory. The last of each has no words. */
extern const Topic help_topics[], help_terms[];

#endif
