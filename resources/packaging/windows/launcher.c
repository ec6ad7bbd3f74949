/* svmgui.exe: runs svmgui in the Python of the download that it belongs to, wherever that lies.
 *
 * Python is loaded into this process, so that the taskbar shows and pins svmgui and not Python.
 * The build defines PYTHON_FOLDER (from this program's folder), PYTHON_LIBRARY, and CONSOLE (0 or 1).
 * Only kernel32 is linked, so that the one C runtime in the process is the one that Python chooses.
 */
#include <windows.h>

#define LONGEST_PATH 32768

/* svmgui starts sys.executable to read a MAT-file, so that must be a Python, and one with no console. */
static WCHAR program[] = L"import sys; sys.executable = sys.prefix + r'\\pythonw.exe'; "
                         L"from svmgui.cli import main; sys.exit(main())";

static const char incomplete[] = "svmgui cannot start, because some of its files are missing or blocked.\r\n\r\n"
                                 "If this is the zip file, extract all of it first, and start svmgui from the "
                                 "new folder. Otherwise install svmgui again.\r\n";

static void *system_function(const WCHAR *library, const char *name) {
    return (void *)GetProcAddress(LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32), name);
}

static void give_up(void) {
    if (CONSOLE) {
        DWORD written;
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), incomplete, sizeof incomplete - 1, &written, NULL);
    } else {
        __typeof__(MessageBoxA) *show = system_function(L"user32.dll", "MessageBoxA");
        show(NULL, incomplete, "svmgui", MB_ICONERROR);
    }
    ExitProcess(1);
}

static HMODULE load_python(void) {
    static WCHAR beside[LONGEST_PATH + MAX_PATH], path[LONGEST_PATH + MAX_PATH];
    DWORD end = GetModuleFileNameW(NULL, beside, LONGEST_PATH);
    while (end && beside[end - 1] != L'\\') end--;
    lstrcpyW(beside + end, PYTHON_FOLDER);
    GetFullPathNameW(beside, LONGEST_PATH, path, NULL);
    AddDllDirectory(path); /* for the libraries that extension modules need */
    lstrcatW(path, L"\\" PYTHON_LIBRARY);
    return LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
}

void start(void) {
    HMODULE python = load_python();
    if (!python) give_up();
    int (*python_main)(int, WCHAR **) = (void *)GetProcAddress(python, "Py_Main");
    WCHAR **(WINAPI *split)(const WCHAR *, int *) = system_function(L"shell32.dll", "CommandLineToArgvW");

    int given_count, count = 0;
    WCHAR **given = split(GetCommandLineW(), &given_count);
    if (!python_main || !given) give_up();
    WCHAR **arguments = HeapAlloc(GetProcessHeap(), HEAP_GENERATE_EXCEPTIONS, (given_count + 3) * sizeof *given);
    arguments[count++] = given[0];
    arguments[count++] = L"-I"; /* the settings of another Python on this computer do not apply */
    arguments[count++] = L"-c";
    arguments[count++] = program;
    for (int i = 1; i < given_count; i++) arguments[count++] = given[i];
    ExitProcess(python_main(count, arguments));
}
