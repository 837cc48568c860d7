/* When to write, and what to say when the file fails. */
#include "base/cache.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

/* The pause between writes grows with the statement's time, of which a kill therefore loses little. It is also a
 * growing multiple of the time that the last write took, so that a slow disk takes little of a long run. */
enum {
    PAUSES_PER_STATEMENT = 20,
    LEAST_PAUSE_PER_WRITE = 2,
    MOST_PAUSE_PER_WRITE = 20,
    POLL_MILLISECONDS = 200,
    FLUSH_MILLISECONDS = 30000,
    MOST_BYTES_WAITING = 64 << 20
};
static const double least_pause_seconds = 0.1, most_pause_seconds = 5, pause_after_failure_seconds = 30;

/* Like SQLite's own memory, these are outside the memory limit, so that keeping a result can never fail a query. */
typedef struct WaitingRecord {
    struct WaitingRecord *next;
    DatabaseRecord record;
    uint8_t data[];
} WaitingRecord;

typedef struct Cache {
    /* NULL once it is known to be damaged. */
    Database *database;
    const char *label;
    void (*warn)(Runtime *rt, const char *text);
    CacheWriter *writers;
    WaitingRecord *waiting;
    size_t bytes_waiting;
    double next_write;
    /* A warning has been given, and no write has succeeded since. */
    bool is_failing;
    uint8_t workspace[CACHE_WORKSPACE_SIZE];
} Cache;

static const char *reason_for(const Runtime *rt, DatabaseStatus status) {
    switch (status) {
    case DATABASE_BUSY: return translate(rt, "another process keeps it locked");
    case DATABASE_DAMAGED: return translate(rt, "it is damaged");
    case DATABASE_FOREIGN: return translate(rt, "it is not a cache of grundy's");
    case DATABASE_NEWER: return translate(rt, "it was made by a later release of grundy");
    case DATABASE_FULL: return translate(rt, "the disk is full");
    case DATABASE_UNSUPPORTED: return translate(rt, "this grundy was built without SQLite");
    default: return translate(rt, "it cannot be read or written");
    }
}

static const char *cure_for(const Runtime *rt, DatabaseStatus status) {
    switch (status) {
    case DATABASE_BUSY: return translate(rt, "Try again once that process has ended.");
    case DATABASE_DAMAGED: return translate(rt, "Name another file, or delete this one to start afresh.");
    case DATABASE_FOREIGN:
    case DATABASE_NEWER: return translate(rt, "It has not been changed. Name a new file, such as results.cache.");
    case DATABASE_UNSUPPORTED: return translate(rt, "Leave out --cache.");
    default: return translate(rt, "Check that its folder exists, the permissions and the free space.");
    }
}

void cache_open(Runtime *rt, const char *path, void (*warn)(Runtime *rt, const char *text)) {
    const char *label = file_label(rt, path);
    if (rt->cache) raise_error(rt, "this context has a cache already\nOpen another context for \"%s\".", label);
    Cache *cache = ARENA_ARRAY(&rt->permanent, Cache, 1);
    cache->label = arena_string(&rt->permanent, label, strlen(label));
    struct stat file;
    DatabaseStatus status = stat(path, &file) == 0 && !S_ISREG(file.st_mode)
                                ? DATABASE_FOREIGN
                                : database_open(path, &rt->interrupted, &cache->database);
    if (status == DATABASE_BUSY) budget_poll(rt);
    if (status != DATABASE_OK)
        raise_error(rt, "cannot use \"%s\" as the cache: %s\n%s", label, reason_for(rt, status), cure_for(rt, status));
    cache->warn = warn;
    cache->writers = NULL;
    cache->waiting = NULL;
    cache->bytes_waiting = 0;
    cache->next_write = system_seconds() + least_pause_seconds;
    cache->is_failing = false;
    rt->cache = cache;
}

static void free_waiting(Cache *cache) {
    for (WaitingRecord *next; cache->waiting; cache->waiting = next) {
        next = cache->waiting->next;
        free(cache->waiting);
    }
    cache->bytes_waiting = 0;
}

void cache_close(Runtime *rt) {
    if (!rt->cache) return;
    assert(!rt->cache->writers);
    free_waiting(rt->cache);
    database_close(rt->cache->database);
    rt->cache = NULL;
}

static void note_failure(Runtime *rt, DatabaseStatus status) {
    Cache *cache = rt->cache;
    char text[PROBLEM_TEXT_SIZE];
    snprintf(text, sizeof text, translate(rt, "grundy: warning: the work goes on without the cache \"%s\": %s\n  %s"),
             cache->label, reason_for(rt, status), cure_for(rt, status));
    text_drop_partial_character(text);
    if (!cache->is_failing || status == DATABASE_DAMAGED) cache->warn(rt, text);
    cache->is_failing = true;
    if (status != DATABASE_DAMAGED) return;
    database_close(cache->database);
    cache->database = NULL;
}

static bool is_due(const CacheWriter *writer) { return writer->writes_all || writer->has_news(writer); }

/* Of the writers from `first` up to `end`. A file that is busy at a poll is simply tried again later. */
static void write_news(Runtime *rt, CacheWriter *first, const CacheWriter *end, unsigned most_milliseconds) {
    Cache *cache = rt->cache;
    while (first != end && !is_due(first)) first = first->next;
    if ((first == end && !cache->waiting) || !cache->database) return;
    DatabaseStatus status = database_begin(cache->database, cache->is_failing ? POLL_MILLISECONDS : most_milliseconds);
    if (status == DATABASE_OK) {
        for (CacheWriter *writer = first; writer != end; writer = writer->next) {
            if (!is_due(writer)) continue;
            writer->write(rt, writer);
            writer->writes_all = true;
        }
        for (const WaitingRecord *waiting = cache->waiting; waiting; waiting = waiting->next)
            database_write(cache->database, waiting->record);
        status = database_commit(cache->database);
    }
    for (CacheWriter *writer = first; writer != end && status == DATABASE_OK; writer = writer->next)
        writer->writes_all = false;
    if (status == DATABASE_OK) {
        cache->is_failing = false;
        free_waiting(cache);
    } else if (status != DATABASE_BUSY || most_milliseconds != POLL_MILLISECONDS) {
        note_failure(rt, status);
        cache->next_write = system_seconds() + pause_after_failure_seconds;
    }
}

void cache_poll(Runtime *rt, double elapsed) {
    Cache *cache = rt->cache;
    double started = system_seconds();
    if (started < cache->next_write) return;
    write_news(rt, cache->writers, NULL, POLL_MILLISECONDS);
    double now = system_seconds(),
           pause = fmin(fmax(elapsed / PAUSES_PER_STATEMENT, least_pause_seconds), most_pause_seconds);
    pause = fmax(pause, (now - started) * fmin(LEAST_PAUSE_PER_WRITE + elapsed, MOST_PAUSE_PER_WRITE));
    cache->next_write = fmax(cache->next_write, now + pause);
}

void cache_flush(Runtime *rt) {
    if (rt->cache) write_news(rt, rt->cache->writers, NULL, FLUSH_MILLISECONDS);
}

void cache_enlist(Runtime *rt, CacheWriter *writer) {
    assert(!writer->link);
    writer->link = &rt->cache->writers;
    writer->next = *writer->link;
    if (writer->next) writer->next->link = &writer->next;
    *writer->link = writer;
}

void cache_dismiss(Runtime *rt, CacheWriter *writer) {
    if (!writer->link) return;
    if (!rt->cache->is_failing && is_due(writer)) write_news(rt, writer, writer->next, FLUSH_MILLISECONDS);
    *writer->link = writer->next;
    if (writer->next) writer->next->link = writer->link;
    writer->link = NULL;
}

bool cache_read(Runtime *rt, DatabaseRecord *record) {
    if (!rt->cache->database) return false;
    DatabaseStatus status = database_read(rt->cache->database, record);
    if (status != DATABASE_OK && status != DATABASE_NO_RECORD &&
        !(status == DATABASE_BUSY && atomic_load(&rt->interrupted)))
        note_failure(rt, status);
    return status == DATABASE_OK;
}

void cache_keep(Runtime *rt, DatabaseRecord record) {
    Cache *cache = rt->cache;
    size_t size = sizeof(WaitingRecord) + record.size;
    if (cache->bytes_waiting + size > MOST_BYTES_WAITING && !cache->is_failing) cache_flush(rt);
    WaitingRecord *waiting = cache->database && cache->bytes_waiting + size <= MOST_BYTES_WAITING ? malloc(size) : NULL;
    if (!waiting) return;
    record.data = memcpy(waiting->data, record.data, record.size);
    waiting->record = record;
    waiting->next = cache->waiting;
    cache->waiting = waiting;
    cache->bytes_waiting += size;
}

uint64_t cache_size(Runtime *rt) { return database_size(rt->cache->database); }

uint8_t *cache_workspace(Runtime *rt) { return rt->cache->workspace; }

void cache_write(Runtime *rt, DatabaseRecord record) { database_write(rt->cache->database, record); }
