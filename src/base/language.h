/* Messages in the context's language. The catalogues are src/locale/LANGUAGE.po, compiled into the program.
 *
 * raise_error and its kin translate their own format, and so does every sentence of value/phrase.h. Other words pass
 * through a function below. xgettext finds them by these names (src/locale/extract.sh), so each is a string literal at
 * the call, or is marked TRANSLATABLE where it is stored. A message is a whole sentence or clause: its arguments are
 * names, numbers, code, or whole noun phrases that are translated in their turn. */
#ifndef GRUNDY_BASE_LANGUAGE_H
#define GRUNDY_BASE_LANGUAGE_H

#include "base/runtime.h"

#define FORMAT_ARGUMENT(index) __attribute__((format_arg(index)))

/* Marks a literal that is translated later, through a variable. */
#define TRANSLATABLE(english) english

typedef struct Language {
    /* Such as "fr". */
    const char *code;
    /* A little-endian MO file; NULL for English. */
    const unsigned char *catalogue;
    /* Which of a message's forms goes with a count. */
    unsigned (*plural_form)(uint64_t count);
} Language;

/* English comes first, and a NULL code last. src/locale/embed.sh writes the table. */
extern const Language languages[];

/* Takes a code or a locale's name, such as "fr_CH.UTF-8". Returns NULL if there is no such catalogue. */
const Language *language_named(const char *name);

/* A message, which may have a `context` to tell it from others with the same English. If `many` is not NULL, the form
 * is chosen by `count`. Whatever the catalogue lacks stays English, and the result lasts as long as its arguments. */
FORMAT_ARGUMENT(3)
const char *language_lookup(const Language *language, const char *context, const char *one, const char *many,
                            uint64_t count);

FORMAT_ARGUMENT(2) static inline const char *translate(const Runtime *rt, const char *english) {
    return language_lookup(rt->language, NULL, english, NULL, 0);
}

/* raise_error(rt, translate_plural(rt, "%zu pile is left", "%zu piles are left", n), n) */
FORMAT_ARGUMENT(2)
FORMAT_ARGUMENT(3)
static inline const char *translate_plural(const Runtime *rt, const char *one, const char *many, uint64_t count) {
    return language_lookup(rt->language, NULL, one, many, count);
}

#endif
