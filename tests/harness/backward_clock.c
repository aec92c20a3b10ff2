/* Times three calls with the stopwatch, on a clock that jumps back during the last. */
#include "counters.h"
#include "process.h"
#include "worker/random.h"
#include "worker/stopwatch.h"

static uint64_t now = 100;

static uint64_t read_clock(void) { return now; }

const struct counter counters[] = {{"jumping", "ticks", NULL, read_clock}, {NULL, NULL, NULL, NULL}};

unsigned long long random_calls, random_bytes;

void random_use_fresh(void) {}

static int take_time(struct mqcop_call *call)
{
    (void)call;
    now = now < 120 ? now + 10 : now - 1;
    return 0;
}

int main(int argc, char **argv)
{
    process_start(argc, argv);
    stopwatch_start();
    const struct mqcop_operation operation = {.run = take_time};
    for (int i = 0; i < 3; i++) {
        struct sample sample;
        stopwatch_time(&(struct samples){&sample, 0}, &operation, NULL);
        report("took %lld", (long long)sample.time);
    }
    return 0;
}
