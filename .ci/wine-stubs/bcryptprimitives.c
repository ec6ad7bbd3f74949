/* Extensions written in Rust get random bytes from ProcessPrng, which Wine 8 lacks. */
#include "entry.h"

/* The exported name of advapi32's RtlGenRandom. */
__declspec(dllimport) unsigned char SystemFunction036(void *bytes, unsigned long count);

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, (unsigned long)count);
}
