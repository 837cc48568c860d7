/* Between the bytes of a decoded source and an editor's places in the text that it was decoded from. */
#ifndef GRUNDY_SESSION_EDITOR_PLACES_H
#define GRUNDY_SESSION_EDITOR_PLACES_H

#include "base/heap.h"
#include "grundy.h"
#include "syntax/source.h"

/* A byte whose place is known, and how many bytes from there on are each one column. */
typedef struct KnownPlace {
    uint32_t offset, plain;
    GrundyPlace place;
} KnownPlace;

/* In ascending order, and never empty. */
typedef struct Places {
    VECTOR(KnownPlace) known;
} Places;

Places places_of(Arena *arena, const Source *source, const char *bytes, size_t size);
GrundyRange places_range(const Places *places, Span span);
/* A place inside a character gives the start of that character. */
uint32_t places_offset(const Places *places, GrundyPlace place);

#endif
