/* Qt's Windows platform imports more colour management than Wine has. Here no screen has a profile. */
#include "entry.h"

#define FAILS(name) __declspec(dllexport) void *name(void) { return 0; }

FAILS(CloseColorProfile)
FAILS(GetColorProfileFromHandle)
FAILS(OpenColorProfileW)
FAILS(WcsCreateIccProfile)
