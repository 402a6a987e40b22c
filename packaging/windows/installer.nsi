; Installs for the present user, so it needs no administrator. build.py defines VERSION, PROGRAM, ICON and OUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include "FileFunc.nsh"
!include "LogicLib.nsh"
!include "MUI2.nsh"

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Cardtable"
!define CLASSES "Software\Classes"
!define HAND "Cardtable.Hand"

Name "Cardtable"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Cardtable"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\cardtablew.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Cardtable will be removed. Your settings, players and hands will stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; A running program cannot be deleted, so this stops before anything else is touched.
!macro RemoveProgram
  ${Do}
    ClearErrors
    Delete "$INSTDIR\cardtablew.exe"
    ${IfNot} ${Errors}
      Delete "$INSTDIR\cardtable.exe"
    ${AndIfNot} ${Errors}
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close Cardtable first." /SD IDCANCEL IDCANCEL`
      Abort "Cardtable is running."
    ${EndIf}
  ${Loop}
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
!macroend

!macro Associate EXTENSION
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${HAND}" ""
  ReadRegStr $0 HKCR "${EXTENSION}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${HAND}"
  ${EndIf}
!macroend

!macro Dissociate EXTENSION
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${HAND}"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} $0 == "${HAND}"
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Cardtable.lnk" "$INSTDIR\cardtablew.exe"

  WriteRegStr HKCU "${CLASSES}\${HAND}" "" "Poker hand history"
  WriteRegStr HKCU "${CLASSES}\${HAND}\DefaultIcon" "" "$INSTDIR\cardtablew.exe,0"
  WriteRegStr HKCU "${CLASSES}\${HAND}\shell\open\command" "" '"$INSTDIR\cardtablew.exe" "%1"'
  !insertmacro Associate ".phh"
  !insertmacro Associate ".phhs"
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Cardtable"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "$INSTDIR\cardtablew.exe"
  WriteRegStr HKCU "${UNINSTALL}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${UNINSTALL}" "EstimatedSize" $0
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Cardtable.lnk"
  !insertmacro Dissociate ".phh"
  !insertmacro Dissociate ".phhs"
  DeleteRegKey HKCU "${CLASSES}\${HAND}"
  DeleteRegKey HKCU "${UNINSTALL}"
  ${RefreshShellIcons}
SectionEnd
