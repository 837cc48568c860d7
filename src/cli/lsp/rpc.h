/* JSON-RPC on standard input and output, framed as the Language Server Protocol frames it. */
#ifndef GRUNDY_CLI_LSP_RPC_H
#define GRUNDY_CLI_LSP_RPC_H

#include <jansson.h>
#include <stdbool.h>

typedef enum RpcError {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002
} RpcError;

/* The next message, or NULL once the input has ended or the output has closed. What is not JSON is answered here. */
json_t *rpc_read(void);
/* These take over the reference to `result` or `params`. */
void rpc_reply(json_t *id, json_t *result);
void rpc_notify(const char *method, json_t *params);
/* `id` may be NULL. The message is translated. */
void rpc_refuse(json_t *id, RpcError code, const char *message);

#endif
