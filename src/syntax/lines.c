/* Lines, words and small tests on texts that have no NUL at their end. */
#include "syntax/lines.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/text.h"

enum { ZERO_WIDTH_SPACE = 0x200B };

static void drop_bytes(Value *text, uint32_t count) {
    assert(count <= text->count);
    text->text += count;
    text->count -= count;
    if (text->text_form == TEXT_INDEXED) text->text_form = TEXT_PLAIN;
}

bool lines_next(Runtime *rt, Lines *lines) {
    if (lines->rest.count == 0) return false;
    const char *end = memchr(lines->rest.text, '\n', lines->rest.count);
    lines->line = value_text(lines->rest.text, end ? (size_t)(end - lines->rest.text) : lines->rest.count);
    lines->number++;
    drop_bytes(&lines->rest, lines->line.count + (end != NULL));
    budget_spend(rt, 1 + lines->line.count / 4);
    return true;
}

/* Whether the character is a tab, a line end or any of Unicode's spaces. */
static bool character_is_blank(uint32_t character) {
    if (character < 0x80) return character == ' ' || character == '\t' || character == '\n';
    return character == ZERO_WIDTH_SPACE || utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_ZS;
}

/* The number of bytes at the start of the text whose characters are blank, or are not. */
static uint32_t run_size(Value text, bool blank) {
    const char *at = text.text;
    for (const char *next = at; at < text.text + text.count && character_is_blank(text_next(&next)) == blank;)
        at = next;
    return (uint32_t)(at - text.text);
}

Value text_trimmed(Value text) {
    drop_bytes(&text, run_size(text, true));
    while (text.count > 0) {
        const char *last = text.text + text.count - 1;
        while (last > text.text && text_is_continuation(*last)) last--;
        uint32_t kept = (uint32_t)(last - text.text);
        if (!character_is_blank(text_next(&last))) break;
        text.count = kept;
    }
    return value_text(text.text, text.count);
}

Value text_take_word(Value *rest) {
    drop_bytes(rest, run_size(*rest, true));
    Value word = value_text(rest->text, run_size(*rest, false));
    drop_bytes(rest, word.count);
    return word;
}

bool text_starts_with(Value text, const char *prefix) {
    return text.count >= strlen(prefix) && memcmp(text.text, prefix, strlen(prefix)) == 0;
}

bool text_contains(Value text, const char *piece) {
    size_t size = strlen(piece);
    for (size_t at = 0; at + size <= text.count; at++)
        if (text.text[at] == piece[0] && memcmp(text.text + at, piece, size) == 0) return true;
    return false;
}

bool text_consists_of(Value text, const char *bytes) {
    for (uint32_t i = 0; i < text.count; i++)
        if (!strchr(bytes, text.text[i])) return false;
    return true;
}

bool text_is_among(Value text, const char *words) {
    assert(words[0] == ' ');
    for (size_t size; *++words; words += size) {
        size = strcspn(words, " ");
        if (size == text.count && strncasecmp(words, text.text, size) == 0) return true;
    }
    return false;
}

bool text_names_data_file(Value text) {
    enum { LONGEST_PATH = 255 };
    if (text.count > LONGEST_PATH || text_contains(text, "\n") || text_contains(text, "#")) return false;
    uint32_t point = text.count;
    while (point > 0 && text.text[point - 1] != '.') point--;
    return point > 1 && text_is_among(value_text(text.text + point, text.count - point),
                                      " dot gv txt csv tsv dat g6 s6 d6 edges edgelist ");
}
