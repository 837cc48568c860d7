/* What the operating system allows this process, and its clocks. */
#ifndef GRUNDY_BASE_SYSTEM_H
#define GRUNDY_BASE_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

/* The limits of Linux's control groups, version 1 or 2, or UINT64_MAX where they set none. */
typedef struct SystemQuota {
    uint64_t memory;
    /* The quota of processor time, rounded up to whole processors. */
    uint64_t processors;
} SystemQuota;

/* `root` is the folder that holds proc/ and sys/, and is "" outside the tests. */
SystemQuota system_quota(const char *root);

/* The least of the processors that are online, those that this thread may run on, and the control group's quota. */
unsigned system_default_threads(void);

/* Half the least of the machine's memory, the control group's limit and the process's own limits. */
size_t system_default_memory_limit(void);

/* Seconds from an arbitrary start: those that have passed, and those of processor time that this thread has used. */
double system_seconds(void);
double system_thread_seconds(void);

/* A hint, which makes a large table quicker both to fill and to probe. */
void system_prefer_large_pages(void *block, size_t size);

#endif
