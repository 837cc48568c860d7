/* Asks the system with more than POSIX offers. macOS and the BSDs hide those names while _XOPEN_SOURCE is defined, and
 * glibc and musl hide them without _GNU_SOURCE. */
#undef _XOPEN_SOURCE
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif
#include "base/system.h"

#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { PATH_SIZE = 4096 };

/* A limit of 0 stands for none. */
static void lower_to(uint64_t *limit, uint64_t other) {
    if (other > 0 && other < *limit) *limit = other;
}

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_SIZE];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_SIZE ? fopen(path, "re") : NULL;
}

/* The first or the second number in a file; or 0 if there is no file, or it says "max" or -1. */
static uint64_t read_number(const char *folder, const char *name, bool second) {
    FILE *file = open_in(folder, name);
    if (!file) return 0;
    char line[64];
    const char *start = fgets(line, sizeof line, file);
    fclose(file);
    if (start && second) start = strchr(start, ' ');
    long long number = start ? strtoll(start, NULL, 10) : 0;
    return number > 0 ? (uint64_t)number : 0;
}

/* Reads the limit that one control group sets, or 0. */
typedef uint64_t GroupLimit(const char *folder, bool version_2);

static uint64_t group_memory(const char *folder, bool version_2) {
    return read_number(folder, version_2 ? "memory.max" : "memory.limit_in_bytes", false);
}

static uint64_t group_processors(const char *folder, bool version_2) {
    uint64_t quota = read_number(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", false),
             period = read_number(folder, version_2 ? "cpu.max" : "cpu.cfs_period_us", version_2);
    return period > 0 ? (quota + period - 1) / period : 0;
}

static bool lists(char *controllers, const char *wanted) {
    char *rest = NULL;
    for (const char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        if (strcmp(name, wanted) == 0) return true;
    return false;
}

/* Each line of the list is like "4:cpu,cpuacct:/a/b", with no controllers in version 2. A group is also bound by every
 * group above it. Going up also finds the limit in a container, whose own group is mounted as the top one. */
static uint64_t least_of_groups(const char *root, const char *controller, GroupLimit *limit_of) {
    uint64_t limit = UINT64_MAX;
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups) return limit;
    for (char line[PATH_SIZE]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':'), *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group) continue;
        *group++ = '\0';
        bool version_2 = *controllers == '\0';
        if (!version_2 && !lists(controllers, controller)) continue;
        for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
            *cut = '\0';
            char folder[PATH_SIZE];
            if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, version_2 ? "" : controller, group) <
                PATH_SIZE)
                lower_to(&limit, limit_of(folder, version_2));
        }
    }
    fclose(groups);
    return limit;
}

SystemQuota system_quota(const char *root) {
    return (SystemQuota){least_of_groups(root, "memory", group_memory), least_of_groups(root, "cpu", group_processors)};
}

size_t system_default_memory_limit(void) {
    uint64_t limit = SIZE_MAX;
    long pages = sysconf(_SC_PHYS_PAGES), page_size = sysconf(_SC_PAGESIZE);
    if (pages > 0 && page_size > 0) lower_to(&limit, (uint64_t)pages * (uint64_t)page_size);
    struct rlimit own;
    if (getrlimit(RLIMIT_AS, &own) == 0) lower_to(&limit, (uint64_t)own.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &own) == 0) lower_to(&limit, (uint64_t)own.rlim_cur);
    lower_to(&limit, system_quota("").memory);
    return (size_t)(limit / 2);
}

unsigned system_default_threads(void) {
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t count = online > 0 ? (uint64_t)online : 1;
#ifdef __linux__
    /* The call fails if the set is smaller than the kernel's, so this has room for the largest kernel. */
    cpu_set_t allowed[8];
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
        lower_to(&count, (uint64_t)CPU_COUNT_S(sizeof allowed, allowed));
#endif
    lower_to(&count, system_quota("").processors);
    return (unsigned)count;
}

void system_prefer_large_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}

static double seconds_of(clockid_t clock) {
    struct timespec now;
    /* A browser has no clock of processor time. */
    if (clock_gettime(clock, &now) != 0) clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double system_seconds(void) { return seconds_of(CLOCK_MONOTONIC); }
double system_thread_seconds(void) { return seconds_of(CLOCK_THREAD_CPUTIME_ID); }
