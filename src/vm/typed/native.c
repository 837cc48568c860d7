#include "vm/typed/native.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef GRUNDY_NO_COMPILER

void native_start(Runtime *rt, Native *native, const WordCode *code, bool optimises) {
    (void)rt, (void)code, (void)optimises;
    native->stage = NATIVE_SETTLED;
}

void native_poll(Native *native, bool waits) { (void)native, (void)waits; }
void native_close(Native *native) { *native = (Native){0}; }

#else

extern char **environ;

typedef struct NativePath {
    char text[NATIVE_PATH_SIZE + 16];
} NativePath;

static NativePath path_in(const Native *native, const char *name) {
    NativePath path;
    snprintf(path.text, sizeof path.text, "%s/%s", native->folder, name);
    return path;
}

static void settle(Native *native) {
    unlink(path_in(native, "moves.c").text);
    unlink(path_in(native, "moves.so").text);
    rmdir(native->folder);
    native->stage = NATIVE_SETTLED;
}

static bool write_source(const Native *native, const Buffer *source) {
    FILE *file = fopen(path_in(native, "moves.c").text, "w");
    if (!file) return false;
    bool is_written = fwrite(source->data, 1, source->size, file) == source->size;
    return fclose(file) == 0 && is_written;
}

/* It gets a process group of its own, so that Ctrl-C passes it by and one signal stops all its stages. */
static bool spawn_compiler(Native *native, const char *compiler, bool optimises) {
    NativePath source = path_in(native, "moves.c"), library = path_in(native, "moves.so");
    const char *arguments[] = {compiler,
                               optimises ? "-O2" : "-Og",
                               "-shared",
                               "-fPIC",
                               "-pipe",
                               "-nostdlib",
                               "-o",
                               library.text,
                               source.text,
#ifdef __x86_64__
                               "-march=native",
#endif
#ifdef __APPLE__
                               "-lSystem",
#else
                               "-lgcc",
#endif
                               NULL};
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(&native->compiler, compiler, &streams, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return failure == 0;
}

void native_start(Runtime *rt, Native *native, const WordCode *code, bool optimises) {
    const char *compiler = getenv("GRUNDY_CC"), *temporary = getenv("TMPDIR");
    native->stage = NATIVE_SETTLED;
    if (rt->sandboxed || (compiler && !*compiler)) return;
    size_t mark = arena_mark(&rt->scratch);
    Buffer source = buffer_in_scratch(rt);
    words_print_c(code, &source);
    snprintf(native->folder, sizeof native->folder, "%s/grundy-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (mkdtemp(native->folder)) {
        native->stage = NATIVE_COMPILING;
        if (!write_source(native, &source) || !spawn_compiler(native, compiler ? compiler : "cc", optimises))
            settle(native);
    }
    arena_release(&rt->scratch, mark);
}

void native_poll(Native *native, bool waits) {
    int status = 1;
    if (native->stage != NATIVE_COMPILING) return;
    pid_t finished = waitpid(native->compiler, &status, waits ? 0 : WNOHANG);
    if (finished == 0 || (finished < 0 && errno == EINTR)) return;
    if (status == 0) native->library = dlopen(path_in(native, "moves.so").text, RTLD_NOW | RTLD_LOCAL);
    void *symbol = native->library ? dlsym(native->library, "moves") : NULL;
    memcpy(&native->moves, &symbol, sizeof symbol);
    settle(native);
}

void native_close(Native *native) {
    if (native->stage == NATIVE_COMPILING) kill(-native->compiler, SIGTERM);
    while (native->stage == NATIVE_COMPILING) native_poll(native, true);
    if (native->library) dlclose(native->library);
    *native = (Native){0};
}

#endif
