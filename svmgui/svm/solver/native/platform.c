// What depends on the processor or the operating system.
#include "common.h"

#ifdef __x86_64__
typedef struct { uint32_t a, b, c, d; } Registers;

static Registers cpuid(uint32_t leaf) {
    Registers r;
    __asm__("cpuid" : "=a"(r.a), "=b"(r.b), "=c"(r.c), "=d"(r.d) : "a"(leaf), "c"(0));
    return r;
}

static bool has(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

// 0 for any x86-64, 1 for x86-64-v3 (AVX2), and 2 for x86-64-v4 (AVX-512).
EXPORT int instruction_level(void) {
    const uint32_t fma_movbe_osxsave_avx_f16c = 1 << 12 | 1 << 22 | 1 << 27 | 1 << 28 | 1 << 29;
    const uint32_t bmi1_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8, lzcnt = 1 << 5;
    const uint32_t avx512_f_dq_cd_bw_vl = 1 << 16 | 1 << 17 | 1 << 28 | 1 << 30 | 1u << 31;
    if (cpuid(0).a < 7 || !has(cpuid(1).c, fma_movbe_osxsave_avx_f16c)) return 0;
    uint32_t saved, unused, features = cpuid(7).b;  // `saved`: the registers that the system preserves
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
    if (!has(saved, 0x06) || !has(features, bmi1_avx2_bmi2) || !has(cpuid(0x80000001).c, lzcnt)) return 0;
    return has(saved, 0xe6) && has(features, avx512_f_dq_cd_bw_vl) ? 2 : 1;
}
#else
EXPORT int instruction_level(void) { return 0; }
#endif

#ifdef _WIN32
// Windows expects these two of the C runtime.
int _fltused = 0;

int DllMainCRTStartup(void *module, unsigned reason, void *reserved) {
    (void)module, (void)reason, (void)reserved;
    return 1;
}
#endif
