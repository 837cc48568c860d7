/* Turning bytes from outside into clean UTF-8, measuring it, and finding the word that a typo meant. */
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/limits.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, LONGEST_SUGGESTION = 64 };

/* iconv must be told the encoding. UTF-16 shows in its byte-order mark, or in the zero byte of a first ASCII character.
 * Bytes that are not UTF-8 are Windows-1252, which includes Latin-1. Returns NULL if there is nothing to convert. */
static const char *encoding_of(const unsigned char *bytes, size_t size) {
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0))) return "UTF-16LE";
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0))) return "UTF-16BE";
    /* A few Windows-1252 bytes may happen to form a UTF-8 character, and a UTF-8 file may hold a stray byte. */
    size_t well_formed = 0, stray = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t length =
            bytes[at] < 0x80 ? 1 : utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(size - at), &character);
        well_formed += length > 1;
        stray += length < 1;
        at += length > 1 ? (size_t)length : 1;
    }
    if (stray == 0) return NULL;
    return stray >= well_formed ? "WINDOWS-1252" : "UTF-8";
}

static void close_converter(Runtime *rt, void *converter) {
    (void)rt;
    iconv_close(converter);
}

static void add_as_utf8(Buffer *out, const char *encoding, const char *bytes, size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        raise_error(out->rt, "this system cannot read %s\nSave the file as UTF-8.", encoding);
    Cleanup cleanup;
    cleanup_push(out->rt, &cleanup, close_converter, converter);
    for (char *at = (char *)bytes; size > 0;) {
        size_t room = size + sizeof(uint32_t);
        char *next = buffer_reserve(out, room);
        bool refused = iconv(converter, &at, &size, &next, &room) == (size_t)-1 && errno != E2BIG;
        out->size = (size_t)(next - out->data);
        if (!refused) continue;
        size_t unit = strncmp(encoding, "UTF-16", 6) == 0 && size > 1 ? 2 : 1;
        if (strcmp(encoding, "UTF-8") == 0)
            add_as_utf8(out, "WINDOWS-1252", at, unit);
        else
            buffer_add_character(out, REPLACEMENT_CHARACTER);
        at += unit;
        size -= unit;
        budget_spend(out->rt, 1);
    }
    cleanup_pop(out->rt, &cleanup);
    iconv_close(converter);
}

static bool is_control(uint32_t character) {
    return (character < ' ' && character != '\t' && character != '\n') || (character >= 0x7F && character < 0xA0);
}

static bool is_mark(uint32_t character) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC;
}

static char *compose(Arena *arena, const char *text, size_t size) {
    const utf8proc_option_t options = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    utf8proc_ssize_t count = utf8proc_decompose(bytes, (utf8proc_ssize_t)size, NULL, 0, options);
    if (count < 0) raise_error(arena->rt, "this text cannot be read as Unicode\nSave it as UTF-8.");
    utf8proc_int32_t *characters = ARENA_ARRAY(arena, utf8proc_int32_t, count + 1);
    utf8proc_decompose(bytes, (utf8proc_ssize_t)size, characters, count, options);
    utf8proc_reencode(characters, count, options);
    return (char *)characters;
}

const char *text_as_utf8(Runtime *rt, const char *bytes, size_t *size) {
    const char *encoding = encoding_of((const unsigned char *)bytes, *size);
    if (!encoding) return bytes;
    Buffer utf8 = buffer_in_scratch(rt);
    add_as_utf8(&utf8, encoding, bytes, *size);
    *size = utf8.size;
    return buffer_text(&utf8);
}

char *text_decode(Arena *arena, const char *bytes, size_t size) {
    Buffer out = {.rt = arena->rt, .arena = arena};
    bytes = text_as_utf8(arena->rt, bytes, &size);
    buffer_reserve(&out, size);
    bool may_compose = false;
    uint32_t previous = 0, marks = 0;
    for (const char *at = bytes, *end = at + size; at < end;) {
        uint32_t character = text_next(&at);
        bool repeats_line_end = character == '\n' && previous == '\r';
        previous = character;
        if (repeats_line_end || character == BYTE_ORDER_MARK) continue;
        if (character == '\r' || character == '\f' || character == 0x2028 || character == 0x2029) character = '\n';
        may_compose |= character >= 0x300;
        marks = character >= 0x300 && is_mark(character) ? marks + 1 : 0;
        if (marks > LIMIT_MARKS)
            raise_limit(arena->rt, "a letter of this text has more than %d accents\nRemove them.", LIMIT_MARKS);
        buffer_add_character(&out, is_control(character) ? REPLACEMENT_CHARACTER : character);
    }
    buffer_text(&out);
    return may_compose ? compose(arena, out.data, out.size) : out.data;
}

uint32_t text_next(const char **at) {
    if ((unsigned char)**at < 0x80) return (unsigned char)*(*at)++;
    utf8proc_int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*at, -1, &character);
    *at += size > 0 ? size : 1;
    return size > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER;
}

size_t text_length(const char *text, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < size; i++) length += !text_is_continuation(text[i]);
    return length;
}

size_t text_width(const char *text, size_t size) {
    size_t width = 0;
    for (const char *at = text; at < text + size;) {
        uint32_t character = text_next(&at);
        width += character == '\t' ? 1 : (size_t)utf8proc_charwidth((utf8proc_int32_t)character);
    }
    return width;
}

void text_drop_partial_character(char *text) {
    size_t size = strlen(text), start = size;
    while (start > 0 && text_is_continuation(text[start - 1])) start--;
    if (start == 0) return;
    start--;
    if ((size_t)utf8proc_utf8class[(unsigned char)text[start]] > size - start) text[start] = '\0';
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static bool same_letter(char a, char b) { return a == b || (isalpha((unsigned char)a) && (a ^ b) == ('a' ^ 'A')); }

/* The Damerau-Levenshtein distance counts insertions, deletions, changes and swaps of neighbours. Case is ignored. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    assert(b_size <= LONGEST_SUGGESTION);
    size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t j = 0; j <= b_size; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t word_size = strlen(suggestion->word), candidate_size = strlen(candidate);
    if (word_size > LONGEST_SUGGESTION || candidate_size > LONGEST_SUGGESTION) return;
    size_t distance = edit_distance(suggestion->word, word_size, candidate, candidate_size);
    if (distance > word_size / 3 || (suggestion->best && distance >= suggestion->distance)) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}
