/* The entry point of a library that links no C runtime. */
int DllMainCRTStartup(void *module, unsigned long reason, void *reserved) { return 1; }
