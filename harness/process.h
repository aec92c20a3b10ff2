/* A harness program's side of the talk with the driver: `name=value` arguments in, lines of words out. */
#ifndef HARNESS_PROCESS_H
#define HARNESS_PROCESS_H

#include <stddef.h>
#include <stdio.h>

#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

/* The real standard output. Whatever an implementation prints goes to standard error. */
extern FILE *results;

/* Reads the arguments, and applies `cpus` and `memory`. */
void process_start(int argc, char **argv);

/* To these cores, with commas between. */
void process_pin(const char *cpus);

/* Gives up the right to open files and to start processes, as SUPERCOP's programs do. */
void process_confine(void);

const char *option_text(const char *name, const char *otherwise);
double option_number(const char *name, double otherwise);

/* Writes one line of results. Each also tells the driver that the program has not hung. */
PRINTF_LIKE void report(const char *format, ...);

/* Reports a fault and exits with SUPERCOP's status for one, 111. */
PRINTF_LIKE _Noreturn void fail(const char *format, ...);

/* Zeroed memory on a 64-byte boundary, already paged in, with 64 bytes to spare. It is never freed. */
void *allocate(size_t bytes);

double wall_seconds(void);

#endif
