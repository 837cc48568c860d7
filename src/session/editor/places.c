/* Composing a text changes its characters but not their full decomposition. So the two texts are walked together,
 * counting decomposed characters, and are in step wherever the counts agree. */
#include "session/editor/places.h"

#include <utf8proc.h>

#include "base/text.h"

enum { LAST_SINGLE_UNIT = 0xFFFF, LONGEST_DECOMPOSITION = 4 };

static size_t decomposed_length(uint32_t character) {
    if (character < 0x80) return 1;
    if (character == BYTE_ORDER_MARK) return 0;
    utf8proc_int32_t pieces[LONGEST_DECOMPOSITION];
    int boundary = 0;
    return (size_t)utf8proc_decompose_char((utf8proc_int32_t)character, pieces, LONGEST_DECOMPOSITION,
                                           UTF8PROC_DECOMPOSE, &boundary);
}

Places places_of(Arena *arena, const Source *source, const char *bytes, size_t size) {
    const char *raw = text_as_utf8(arena->rt, bytes, &size), *decoded = source->text;
    Places places = {0};
    GrundyPlace place = {0};
    arena_push(arena, &places.known, (KnownPlace){0});
    size_t raw_count = 0, decoded_count = 0;
    for (const char *end = size > 0 ? raw + size : raw; raw != end;) {
        budget_spend(arena->rt, 1);
        uint32_t character = text_next(&raw);
        bool ends_line = character == '\n' || character == '\r';
        raw += character == '\r' && raw != end && *raw == '\n';
        place = ends_line ? (GrundyPlace){place.line + 1, 0}
                          : (GrundyPlace){place.line, place.column + 1 + (character > LAST_SINGLE_UNIT)};
        raw_count += decomposed_length(character);
        while (decoded_count < raw_count && *decoded) decoded_count += decomposed_length(text_next(&decoded));
        if (decoded_count != raw_count) continue;

        KnownPlace *last = &places.known.items[places.known.count - 1];
        uint32_t offset = (uint32_t)(decoded - source->text), run = last->plain + 1;
        if (!ends_line && offset == last->offset + run && place.column == last->place.column + run)
            last->plain = run;
        else
            arena_push(arena, &places.known, (KnownPlace){offset, 0, place});
    }
    return places;
}

static bool is_after(GrundyPlace a, GrundyPlace b) { return a.line != b.line ? a.line > b.line : a.column > b.column; }

/* The last known place that is after neither bound. */
static KnownPlace last_up_to(const Places *places, uint32_t offset, GrundyPlace place) {
    size_t low = 0, high = places->known.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        const KnownPlace *known = &places->known.items[middle];
        if (known->offset > offset || is_after(known->place, place))
            high = middle;
        else
            low = middle;
    }
    return places->known.items[low];
}

static GrundyPlace place_at(const Places *places, uint32_t offset) {
    KnownPlace known = last_up_to(places, offset, (GrundyPlace){UINT32_MAX, UINT32_MAX});
    known.place.column += offset - known.offset < known.plain ? offset - known.offset : known.plain;
    return known.place;
}

GrundyRange places_range(const Places *places, Span span) {
    return (GrundyRange){place_at(places, span.begin), place_at(places, span.end)};
}

uint32_t places_offset(const Places *places, GrundyPlace place) {
    KnownPlace known = last_up_to(places, UINT32_MAX, place);
    bool in_run = place.line == known.place.line && place.column - known.place.column < known.plain;
    return known.offset + (in_run ? place.column - known.place.column : known.plain);
}
