/* Asks the CPU itself, since under an emulator the kernel's files describe another one. */
#include "../process.h"
#include "machine.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#include <string.h>

/* The compiler's test also requires that the operating system saves the registers. */
#define REPORT_FEATURE(name) \
    if (__builtin_cpu_supports(name)) report("feature " name)

static void report_identity(void)
{
    unsigned vendor[3] = {0}, model = 0, flags = 0, unused;
    __get_cpuid(0, &unused, &vendor[0], &vendor[2], &vendor[1]);
    __get_cpuid(1, &model, &unused, &unused, &flags);
    report("cpuid %.12s-%08x-%08x", (const char *)vendor, model, flags);
}

void report_cpu(void)
{
    report("abi %s", sizeof(void *) == 8 ? "amd64" : "x86");
    report_identity();
    REPORT_FEATURE("ssse3");
    REPORT_FEATURE("sse4.1");
    REPORT_FEATURE("aes");
    REPORT_FEATURE("pclmul");
    REPORT_FEATURE("fma");
    REPORT_FEATURE("bmi");
    REPORT_FEATURE("bmi2");
    REPORT_FEATURE("avx2");
    REPORT_FEATURE("avx512f");
    REPORT_FEATURE("avx512bw");
    REPORT_FEATURE("gfni");
}

/* qemu's translator gives its name where a hypervisor would, and Apple's Rosetta where a CPU would. */
int is_emulated(void)
{
    unsigned hypervisor[3], brand[4] = {0}, unused;
    __cpuid(0x40000000, unused, hypervisor[0], hypervisor[1], hypervisor[2]);
    (void)unused;
    __get_cpuid(0x80000002, &brand[0], &brand[1], &brand[2], &brand[3]);
    return memcmp(hypervisor, "TCGTCGTCGTCG", 12) == 0 || memcmp(brand, "VirtualApple", 12) == 0;
}
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

/* The kernel answers for this register. */
static unsigned long identity(void)
{
    unsigned long midr = ~0UL;
    if (getauxval(AT_HWCAP) & HWCAP_CPUID) __asm__("mrs %0, midr_el1" : "=r"(midr));
    return midr & 0xffffffff;
}

void report_cpu(void)
{
    report("abi aarch64");
    report("cpuid %08lx", identity());
    report("feature neon");
    if (getauxval(AT_HWCAP) & HWCAP_AES) report("feature aes");
    if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) report("feature dotprod");
}

/* qemu's default CPU has no maker, and the part number 'Q'. */
int is_emulated(void) { return (identity() & 0xff00fff0) == 'Q' << 4; }
#else
int is_emulated(void) { return 0; }

void report_cpu(void)
{
#if defined(__aarch64__)
    report("abi aarch64");
    report("feature neon");
#ifdef __APPLE__
    report("feature aes");
    report("feature dotprod");
#endif
#elif defined(__arm__)
    report("abi armeabi");
#elif defined(__powerpc64__)
    report("abi ppc64");
#elif defined(__riscv) && __riscv_xlen == 64
    report("abi riscv64");
#else
    report("abi default");
#endif
}
#endif
