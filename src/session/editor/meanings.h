/* What the words of a text mean, given the files that it uses and the context's names. */
#ifndef GRUNDY_SESSION_EDITOR_MEANINGS_H
#define GRUNDY_SESSION_EDITOR_MEANINGS_H

#include "session/editor/scopes.h"
#include "session/load.h"

/* The top-level declarations of some files, where a later one replaces an earlier one of its name. */
typedef struct TopNames {
    KeyTable names;
    VECTOR(const Declaration *) declarations;
} TopNames;

typedef struct UsedFile {
    const char *identity;
    /* NULL if it could not be read. */
    const Scopes *scopes;
} UsedFile;

/* One call of grundy_look_up or its kin. All but the tables of names is in the scratch arena. */
typedef struct Inquiry {
    Text text;
    GrundyPlace place;
    GrundyWordVisit *visit;
    void *data;

    Runtime *rt;
    const Scopes *scopes;
    TopNames own, used;
    VECTOR(UsedFile) files;
    KeyTable suggested;
} Inquiry;

/* At most one of the three pointers is set. */
typedef struct Meaning {
    GrundyWordKind kind;
    const Declaration *declaration;
    const Definition *definition;
    /* The word whose help is a keyword's. */
    const char *keyword;
} Meaning;

/* Runs `body` with the inquiry as its data, and then frees the tables. */
void inquiry_run(Grundy *grundy, Inquiry *inquiry, void (*body)(Runtime *rt, void *inquiry));
/* The scopes of a text, with its places. */
Scopes *inquiry_scopes_of(Runtime *rt, Text text);
/* Takes these as the text's scopes, and reads the files that it uses. */
void inquiry_begin(Inquiry *inquiry, const Scopes *scopes);

/* The file that the text names after a `use`, or NULL. */
const Scopes *inquiry_used_file(Inquiry *inquiry, uint32_t quoted);

/* False for a sign or an unknown name. A field after a dot or before `=` has only its kind. */
bool meaning_of_token(const Inquiry *inquiry, uint32_t token, Meaning *meaning);
Meaning meaning_of_definition(const Definition *definition);
/* For a name after a dot, or one that names an argument: the game that the text says it belongs to, or NULL. */
const Declaration *game_of_field(const Inquiry *inquiry, uint32_t token);
/* Where a definition of the library or the context was declared; NULL for a built-in. */
const Declaration *declaration_of(Runtime *rt, const Definition *definition);

/* The kind, name, usage and help (describe.c). */
GrundyWord meaning_describe(Runtime *rt, Meaning meaning);

static inline Meaning meaning_of_declaration(const Declaration *declaration) {
    return (Meaning){declaration->kind, .declaration = declaration};
}

/* The declarations inside a top-level one follow it, up to this one. */
static inline const Declaration *declaration_end(const Declaration *top) {
    return top->scopes->declarations.items + top->scopes->settings[top->name].declarations.end;
}

static inline const char *declaration_name(const Declaration *declaration) {
    return span_text(declaration->scopes->rt, declaration->scopes->tokens[declaration->name].span);
}

#endif
