#include "process.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

FILE *results;
static int argument_count;
static char **arguments;

const char *option_text(const char *name, const char *otherwise)
{
    size_t length = strlen(name);
    for (int i = 1; i < argument_count; i++) {
        if (strncmp(arguments[i], name, length) == 0 && arguments[i][length] == '=')
            return arguments[i] + length + 1;
    }
    return otherwise;
}

double option_number(const char *name, double otherwise)
{
    const char *text = option_text(name, NULL);
    return text ? strtod(text, NULL) : otherwise;
}

static void write_line(const char *format, va_list values)
{
    vfprintf(results, format, values);
    fputc('\n', results);
    fflush(results);
}

void report(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line(format, values);
    va_end(values);
}

void fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("fault ", results);
    write_line(format, values);
    va_end(values);
    _exit(111);
}

static void set_limit(int resource, rlim_t value)
{
    struct rlimit limit = {value, value};
    setrlimit(resource, &limit);
}

void process_pin(const char *cpus)
{
#ifdef __linux__
    cpu_set_t set;
    CPU_ZERO(&set);
    for (const char *next = cpus; *next != '\0';) {
        char *end;
        unsigned long cpu = strtoul(next, &end, 10);
        CPU_SET(cpu, &set);
        next = *end == '\0' ? end : end + 1;
    }
    if (sched_setaffinity(0, sizeof set, &set) != 0) fail("cannot pin to CPU %s: %s", cpus, strerror(errno));
#else
    fail("this system cannot pin to CPU %s", cpus);
#endif
}

void process_start(int argc, char **argv)
{
    argument_count = argc;
    arguments = argv;
    results = fdopen(dup(STDOUT_FILENO), "w");
    if (!results || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) exit(111);
    set_limit(RLIMIT_CORE, 0);
    double memory = option_number("memory", 0);
    if (memory > 0 && memory < (double)RLIM_INFINITY) set_limit(RLIMIT_AS, (rlim_t)memory);
#ifdef __linux__
    /* A driver that is killed outright cannot clean up after itself. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    const char *cpus = option_text("cpus", NULL);
    if (cpus) process_pin(cpus);
}

void process_confine(void)
{
    /* valgrind and the sanitizers open files to explain what they find, and some operations start threads. */
    if (option_number("confined", 1) == 0) return;
    set_limit(RLIMIT_NOFILE, 0);
    set_limit(RLIMIT_NPROC, 0);
}

void *allocate(size_t bytes)
{
    void *memory;
    if (posix_memalign(&memory, 64, bytes + 64) != 0) fail("out of memory, asking for %zu bytes", bytes);
    memset(memory, 0, bytes + 64);
    return memory;
}

double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
