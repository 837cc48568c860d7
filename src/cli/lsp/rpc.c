/* A message is header lines, a blank line, and as many bytes of JSON as its Content-Length says. */
#include "cli/lsp/rpc.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/messages.h"
#include "grundy.h"

/* This leaves room for the escapes in the longest text. */
enum { LONGEST_MESSAGE = 2 * GRUNDY_TEXT_LIMIT };

static void send(json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    if (!text) exit_out_of_memory();
    printf("Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(stdout);
    free(text);
    json_decref(message);
}

void rpc_reply(json_t *id, json_t *result) {
    send(json_pack("{ss sO so?}", "jsonrpc", "2.0", "id", id, "result", result));
}

void rpc_notify(const char *method, json_t *params) {
    send(json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params));
}

void rpc_refuse(json_t *id, RpcError code, const char *message) {
    send(json_pack("{ss sO? s{si ss}}", "jsonrpc", "2.0", "id", id, "error", "code", code, "message",
                   localised(message)));
}

/* The length that a line gives, or -1. The header is sought anywhere in the line, since after a message of the wrong
 * length it follows that message's last bytes. */
static long long length_in(const char *line, size_t size) {
    static const char header[] = "Content-Length:";
    for (size_t at = size; at-- > 0;) {
        if (strncasecmp(line + at, header, strlen(header)) != 0) continue;
        char *end;
        const char *digits = line + at + strlen(header);
        long long length = strtoll(digits, &end, 10);
        return end > digits && isspace((unsigned char)*end) ? length : -1;
    }
    return -1;
}

/* Returns false at the end of the input. */
static bool read_headers(long long *length) {
    char *line = NULL;
    size_t capacity = 0;
    ssize_t size;
    *length = -1;
    for (bool begun = false; (size = getline(&line, &capacity, stdin)) > 0;) {
        bool is_blank = strspn(line, "\r\n") == (size_t)size;
        if (is_blank && begun) break;
        begun |= !is_blank;
        long long given = length_in(line, (size_t)size);
        if (given >= 0) *length = given;
    }
    free(line);
    return size > 0;
}

json_t *rpc_read(void) {
    for (long long length; !ferror(stdout) && read_headers(&length);) {
        if (length < 0 || length > LONGEST_MESSAGE) {
            rpc_refuse(NULL, RPC_PARSE_ERROR, TRANSLATABLE("a message needs a Content-Length, of at most 128 MiB"));
            continue;
        }
        char *body = resize_or_exit(NULL, (size_t)length + 1);
        bool is_whole = fread(body, 1, (size_t)length, stdin) == (size_t)length;
        json_t *message = is_whole ? json_loadb(body, (size_t)length, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL) : NULL;
        free(body);
        if (message || !is_whole) return message;
        rpc_refuse(NULL, RPC_PARSE_ERROR, TRANSLATABLE("this message is not JSON in UTF-8"));
    }
    return NULL;
}
