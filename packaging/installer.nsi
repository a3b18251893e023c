; The Windows installer, for one user and with no administrator. windows.py gives BUNDLE, VERSION and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib
AllowSkipFiles off
Name "Elicitor ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Elicitor"

!include LogicLib.nsh
!include MUI2.nsh
!define WINDOW "$INSTDIR\elicitor-window.exe"
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Elicitor"
!define MUI_FINISHPAGE_RUN "${WINDOW}"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be deleted, and must not lose its libraries.
!macro DeleteProgram name
  ${Do}
    Delete "$INSTDIR\${name}"
    ${IfNot} ${FileExists} "$INSTDIR\${name}"
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Elicitor is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; By name, so that a project that somebody saved beside the program stays.
!macro DeleteBundle
  !insertmacro DeleteProgram elicitor-window.exe
  !insertmacro DeleteProgram elicitor.exe
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\elicitor.png"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

!macro AnnounceAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro DeleteBundle
  SetOutPath $INSTDIR
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath $DOCUMENTS ; Where the Start menu's entry starts.
  CreateShortcut "$SMPROGRAMS\Elicitor.lnk" "${WINDOW}"
  WriteRegStr HKCU "${CLASSES}\.elicit" "" "Elicitor.Project"
  WriteRegStr HKCU "${CLASSES}\Elicitor.Project" "" "Elicitor project"
  WriteRegStr HKCU "${CLASSES}\Elicitor.Project\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Elicitor.Project\shell\open" FriendlyAppName "Elicitor"
  WriteRegStr HKCU "${CLASSES}\Elicitor.Project\shell\open\command" "" '"${WINDOW}" "%1"'
  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Elicitor"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  !insertmacro AnnounceAssociations
SectionEnd

Section Uninstall
  !insertmacro DeleteBundle
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Elicitor.lnk"
  DeleteRegKey HKCU "${CLASSES}\.elicit"
  DeleteRegKey HKCU "${CLASSES}\Elicitor.Project"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro AnnounceAssociations
SectionEnd
