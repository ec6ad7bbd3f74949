; The installer, for one user and with no administrator. /S makes it silent, and /D=FOLDER chooses the folder.
; builder/installer.py defines VERSION, NUMBERS, FILES, LIST, KILOBYTES, ICON, COMPRESSOR and OUTPUT.

Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
    SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define APPS_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\svmgui"
!define CLASSES "Software\Classes"
!define SHORTCUT "$SMPROGRAMS\svmgui.lnk"
; Lists the files and folders of a copy, a folder with a final backslash. Nothing else is ever removed.
!define INSTALLED "installed.txt"
!define IS_RUNNING 3 ; an exit status

Name svmgui
Caption "Install svmgui ${VERSION}"
BrandingText "svmgui ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\svmgui"
InstallDirRegKey HKCU "${APPS_ENTRY}" InstallLocation

VIProductVersion ${NUMBERS}
VIAddVersionKey ProductName svmgui
VIAddVersionKey FileDescription "Installer of svmgui"
VIAddVersionKey FileVersion ${VERSION}
VIAddVersionKey LegalCopyright "GNU General Public License, version 3 or later"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TITLE "svmgui ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "svmgui is a desktop explorer for support vector machines.$\n$\n\
    It will be installed for you alone, so you need no administrator. It replaces an older copy, and keeps \
    your work and your settings.$\n$\n\
    svmgui is free software under the GNU General Public License, and comes with no warranty."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "svmgui is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\svmgui.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Start svmgui now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "svmgui will be removed. Your work and your settings will stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program while it runs.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "svmgui is running.$\n$\n\
                Save your work and close all its windows. Then try again." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${IS_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro EditPath ACTION FOLDER
    ExecWait '"${FOLDER}\python\pythonw.exe" -I "${FOLDER}\python\edit_path.py" ${ACTION} "${FOLDER}\bin"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro RemoveCopy FOLDER
    ${If} ${FileExists} "${FOLDER}\${INSTALLED}"
    ${AndIf} ${FileExists} "${FOLDER}\uninstall.exe"
        !insertmacro WaitUntilClosed "${FOLDER}\svmgui.exe"
        !insertmacro WaitUntilClosed "${FOLDER}\bin\svmgui.exe"
        !insertmacro EditPath remove "${FOLDER}"
        FileOpen $0 "${FOLDER}\${INSTALLED}" r
        ${Do}
            FileReadUTF16LE $0 $1
            StrCpy $1 $1 -2 ; without the line's end
            ${IfThen} $1 == "" ${|} ${Break} ${|}
            StrCpy $2 $1 1 -1
            ${If} $2 == "\"
                RMDir "${FOLDER}\$1" ; only if it is empty
            ${Else}
                Delete "${FOLDER}\$1"
            ${EndIf}
        ${Loop}
        FileClose $0
        Delete "${FOLDER}\${INSTALLED}"
        Delete "${FOLDER}\uninstall.exe"
        RMDir "${FOLDER}"
    ${EndIf}
!macroend

!macro Associate ENDING KIND
    WriteRegStr HKCU "${CLASSES}\${ENDING}" "" "svmgui.${KIND}"
    WriteRegStr HKCU "${CLASSES}\svmgui.${KIND}" "" "svmgui ${KIND}"
    WriteRegStr HKCU "${CLASSES}\svmgui.${KIND}\DefaultIcon" "" "$INSTDIR\svmgui.exe,0"
    WriteRegStr HKCU "${CLASSES}\svmgui.${KIND}\shell\open\command" "" '"$INSTDIR\svmgui.exe" "%1"'
!macroend

!macro Dissociate ENDING KIND
    DeleteRegKey HKCU "${CLASSES}\svmgui.${KIND}"
    ReadRegStr $0 HKCU "${CLASSES}\${ENDING}" ""
    ${If} $0 == "svmgui.${KIND}" ; and not another program's by now
        DeleteRegKey HKCU "${CLASSES}\${ENDING}"
    ${EndIf}
!macroend

!macro AnnounceAssociations
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 17763 ; as Qt requires
        MessageBox MB_ICONSTOP "svmgui needs Windows 10 (version 1809 or later) or Windows 11." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ReadRegStr $R0 HKCU "${APPS_ENTRY}" InstallLocation
    ${If} $R0 != ""
        !insertmacro RemoveCopy $R0
    ${EndIf}
    !insertmacro RemoveCopy $INSTDIR

    ; The means to remove it come first, in case the installation is cut short.
    SetOutPath $INSTDIR
    File "/oname=${INSTALLED}" "${LIST}"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayName svmgui
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayVersion ${VERSION}
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayIcon "$INSTDIR\svmgui.exe,0"
    WriteRegStr HKCU "${APPS_ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APPS_ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APPS_ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APPS_ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoRepair 1

    File /r "${FILES}/*"

    SetOutPath $DOCUMENTS ; where svmgui starts, from the shortcut and from the last page
    CreateShortcut "${SHORTCUT}" "$INSTDIR\svmgui.exe" "" "$INSTDIR\svmgui.exe" 0 SW_SHOWNORMAL "" \
        "Explore support vector machines"
    !insertmacro Associate .svmgui document
    !insertmacro Associate .svmlesson lesson
    !insertmacro AnnounceAssociations
    !insertmacro EditPath add $INSTDIR
SectionEnd

Section Uninstall
    !insertmacro RemoveCopy $INSTDIR
    Delete "${SHORTCUT}"
    !insertmacro Dissociate .svmgui document
    !insertmacro Dissociate .svmlesson lesson
    !insertmacro AnnounceAssociations
    DeleteRegKey HKCU "${APPS_ENTRY}"
SectionEnd
